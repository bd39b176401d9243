"""Checks of the exercises on logistic regression."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, precision_recall_curve
from sklearn.preprocessing import StandardScaler, scale
from sklearn.utils.class_weight import compute_sample_weight

from helpers import Array, load_dataset
from mlcourse.practice.comparing import close
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Stage

SHAPES = ((6, 1), (12, 2), (30, 4))
# Default fits stop early, so the order of the columns or the solver moves the last digits.
FIT_TOLERANCE = 5e-4


def _shifts(rng: np.random.Generator) -> list[Arguments]:
    return [{"p": p, "w": w} for p, w in ((0.2, 1.0), (0.5, -0.7), (0.9, 2.0), (0.03, 0.4))]


def _confusion_matrices(rng: np.random.Generator) -> list[Arguments]:
    by_hand = np.array([[6, 2], [1, 3]])
    return [{"M": M} for M in (by_hand, *(rng.integers(1, 20, size=(k, k)) for k in (3, 5)))]


def _weights_to_try(rng: np.random.Generator) -> list[Arguments]:
    return [
        {
            "X": np.c_[np.ones(n), rng.normal(size=(n, d)).round(1)],
            "y": rng.permutation(n) % 2,
            "w": rng.uniform(0.2, 0.8, d + 1).round(1) * rng.choice([-1, 1], d + 1),
        }
        for n, d in SHAPES
    ]


def _penalties_to_try(rng: np.random.Generator) -> list[Arguments]:
    return [case | {"C": C} for case, C in zip(_weights_to_try(rng), (0.5, 4.0, 0.1), strict=True)]


def _slope(X: Array, y: Array, w: Array) -> Array:
    return np.asarray(X.T @ (expit(X @ w) - y))


def _pull(w: Array, C: float) -> Array:
    return np.asarray(np.append(0, w[1:]) / C)


def _newton_move(X: Array, y: Array, w: Array) -> Array:
    p = expit(X @ w)
    return np.asarray(np.linalg.solve(X.T @ np.diag(p * (1 - p)) @ X, -_slope(X, y, w)))


def _promises(rng: np.random.Generator) -> list[Arguments]:
    y, p = np.array([1, 0, 1, 1, 0, 1]), np.array([0.914, 0.826, 0.703, 0.437, 0.352, 0.218])
    cases: list[Arguments] = [{"y": y, "p": p, "wanted": 0.75}]
    for rows, wanted in ((20, 0.55), (40, 0.83), (30, 1.0)):
        y = rng.permutation(rows) % 2
        cases.append({"y": y, "p": expit(rng.normal(2 * y - 1)).round(5), "wanted": wanted})
    return cases


def _thresholds(y: Array, p: Array, accept: Callable[[Array, Array], Array]) -> Array:
    """Return the thresholds, ascending, whose precision and recall are accepted."""
    precision, recall, thresholds = precision_recall_curve(y, p)
    return np.asarray(thresholds[accept(precision[:-1], recall[:-1])])


def _enough_recall(y: Array, p: Array, wanted: float) -> Array:
    return _thresholds(y, p, lambda _, recall: recall >= wanted)


def _titanic_splits(rng: np.random.Generator) -> list[Arguments]:
    titanic = load_dataset("titanic")
    shuffles = (titanic.sample(frac=1, random_state=rng) for _ in range(3))
    return [{"train": rows[:600], "valid": rows[600:]} for rows in shuffles]


def _losses(
    train: pd.DataFrame, valid: pd.DataFrame, score: Callable[[Any, Array], float] = log_loss
) -> Array:
    def encode(rows: pd.DataFrame) -> Array:
        male = rows["Sex"] == "male"
        return np.column_stack([rows["Pclass"], male, rows["Pclass"] * male])

    def loss(width: int) -> float:
        model = LogisticRegression(solver="newton-cholesky")
        model.fit(encode(train)[:, :width], train["Survived"])
        p = model.predict_proba(encode(valid)[:, :width])[:, 1]
        return float(score(valid["Survived"], p))

    return np.array([loss(2), loss(3)])


def _lopsided(rng: np.random.Generator) -> list[Arguments]:
    cases = []
    for n, d in ((6, 1), (15, 2), (40, 3)):
        y = (rng.permutation(n) < n // 3).astype(int)
        cases.append({"F": rng.normal(y[:, np.newaxis], 2, (n, d)).round(1), "y": y})
    return cases


def _balance(y: Array) -> Array:
    return np.asarray(compute_sample_weight("balanced", y))


def _steps_to_take(rng: np.random.Generator) -> list[Arguments]:
    return [
        case
        | {"s": _balance(case["y"]), "w": rng.normal(size=case["F"].shape[1]).round(1)}
        | {"b": b, "eta": eta}
        for case, b, eta in zip(_lopsided(rng), (0.5, -1.0, 0.2), (0.5, 0.1, 2.0), strict=True)
    ]


def _step(F: Array, y: Array, s: Any, w: Array, b: float, eta: float) -> tuple[Array, float]:
    errors = s * (expit(F @ w + b) - y)
    return w - eta * errors @ F / len(y), b - eta * errors.mean()


def _step_in_turn(F: Array, y: Array, s: Array, w: Array, b: float, eta: float) -> Any:
    w = _step(F, y, s, w, b, eta)[0]
    return w, _step(F, y, s, w, b, eta)[1]


def _trainings(rng: np.random.Generator) -> list[Arguments]:
    plans = zip(_lopsided(rng), (0.5, 0.1, 0.3), (2, 10, 25), strict=True)
    return [case | {"eta": eta, "steps": steps} for case, eta, steps in plans]


def _fit(F: Array, y: Array, eta: float, steps: int, balanced: bool = True) -> tuple[Array, float]:
    s, w, b = _balance(y) if balanced else 1, np.zeros(F.shape[1]), 0.0
    for _ in range(steps):
        w, b = _step(F, y, s, w, b, eta)
    return w, b


def _searches(rng: np.random.Generator) -> list[Arguments]:
    return [
        {
            "F_train": 40 + 10 * case["F"],
            "y_train": case["y"],
            "F_new": rng.normal(55, 25, (2 * len(case["y"]), case["F"].shape[1])).round(),
        }
        for case in _lopsided(rng)
    ]


def _chances(F_train: Array, y_train: Array, Z_new: Array, balanced: bool = True) -> Array:
    w, b = _fit(scale(F_train), y_train, 1.0, 200, balanced)
    return np.asarray(expit(Z_new @ w + b))


def _scaled_chances(F_train: Array, y_train: Array, F_new: Array) -> Array:
    return _chances(F_train, y_train, StandardScaler().fit(F_train).transform(F_new))


def _answers(p: Array) -> Array:
    return (p >= 0.5).astype(int)


NO_LESSON = Forbid(lesson=("fit_by_batch", "fit_by_momentum", "fit_by_sgd", "fit_by_minibatch"))

EXERCISES = {
    "row_weights": Stage(
        lambda rng: [{"y": case["y"]} for case in _lopsided(rng)],
        _balance,
        {
            "swapped": Mistake(
                lambda y: len(y) / (2 * np.bincount(y)[1 - y]),
                en="The two weights are swapped. Each row's m is the size of its own class.",
                ja="2 つの倍率が逆です。m には、そのデータ自身のクラスの件数を使います。",
            ),
            "no_two": Mistake(
                lambda y: 2 * _balance(y),
                en="This is n / m. Divide by 2m, so that the weights average 1.",
                ja="n / m になっています。倍率の平均が 1 になるよう、2m で割ってください。",
            ),
            "brackets": Mistake(
                lambda y: len(y) / 2 * np.bincount(y)[y],
                en="n / 2 * m multiplies by m. Write n / (2 * m).",
                ja="n / 2 * m と書くと、m を掛けてしまいます。n / (2 * m) と書いてください。",
            ),
            "by_class": Mistake(
                lambda y: len(y) / (2 * np.bincount(y)),
                en="These are the two classes' weights. Return one weight for each row.",
                ja="クラスごとの倍率 2 つを返しています。データ 1 件につき 1 つ返してください。",
            ),
        },
    ),
    "weighted_step": Stage(
        _steps_to_take,
        _step,
        {
            "unweighted": Mistake(
                lambda F, y, s, w, b, eta: _step(F, y, 1, w, b, eta),
                en="The row weights are not used. Multiply each error by its s.",
                ja="倍率が使われていません。各データの誤差に s を掛けてください。",
            ),
            "uphill": Mistake(
                lambda F, y, s, w, b, eta: _step(F, y, s, w, b, -eta),
                en="This step goes uphill. The error is p − y, and the gradient is subtracted.",
                ja="坂を上っています。誤差は p − y で、勾配は重みから引きます。",
            ),
            "sum": Mistake(
                lambda F, y, s, w, b, eta: _step(F, y, s, w, b, eta * len(y)),
                en="The gradients are sums. Divide both by the number of rows.",
                ja="勾配が合計のままです。どちらもデータの件数で割ってください。",
            ),
            "sum_for_w": Mistake(
                lambda F, y, s, w, b, eta: (
                    _step(F, y, s, w, b, eta * len(y))[0],
                    _step(F, y, s, w, b, eta)[1],
                ),
                en="The gradient for w is a sum. Divide F.T @ e by the number of rows.",
                ja="w の勾配が合計のままです。F.T @ e をデータの件数で割ってください。",
            ),
            "no_intercept": Mistake(
                lambda F, y, s, w, b, eta: (
                    _step(F, y, s, w, 0, eta)[0],
                    b + _step(F, y, s, w, 0, eta)[1],
                ),
                en="The probabilities leave out the intercept. They are sigmoid(F @ w + b).",
                ja="予測確率に切片が入っていません。sigmoid(F @ w + b) で計算します。",
            ),
            "in_turn": Mistake(
                _step_in_turn,
                en="b was updated from the new w. Compute the errors once, before either update.",
                ja="更新後の w で b を更新しています。誤差は、更新の前に 1 回だけ計算します。",
            ),
        },
        forbid=NO_LESSON,
        integers=("F",),
    ),
    "fit_balanced": Stage(
        _trainings,
        _fit,
        {
            "one_step": Mistake(
                lambda F, y, eta, steps: _fit(F, y, eta, 1),
                en="This is one step only. Pass each step's w and b to the next: start them before the loop, and return after it.",
                ja="1 歩しか進んでいません。更新した w と b を、次の 1 歩に渡してください。初期化はループの前に、return は後に置きます。",
            ),
            "not_stored": Mistake(
                lambda F, y, eta, steps: _fit(F, y, eta, 0),
                en="w and b never change. Store the step's result: w, b = weighted_step(…).",
                ja="w と b が初期値のままです。w, b = weighted_step(…) と代入してください。",
            ),
            "short": Mistake(
                lambda F, y, eta, steps: _fit(F, y, eta, steps - 1),
                en="This stops one step early. range(steps) counts exactly steps times.",
                ja="1 歩足りません。range(steps) で、ちょうど steps 回繰り返せます。",
            ),
            "unweighted": Mistake(
                partial(_fit, balanced=False),
                en="Every row has the same weight. Get s from row_weights(y).",
                ja="倍率がすべて同じです。s は row_weights(y) で求めてください。",
            ),
        },
        forbid=NO_LESSON,
        integers=("F",),
    ),
    "find_rare": Stage(
        _searches,
        lambda F_train, y_train, F_new: _answers(_scaled_chances(F_train, y_train, F_new)),
        {
            "probabilities": Mistake(
                _scaled_chances,
                en="These are probabilities. Compare them with 0.5, and return 0 or 1.",
                ja="確率を返しています。0.5 と比べて、0 か 1 を返してください。",
            ),
            "own_scale": Mistake(
                lambda F_train, y_train, F_new: _answers(_chances(F_train, y_train, scale(F_new))),
                en="F_new was standardized by its own mean and spread. Use those of F_train.",
                ja="F_new を、それ自身の平均と標準偏差で標準化しています。F_train の値を使います。",
            ),
            "raw": Mistake(
                lambda F_train, y_train, F_new: _answers(_chances(F_train, y_train, F_new)),
                en="F_new was not standardized. It needs the same scale as the training rows.",
                ja="F_new を標準化していません。訓練データと同じ尺度に直してください。",
                omits=True,
            ),
        },
        forbid=NO_LESSON,
        integers=("F_train", "F_new"),
    ),
    "to_logit": Exercise(
        lambda rng: [{"p": p} for p in (0.8, 0.5, 0.03)],
        logit,
        {
            "odds": Mistake(
                lambda p: p / (1 - p),
                en="These are the odds. The logit is their logarithm.",
                ja="オッズを返しています。ロジットは、その対数です。",
            ),
            "log_p": Mistake(
                np.log,
                en="This is the logarithm of p. Take that of the odds, p / (1 − p).",
                ja="p の対数になっています。オッズ p / (1 − p) の対数をとってください。",
            ),
            "sigmoid": Mistake(
                expit,
                en="This is the sigmoid. The logit goes the other way, from p to z.",
                ja="シグモイド関数になっています。ロジットは、逆に p から z を求める関数です。",
            ),
        },
    ),
    "shifted_probability": Exercise(
        _shifts,
        lambda p, w: expit(logit(p) + w),
        {
            "scaled": Mistake(
                lambda p, w: p * np.exp(w),
                en="This multiplies the probability by exp(w). It is the odds, p / (1 − p), that are multiplied.",
                ja="確率を exp(w) 倍しています。exp(w) 倍になるのは、オッズ p / (1 − p) です。",
            ),
            "odds": Mistake(
                lambda p, w: np.exp(logit(p) + w),
                en="These are the new odds. Turn them back into a probability: odds / (1 + odds).",
                ja="新しいオッズを返しています。オッズ / (1 + オッズ) で確率に戻してください。",
            ),
            "no_logit": Mistake(
                lambda p, w: expit(p + w),
                en="The weight was added to the probability. Add it to the logit, log(p / (1 − p)).",
                ja="重みを確率に足しています。ロジット log(p / (1 − p)) に足してください。",
            ),
            "sign": Mistake(
                lambda p, w: expit(-logit(p) - w),
                en="This is the probability of the other class. The sigmoid's exponent needs its minus sign.",
                ja="もう一方のクラスの確率になっています。シグモイド関数の指数にはマイナスが必要です。",
            ),
            "added": Mistake(
                lambda p, w: p + w,
                en="The weight is added to the probability. Add it to the log odds, and turn those back into a probability.",
                ja="重みを確率にそのまま足しています。対数オッズに足してから、確率に戻してください。",
            ),
        },
    ),
    "class_recalls": Exercise(
        _confusion_matrices,
        lambda M: np.diag(M) / M.sum(axis=1),
        {
            "precision": Mistake(
                lambda M: np.diag(M) / M.sum(axis=0),
                en="This is the precision, not the recall: it divides by the number predicted as each class (a column's total). Divide by the number really in the class (a row's total).",
                ja="再現率ではなく適合率になっています。そのクラスと予測した件数（列の合計）ではなく、実際にそのクラスである件数（行の合計）で割ってください。",
            ),
            "total": Mistake(
                lambda M: np.diag(M) / M.sum(),
                en="This divides by the number of all examples. Divide by the number in each class.",
                ja="全体の件数で割っています。クラスごとの件数で割ってください。",
            ),
        },
        forbid=Forbid(loops=True),
    ),
    "penalized_gradient": Exercise(
        _penalties_to_try,
        lambda X, y, w, C: _slope(X, y, w) + _pull(w, C),
        {
            "intercept": Mistake(
                lambda X, y, w, C: _slope(X, y, w) + w / C,
                en="The intercept is penalized too. The penalty starts at w[1].",
                ja="切片にもペナルティがかかっています。対象は w[1] 以降です。",
            ),
            "mean": Mistake(
                lambda X, y, w, C: _slope(X, y, w) / len(y) + _pull(w, C),
                en="The first term is the gradient of the mean loss. E is a sum, so do not divide by n.",
                ja="第 1 項が、平均の損失の勾配になっています。E は合計なので、n では割りません。",
            ),
            "sign": Mistake(
                lambda X, y, w, C: -_slope(X, y, w) + _pull(w, C),
                en="The first term has the wrong sign. The error is p − y, not y − p.",
                ja="第 1 項の符号が逆です。誤差は y − p ではなく p − y です。",
            ),
            "inverse": Mistake(
                lambda X, y, w, C: _slope(X, y, w) + _pull(w, 1 / C),
                en="The penalty is multiplied by C. C is an inverse strength, so divide by it.",
                ja="ペナルティに C を掛けています。C は正則化の強さの逆数なので、C で割ってください。",
            ),
            "half": Mistake(
                lambda X, y, w, C: _slope(X, y, w) + _pull(w, 2 * C),
                en="The penalty's term is half of what it should be. Differentiating the square gives a 2, which cancels the 2 in 2C.",
                ja="ペナルティの項が半分になっています。二乗を微分して出る 2 が、2C の 2 と約分されます。",
            ),
        },
        integers=("X",),
    ),
    "newton_step": Exercise(
        _weights_to_try,
        lambda X, y, w: w + _newton_move(X, y, w),
        {
            "uphill": Mistake(
                lambda X, y, w: w - _newton_move(X, y, w),
                en="This step goes uphill. Subtract H⁻¹∇L, with p − y in the gradient.",
                ja="坂を上る向きに進んでいます。勾配は p − y で計算し、H⁻¹∇L を引いてください。",
            ),
            "sum": Mistake(
                lambda X, y, w: w + _newton_move(X, y, w) / len(y),
                en="The step is n times too short. The gradient is a mean over the rows, so the Hessian must be divided by n too.",
                ja="更新量が n 分の 1 になっています。勾配が平均なので、ヘッセ行列も n で割ってください。",
            ),
            "unweighted": Mistake(
                lambda X, y, w: w - np.linalg.solve(X.T @ X, _slope(X, y, w)),
                en="This uses XᵀX as the Hessian. Each row needs its factor p(1 − p).",
                ja="ヘッセ行列として XᵀX を使っています。データごとに p(1 − p) を掛ける必要があります。",
            ),
        },
        integers=("X",),
    ),
    "threshold_for_recall": Exercise(
        _promises,
        lambda y, p, wanted: _enough_recall(y, p, wanted).max(),
        {
            "lowest": Mistake(
                lambda y, p, wanted: _enough_recall(y, p, wanted).min(),
                en="This is the lowest threshold with enough recall, which flags everyone. Return the highest.",
                ja="再現率の条件を満たす最も低い閾値になっていて、全員が陽性になります。最も高い閾値を返してください。",
            ),
            "precision": Mistake(
                lambda y, p, wanted: _thresholds(
                    y, p, lambda precision, _: precision >= wanted
                ).max(initial=0),
                en="This threshold gives the wanted precision, not the wanted recall. Recall is TP / (TP + FN).",
                ja="再現率ではなく、適合率が条件を満たす閾値になっています。再現率は TP / (TP + FN) です。",
            ),
            "interpolated": Mistake(
                lambda y, p, wanted: np.quantile(p[y == 1], 1 - wanted),
                en="A quantile interpolates between two probabilities, so it can miss the promise or fall lower than needed. Return one of the values in p.",
                ja="分位点は 2 つの確率の間を補間するので、条件を満たさなかったり、必要以上に低くなったりします。p の値のどれかを返してください。",
            ),
            "grid": Mistake(
                lambda y, p, wanted: np.floor(100 * _enough_recall(y, p, wanted).max()) / 100,
                en="Steps of 0.01 stop short of the highest threshold. The recall changes only at the values in p, so try those.",
                ja="0.01 刻みでは、最も高い閾値にちょうど当たりません。再現率が変わるのは p の値のところだけなので、それらを閾値として試してください。",
            ),
        },
    ),
    "interaction_losses": Exercise(
        _titanic_splits,
        _losses,
        {
            "scored_on_train": Mistake(
                lambda train, valid: _losses(train, train),
                en="These are the losses on train. Measure them on valid, which the fit has not seen.",
                ja="train での損失になっています。学習に使っていない valid で測ってください。",
            ),
            "fitted_on_valid": Mistake(
                lambda train, valid: _losses(valid, valid),
                en="The models were fitted on valid. Fit on train, and use valid only to measure.",
                ja="valid で学習しています。学習には train を使い、valid は評価だけに使ってください。",
            ),
            "classes": Mistake(
                partial(_losses, score=lambda y, p: log_loss(y, p.round())),
                en="The loss was computed from predicted classes. It needs probabilities, from predict_proba.",
                ja="予測クラスから損失を計算しています。predict_proba で求めた確率を渡してください。",
            ),
            "order": Mistake(
                lambda train, valid: _losses(train, valid)[::-1],
                en="The two losses are swapped. The one without the product comes first.",
                ja="2 つの損失の順序が逆です。積なしの損失を先にしてください。",
            ),
            "other_class": Mistake(
                partial(_losses, score=lambda y, p: log_loss(y, 1 - p)),
                en="These use the probability of class 0. That of survival is column 1 of predict_proba.",
                ja="クラス 0 の確率を使っています。生存の確率は、predict_proba の結果の [:, 1] です。",
            ),
            "accuracy": Mistake(
                partial(_losses, score=lambda y, p: np.mean(y == p.round())),
                en="These are accuracies, which a model's score method gives. Compute the cross-entropy from predict_proba.",
                ja="正解率になっています。モデルの score が返すのは正解率です。predict_proba の確率から、交差エントロピーを求めてください。",
            ),
        },
        same=partial(close, tolerance=FIT_TOLERANCE),
    ),
}
