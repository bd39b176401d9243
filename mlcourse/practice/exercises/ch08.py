"""Checks of the exercises on Bayes and information."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import special, stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import mutual_info_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize

from helpers import Array, load_dataset
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Problem, Stage

NATS_PER_BIT = float(np.log(2))
NO_LESSON = Forbid(lesson=("fit_table", "naive_bayes"))
MAILS, IS_SPAM = ["win money win", "lunch money", "lunch"], np.array([1, 0, 0])
WORDS = ["win", "winter", "money", "lunch", "at", "meeting", "free", "today"]


def _texts(rng: np.random.Generator, n: int, words: list[str]) -> list[str]:
    return [" ".join(rng.choice(words, rng.integers(2, 8))) for _ in range(n)]


def _classes(rng: np.random.Generator, n: int, k: int) -> Array:
    """Classes that all occur. The last is the largest, whereas in IS_SPAM the first is."""
    return rng.permutation(np.minimum(np.arange(n) % (k + 1), k - 1))


def _texts_to_count(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"texts": MAILS[:2], "vocabulary": ["lunch", "money", "win"]},
        {"texts": ["winter win", "free lunch", "win win"], "vocabulary": ["win", "lunch"]},
        {"texts": _texts(rng, 9, WORDS), "vocabulary": [*WORDS[:6], "prize"]},
    ]


def _counts(texts: list[str], vocabulary: list[str]) -> Array:
    return np.array([[text.split().count(word) for word in vocabulary] for text in texts], float)


def _counts_to_learn(rng: np.random.Generator) -> list[Arguments]:
    mailbox = {"X": _counts(MAILS, ["lunch", "money", "win"]), "y": IS_SPAM, "alpha": 1.0}
    larger = [
        {"X": rng.poisson(1, (n, d)).astype(float), "y": _classes(rng, n, k), "alpha": alpha}
        for n, d, k, alpha in ((6, 4, 2, 0.5), (12, 7, 3, 2.0))
    ]
    return [mailbox, *larger]


def _totals(X: Array, y: Array) -> Array:
    return np.asarray(MultinomialNB().fit(X, y).feature_count_)


def _word_probabilities(X: Array, y: Array, alpha: float) -> Array:
    return np.asarray(normalize(_totals(X, y) + alpha, "l1"))


def _counts_to_score(rng: np.random.Generator) -> list[Arguments]:
    prior, theta = np.array([2, 1]) / 3, np.array([[3, 2, 1], [1, 2, 3]]) / 6
    return [
        {"X": np.array([[0.0, 0, 2], [1, 1, 0], [0, 1, 0]]), "prior": prior, "theta": theta},
        {
            "X": rng.poisson(1, (5, 6)).astype(float),
            "prior": np.array([0.5, 0.2, 0.3]),
            "theta": rng.dirichlet(np.full(6, 3), 3),
        },
        {"X": np.array([[900.0, 500, 902], [1, 0, 0]]), "prior": prior, "theta": theta},
    ]


def _log_scores(X: Array, prior: Array, theta: Array) -> Array:
    return np.asarray(np.log(prior) + X @ np.log(theta).T)


def _posteriors(X: Array, prior: Array, theta: Array) -> Array:
    return np.asarray(special.softmax(_log_scores(X, prior, theta), axis=1))


def _underflowing(X: Array, prior: Array, theta: Array) -> Array:
    products = np.exp(_log_scores(X, prior, theta))
    return np.asarray(products / products.sum(axis=1, keepdims=True))


def _mailboxes(rng: np.random.Generator) -> list[Arguments]:
    larger = [
        {"texts": _texts(rng, n, WORDS[:6]), "y": _classes(rng, n, k), "new_texts": new}
        for n, k, new in (
            (6, 2, ["win free money", "today", "at lunch"]),
            (16, 3, _texts(rng, 5, WORDS)),
        )
    ]
    return [{"texts": MAILS, "y": IS_SPAM, "new_texts": ["win win"]}, *larger]


def _classify(
    texts: list[str], y: Array, new_texts: list[str], peek: bool = False, **prior: Any
) -> Array:
    counter = CountVectorizer(analyzer=str.split).fit(texts + new_texts if peek else texts)
    model = MultinomialNB(**prior).fit(counter.transform(texts), y)
    return np.asarray(model.predict_proba(counter.transform(new_texts)))


def _classify_with_repeats(texts: list[str], y: Array, new_texts: list[str]) -> Array:
    words = " ".join(texts).split()
    model = MultinomialNB().fit(_counts(texts, words), y)
    return np.asarray(model.predict_proba(_counts(new_texts, words)))


def _in_nats(bits: float | list[float]) -> Mistake:
    return Mistake(
        np.multiply(bits, NATS_PER_BIT).tolist(),
        en="This is in nats. For bits, use the logarithm to base 2.",
        ja="単位がナットになっています。ビットで答えるには、底が 2 の対数を使います。",
    )


def _medical_tests(_: np.random.Generator) -> list[Arguments]:
    names = ("prior", "detection", "false_alarm", "k")
    settings = ((0.2, 0.8, 0.4, 2), (0.01, 0.9, 0.05, 3), (0.3, 0.7, 0.1, 1))
    return [dict(zip(names, setting, strict=True)) for setting in settings]


def _chance(prior: float, detection: float, false_alarm: float, k: int) -> float:
    return float(special.expit(special.logit(prior) + k * np.log(detection / false_alarm)))


def _samples(rng: np.random.Generator) -> list[Arguments]:
    settings = ((2, 2.0, 1.0, 1.0), (5, 0.5, -3.0, 2.0), (20, 3.0, 10.0, 0.4))
    return [
        {"x": rng.normal(5, sigma, n).round(1), "sigma": sigma, "mu0": mu0, "tau": tau}
        for n, sigma, mu0, tau in settings
    ]


def _map_mean(x: Array, sigma: float, mu0: float, tau: float) -> float:
    return float(np.average([x.mean(), mu0], weights=[len(x) / sigma**2, 1 / tau**2]))


def _scores(rng: np.random.Generator) -> list[Arguments]:
    ordinary = [
        {"scores": rng.normal(-3, 2, (n, k)).round(1), "y": rng.integers(k, size=n)}
        for n, k in ((2, 3), (7, 4))
    ]
    extreme = np.array([[-1000.0, -4000.0], [-2001.0, -2000.0], [-1.0, -2.0]])
    return [*ordinary, {"scores": extreme, "y": np.array([1, 0, 0])}]


def _of_true_class(values: Array, y: Array) -> Array:
    return np.asarray(values[np.arange(len(y)), y])


def _bits(scores: Array, y: Array) -> float:
    return float(-_of_true_class(special.log_softmax(scores, axis=1), y).mean() / NATS_PER_BIT)


def _bits_of_probabilities(Q: Array, y: Array) -> float:
    return float(-np.log2(_of_true_class(Q, y)).mean())


def _gaussian_pairs(_: np.random.Generator) -> list[Arguments]:
    names = ("mu_p", "sigma_p", "mu_q", "sigma_q")
    settings = ((1.0, 2.0, 0.0, 1.0), (0.0, 0.5, 3.0, 1.5), (-2.0, 3.0, -1.0, 3.0))
    return [dict(zip(names, setting, strict=True)) for setting in settings]


def _gaussian_kl(mu_p: float, sigma_p: float, mu_q: float, sigma_q: float) -> float:
    # The log ratio is a quadratic, so two points with p's mean and variance average it exactly.
    x = np.array([mu_p - sigma_p, mu_p + sigma_p])
    return float(np.mean(stats.norm.logpdf(x, mu_p, sigma_p) - stats.norm.logpdf(x, mu_q, sigma_q)))


def _bernoulli_models(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"prior": np.array([1 - share, share]), "theta": rng.uniform(0.1, 0.9, (2, d)).round(2)}
        for share, d in ((0.25, 1), (0.6, 3), (0.1, 6))
    ]


def _weights(prior: Array, theta: Array) -> Array:
    # A linear function is fixed by its values at the origin and at each unit vector.
    points = np.eye(theta.shape[1] + 1)[:, np.newaxis, 1:]
    scores = np.log(prior) + stats.bernoulli.logpmf(points, theta).sum(axis=2)
    log_odds = scores[:, 1] - scores[:, 0]
    return np.array([log_odds[0], *(log_odds[1:] - log_odds[0])])


def _titanic_parts(rng: np.random.Generator) -> list[Arguments]:
    titanic = load_dataset("titanic")
    questions = (("Pclass", ["Sex"]), ("Sex", ["Parch", "Pclass"]), ("SibSp", ["Parch", "Sex"]))
    return [
        {"table": titanic.sample(400, random_state=rng), "known": known, "candidates": names}
        for known, names in questions
    ]


def _own_bits(table: pd.DataFrame, names: list[str]) -> Array:
    nats = [mutual_info_score(table["Survived"], table[name]) for name in names]
    return np.asarray(np.divide(nats, NATS_PER_BIT))


def _extra_bits(table: pd.DataFrame, known: str, candidates: list[str]) -> Array:
    groups = [rows for _, rows in table.groupby(known)]
    within = [_own_bits(rows, candidates) for rows in groups]
    return np.asarray(np.average(within, axis=0, weights=[len(rows) for rows in groups]))


EXERCISES = {
    "count_words": Stage(
        _texts_to_count,
        _counts,
        {
            "presence": Mistake(
                lambda texts, vocabulary: _counts(texts, vocabulary).clip(0, 1),
                en="This says only whether a word occurs. A word that comes twice must count 2.",
                ja="単語があるかどうかしか表していません。2 回出てきた単語は、2 と数えます。",
            ),
            "substrings": Mistake(
                lambda texts, words: np.array([[t.count(w) for w in words] for t in texts]),
                en="This also counts parts of words, such as win in winter. Split the text into words first.",
                ja="winter の中の win のように、単語の一部まで数えています。先に split() で単語に分けてください。",
            ),
            "sorted": Mistake(
                lambda texts, vocabulary: _counts(texts, sorted(vocabulary)),
                en="The columns are in alphabetical order. Keep the order of vocabulary.",
                ja="列がアルファベット順になっています。vocabulary と同じ順序にしてください。",
            ),
            "carried": Mistake(
                lambda texts, vocabulary: _counts(texts, vocabulary).cumsum(axis=0),
                en="The counts of earlier texts are carried over. Start each text from zero.",
                ja="前の文章の回数が残っています。文章ごとに 0 から数え直してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "word_probabilities": Stage(
        _counts_to_learn,
        _word_probabilities,
        {
            "unsmoothed": Mistake(
                lambda X, y, alpha: _word_probabilities(X, y, 0),
                en="alpha is not used. Add it to every word's total before you rescale.",
                ja="alpha が使われていません。正規化する前に、どの単語の合計にも足してください。",
            ),
            "counts": Mistake(
                lambda X, y, alpha: _totals(X, y) + alpha,
                en="These are still counts. Divide each row by its sum.",
                ja="回数のままです。各行を、その行の合計で割ってください。",
            ),
            "one_alpha": Mistake(
                lambda X, y, a: (_totals(X, y) + a) / (_totals(X, y).sum(1, keepdims=True) + a),
                en="The denominator has alpha only once. Every word got one, so it needs alpha times the number of words.",
                ja="分母に alpha を 1 回しか足していません。どの単語にも足したので、alpha × 単語の種類数を足します。",
            ),
            "old_total": Mistake(
                lambda X, y, alpha: (_totals(X, y) + alpha) / _totals(X, y).sum(1, keepdims=True),
                en="The rows add up to more than 1. Take the sum after adding alpha.",
                ja="行の合計が 1 を超えています。alpha を足したあとの合計で割ってください。",
            ),
            "each_text": Mistake(
                lambda X, y, alpha: _word_probabilities(X + alpha, y, 0),
                en="alpha is added for every text. Add it once, to the class's totals.",
                ja="文章ごとに alpha を足しています。クラスの合計に、1 回だけ足してください。",
            ),
            "over_classes": Mistake(
                lambda X, y, alpha: normalize(_totals(X, y) + alpha, "l1", axis=0),
                en="Each column adds up to 1. It is each row, the words of one class, that must.",
                ja="列の合計が 1 になっています。合計を 1 にするのは、各行（1 つのクラスの全単語）です。",
            ),
            "always_one": Mistake(
                lambda X, y, alpha: _word_probabilities(X, y, 1),
                en="This always adds 1. Add the argument alpha.",
                ja="常に 1 を足しています。引数の alpha を足してください。",
            ),
        },
        forbid=NO_LESSON,
        integers=("X",),
    ),
    "text_posteriors": Stage(
        _counts_to_score,
        _posteriors,
        {
            "scores": Mistake(
                _log_scores,
                en="These are the log scores. Go back with exp, and rescale each row.",
                ja="対数スコアのままです。exp で元に戻し、各行を正規化してください。",
            ),
            "no_prior": Mistake(
                lambda X, prior, theta: _posteriors(X, np.ones(len(prior)), theta),
                en="The prior is missing. Add its logarithm to the scores.",
                ja="事前確率が入っていません。その対数を、スコアに足してください。",
            ),
            "raw_prior": Mistake(
                lambda X, prior, theta: _posteriors(X, np.exp(prior), theta),
                en="The prior itself is added to the scores. Add its logarithm.",
                ja="事前確率を、そのままスコアに足しています。対数をとってから足してください。",
            ),
            "presence": Mistake(
                lambda X, prior, theta: _posteriors(X.clip(0, 1), prior, theta),
                en="Each word counts at most once. Multiply its log probability by its count.",
                ja="どの単語も 1 回までしか数えていません。確率の対数に、出現回数を掛けてください。",
            ),
            "underflow": Mistake(
                _underflowing,
                en="A long text underflowed to 0 / 0. Add logarithms, and subtract that text's own largest score before exp.",
                ja="長い文章でアンダーフローが起き、0 ÷ 0 になっています。対数で足し合わせ、exp の前に、その文章の最大のスコアを引いてください。",
            ),
        },
        forbid=NO_LESSON,
        integers=("X",),
    ),
    "classify_texts": Stage(
        _mailboxes,
        _classify,
        {
            "classes": Mistake(
                lambda texts, y, new_texts: _classify(texts, y, new_texts).argmax(axis=1),
                en="These are the most probable classes. Return the probabilities of all classes.",
                ja="最も確率の高いクラスを返しています。すべてのクラスの確率を返してください。",
            ),
            "even_prior": Mistake(
                partial(_classify, fit_prior=False),
                en="Every class has the same prior. Use each class's share of y.",
                ja="事前確率が、どのクラスも同じになっています。y に占める割合を使ってください。",
            ),
            "prior_by_size": Mistake(
                lambda texts, y, new_texts: _classify(
                    texts, y, new_texts, class_prior=np.sort(np.bincount(y))[::-1] / len(y)
                ),
                en="The priors are in order of size, as value_counts gives them. Put them in the order of the classes, with np.bincount.",
                ja="事前確率が、value_counts の結果のように大きい順に並んでいます。np.bincount で、クラスの番号順に並べてください。",
            ),
            "peeking": Mistake(
                partial(_classify, peek=True),
                en="The vocabulary includes words of new_texts. Make it from the training texts only.",
                ja="語彙に new_texts の単語が入っています。訓練用の texts だけから作ってください。",
            ),
            "training": Mistake(
                lambda texts, y, new_texts: _classify(texts, y, texts),
                en="These are the posteriors of the training texts. Count and score new_texts.",
                ja="訓練用の文章の事後確率になっています。new_texts の単語を数えて予測してください。",
            ),
            "repeats": Mistake(
                _classify_with_repeats,
                en="The vocabulary holds some words several times. Remove the repeats with set.",
                ja="語彙に同じ単語が何度も入っています。set で重複を除いてください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "one_head_bits": Problem(
        2,
        {
            "one_way": Mistake(
                4,
                en="This is the information of one particular way for the coins to fall. Any of the four coins can be the head.",
                ja="特定の 1 通りの出方の情報量になっています。表になるコインは、4 枚のどれでもかまいません。",
            ),
            "probability": Mistake(
                0.25,
                en="This is the probability. Now take minus its logarithm to base 2.",
                ja="これは確率です。底が 2 の対数をとり、マイナスを付けてください。",
            ),
            "weighted": Mistake(
                0.5,
                en="This is multiplied by the probability, as in an entropy. Self-information is just −log₂ p.",
                ja="エントロピーのように、確率を掛けています。自己情報量は −log₂ p だけです。",
            ),
            "one_coin": Mistake(
                1,
                en="This is one coin's information. The news is also that the other three were tails.",
                ja="コイン 1 枚分の情報量です。残りの 3 枚が裏だったことも、この知らせに含まれます。",
            ),
            "nats": _in_nats(2),
        },
        decimals=2,
    ),
    "head_count_entropy": Problem(
        1.5,
        {
            "uniform": Mistake(
                np.log2(3),
                en="This takes the three counts as equally likely. One head can happen in two ways.",
                ja="3 通りの枚数を、同じ確率としています。表が 1 枚になる出方は 2 通りあります。",
            ),
            "coins": Mistake(
                2,
                en="This is the entropy of the four ways to fall. Two of them give the same count.",
                ja="4 通りの出方のエントロピーになっています。そのうち 2 通りは、表の枚数が同じです。",
            ),
            "sum": Mistake(
                5,
                en="This adds up the surprises. Multiply each by its probability first.",
                ja="自己情報量をそのまま足しています。それぞれに確率を掛けてから足してください。",
            ),
            "plain_mean": Mistake(
                5 / 3,
                en="This is the plain mean of the surprises. Weight each by its probability.",
                ja="自己情報量の単純な平均になっています。それぞれの確率で重み付けしてください。",
            ),
            "nats": _in_nats(1.5),
        },
        decimals=2,
    ),
    "weather_bits": Problem(
        [2.75, 1.25],
        {
            "entropy": Mistake(
                [2.75, 1.5],
                en="The first is right. The second is H(p); subtract it from the cross-entropy.",
                ja="1 つ目は正解です。2 つ目は H(p) になっています。これを交差エントロピーから引いてください。",
            ),
            "entropy_of_q": Mistake(
                [2.75, 1.0],
                en="The first is right. The second subtracts H(q); it is H(p) that must be subtracted.",
                ja="1 つ目は正解です。2 つ目では H(q) を引いています。引くのは H(p) です。",
            ),
            "negative": Mistake(
                [2.75, -1.25],
                en="A KL divergence is never negative. Subtract the entropy from the cross-entropy.",
                ja="KL ダイバージェンスは負になりません。交差エントロピーからエントロピーを引きます。",
            ),
            "weighted_by_q": Mistake(
                [1.75, 0.25],
                en="The surprises are weighted by q. The weather follows p, so weight them by p.",
                ja="自己情報量に q を掛けています。実際の天気は p に従うので、p を掛けてください。",
            ),
            "nats": _in_nats([2.75, 1.25]),
        },
        decimals=2,
    ),
    "chance_after_positives": Exercise(
        _medical_tests,
        _chance,
        {
            "no_prior": Mistake(
                lambda prior, hit, alarm, k: _chance(prior / (1 + prior), hit, alarm, k),
                en="The score for being healthy lacks its prior, 1 − prior.",
                ja="健康である場合のスコアに、事前確率 1 − prior が掛かっていません。",
            ),
            "once": Mistake(
                lambda prior, hit, alarm, k: _chance(prior, hit**k, alarm, 1),
                en="This counts one false alarm. A healthy person needs k in a row, so raise it to the power k.",
                ja="誤判定を 1 回しか数えていません。健康な人が k 回続けて陽性になる確率なので、k 乗してください。",
            ),
            "negative": Mistake(
                lambda prior, hit, alarm, k: _chance(prior, hit, 1 - alarm, k),
                en="1 − false_alarm is the chance that a healthy person tests negative, but the results were positive.",
                ja="1 − false_alarm は、健康な人が陰性になる確率です。実際の結果は陽性でした。",
            ),
        },
    ),
    "map_mean": Exercise(
        _samples,
        _map_mean,
        {
            "no_prior": Mistake(
                lambda x, sigma, mu0, tau: x.mean(),
                en="This is the maximum likelihood estimate: the prior has had no effect.",
                ja="最尤推定値になっています。事前分布が反映されていません。",
            ),
            "one_row": Mistake(
                lambda x, sigma, mu0, tau: _map_mean(x.mean(keepdims=True), sigma, mu0, tau),
                en="The data counts as one observation here. Its weight must grow with the number of values.",
                ja="データ全体が 1 件分として扱われています。データの重みは、件数に比例して大きくなります。",
            ),
            "unsquared": Mistake(
                lambda x, sigma, mu0, tau: _map_mean(x, sigma**0.5, mu0, tau**0.5),
                en="sigma and tau are standard deviations. The formula needs their squares.",
                ja="sigma と tau は標準偏差です。式では二乗して使います。",
            ),
            "swapped": Mistake(
                lambda x, sigma, mu0, tau: _map_mean(x, tau, mu0, sigma),
                en="sigma and tau are swapped. A small tau is a confident prior, which should pull harder.",
                ja="sigma と tau が逆です。tau が小さいほど事前分布の幅は狭く、推定値は mu0 に強く引き寄せられます。",
            ),
            "toward_zero": Mistake(
                lambda x, sigma, mu0, tau: _map_mean(x, sigma, 0, tau),
                en="This pulls the estimate toward 0. The prior is centered on mu0.",
                ja="推定値を 0 に引き寄せています。事前分布の中心は mu0 です。",
            ),
        },
        integers=("x",),
    ),
    "bits_from_scores": Exercise(
        _scores,
        _bits,
        {
            "nats": Mistake(
                lambda scores, y: _bits(scores, y) * NATS_PER_BIT,
                en="This is in nats. Divide by log 2 for bits.",
                ja="単位がナットになっています。log 2 で割ってビットに直してください。",
            ),
            "sum": Mistake(
                lambda scores, y: _bits(scores, y) * len(y),
                en="This is the sum of the surprises. The cross-entropy is their mean.",
                ja="自己情報量（驚き）の合計になっています。交差エントロピーはその平均です。",
            ),
            "sign": Mistake(
                lambda scores, y: -_bits(scores, y),
                en="The sign is flipped. Surprise is minus the log probability.",
                ja="符号が逆です。自己情報量は、確率の対数にマイナスを付けたものです。",
            ),
            "not_rescaled": Mistake(
                lambda scores, y: -_of_true_class(scores, y).mean() / NATS_PER_BIT,
                en="The scores are not yet log probabilities. Subtract the logarithm of each row's sum of exponentials.",
                ja="スコアはまだ確率の対数になっていません。行ごとに、exp の合計の対数を引いてください。",
            ),
            "underflow": Mistake(
                lambda scores, y: _bits_of_probabilities(special.softmax(scores, 1), y),
                en="A probability underflowed to 0 before its logarithm was taken. Keep the true class's score as a logarithm throughout.",
                ja="対数をとる前に、確率がアンダーフローして 0 になっています。正解クラスのスコアは、最後まで対数のまま扱ってください。",
            ),
        },
        integers=("scores",),
    ),
    "gaussian_kl": Exercise(
        _gaussian_pairs,
        _gaussian_kl,
        {
            "reversed": Mistake(
                lambda *pair: _gaussian_kl(*pair[2:], *pair[:2]),
                en="This is KL(q ‖ p). The average is taken over p, so the variance of q is in the denominator.",
                ja="KL(q ‖ p) になっています。期待値は p でとるので、分母にくるのは q の分散です。",
            ),
            "bits": Mistake(
                lambda *pair: _gaussian_kl(*pair) / NATS_PER_BIT,
                en="This is in bits. Here, use the natural logarithm and leave the result in nats.",
                ja="単位がビットになっています。ここでは自然対数を使い、ナットのまま返してください。",
            ),
            "no_half": Mistake(
                lambda *pair: _gaussian_kl(*pair) + 0.5,
                en="The term −1/2, from the exponent of p, is missing. Equal distributions must give 0.",
                ja="p の指数部から出る −1/2 が抜けています。同じ分布どうしなら 0 になるはずです。",
            ),
        },
    ),
    "linear_weights": Exercise(
        _bernoulli_models,
        _weights,
        {
            "ones_only": Mistake(
                lambda prior, theta: np.log([prior[1] / prior[0], *(theta[1] / theta[0])]),
                en="This uses only the features that are 1. A 0 is evidence too, with likelihood 1 − θ.",
                ja="値が 1 の説明変数しか使っていません。値が 0 であることも証拠で、その尤度は 1 − θ です。",
            ),
            "prior_only": Mistake(
                lambda prior, theta: np.r_[np.log(prior[1] / prior[0]), _weights(prior, theta)[1:]],
                en="The coefficients are right, but the intercept holds only the prior. It is the log odds when every feature is 0, so the terms log(1 − θ) belong in it too.",
                ja="係数は合っていますが、切片に事前確率しか入っていません。切片は説明変数がすべて 0 のときの対数オッズなので、log(1 − θ) の項も入ります。",
            ),
            "no_prior": Mistake(
                lambda prior, theta: _weights(np.array([0.5, 0.5]), theta),
                en="The intercept lacks the logarithm of the prior odds.",
                ja="切片に、事前確率の比の対数が入っていません。",
            ),
            "sign": Mistake(
                lambda prior, theta: -_weights(prior, theta),
                en="These are the log odds of class 0. Subtract class 0 from class 1.",
                ja="クラス 0 の対数オッズになっています。クラス 1 からクラス 0 を引いてください。",
            ),
        },
    ),
    "extra_bits": Exercise(
        _titanic_parts,
        _extra_bits,
        {
            "alone": Mistake(
                lambda table, known, names: _own_bits(table, names),
                en="This is what each candidate tells alone. Take the known column into account.",
                ja="各候補の列から単独で得られる情報量になっています。既知の列も考慮してください。",
            ),
            "total": Mistake(
                lambda table, known, names: (
                    _extra_bits(table, known, names) + _own_bits(table, [known])
                ),
                en="This is what both columns tell together. Subtract what the known column had already told.",
                ja="2 つの列を合わせた情報量になっています。既知の列からすでに得ていた分を引いてください。",
            ),
            "nats": Mistake(
                lambda table, known, names: _extra_bits(table, known, names) * NATS_PER_BIT,
                en="These are in nats. Divide by log 2 for bits.",
                ja="単位がナットになっています。log 2 で割ってビットに直してください。",
            ),
            "unweighted": Mistake(
                lambda table, known, names: np.mean(
                    [_own_bits(rows, names) for _, rows in table.groupby(known)], axis=0
                ),
                en="Every value of the known column counts the same. Weight each by its share of the rows.",
                ja="既知の列の値ごとの結果を、単純に平均しています。それぞれの件数の割合で重みを付けてください。",
            ),
        },
    ),
}
