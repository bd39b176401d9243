"""Checks of the exercises on the modeling process."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import KFold, LeaveOneGroupOut, train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from helpers import Array, load_dataset
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Problem, Stage

SHAPES = ((6, 2), (15, 3), (40, 4))


def _features(rng: np.random.Generator, rows: int, columns: int) -> Array:
    # Unequal spreads, so that scaling changes the neighbors.
    return (rng.normal(2, 1, size=(rows, columns)) * 4.0 ** np.arange(columns)).round(2)


def _labeled_rows(rng: np.random.Generator) -> list[Arguments]:
    return [{"X": _features(rng, n, d), "y": rng.permutation(n) % 2} for n, d in SHAPES]


def _classes(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X": _features(rng, n, d), "y": rng.permutation(n) % d, "label": label}
        for (n, d), label in zip(SHAPES, (1, 0, 3), strict=True)
    ]


def _label_pairs(rng: np.random.Generator) -> list[Arguments]:
    def labels(counts: list[int]) -> Array:
        return rng.permutation(np.repeat(np.arange(len(counts)), counts))

    counts = (([2, 3], [3, 1]), ([3, 2, 6], [4, 1, 2]), ([9, 5, 4, 2], [5, 2, 1, 1]))
    return [{"y_train": labels(train), "y_test": labels(test)} for train, test in counts]


def _baseline(y_train: Array, y_test: Array) -> float:
    return float(DummyClassifier().fit(y_train, y_train).score(y_test, y_test))


def _old_and_new_rows(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X_train": _features(rng, n, d), "X_new": _features(rng, n // 2, d)} for n, d in SHAPES
    ]


def _min_max(X_train: Array, X_new: Array) -> Array:
    return np.asarray(MinMaxScaler().fit(X_train).transform(X_new))


def _leave_one_out(X: Array, y: Array) -> float:
    # Without an argument, kneighbors does not count a row as its own neighbor.
    nearest = NearestNeighbors(n_neighbors=1).fit(X).kneighbors(return_distance=False)
    return float(np.mean(y[nearest[:, 0]] == y))


def _shifted_labels(X: Array, y: Array) -> float:
    nearest = NearestNeighbors(n_neighbors=1).fit(X).kneighbors(return_distance=False)[:, 0]
    return float(np.mean(y[nearest - (nearest > np.arange(len(y)))] == y))


def _model(k: int, scale: bool = True) -> Any:
    return make_pipeline(StandardScaler(with_std=scale), KNeighborsClassifier(k))


def _visits(rng: np.random.Generator) -> list[Arguments]:
    cases = []
    for count, columns, k in ((3, 2, 1), (6, 2, 3), (8, 3, 5)):
        patients = rng.permutation(np.repeat(np.arange(count), 4))
        X = _features(rng, count, columns)[patients] + _features(rng, len(patients), columns) / 2
        y = rng.permutation(len(patients)) % 2
        cases.append({"X": X.round(2), "y": y, "patients": 101 + 2 * patients, "k": k})
    return cases


def _patient_scores(X: Array, y: Array, patients: Array, k: int, scale: bool = True) -> Array:
    return _round_scores(X, y, LeaveOneGroupOut().split(X, y, patients), k, scale)


def _round_scores(X: Array, y: Array, rounds: Any, k: int, scale: bool = True) -> Array:
    model = _model(k, scale)
    return np.array([model.fit(X[fit], y[fit]).score(X[held], y[held]) for fit, held in rounds])


def _trained_on_everyone(X: Array, y: Array, patients: Array, k: int) -> Array:
    rounds = [(slice(None), patients == patient) for patient in np.unique(patients)]
    return _round_scores(X, y, rounds, k)


def _tumor_splits(rng: np.random.Generator) -> list[Arguments]:
    cancer = load_dataset("cancer")
    X, y = cancer.drop(columns="malignant").to_numpy(), cancer["malignant"].to_numpy()
    cases = []
    for sizes in ([10, 40], [15, 30, 200], [12, 25, 100, 400]):
        X_train, X_valid, y_train, y_valid = train_test_split(X, y, random_state=rng.integers(1000))
        rows = {"X_train": X_train, "y_train": y_train, "X_valid": X_valid, "y_valid": y_valid}
        cases.append(rows | {"sizes": sizes})
    return cases


def _learning_scores(
    X_train: Array,
    y_train: Array,
    X_valid: Array,
    y_valid: Array,
    sizes: list[int],
    scale: bool = True,
) -> Array:
    model = _model(5, scale)
    return np.array([model.fit(X_train[:n], y_train[:n]).score(X_valid, y_valid) for n in sizes])


def _scaled_once(
    X_train: Array, y_train: Array, X_valid: Array, y_valid: Array, sizes: list[int]
) -> Array:
    scaled: Callable[[Array], Array] = StandardScaler().fit(X_train).transform
    return _learning_scores(scaled(X_train), y_train, scaled(X_valid), y_valid, sizes, scale=False)


def _predictions(rng: np.random.Generator) -> list[Arguments]:
    cases = [{"y": np.array([0, 1, 1, 0]), "y_hat": np.array([0, 1, 0, 0])}]
    for rows, classes in ((10, 2), (15, 3), (41, 4)):
        y, y_hat = rng.integers(classes, size=(2, rows))
        cases.append({"y": y, "y_hat": y_hat})
    return cases


def _decks(rng: np.random.Generator) -> list[Arguments]:
    shuffled = [{"order": rng.permutation(n), "K": K} for n, K in ((7, 3), (23, 5))]
    return [{"order": np.array([2, 0, 3, 1]), "K": 2}, *shuffled]


def _deal(order: Array, K: int) -> Array:
    return np.argsort(order) % K


def _quantities(rng: np.random.Generator, rows: int, columns: int) -> tuple[Array, Array]:
    X = _features(rng, rows, columns)
    y = 50 + 10 * StandardScaler().fit_transform(X).sum(axis=1) + rng.normal(0, 10, rows)
    return X, y.round(1)


def _regressions(rng: np.random.Generator) -> list[Arguments]:
    cases = []
    for (n, d), k in zip(SHAPES, (3, 2, 5), strict=True):
        X, y = _quantities(rng, n, d)
        cases.append({"X_train": X, "y_train": y, "X_new": _features(rng, n // 2, d), "k": k})
    return cases


def _neighbor_mean(
    X_train: Array, y_train: Array, X_new: Array, k: int, scale: bool = True
) -> Array:
    scaler = StandardScaler(with_std=scale).fit(X_train)
    model = KNeighborsRegressor(k).fit(scaler.transform(X_train), y_train)
    return np.asarray(model.predict(scaler.transform(X_new)))


def _scaled_apart(X_train: Array, y_train: Array, X_new: Array, k: int) -> Array:
    Z_train, Z_new = (StandardScaler().fit_transform(X) for X in (X_train, X_new))
    return _neighbor_mean(Z_train, y_train, Z_new, k, scale=False)


def _mean_distance(X_train: Array, y_train: Array, X_new: Array, k: int) -> Array:
    scaler = StandardScaler().fit(X_train)
    index = NearestNeighbors(n_neighbors=k).fit(scaler.transform(X_train))
    return np.asarray(index.kneighbors(scaler.transform(X_new))[0].mean(axis=1))


def _folded_rows(rng: np.random.Generator) -> list[Arguments]:
    cases = []
    for n, d, K, k in ((6, 2, 2, 1), (14, 3, 3, 2), (42, 4, 5, 5)):
        X, y = _quantities(rng, n, d)
        cases.append({"X": X, "y": y, "fold": _deal(rng.permutation(n), K), "k": k})
    return cases


def _misses(X: Array, y: Array, fold: Array, k: int, leak: bool = False) -> list[Array]:
    """Each round's predictions minus the truth."""
    rounds = [((fold != j) | leak, fold == j) for j in np.unique(fold)]
    return [_neighbor_mean(X[fit], y[fit], X[held], k) - y[held] for fit, held in rounds]


