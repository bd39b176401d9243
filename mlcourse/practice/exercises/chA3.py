"""Checks of the exercises on derivatives."""

from collections.abc import Callable
from dataclasses import dataclass
from math import e

import numpy as np
from scipy.stats import gmean

from helpers import Array
from mlcourse.practice.exercise import Arguments, Exercise, Mistake, Problem

Function = Callable[[Array], float]


@dataclass(frozen=True)
class _Cubic:
    """A function of the weights that a failed check can show as code."""

    factor: int

    def __call__(self, w: Array) -> float:
        return float(np.sum(np.power(w, 3)) + self.factor * w[0] * w[1])

    def __repr__(self) -> str:
        return f"lambda w: np.sum(w**3) + {self.factor} * w[0] * w[1]"


def _positive_numbers(rng: np.random.Generator) -> list[Arguments]:
    small = rng.uniform(0.05, 0.3, 1000).round(2)
    return [{"p": p} for p in (np.array([1.0, 3.0, 9.0]), rng.uniform(1, 9, 6).round(1), small)]


def _points_on_cubics(rng: np.random.Generator) -> list[Arguments]:
    points = (np.array([1.0, 2.0]), rng.normal(size=3).round(1), rng.normal(size=5).round(1))
    return [
        {"f": _Cubic(factor), "w": w, "h": h}
        for factor, w, h in zip((2, 3, 5), points, (0.1, 0.01, 0.001), strict=True)
    ]


def _differences(f: Function, w: Array, ahead: float, behind: float) -> Array:
    return np.array([f(w + ahead * unit) - f(w - behind * unit) for unit in np.eye(len(w))])


def _with_nudges_kept(f: Function, w: Array, h: float) -> Array:
    return np.array([(f(w + nudges) - f(w - nudges)) / (2 * h) for nudges in h * np.tri(len(w))])


def _numerical_gradient(f: Function, w: Array, h: float) -> Array:
    return _differences(f, w, h, h) / (2 * h)


