"""Checks of the exercises on neural networks."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
from scipy.special import softmax

from helpers import Array
from mlcourse.practice.exercise import Arguments, Exercise, Mistake, Problem, Stage

# Rows, inputs and hidden units. The second is square, where a transpose raises no error.
SHAPES = ((2, 3, 2), (4, 3, 3), (12, 5, 3))


def _draw(rng: np.random.Generator, *shape: int) -> Array:
    """Short numbers of either sign, none of them 0."""
    return np.asarray(rng.uniform(0.1, 0.9, shape).round(1) * rng.choice([-1, 1], shape))


def _network(rng: np.random.Generator, inputs: int, hidden: int, outputs: int) -> Arguments:
    return {
        "W1": _draw(rng, inputs, hidden),
        "b1": _draw(rng, hidden) + 0.005,  # keeps every unit off the ReLU's bend
        "W2": _draw(rng, hidden, outputs),
        "b2": _draw(rng, outputs),
    }


def _autoencoders(rng: np.random.Generator) -> list[Arguments]:
    return [{"X": 2 * _draw(rng, n, d)} | _network(rng, d, m, d) for n, d, m in SHAPES]


def _layers(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"A": 2 * _draw(rng, n, d), "W": _draw(rng, d, m), "D": _draw(rng, n, m)}
        for n, d, m in SHAPES
    ]


def _trainings(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X": 2 * _draw(rng, n, d), "X_new": 2 * _draw(rng, n + 2, d)}
        | _network(rng, d, m, d)
        | {"eta": eta, "steps": steps}
        for (n, d, m), eta, steps in zip(SHAPES, (0.1, 0.05, 0.2), (2, 5, 20), strict=True)
    ]


def _rebuild(X: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> tuple[Array, Array]:
    H = np.tanh(X @ W1 + b1)
    return H, H @ W2 + b2


def _gradients(
    X: Array,
    W1: Array,
    b1: Array,
    W2: Array,
    b2: Array,
    slope: Callable[[Array], Array] = lambda H: 1 - H**2,
    divisor: Callable[[Array], float] = len,
) -> tuple[Array, ...]:
    H, X_hat = _rebuild(X, W1, b1, W2, b2)
    D2 = (X_hat - X) / divisor(X)
    D1 = D2 @ W2.T * slope(H)
    return X.T @ D1, D1.sum(axis=0), H.T @ D2, D2.sum(axis=0)


def _strangeness(
    X: Array,
    X_new: Array,
    W1: Array,
    b1: Array,
    W2: Array,
    b2: Array,
    eta: float,
    steps: int,
    moving: tuple[int, ...] = (0, 1, 2, 3),
    total: Callable[..., Array] = np.sum,
) -> Array:
    net = [W1, b1, W2, b2]
    for _ in range(steps):
        grads = _gradients(X, net[0], net[1], net[2], net[3])
        for part in moving:
            net[part] = net[part] - eta * grads[part]
    return total((_rebuild(X_new, *net)[1] - X_new) ** 2, axis=1)


def _links(sizes: list[int]) -> int:
    return sum(before * after for before, after in pairwise(sizes))


def _adam(
    slopes: Array,
    eta: float,
    corrects: bool = True,
    carries: bool = False,
    power: float = 0.5,
    counts: bool = True,
) -> float:
    w = m = v = 0.0
    for step, g in enumerate(slopes, 1):
        t = step if counts else 1
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        m_hat, v_hat = (m / (1 - 0.9**t), v / (1 - 0.999**t)) if corrects else (m, v)
        w -= eta * m_hat / (v_hat**power + 1e-8)
        if carries:
            m, v = m_hat, v_hat
    return w


def _sleepy_layers(rng: np.random.Generator) -> list[Arguments]:
    X, W = np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[1.0, -1.0, 1.0], [-1.0, -2.0, 2.0]])
    cases: list[Arguments] = [{"X": X, "W": W, "b": np.array([0.5, 0.5, -3.0])}]
    for n, d, m in ((6, 3, 8), (20, 4, 30)):
        cases.append({"X": _draw(rng, n, d), "W": _draw(rng, d, m), "b": rng.normal(-0.5, 1, m)})
    return [*cases, {"X": X, "W": W, "b": np.array([-1.0, 0.5, -1.0])}]  # a unit that reaches 0


def _inputs(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"x": _draw(rng, d), "c": c} | _network(rng, d, m, classes)
        for d, m, classes, c in ((2, 4, 2, 1), (4, 6, 3, 0), (6, 9, 4, 2))
    ]


def _input_gradient(
    x: Array,
    c: int,
    W1: Array,
    b1: Array,
    W2: Array,
    b2: Array,
    gated: bool = True,
    label: float = 1,
    one_hot: bool = True,
) -> Array:
    z = x @ W1 + b1
    error = softmax(np.maximum(z, 0) @ W2 + b2) - label * (np.eye(len(b2))[c] if one_hot else c)
    return np.asarray(W1 @ (W2 @ error * ((z > 0) if gated else 1)))


EXERCISES = {
    "rebuild": Stage(
        _autoencoders,
        _rebuild,
        {
            "no_activation": Mistake(
                lambda X, W1, b1, W2, b2: (X @ W1 + b1, (X @ W1 + b1) @ W2 + b2),
                en="The hidden layer has no activation. Pass it through np.tanh.",
                ja="中間層に活性化関数がありません。np.tanh に通してください。",
            ),
            "relu": Mistake(
                lambda X, W1, b1, W2, b2: (H := np.maximum(X @ W1 + b1, 0), H @ W2 + b2),
                en="This is the lesson's ReLU. The autoencoder uses np.tanh.",
                ja="本文と同じ ReLU になっています。ここでは np.tanh を使います。",
            ),
            "squashed_output": Mistake(
                lambda X, W1, b1, W2, b2: (H := np.tanh(X @ W1 + b1), np.tanh(H @ W2 + b2)),
                en="The output went through tanh too. The output layer has no activation.",
                ja="出力も tanh に通しています。出力層では、活性化関数を使いません。",
            ),
            "bias_outside": Mistake(
                lambda X, W1, b1, W2, b2: (H := np.tanh(X @ W1) + b1, H @ W2 + b2),
                en="The bias is added after tanh. It belongs inside.",
                ja="tanh のあとでバイアスを足しています。足してから tanh に通してください。",
            ),
        },
        integers=("X",),
    ),
    "layer_backward": Stage(
        _layers,
        lambda A, W, D: (D @ W.T, A.T @ D, D.sum(axis=0)),
        {
            "bias_mean": Mistake(
                lambda A, W, D: (D @ W.T, A.T @ D, D.mean(axis=0)),
                en="The bias takes the mean of D. Every row is a path, so add them up.",
                ja="バイアスの傾きが D の平均になっています。各行からの傾きを合計してください。",
            ),
            "divided_again": Mistake(
                lambda A, W, D: (D @ W.T, A.T @ D / len(A), D.mean(axis=0)),
                en="This divides by the number of rows, which D already includes.",
                ja="データの件数で割っています。その割り算は、すでに D に含まれています。",
            ),
            "transposed_weights": Mistake(
                lambda A, W, D: (D @ W.T, D.T @ A, D.sum(axis=0)),
                en="The slopes for W are transposed. They need W's shape: A.T @ D.",
                ja="W についての傾きが転置されています。W と同じ形になるのは A.T @ D です。",
            ),
        },
        integers=("A",),
    ),
    "rebuild_gradients": Stage(
        _autoencoders,
        _gradients,
        {
            "no_slope": Mistake(
                partial(_gradients, slope=np.ones_like),
                en="The step back through tanh is missing. Multiply by 1 - H**2.",
                ja="tanh の逆伝播が抜けています。1 - H**2 を掛けてください。",
            ),
            "relu_slope": Mistake(
                partial(_gradients, slope=lambda H: H > 0),
                en="H > 0 is the ReLU's slope. That of tanh is 1 - H**2.",
                ja="H > 0 は ReLU の傾きです。tanh の傾きは 1 - H**2 です。",
            ),
            "tanh_twice": Mistake(
                partial(_gradients, slope=lambda H: 1 - np.tanh(H) ** 2),
                en="H has been through tanh already, so the slope is 1 - H**2.",
                ja="H は、すでに tanh を通した値です。傾きは 1 - H**2 です。",
            ),
            "summed": Mistake(
                partial(_gradients, divisor=lambda X: 1),
                en="This is the gradient of the total loss. Divide by the number of rows.",
                ja="損失の合計の勾配になっています。データの件数で割ってください。",
            ),
            "all_entries": Mistake(
                partial(_gradients, divisor=np.size),
                en="This divides by the number of entries. Divide by the number of rows.",
                ja="成分の総数で割っています。データの件数（行数）で割ってください。",
            ),
        },
        integers=("X",),
    ),
    "strangeness": Stage(
        _trainings,
        _strangeness,
        {
            "untrained": Mistake(
                partial(_strangeness, moving=()),
                en="The weights never move. Store the new ones in every step.",
                ja="重みが更新されていません。毎回、新しい値を代入してください。",
            ),
            "fixed_biases": Mistake(
                partial(_strangeness, moving=(0, 2)),
                en="The biases never move. Update b1 and b2 too.",
                ja="バイアスが更新されていません。b1 と b2 も更新してください。",
            ),
            "mean_error": Mistake(
                partial(_strangeness, total=np.mean),
                en="This is each row's mean squared error. Return the sum.",
                ja="行ごとの二乗誤差の平均になっています。合計を返してください。",
            ),
            "trained_on_new": Mistake(
                lambda X, X_new, W1, b1, W2, b2, eta, steps: _strangeness(
                    X_new, X_new, W1, b1, W2, b2, eta, steps
                ),
                en="This trains on X_new, so nothing in it is strange. Train on X.",
                ja="X_new で学習しています。学習には X を使ってください。",
            ),
        },
        integers=("X", "X_new"),
    ),
    "count_weights": Exercise(
        lambda rng: [{"sizes": s} for s in ([3, 4, 2], [5, 1], [64, 32, 16, 10])],
        lambda sizes: _links(sizes) + sum(sizes[1:]),
        {
            "no_biases": Mistake(
                _links,
                en="The biases are missing: one for each unit after the inputs.",
                ja="バイアスを数えていません。入力層以外の各ユニットに 1 個ずつあります。",
            ),
            "input_biases": Mistake(
                lambda sizes: _links(sizes) + sum(sizes),
                en="The inputs were given biases. They have none.",
                ja="入力層のバイアスも数えています。入力層にバイアスはありません。",
            ),
            "one_bias": Mistake(
                lambda sizes: _links(sizes) + len(sizes) - 1,
                en="This counts one bias for each layer. Every unit has its own.",
                ja="バイアスを層ごとに 1 個と数えています。ユニットごとに 1 個です。",
            ),
            "biases_before": Mistake(
                lambda sizes: _links(sizes) + sum(sizes[:-1]),
                en="The biases were counted on the side that a layer reads. There is one for each unit that it computes.",
                ja="バイアスを、入力側のユニットの数で数えています。バイアスは、出力側のユニットに 1 個ずつあります。",
            ),
        },
    ),
    "tiny_slopes": Problem(
        [36, 12, 30],
        {
            "skipped_w2": Mistake(
                [18, 6, 30],
                en="On its way back to h, the slope is multiplied by w2.",
                ja="傾きを h まで戻すときに、w2 を掛けていません。",
            ),
            "no_half": Mistake(
                [72, 24, 60],
                en="All are doubled. The loss's one half cancels the 2 of the derivative.",
                ja="すべて 2 倍になっています。微分で出る 2 は、損失の 2 分の 1 と打ち消し合います。",
            ),
            "own_factor": Mistake(
                [60, 30, 12],
                en="A product multiplies the slope by the other factor, not by the same one.",
                ja="掛け算の逆伝播で掛けるのは、自分の値ではなく、相手側の値です。",
            ),
        },
    ),
    "leaky_backward": Exercise(
        lambda rng: [
            {"Z": _draw(rng, n, d), "D": 5 * _draw(rng, n, d), "a": a}
            for (n, d, _), a in zip(SHAPES, (0.1, 0.01, 0.2), strict=True)
        ],
        lambda Z, D, a: np.where(Z > 0, D, a * D),
        {
            "own_slope_only": Mistake(
                lambda Z, D, a: np.where(Z > 0, 1, a),
                en="This is the activation's own slope. Multiply it by D.",
                ja="活性化関数の傾きだけを返しています。これに D を掛けてください。",
            ),
            "sign_of_d": Mistake(
                lambda Z, D, a: np.where(D > 0, D, a * D),
                en="This looks at the sign of D. The sign of Z decides the slope.",
                ja="D の符号で場合分けしています。傾きを決めるのは Z の符号です。",
            ),
            "value": Mistake(
                lambda Z, D, a: D * np.where(Z > 0, Z, a * Z),
                en="This multiplies by the activation's value, and not by its slope.",
                ja="活性化関数の値を掛けています。掛けるのは、その傾きです。",
            ),
        },
    ),
    "merge_layers": Exercise(
        lambda rng: [_network(rng, *sizes) for sizes in ((2, 2, 2), (3, 4, 2), (5, 2, 3))],
        lambda W1, b1, W2, b2: (W1 @ W2, b1 @ W2 + b2),
        {
            "added_biases": Mistake(
                lambda W1, b1, W2, b2: (W1 @ W2, b1 + b2),
                en="The biases were simply added. b1 is multiplied by W2 first.",
                ja="バイアスをそのまま足しています。b1 には、先に W2 が掛かります。",
            ),
            "lost_bias": Mistake(
                lambda W1, b1, W2, b2: (W1 @ W2, b2),
                en="b1 is lost. It adds b1 @ W2 to the output.",
                ja="b1 が抜けています。出力には b1 @ W2 が加わります。",
            ),
            "other_order": Mistake(
                lambda W1, b1, W2, b2: (W2 @ W1, b1 @ W2 + b2),
                en="The product is in the wrong order. X meets W1 first.",
                ja="積の順序が逆です。X に先に掛かるのは W1 です。",
            ),
        },
    ),
    "adam_path_end": Exercise(
        lambda rng: [
            {"slopes": slopes, "eta": eta}
            for slopes, eta in (
                (np.array([20.0, 10.0]), 0.1),
                (9 * _draw(rng, 5), 0.5),
                (9 * _draw(rng, 30), 0.01),
            )
        ],
        _adam,
        {
            "uncorrected": Mistake(
                partial(_adam, corrects=False),
                en="The correction is missing. Divide m and v by 1 - beta**t.",
                ja="補正が抜けています。m と v を、それぞれ 1 - beta**t で割ってください。",
            ),
            "carried": Mistake(
                partial(_adam, carries=True),
                en="The corrected values go on to the next step. Keep them apart from m and v.",
                ja="補正後の値を次の回に引き継いでいます。m、v とは別の変数に入れてください。",
            ),
            "no_root": Mistake(
                partial(_adam, power=1),
                en="The square root is missing. v averages the squared slope.",
                ja="平方根が抜けています。v は、傾きの 2 乗の平均です。",
            ),
            "first_correction": Mistake(
                partial(_adam, counts=False),
                en="Every step uses the correction of the first. Divide by 1 - beta**t, where t counts the steps.",
                ja="毎回、1 回目と同じ補正をしています。更新の回数を t として、1 - beta**t で割ってください。",
            ),
        },
        integers=("slopes",),
    ),
    "dead_units": Exercise(
        _sleepy_layers,
        lambda X, W, b: np.all(X @ W + b <= 0, axis=0).sum(),
        {
            "any_row": Mistake(
                lambda X, W, b: np.any(X @ W + b <= 0, axis=0).sum(),
                en="This counts units that are 0 for some row. A dead one is 0 for all.",
                ja="一部の行で 0 になるユニットも数えています。すべての行で 0 のものだけを数えてください。",
            ),
            "entries": Mistake(
                lambda X, W, b: np.sum(X @ W + b <= 0),
                en="This counts the zeros of H. Count the columns that hold nothing else.",
                ja="H の中の 0 の個数になっています。0 だけの列を数えてください。",
            ),
            "no_bias": Mistake(
                lambda X, W, b: np.all(X @ W <= 0, axis=0).sum(),
                en="The biases were left out of the layer.",
                ja="層の計算で、バイアスを足していません。",
            ),
            "alive": Mistake(
                lambda X, W, b: np.any(X @ W + b > 0, axis=0).sum(),
                en="This counts the units that are alive. Count the others.",
                ja="生きているユニットを数えています。残りのユニットを数えてください。",
            ),
        },
    ),
    "input_gradient": Exercise(
        _inputs,
        _input_gradient,
        {
            "ungated": Mistake(
                partial(_input_gradient, gated=False),
                en="The ReLU's slope is missing. A unit that is off passes nothing back.",
                ja="ReLU の傾きを掛けていません。出力が 0 のユニットは、傾きを伝えません。",
            ),
            "no_label": Mistake(
                partial(_input_gradient, label=0),
                en="The label was not subtracted. Start from the probabilities minus the one-hot.",
                ja="正解を引いていません。出発点は、予測確率からワンホットの正解を引いたものです。",
            ),
            "class_number": Mistake(
                partial(_input_gradient, one_hot=False),
                en="The class's number was subtracted from every probability. Subtract 1 from entry c alone.",
                ja="すべての確率から、クラス番号 c を引いています。c 番の確率だけから 1 を引いてください。",
            ),
        },
    ),
}
