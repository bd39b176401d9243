"""Checks of the exercises on probability and statistics."""

from functools import partial

import numpy as np
from scipy import stats

from helpers import Array
from mlcourse.practice.exercise import Arguments, Exercise, Mistake, Problem


def _coins(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"prior": np.array(prior), "heads": np.array(heads), "tosses": np.array(tosses)}
        for prior, heads, tosses in (
            ([0.8, 0.2], [0.5, 0.9], [1, 1, 0]),
            ([0.5, 0.3, 0.2], [0.2, 0.5, 0.7], [0, 1, 1, 0, 1]),
            (rng.dirichlet([3] * 4), [0.3, 0.45, 0.6, 0.8], rng.integers(2, size=12)),
        )
    ]


def _joint(prior: Array, heads: Array, tosses: Array) -> Array:
    return np.asarray(prior * heads ** tosses.sum() * (1 - heads) ** (1 - tosses).sum())


def _which_coin(prior: Array, heads: Array, tosses: Array) -> Array:
    joint = _joint(prior, heads, tosses)
    return np.asarray(joint / joint.sum())


def _samples(rng: np.random.Generator) -> list[Arguments]:
    drawn = (rng.normal(20, 6, size=n).round(1) for n in (8, 30))
    return [{"x": x} for x in (np.array([2.0, 4.0, 9.0]), *drawn)]


def _error_of_mean(x: Array, ddof: int = 1) -> float:
    return float(stats.sem(x, ddof=ddof))


def _around(center: float, reach: float) -> list[float]:
    return [center - reach, center + reach]