def _round_errors(X: Array, y: Array, fold: Array, k: int, leak: bool = False) -> Array:
    return np.array([np.abs(miss).mean() for miss in _misses(X, y, fold, k, leak)])


def _searches(rng: np.random.Generator) -> list[Arguments]:
    cases = []
    for n, K, ks in ((9, 3, [1, 2, 5]), (25, 3, [1, 4, 15]), (60, 4, [40, 1, 2, 6, 25])):
        X, y = _quantities(rng, n, 2)
        rows = {"X_train": X, "y_train": y, "fold": _deal(rng.permutation(n), K)}
        cases.append(rows | {"ks": ks, "X_new": _features(rng, 3, 2)})
    return cases


def _tune(
    X_train: Array, y_train: Array, fold: Array, ks: list[int], X_new: Array, pick: Any = min
) -> tuple[int, Array]:
    best = pick(ks, key=lambda k: _round_errors(X_train, y_train, fold, k).mean())
    return best, _neighbor_mean(X_train, y_train, X_new, best)


def _position_for_k(
    X_train: Array, y_train: Array, fold: Array, ks: list[int], X_new: Array
) -> tuple[int, Array]:
    best, predictions = _tune(X_train, y_train, fold, ks, X_new)
    return ks.index(best), predictions


NO_LESSON = Forbid(lesson=("knn_predict", "fit_predict", "cv_scores"))