EXERCISES = {
    "sum_by_hand": Problem(
        38,
        {
            "constant_once": Mistake(
                32,
                en="The 2 is inside the brackets, so it is added once for every i.",
                ja="2 は括弧の中にあるので、1 回だけではなく、i ごとに足されます。",
            ),
            "end_left_out": Mistake(
                20,
                en="The term for i = 4 is missing. Unlike range, a sum includes its end.",
                ja="i = 4 の項が抜けています。range と違って、総和は最後の番号も含みます。",
            ),
            "square_of_sum": Mistake(
                108,
                en="This squares the sum. Square each i first, and then add.",
                ja="和を二乗しています。それぞれの i を二乗してから足してください。",
            ),
        },
    ),
    "log_by_hand": Problem(
        2,
        {
            "log_e_zero": Mistake(
                1,
                en="log e is 1. It is log 1 that is 0.",
                ja="log e は 1 です。0 になるのは log 1 です。",
            ),
            "cubed_log": Mistake(
                4,
                en="The exponent comes down as a factor: log a³ is 3 log a, not (log a)³.",
                ja="指数は前に出て、掛け算になります。log a³ は (log a)³ ではなく 3 log a です。",
            ),
            "divided_logs": Mistake(
                7 / 5,
                en="The logarithm of a quotient is a difference. Subtract log b.",
                ja="商の対数は差になります。log b で割るのではなく、log b を引いてください。",
            ),
            "added_denominator": Mistake(
                12,
                en="b is in the denominator, so log b is subtracted.",
                ja="b は分母にあるので、log b は足さずに引きます。",
            ),
        },
    ),
    "lowest_point": Problem(
        [3, 5],
        {
            "slope_as_value": Mistake(
                [3, 0],
                en="x is right, but 0 is the slope there. Put x into f itself.",
                ja="x は合っていますが、0 はその点での傾きです。x を元の f に代入してください。",
            ),
            "exponent_lost": Mistake(
                [6, 23],
                en="The exponent comes down as a factor: 2x² has the derivative 4x.",
                ja="指数を前に掛け忘れています。2x² の導関数は 4x です。",
            ),
            "wrong_side": Mistake(
                [-3, 77],
                en="Check the sign when you move the constant across in f′(x) = 0.",
                ja="f′(x) = 0 で定数を移項するときの符号を確かめてください。",
            ),
            "square_not_doubled": Mistake(
                [3, 14],
                en="x is right. In 2(x − 3)², the 9 is doubled too. To check, put x into f itself.",
                ja="x は合っています。2(x − 3)² を展開すると、9 も 2 倍されます。x を元の f に代入して確かめてください。",
            ),
        },
    ),
    "product_slope": Problem(
        3 * e,
        {
            "multiplied_slopes": Mistake(
                2,
                en="This multiplies the two derivatives. The rule is f′g + fg′.",
                ja="導関数どうしを掛けています。積の微分は f′g + fg′ です。",
            ),
            "first_term_only": Mistake(
                2 * e,
                en="This is only f′g. Add the term in which log x is differentiated.",
                ja="f′g だけになっています。log x のほうを微分した項も足してください。",
            ),
            "second_term_only": Mistake(
                e,
                en="This is only fg′. The term f′g stays too, since log e is 1.",
                ja="fg′ だけになっています。log e は 1 なので、f′g の項も残ります。",
            ),
            "value": Mistake(
                e**2,
                en="This is the function's value. Differentiate before you put in x = e.",
                ja="これは関数の値です。微分してから x = e を代入してください。",
            ),
        },
        decimals=2,
    ),
    "chain_slope": Problem(
        -1,
        {
            "inner_lost": Mistake(
                1 / 2,
                en="The innermost link is missing. Multiply by the derivative of −2x.",
                ja="いちばん内側の微分が抜けています。−2x の導関数も掛けてください。",
            ),
            "outer_lost": Mistake(
                -2,
                en="The logarithm contributes 1/u, and u is not 1 here: e⁰ is 1.",
                ja="対数の微分 1/u を確かめてください。e⁰ は 1 なので、u は 1 ではありません。",
            ),
            "exp_zero": Mistake(
                0,
                en="e⁰ is 1, not 0. Also, differentiate before you put in x = 0.",
                ja="e⁰ は 0 ではなく 1 です。また、x = 0 を代入するのは微分したあとです。",
            ),
        },
    ),
    "gradient_by_hand": Problem(
        [16, 21],
        {
            "factor_dropped": Mistake(
                [10, 13],
                en="In the first term, the other variable is a constant factor, so it stays.",
                ja="第 1 項では、もう一方の変数は掛かっている定数なので、消えずに残ります。",
            ),
            "mixed_term_dropped": Mistake(
                [4, 12],
                en="The first term holds both variables, so it adds to both partial derivatives.",
                ja="第 1 項は両方の変数を含むので、どちらの偏微分にも現れます。",
            ),
            "constants_kept": Mistake(
                [28, 33],
                en="A term without the variable is a constant, whose derivative is 0.",
                ja="微分する変数を含まない項は定数なので、微分すると 0 になります。",
            ),
            "point_swapped": Mistake(
                [16, 22],
                en="Check the point: w₁ is 3, and w₂ is 2.",
                ja="代入する値を確かめてください。w₁ が 3、w₂ が 2 です。",
            ),
        },
    ),
    "best_weights": Problem(
        [1, 2],
        {
            "two_lost": Mistake(
                [2, 4],
                en="The gradient of wᵀAw is 2Aw. The 2 is missing.",
                ja="wᵀAw の勾配は 2Aw です。2 が抜けています。",
            ),
            "diagonal_only": Mistake(
                [2, 7 / 3],
                en="This uses only the diagonal of A. Each equation holds both weights.",
                ja="A の対角成分しか使っていません。どちらの方程式にも、両方の重みが現れます。",
            ),
            "not_solved": Mistake(
                [4, 7],
                en="This is Aw. Solve the two equations for w.",
                ja="これは Aw の値です。連立方程式を解いて w を求めてください。",
            ),
        },
    ),
    "valley_position": Problem(
        3,
        {
            "hilltop": Mistake(
                1,
                en="The slope is zero here, but f″ is negative: this is the hilltop.",
                ja="傾きは 0 ですが、f″ が負なので、こちらは頂上です。",
            ),
            "second_derivative_zero": Mistake(
                2,
                en="This solves f″ = 0. Solve f′ = 0, and use f″ only for its sign.",
                ja="f″ = 0 を解いています。解くのは f′ = 0 で、f″ は符号だけを見ます。",
            ),
            "height": Mistake(
                0,
                en="This is the height of the valley, or a solution of f = 0. Give the x at which f′ = 0.",
                ja="これは谷底の高さか、f = 0 の解です。f′ = 0 となる x を答えてください。",
            ),
        },
    ),
    "two_steps": Problem(
        1.92,
        {
            "one_step": Mistake(
                1.6,
                en="This is the first step. Take one more from there.",
                ja="これは 1 歩目の位置です。そこからもう 1 歩進んでください。",
            ),
            "old_slope": Mistake(
                3.2,
                en="The second step reuses the first slope. Compute it again at the new w.",
                ja="2 歩目でも最初の傾きを使っています。新しい w で傾きを計算し直してください。",
            ),
            "inner_lost": Mistake(
                1.28,
                en="The slope lacks the inner derivative: 2w − 4 contributes a factor of 2.",
                ja="内側の微分が抜けています。2w − 4 の導関数 2 も掛けてください。",
            ),
            "uphill": Mistake(
                -4.48,
                en="This walks uphill. Subtract η times the slope.",
                ja="坂を上っています。傾きの η 倍は、足すのではなく引きます。",
            ),
        },
    ),
    "largest_rate": Problem(
        1 / 4,
        {
            "overshoots": Mistake(
                1 / 8,
                en="This rate arrives in one step. A little above it, the steps overshoot but still converge.",
                ja="これは 1 歩で谷底に着く学習率です。少し超えても、谷底を飛び越えながら収束します。",
            ),
            "lessons_limit": Mistake(
                1,
                en="That is the limit for the lesson's loss. This bowl is steeper.",
                ja="それは本文の損失での境目です。この損失は、もっと急な谷です。",
            ),
            "inner_lost": Mistake(
                1 / 2,
                en="Check the slope: the chain rule adds a factor of 2 from inside the bracket.",
                ja="傾きを確かめてください。連鎖律により、括弧の中の微分 2 も掛かります。",
            ),
        },
    ),
    "geometric_mean": Exercise(
        _positive_numbers,
        lambda p: gmean(p),
        {
            "underflow": Mistake(
                lambda p: np.prod(p) ** (1 / len(p)),
                en="The formula is right, but a long product is rounded to 0. Add logarithms instead.",
                ja="式は合っていますが、長い積は 0 に丸められます。対数の和で計算してください。",
            ),
            "still_a_log": Mistake(
                lambda p: np.mean(np.log(p)),
                en="This is the logarithm of the answer. Undo it with np.exp.",
                ja="これは答えの対数です。np.exp で元に戻してください。",
            ),
            "ordinary_mean": Mistake(
                lambda p: np.mean(p),
                en="This is the ordinary mean. Take the logarithms first, and then their mean.",
                ja="これは普通の平均です。先に対数をとり、そのあとで平均してください。",
            ),
            "no_root": Mistake(
                lambda p: np.prod(p),
                en="This is the product. The n-th root divides its logarithm by n.",
                ja="これは積そのものです。n 乗根をとるには、対数を n で割ります。",
            ),
        },
        integers=("p",),
    ),
    "numerical_gradient": Exercise(
        _points_on_cubics,
        _numerical_gradient,
        {
            "all_at_once": Mistake(
                lambda f, w, h: (f(w + h) - f(w - h)) / (2 * h),
                en="This nudges every weight at once. Nudge one at a time, in a loop.",
                ja="すべての重みを一度に動かしています。ループで 1 つずつ動かしてください。",
            ),
            "one_sided": Mistake(
                lambda f, w, h: _differences(f, w, h, 0) / h,
                en="This steps to the right only. The central difference steps both ways.",
                ja="右側だけの差分になっています。中心差分では、左右両側に動かします。",
            ),
            "half_the_run": Mistake(
                lambda f, w, h: _differences(f, w, h, h) / h,
                en="The two points are 2h apart, so divide by 2 * h.",
                ja="2 点の間隔は 2h なので、2 * h で割ってください。",
            ),
            "own_h": Mistake(
                lambda f, w, h: _numerical_gradient(f, w, 1e-5),
                en="This uses an h of its own, as the lesson's numerical_slope does. Use the argument h.",
                ja="本文の numerical_slope のように、決まった h を使っています。引数の h を使ってください。",
            ),
            "piled_up": Mistake(
                _with_nudges_kept,
                en="The earlier nudges are still in place. Start from a fresh copy of w for each weight.",
                ja="前の重みを動かした分が、元に戻っていません。重みごとに、w のコピーを作り直してください。",
            ),
        },
    ),
}