EXERCISES = {
    "neither_language": Problem(
        1 - (24 + 14 - 8) / 40,
        {
            "overlap_twice": Mistake(
                2 / 40,
                en="The 8 who use both were counted twice. Subtract them once.",
                ja="両方を使う 8 人を 2 回数えています。1 回分を引いてください。",
            ),
            "union": Mistake(
                30 / 40,
                en="This is the probability of at least one. Take its complement.",
                ja="これは、少なくとも一方を使う確率です。その余事象を求めてください。",
            ),
            "not_both": Mistake(
                32 / 40,
                en="This also includes those who use just one of the two.",
                ja="これは「両方を使う」の余事象で、片方だけを使う人も含んでいます。",
            ),
            "multiplied": Mistake(
                16 / 40 * 26 / 40,
                en="Multiplying needs independent events. Count the people instead.",
                ja="確率を掛けてよいのは、独立なときだけです。人数を数えてください。",
            ),
            "count": Mistake(
                10,
                en="That is the number of people. Divide by all 40.",
                ja="これは人数です。全体の 40 人で割ってください。",
            ),
        },
    ),
    "spam_given_link": Problem(
        30 / (30 + 45),
        {
            "condition_swapped": Mistake(
                30 / 40,
                en="This is P(link | spam). Divide by the emails that have a link.",
                ja="これは P(リンクあり | 迷惑メール) です。リンクを含むメールの数で割ってください。",
            ),
            "joint": Mistake(
                30 / 200,
                en="This is the joint probability. Only emails with a link still count.",
                ja="これは同時確率です。分母は、リンクを含むメールだけにします。",
            ),
            "marginal": Mistake(
                40 / 200,
                en="This is the share of spam in all emails, without the condition.",
                ja="これは全体に占める迷惑メールの割合で、条件を使っていません。",
            ),
            "odds": Mistake(
                30 / 45,
                en="The denominator must include the 30 spam emails too.",
                ja="分母には、迷惑メールの 30 通も含めます。",
            ),
        },
    ),
    "at_least_one": Problem(
        1 - (1 - 0.6) ** 3,
        {
            "added": Mistake(
                1.8,
                en="The events overlap, so their probabilities cannot be added.",
                ja="排反ではないので、確率をそのまま足すことはできません。",
            ),
            "all_three": Mistake(
                0.6**3,
                en="This is the probability that all three detect it.",
                ja="これは、3 つとも検知する確率です。",
            ),
            "none": Mistake(
                0.4**3,
                en="This is the probability that all three miss. Subtract it from 1.",
                ja="これは、3 つとも見逃す確率です。1 から引いてください。",
            ),
            "not_all": Mistake(
                1 - 0.6**3,
                en="This is the probability that at least one misses.",
                ja="これは、少なくとも 1 つが見逃す確率です。",
            ),
            "exactly_one": Mistake(
                3 * 0.6 * 0.4**2,
                en="This is exactly one. Two or three detections count too.",
                ja="これは、ちょうど 1 つが検知する確率です。2 つや 3 つの場合も含めます。",
            ),
        },
        decimals=3,
    ),
    "from_factory_b": Problem(
        0.06 * 0.3 / (0.02 * 0.7 + 0.06 * 0.3),
        {
            "likelihood": Mistake(
                0.06,
                en="This is P(faulty | B). The question asks for P(B | faulty).",
                ja="これは P(不良品 | B) です。求めるのは P(B | 不良品) です。",
            ),
            "joint": Mistake(
                0.018,
                en="This is the numerator. Divide by the probability of a faulty part.",
                ja="これは分子です。不良品である確率で割ってください。",
            ),
            "no_prior": Mistake(
                0.75,
                en="The priors are missing: the factories make different amounts.",
                ja="事前確率を掛けていません。2 つの工場は、生産量が違います。",
            ),
            "other_factory": Mistake(
                14 / 32,
                en="This is the posterior probability of factory A.",
                ja="これは、工場 A の事後確率です。",
            ),
        },
        decimals=2,
    ),
    "area_under_density": Problem(
        3**2 / 4**2,
        {
            "height": Mistake(
                3 / 8,
                en="This is the density at 3. The probability is the triangle's area.",
                ja="これは x = 3 での確率密度です。確率は、三角形の面積です。",
            ),
            "uniform": Mistake(
                3 / 4,
                en="The density is not flat. Larger values are more likely.",
                ja="確率密度は一定ではありません。大きい値ほど出やすい分布です。",
            ),
            "constant": Mistake(
                1 / 8,
                en="This is c. Go on to the area from 0 to 3.",
                ja="これは c の値です。続けて、0 から 3 までの面積を求めてください。",
            ),
            "other_side": Mistake(
                7 / 16,
                en="This is the area to the right of 3.",
                ja="これは、3 より右側の面積です。",
            ),
            "peak_of_one": Mistake(
                9 / 8,
                en="A probability cannot exceed 1. Choose c so that the whole triangle has an area of 1, not a height of 1.",
                ja="確率は 1 を超えません。三角形の高さではなく、全体の面積が 1 になるように c を決めてください。",
            ),
        },
        decimals=2,
    ),
    "mean_and_variance": Problem(
        [1.2, 3.6 - 1.2**2],
        {
            "mean_square": Mistake(
                [1.2, 3.6],
                en="The second is the mean of the square. Subtract the squared mean.",
                ja="2 つ目は二乗の平均です。平均の二乗を引いてください。",
            ),
            "mean_unsquared": Mistake(
                [1.2, 2.4],
                en="Square the mean before you subtract it.",
                ja="平均は、二乗してから引きます。",
            ),
            "unweighted": Mistake(
                [2, 3.5],
                en="The values are not equally likely. Weight each by its probability.",
                ja="4 つの値の確率は等しくありません。それぞれに確率を掛けて足します。",
            ),
        },
    ),
    "table_covariance": Problem(
        0.4 - 0.5 * 1.2,
        {
            "mean_product": Mistake(
                0.4,
                en="This is E[XY]. Subtract the product of the means.",
                ja="これは E[XY] です。期待値の積を引いてください。",
            ),
            "y_is_one": Mistake(
                -0.1,
                en="Y takes the value 2, not 1. Multiply by the values too.",
                ja="Y がとる値は 1 ではなく 2 です。確率に値を掛けてください。",
            ),
            "independent": Mistake(
                0,
                en="E[XY] is not the product of the means here. Use the joint table.",
                ja="独立ではないので、E[XY] は期待値の積になりません。同時確率から求めます。",
            ),
        },
    ),
    "variance_of_difference": Problem(
        4 * 4 + 9 - 4 * 2,
        {
            "no_covariance": Mistake(
                25,
                en="The covariance is not 0, so its term is needed.",
                ja="共分散が 0 ではないので、その項も必要です。",
            ),
            "covariance_added": Mistake(
                33,
                en="The cross term of (2u − v)² is negative.",
                ja="(2u − v)² を展開すると、uv の項は負になります。",
            ),
            "cross_term": Mistake(
                21,
                en="The cross term of (2u − v)² is −4uv, not −2uv.",
                ja="(2u − v)² の uv の項は、−2uv ではなく −4uv です。",
            ),
            "constant_added": Mistake(
                22,
                en="Adding a constant does not change a variance.",
                ja="定数を足しても、分散は変わりません。",
            ),
            "factor_unsquared": Mistake(
                9,
                en="Doubling X multiplies its variance by 4.",
                ja="X を 2 倍すると、分散は 4 倍になります。",
            ),
            "variance_subtracted": Mistake(
                -1,
                en="The variance of Y is added, since (−v)² = v².",
                ja="(−v)² = v² なので、Y の分散は足します。",
            ),
        },
    ),
    "two_lucky_guesses": Problem(
        float(stats.binom.pmf(2, 5, 1 / 4)),
        {
            "one_order": Mistake(
                27 / 1024,
                en="This is one order. Multiply by the number of orders.",
                ja="これは、並び方 1 つの確率です。並び方の数を掛けてください。",
            ),
            "no_misses": Mistake(
                10 / 16,
                en="The other three must be wrong. Multiply by that probability too.",
                ja="残りの 3 問が不正解になる確率も掛けます。",
            ),
            "powers_swapped": Mistake(
                90 / 1024,
                en="This is the probability of three right answers.",
                ja="これは、3 問正解する確率です。",
            ),
            "ordered_pairs": Mistake(
                540 / 1024,
                en="5 × 4 counts each pair of questions twice. Divide by 2!.",
                ja="5 × 4 では、同じ 2 問の組を 2 回数えています。2! で割ってください。",
            ),
        },
        decimals=3,
    ),
    "four_orders": Problem(
        12 * 0.5**2 * 0.3 * 0.2,
        {
            "one_order": Mistake(
                0.015,
                en="This is one order. Multiply by the number of orders.",
                ja="これは、並び方 1 つの確率です。並び方の数を掛けてください。",
            ),
            "coffees_distinct": Mistake(
                0.36,
                en="Swapping the two coffees changes nothing. Divide by 2!.",
                ja="コーヒーどうしを入れ替えても同じ並びです。2! で割ってください。",
            ),
            "coffees_only": Mistake(
                0.09,
                en="After the coffees are placed, tea and juice can still swap.",
                ja="コーヒーの位置を決めたあとも、紅茶とジュースの順序が 2 通りあります。",
            ),
        },
    ),
    "normal_range": Problem(
        _around(50, 1.96 * 4),
        {
            "variance": Mistake(
                _around(50, 1.96 * 16),
                en="16 is the variance. Take its square root first.",
                ja="16 は分散です。先に平方根をとってください。",
            ),
            "one_sigma": Mistake(
                _around(50, 4),
                en="One standard deviation holds only about 68%.",
                ja="標準偏差の 1 倍の範囲には、約 68% しか入りません。",
            ),
            "two_sigma": Mistake(
                _around(50, 8),
                en="Two standard deviations is a rough rule. Use 1.96.",
                ja="標準偏差の 2 倍は、おおまかな目安です。1.96 倍で計算してください。",
            ),
        },
        decimals=1,
    ),
    "two_variances": Problem(
        [36 / 5, 36 / 4],
        {
            "swapped": Mistake(
                [9, 7.2],
                en="The sample variance divides by n, and the unbiased one by n − 1.",
                ja="標本分散は n で、不偏分散は n − 1 で割ります。",
            ),
            "absolute": Mistake(
                [2, 2.5],
                en="Square the deviations, rather than taking their absolute values.",
                ja="偏差は、絶対値をとるのではなく二乗します。",
            ),
            "uncentered": Mistake(
                [161 / 5, 161 / 4],
                en="Subtract the mean before you square.",
                ja="平均を引いてから二乗してください。",
            ),
            "deviations": Mistake(
                [7.2**0.5, 3],
                recognize=lambda got: np.allclose(got, [7.2**0.5, 3], atol=0.05),
                en="These are standard deviations. A variance takes no square root.",
                ja="標準偏差になっています。分散では、平方根をとりません。",
            ),
        },
    ),
    "battery_interval": Problem(
        _around(50, 2.306 * 6 / 3),
        {
            "standard_deviation": Mistake(
                _around(50, 2.306 * 6),
                en="Divide the standard deviation by √n to get the standard error.",
                ja="標準偏差を √n で割って、標準誤差にしてください。",
            ),
            "normal": Mistake(
                _around(50, 1.96 * 2),
                en="The variance was estimated, so use t in place of 1.96.",
                ja="分散は推定した値なので、1.96 ではなく t を使います。",
            ),
            "divided_by_n": Mistake(
                _around(50, 2.306 * 6 / 9),
                en="Divide the standard deviation by √n, not by n.",
                ja="標準偏差は、n ではなく √n で割ります。",
            ),
            "variance": Mistake(
                _around(50, 2.306 * 36 / 3),
                en="36 is a variance. Take its square root first.",
                ja="36 は分散です。先に平方根をとってください。",
            ),
            "corrected_twice": Mistake(
                _around(50, 2.306 * 6 / 8**0.5),
                en="The variance is already unbiased, so divide by √n, not √(n − 1).",
                ja="すでに不偏分散なので、√(n − 1) ではなく √n で割ります。",
            ),
        },
        decimals=1,
    ),
    "which_coin": Exercise(
        _coins,
        _which_coin,
        {
            "not_divided": Mistake(
                _joint,
                en="These are joint probabilities. Divide them by their sum.",
                ja="これは同時確率です。その合計で割ってください。",
            ),
            "no_prior": Mistake(
                lambda prior, heads, tosses: _which_coin(np.ones(len(prior)), heads, tosses),
                en="The prior is not used. Start from it.",
                ja="事前確率を使っていません。prior から出発してください。",
            ),
            "last_toss": Mistake(
                lambda prior, heads, tosses: _which_coin(prior, heads, tosses[-1:]),
                en="Only the last toss counts. Use each posterior as the next prior.",
                ja="最後の 1 回しか反映されていません。事後確率を、次の回の事前確率にします。",
            ),
            "tails_skipped": Mistake(
                lambda prior, heads, tosses: _which_coin(prior, heads, tosses[tosses == 1]),
                en="Tails are evidence too. Their likelihood is 1 - heads.",
                ja="裏が出た回も使います。その尤度は 1 - heads です。",
            ),
        },
    ),
    "error_of_mean": Exercise(
        _samples,
        _error_of_mean,
        {
            "biased": Mistake(
                partial(_error_of_mean, ddof=0),
                en="This uses the sample variance. Pass ddof=1.",
                ja="標本分散を使っています。ddof=1 を指定してください。",
            ),
            "standard_deviation": Mistake(
                lambda x: np.std(x, ddof=1),
                en="This is the spread of single values. Divide it by √n.",
                ja="これは、値 1 つ 1 つの標準偏差です。√n で割ってください。",
            ),
            "divided_by_n": Mistake(
                lambda x: np.std(x, ddof=1) / len(x),
                en="Divide the standard deviation by √n, not by n.",
                ja="標準偏差は、n ではなく √n で割ります。",
            ),
            "no_root": Mistake(
                lambda x: _error_of_mean(x) ** 2,
                en="This is the variance of the mean. Take its square root.",
                ja="これは標本平均の分散です。平方根をとってください。",
            ),
        },
    ),
}