EXERCISES: dict[str, Exercise | Problem] = {
    "fold_numbers": Stage(
        _decks,
        _deal,
        {
            "row_number": Mistake(
                lambda order, K: order % K,
                en="This is order % K. The fold comes from a row's position in order, and is stored at that row's number.",
                ja="order % K になっています。フォールドの番号は order の中での位置から決め、その行の番号の場所に入れます。",
            ),
            "unshuffled": Mistake(
                lambda order, K: np.arange(len(order)) % K,
                en="order is not used. The number position % K belongs to the row order[position].",
                ja="order が使われていません。position % K を受け取るのは、第 order[position] 行です。",
            ),
            "from_one": Mistake(
                lambda order, K: _deal(order, K) + 1,
                en="The folds are numbered from 1. Number them from 0 to K - 1.",
                ja="フォールドの番号が 1 から始まっています。0 から K - 1 までにしてください。",
            ),
            "quotient": Mistake(
                lambda order, K: np.argsort(order) // K,
                en="// gives the quotient. Dealing in turn needs the remainder, %.",
                ja="// は商を求めます。順番に配るには、余りを求める % を使います。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "neighbor_mean": Stage(
        _regressions,
        _neighbor_mean,
        {
            "unscaled": Mistake(
                partial(_neighbor_mean, scale=False),
                en="The distances use the raw features. Measure them between the two tables that standardize returns.",
                ja="標準化していない値で距離を測っています。standardize が返す 2 つの表で測ってください。",
            ),
            "scaled_apart": Mistake(
                _scaled_apart,
                en="X_new was standardized by its own mean and standard deviation. Use those of X_train for both.",
                ja="X_new を、それ自身の平均と標準偏差で標準化しています。どちらの表にも X_train の値を使います。",
            ),
            "vote": Mistake(
                lambda X_train, y_train, X_new, k: np.ones(len(X_new), dtype=int),
                en="This is still a vote for 0 or 1. The mean itself is the prediction.",
                ja="0 か 1 を答える多数決のままです。平均そのものを予測値にしてください。",
            ),
            "sum": Mistake(
                lambda X_train, y_train, X_new, k: k * _neighbor_mean(X_train, y_train, X_new, k),
                en="This is the sum of the neighbors' targets. Take their mean.",
                ja="近傍の目的変数の合計になっています。平均をとってください。",
            ),
            "distances": Mistake(
                _mean_distance,
                en="This is the mean of the distances. Average the neighbors' targets, y_train[nearest].",
                ja="距離の平均になっています。近傍の目的変数 y_train[nearest] を平均してください。",
            ),
        },
        forbid=NO_LESSON,
        integers=("y_train",),
    ),
    "cv_error": Stage(
        _folded_rows,
        lambda X, y, fold, k: _round_errors(X, y, fold, k).mean(),
        {
            "all_rows": Mistake(
                lambda X, y, fold, k: _round_errors(X, y, fold, k, leak=True).mean(),
                en="The validation rows are among the training rows. Train on the rows with fold != j.",
                ja="検証する行が訓練データにも入っています。fold != j の行だけで学習してください。",
            ),
            "signed": Mistake(
                lambda X, y, fold, k: np.mean([miss.mean() for miss in _misses(X, y, fold, k)]),
                en="Positive and negative differences cancel. Take np.abs before the mean.",
                ja="正の差と負の差が打ち消し合っています。平均する前に np.abs で絶対値をとってください。",
            ),
            "first_round": Mistake(
                lambda X, y, fold, k: _round_errors(X, y, fold, k)[0],
                en="This is the first round's error only. Run every round, and return after the loop.",
                ja="1 回目の誤差だけです。すべての回を繰り返してから、ループの後で return してください。",
            ),
            "one_round_short": Mistake(
                lambda X, y, fold, k: _round_errors(X, y, fold, k)[:-1].mean(),
                en="The last fold is left out. Use range(fold.max() + 1).",
                ja="最後のフォールドが抜けています。range(fold.max() + 1) としてください。",
            ),
            "pooled": Mistake(
                lambda X, y, fold, k: np.abs(np.concatenate(_misses(X, y, fold, k))).mean(),
                en="This averages over all rows at once, which differs when the folds differ in size. Average each round first.",
                ja="全行の誤差をまとめて平均しています。フォールドの大きさが違うと値が変わるので、先に各回で平均してください。",
            ),
            "each_round": Mistake(
                _round_errors,
                en="These are the errors of the rounds. Return their mean.",
                ja="各回の誤差を並べて返しています。その平均を返してください。",
            ),
        },
        forbid=NO_LESSON,
        integers=("y",),
    ),
    "tune_and_predict": Stage(
        _searches,
        _tune,
        {
            "highest": Mistake(
                partial(_tune, pick=max),
                en="This k has the highest error. For an error, lower is better: use np.argmin.",
                ja="誤差が最大の k を選んでいます。誤差は小さいほどよいので、np.argmin を使います。",
            ),
            "position": Mistake(
                _position_for_k,
                en="This is the position of the best k in ks. Return the k at that position.",
                ja="ks の中での位置を返しています。その位置にある k の値を返してください。",
            ),
            "last_k": Mistake(
                lambda X, y, fold, ks, X_new: (
                    _tune(X, y, fold, ks, X_new)[0],
                    _neighbor_mean(X, y, X_new, ks[-1]),
                ),
                en="The predictions use the loop's last k. Predict with the best one.",
                ja="ループの最後の k で予測しています。選んだ k で予測してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "error_rate": Exercise(
        _predictions,
        lambda y, y_hat: np.mean(y != y_hat),
        {
            "accuracy": Mistake(
                lambda y, y_hat: np.mean(y == y_hat),
                en="This is the share of right predictions. Count those that differ, with !=.",
                ja="当たった割合になっています。!= で、外れたものを数えてください。",
            ),
            "count": Mistake(
                lambda y, y_hat: np.sum(y != y_hat),
                en="This is the number of wrong predictions. Divide by the number of rows.",
                ja="外れた件数になっています。全体の件数で割ってください。",
            ),
            "difference": Mistake(
                lambda y, y_hat: np.abs(y - y_hat).mean(),
                en="Subtracting works only for classes 0 and 1. A wrong answer counts once, however far off.",
                ja="引き算で数えられるのは、クラスが 0 と 1 の場合だけです。外れは、差の大きさによらず 1 件と数えます。",
            ),
        },
    ),
    "standardized_205": Problem(
        2.5,
        {
            "variance": Mistake(
                0.25,
                en="This divides by the variance. Divide by its square root.",
                ja="分散で割っています。その平方根の標準偏差で割ってください。",
            ),
            "centered": Mistake(
                25,
                en="This only subtracts the mean. Divide by the standard deviation too.",
                ja="平均を引いただけです。さらに標準偏差で割ってください。",
            ),
            "sum_of_squares": Mistake(
                1.25,
                en="The variance is the mean of the squared deviations, not their sum.",
                ja="分散は、ずれの二乗の合計ではなく平均です。",
            ),
            "n_minus_1": Mistake(
                25 / np.sqrt(400 / 3),
                en="This variance divides by n − 1. For standardization, divide by n.",
                ja="分散を n − 1 で割って求めています。標準化では n で割ります。",
            ),
            "new_included": Mistake(
                20 / np.sqrt(180),
                en="The new cake went into the mean and the standard deviation. Use the training cakes only.",
                ja="平均と標準偏差の計算に、新しいケーキも入っています。訓練データだけから求めてください。",
            ),
        },
        decimals=2,
    ),
    "class_mean": Exercise(
        _classes,
        lambda X, y, label: np.average(X, axis=0, weights=y == label),
        {
            "axis": Mistake(
                lambda X, y, label: X[y == label].mean(axis=1),
                en="This is one mean for each row. To get one for each column, collapse the rows with axis=0.",
                ja="行ごとの平均になっています。列ごとの平均を求めるには、axis=0 で行の軸をつぶしてください。",
            ),
            "no_axis": Mistake(
                lambda X, y, label: X[y == label].mean(),
                en="Without an axis, mean averages every entry into a single number. Add axis=0.",
                ja="axis を指定しないと、全要素の平均が 1 つだけ返ります。axis=0 を指定してください。",
            ),
            "no_mask": Mistake(
                lambda X, y, label: X.mean(axis=0),
                en="These are the means over all rows. Keep only the rows where y equals label.",
                ja="すべての行の平均になっています。y が label に等しい行だけを選んでください。",
            ),
        },
        integers=("X",),
    ),
    "baseline_accuracy": Exercise(
        _label_pairs,
        _baseline,
        {
            "chosen_on_test": Mistake(
                lambda y_train, y_test: _baseline(y_test, y_test),
                en="The most frequent class was taken from y_test. The baseline must learn it from y_train.",
                ja="最も多いクラスを y_test から決めています。y_train から決めてください。",
            ),
            "scored_on_train": Mistake(
                lambda y_train, y_test: _baseline(y_train, y_train),
                en="This is the accuracy on y_train. Measure it on y_test.",
                ja="y_train での正解率になっています。y_test で測ってください。",
            ),
            "count": Mistake(
                lambda y_train, y_test: len(y_test) * _baseline(y_train, y_test),
                en="This is the number of right answers. The accuracy is their share, so take the mean.",
                ja="正解の件数になっています。正解率は割合なので、平均をとってください。",
            ),
            "two_classes": Mistake(
                lambda y_train, y_test: np.mean(y_test == (y_train.mean() > 0.5)),
                en="This works for two classes only. Count every label, and take the most frequent.",
                ja="クラスが 2 つの場合にしか使えない方法です。ラベルごとに件数を数えて、最も多いものを選んでください。",
            ),
        },
    ),
    "min_max_scale": Exercise(
        _old_and_new_rows,
        _min_max,
        {
            "fitted_on_new": Mistake(
                lambda X_train, X_new: _min_max(X_new, X_new),
                en="The minimum and maximum come from X_new. Take them from X_train, so that both share one scale.",
                ja="最小値と最大値を X_new から求めています。同じ尺度になるように、X_train から求めてください。",
            ),
            "fitted_on_both": Mistake(
                lambda X_train, X_new: _min_max(np.r_[X_train, X_new], X_new),
                en="The new rows helped to set the minimum and maximum, which is leakage. Use X_train alone.",
                ja="最小値と最大値の計算に新しいデータも使っていて、リークになっています。X_train だけを使ってください。",
            ),
            "no_axis": Mistake(
                lambda X_train, X_new: (X_new - X_train.min()) / np.ptp(X_train),
                en="One minimum and maximum serve the whole table. Each column needs its own: add axis=0.",
                ja="表全体の最小値と最大値を使っています。列ごとに求めるため、axis=0 を指定してください。",
            ),
            "maximum": Mistake(
                lambda X_train, X_new: (X_new - X_train.min(axis=0)) / X_train.max(axis=0),
                en="This divides by the maximum. Divide by the range: the maximum minus the minimum.",
                ja="最大値で割っています。最大値と最小値の差で割ってください。",
            ),
            "clipped": Mistake(
                lambda X_train, X_new: _min_max(X_train, X_new).clip(0, 1),
                en="The result is forced into the range from 0 to 1. A new row may lie outside it.",
                ja="結果を 0 から 1 の範囲に切り詰めています。新しいデータは、この範囲を超えてもかまいません。",
            ),
        },
        integers=("X_train", "X_new"),
    ),
    "leave_one_out": Exercise(
        _labeled_rows,
        _leave_one_out,
        {
            "itself": Mistake(
                lambda X, y: KNeighborsClassifier(1).fit(X, y).score(X, y),
                en="Each row has found itself as its nearest neighbor, so this is the training accuracy. Leave it out.",
                ja="各行の最近傍としてその行自身が選ばれ、訓練データでの正解率になっています。その行自身は候補から除いてください。",
            ),
            "error_rate": Mistake(
                lambda X, y: 1 - _leave_one_out(X, y),
                en="This is the share of wrong answers. Return the share of right ones.",
                ja="誤りの割合になっています。正解の割合を返してください。",
            ),
            "scaled": Mistake(
                lambda X, y: _round_scores(X, y, KFold(len(y)).split(X), k=1).mean(),
                en="The features were standardized. Here, use them as they are (scale=False).",
                ja="説明変数を標準化しています。この演習では、そのまま使ってください（scale=False）。",
            ),
            "shifted_labels": Mistake(
                _shifted_labels,
                en="The row is removed from X but not from y, so the later labels are off by one. Remove it from both.",
                ja="X からは行を除いていますが、y からは除いていないため、後ろのラベルが 1 つずれています。両方から除いてください。",
            ),
        },
    ),
    "patient_scores": Exercise(
        _visits,
        _patient_scores,
        {
            "everyone": Mistake(
                _trained_on_everyone,
                en="The validated patient's rows are among the training rows. Train on the other patients only.",
                ja="検証する患者の行が訓練データにも入っています。ほかの患者の行だけで学習してください。",
            ),
            "consecutive": Mistake(
                lambda X, y, patients, k: _round_scores(
                    X, y, KFold(len(set(patients))).split(X), k
                ),
                en="These folds are consecutive rows, but a patient's rows are scattered. Select them by patient number.",
                ja="連続した行でフォールドを作っていますが、同じ患者の行は連続していません。患者番号で選んでください。",
            ),
            "unscaled": Mistake(
                partial(_patient_scores, scale=False),
                en="The features were not standardized. fit_predict and cv_scores do that in each round.",
                ja="説明変数を標準化していません。fit_predict や cv_scores を使えば、各回で標準化されます。",
                omits=True,
            ),
            "mean": Mistake(
                lambda X, y, patients, k: _patient_scores(X, y, patients, k).mean(),
                en="This is the mean over the rounds. Return one accuracy for each patient.",
                ja="各回の平均になっています。患者ごとの正解率を並べて返してください。",
            ),
        },
    ),
    "learning_scores": Exercise(
        _tumor_splits,
        _learning_scores,
        {
            "scored_on_train": Mistake(
                lambda X, y, X_valid, y_valid, sizes: [
                    _model(5).fit(X[:n], y[:n]).score(X[:n], y[:n]) for n in sizes
                ],
                en="These are accuracies on the training rows. Measure them on X_valid and y_valid.",
                ja="訓練データでの正解率になっています。X_valid と y_valid で測ってください。",
            ),
            "unscaled": Mistake(
                partial(_learning_scores, scale=False),
                en="The features were not standardized. Use fit_predict or a pipeline.",
                ja="説明変数を標準化していません。fit_predict かパイプラインを使ってください。",
                omits=True,
            ),
            "scaled_once": Mistake(
                _scaled_once,
                en="The scaler learned from all of X_train. Like the model, it may see only the first n rows.",
                ja="標準化に X_train 全体を使っています。平均と標準偏差も、先頭の n 行だけから求めてください。",
            ),
        },
    ),
}
