"""Checks of the exercises on trees and ensembles."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit, logit
from scipy.stats import entropy

from helpers import Array
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Problem, Stage

Tree = dict[str, Any]
Split = tuple[int, float]

NO_LESSON = Forbid(lesson=("best_split", "grow", "grow_randomly", "boost"))
# Splits whose errors are closer than this could be ranked either way by a right answer.
TIE = 1e-6


def _logits(rng: np.random.Generator) -> list[Arguments]:
    return [{"y": rng.permutation(n) % 2, "F": rng.normal(size=n).round(1)} for n in (3, 7, 20)]


def _leaf_step(y: Array, F: Array) -> float:
    return float(np.sum(y - expit(F)) / np.sum(expit(F) * expit(-F)))


def _squares(r: Array) -> float:
    return float(np.sum((r - r.mean()) ** 2))


def _ranked_splits(
    X: Array, r: Array, error: Callable[[Array], float] = _squares
) -> list[tuple[float, int, float]]:
    splits = []
    for j, column in enumerate(X.T):
        values = np.unique(column)
        for t in (values[:-1] + values[1:]) / 2:
            splits.append((error(r[column <= t]) + error(r[column > t]), j, float(t)))
    return sorted(splits)


def _stump(X: Array, r: Array, error: Callable[[Array], float] = _squares) -> Split:
    return _ranked_splits(X, r, error)[0][1:]


def _stump_at_a_value(X: Array, r: Array) -> Split:
    j, t = _stump(X, r)
    return j, float(X[X[:, j] <= t, j].max())


def _is_tied(X: Array, r: Array) -> bool:
    best, second = _ranked_splits(X, r)[:2]
    return second[0] - best[0] < TIE


def _residual_tables(rng: np.random.Generator) -> list[Arguments]:
    X = np.array([[1.0, 7.0], [2.0, 3.0], [4.0, 8.0], [6.0, 2.0]])
    cases: list[Arguments] = [{"X": X, "r": np.array([0.5, -0.4, 0.3, -0.6])}]
    X = np.arange(8.0).reshape(-1, 1)
    cases.append({"X": X, "r": np.array([-0.9, 0.1, -0.5, -0.4, 0.4, -0.1, 0.5, 0.3])})
    while len(cases) < 6:
        X = rng.integers(0, 12, size=(8 * len(cases), 3)).astype(float)
        r = rng.uniform(-1, 1, len(X)).round(2)
        if not _is_tied(X, r):
            cases.append({"X": X, "r": r})
    # The best split may leave a single row on either side.
    X, r = np.arange(5.0).reshape(-1, 1), np.array([0.9, -0.2, -0.1, -0.4, -0.3])
    return [*cases, {"X": X, "r": r}, {"X": -X, "r": r}]


def _boost(
    X: Array,
    y: Array,
    X_new: Array,
    rounds: int,
    eta: float,
    *,
    start: Callable[[float], float] = logit,
    update: bool = True,
    split: Callable[[Array, Array], Split] = _stump,
) -> Array:
    F, F_new = (np.full(len(rows), start(y.mean())) for rows in (X, X_new))
    for _ in range(rounds):
        j, t = split(X, y - expit(F))
        yes = X[:, j] <= t
        left, right = (eta * _leaf_step(y[side], F[side]) for side in (yes, ~yes))
        F_new += np.where(X_new[:, j] <= t, left, right)
        if update:
            F += np.where(yes, left, right)
    return np.asarray(expit(F_new))


def _boosts_without_ties(case: Arguments) -> bool:
    ties = []

    def watched_stump(X: Array, r: Array) -> Split:
        ties.append(_is_tied(X, r))
        return _stump(X, r)

    _boost(**case, split=watched_stump)
    return not any(ties)


def _tables_to_boost(rng: np.random.Generator) -> list[Arguments]:
    cases: list[Arguments] = []
    for n, d, rounds, eta in ((7, 1, 2, 0.5), (15, 2, 3, 0.3), (31, 3, 5, 0.8)):
        while True:
            X = rng.integers(0, 10, size=(n, d)).astype(float)
            y = (np.argsort(np.argsort(X.sum(axis=1) + rng.normal(0, 3, n))) > n / 2).astype(int)
            X_new = rng.integers(0, 10, size=(4, d)) + 0.25
            case = {"X": X, "y": y, "X_new": X_new, "rounds": rounds, "eta": eta}
            if len(np.unique(X)) > 2 and _boosts_without_ties(case):
                break
        j, t = _stump(X, y - y.mean())
        X_new[0, j] = t  # a row on the threshold goes left
        cases.append(case)
    return cases


def _class_counts(rng: np.random.Generator) -> list[Arguments]:
    pairs = (([3, 0], [1, 4]), ([6, 2], [1, 3]), ([5, 0, 2], [1, 7, 4]))
    return [{"left": np.array(left), "right": np.array(right)} for left, right in pairs]


def _bits(counts: Array) -> float:
    return float(entropy(counts, base=2))


def _after(left: Array, right: Array) -> float:
    return float(np.average([_bits(left), _bits(right)], weights=[left.sum(), right.sum()]))


def _random_tree(rng: np.random.Generator, leaves: int) -> Tree:
    if leaves == 1:
        return {"value": int(rng.integers(2)) * 1.0}
    on_left = int(rng.integers(1, leaves))
    return {
        "j": int(rng.integers(2)),
        "t": int(rng.integers(9)) + 0.5,
        "left": _random_tree(rng, on_left),
        "right": _random_tree(rng, leaves - on_left),
    }


def _leaves(tree: Tree) -> list[Tree]:
    return _leaves(tree["left"]) + _leaves(tree["right"]) if "left" in tree else [tree]


def _depth(tree: Tree) -> int:
    return 1 + max(_depth(tree["left"]), _depth(tree["right"])) if "left" in tree else 0


def _bags(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {
        "P": np.array([[1.0, 2.0, 5.0], [1.0, 4.0, 3.0], [1.0, 1.0, 2.0]]),
        "samples": np.array([[0, 1, 1], [0, 0, 2], [0, 0, 0]]),
        "y": np.array([1.0, 2.0, 3.0]),
    }
    return [by_hand] + [
        {
            "P": rng.normal(size=(trees, n)).round(1),
            "samples": rng.integers(0, n, size=(trees, n)),
            "y": rng.normal(size=n).round(1),
        }
        for trees, n in ((4, 10), (9, 25))
    ]


def _oob_errors(P: Array, samples: Array, y: Array) -> Any:
    """Each tree's error on each row, masked where the tree has seen the row."""
    return np.ma.array(P - y, mask=[np.isin(np.arange(len(y)), rows) for rows in samples])


def _rounds(rng: np.random.Generator) -> list[Arguments]:
    y = np.array([0, 1, 1, 0])
    cases: list[Arguments] = [
        {"s": np.array([0.1, 0.2, 0.3, 0.4]), "y": y, "answers": np.array([0, 0, 1, 0])}
    ]
    for n in (8, 20):
        s, y = rng.uniform(1, 2, n), rng.permutation(n) % 2
        cases.append({"s": s / s.sum(), "y": y, "answers": y ^ (rng.permutation(n) < n / 4)})
    return cases


def _heavier(s: Array, wrong: Array, epsilon: float) -> Array:
    return np.where(wrong, s * (1 - epsilon) / epsilon, s)


def _reweight(s: Array, wrong: Array, epsilon: float) -> Array:
    heavier = _heavier(s, wrong, epsilon)
    return np.asarray(heavier / heavier.sum())


def _costed_trees(rng: np.random.Generator) -> list[Arguments]:
    def node(cost: float, left: Tree, right: Tree) -> Tree:
        return {"cost": cost, "left": left, "right": right}

    students = node(0.5, {"cost": 0.0}, node(0.2, {"cost": 0.0}, {"cost": 0.0}))
    poor_first_split = node(
        0.5,
        node(0.25, {"cost": 0.01}, node(0.04, {"cost": 0.02}, {"cost": 0.01})),
        node(0.24, {"cost": 0.03}, {"cost": 0.02}),
    )
    trees = (students, students, poor_first_split, poor_first_split, {"cost": 0.3})
    penalties = (0.25, 0.1, 0.05, 0.4, 0.02)
    return [{"tree": tree, "lam": lam} for tree, lam in zip(trees, penalties, strict=True)]


def _cheapest(tree: Tree, lam: float, *, look_ahead: bool = True) -> float:
    as_leaf = float(tree["cost"] + lam)
    if "left" not in tree:
        return as_leaf
    sides = (tree["left"], tree["right"])
    if not look_ahead and as_leaf <= sum(side["cost"] + lam for side in sides):
        return as_leaf
    return min(as_leaf, sum(_cheapest(side, lam, look_ahead=look_ahead) for side in sides))


def _cheapest_with_free_cuts(tree: Tree, lam: float) -> float:
    if "left" not in tree:
        return float(tree["cost"] + lam)
    split = sum(_cheapest_with_free_cuts(tree[side], lam) for side in ("left", "right"))
    return float(min(tree["cost"], split))


EXERCISES = {
    "downhill": Stage(
        _logits,
        lambda y, F: y - expit(F),
        {
            "logit_residual": Mistake(
                lambda y, F: y - F,
                en="The logit was subtracted from the label. Turn it into a probability first.",
                ja="ラベルからロジットをそのまま引いています。先に確率に直してください。",
            ),
            "exponent": Mistake(
                lambda y, F: y - expit(-F),
                en="The sigmoid has lost its minus sign. It is 1 / (1 + np.exp(-F)).",
                ja="シグモイド関数のマイナスが抜けています。1 / (1 + np.exp(-F)) です。",
            ),
            "uphill": Mistake(
                lambda y, F: expit(F) - y,
                en="p − y is the slope, which points uphill. Return y − p.",
                ja="p − y は傾きで、坂を上る向きです。y − p を返してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "stump_split": Stage(
        _residual_tables,
        _stump,
        {
            "not_a_midpoint": Mistake(
                _stump_at_a_value,
                en="The groups are right, but the threshold is one of the values. Use the midpoint between it and the next.",
                ja="分け方は合っていますが、閾値がデータの値そのものです。次の値との中点にしてください。",
            ),
            "unweighted": Mistake(
                partial(_stump, error=lambda r: float(r.var())),
                en="The two variances were added, whatever the sides' sizes. Use sums of squares: each variance times its count.",
                ja="件数を考えずに、左右の分散を足しています。分散に件数を掛けた、2 乗の合計を使ってください。",
            ),
            "first_column": Mistake(
                lambda X, r: _stump(X[:, :1], r),
                en="Only the first column was tried. Return after the loop over the columns has ended.",
                ja="最初の列しか調べていません。列についてのループが終わってから返してください。",
            ),
            "largest_error": Mistake(
                lambda X, r: _ranked_splits(X, r)[-1][1:],
                en="This split has the largest error. A gain should be large, but an error small.",
                ja="誤差が最大の分割になっています。利得は大きいほど、誤差は小さいほどよい分割です。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "leaf_step": Stage(
        _logits,
        _leaf_step,
        {
            "mean_residual": Mistake(
                lambda y, F: np.mean(y - expit(F)),
                en="The mean of r is the step for the squared error. Divide the sum of r by the sum of p(1 − p).",
                ja="r の平均は、二乗誤差のときの歩幅です。r の合計を p(1 − p) の合計で割ってください。",
            ),
            "mean_of_ratios": Mistake(
                lambda y, F: np.mean((y - expit(F)) / (expit(F) * expit(-F))),
                en="The division was done row by row. Add up the numerator and the denominator first.",
                ja="データごとに割り算をしています。先に、分子と分母をそれぞれ合計してください。",
            ),
            "sum_of_ratios": Mistake(
                lambda y, F: np.sum((y - expit(F)) / (expit(F) * expit(-F))),
                en="Each row was divided, and the results added up. Add up the numerator and the denominator separately, and divide once.",
                ja="データごとに割ってから合計しています。分子と分母を別々に合計してから、1 回だけ割ってください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "boosted_probabilities": Stage(
        _tables_to_boost,
        _boost,
        {
            "logits": Mistake(
                lambda *case: logit(_boost(*case)),
                en="These are logits. Pass them through the sigmoid at the end.",
                ja="ロジットのまま返しています。最後にシグモイド関数に通してください。",
            ),
            "zero_start": Mistake(
                partial(_boost, start=lambda share: 0.0),
                en="The logits start at 0. Start them at the logit of y's mean.",
                ja="ロジットを 0 から始めています。y の平均のロジットから始めてください。",
            ),
            "mean_start": Mistake(
                partial(_boost, start=float),
                en="The logits start at y's mean, which is a probability. Take its logit.",
                ja="y の平均をそのまま初期値にしています。平均は確率なので、ロジットに直してください。",
            ),
            "no_learning_rate": Mistake(
                lambda X, y, X_new, rounds, eta: _boost(X, y, X_new, rounds, 1.0),
                en="The steps were added in full. Multiply each by eta.",
                ja="歩幅をそのまま足しています。eta を掛けてください。",
            ),
            "same_stump": Mistake(
                partial(_boost, update=False),
                en="The training rows' logits never move, so every round finds the same stump. Update them too.",
                ja="訓練データのロジットを更新していないので、毎回同じ決定株になっています。こちらも更新してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "gini_of_three": Problem(
        0.62,
        {
            "agreement": Mistake(
                0.38,
                en="This is the probability that two draws agree. Subtract it from 1.",
                ja="これは、2 回のクラスが一致する確率です。1 から引いてください。",
            ),
            "error_rate": Mistake(
                0.5,
                en="This is the share outside the largest class. Use the squared shares of all three.",
                ja="これは、最も多いクラス以外の割合です。3 クラスすべての割合を 2 乗して使います。",
            ),
        },
    ),
    "trees_needed": Problem(
        30,
        {
            "independent": Mistake(
                4,
                en="That would do for independent trees. Correlated ones keep a variance of ρσ².",
                ja="木どうしが独立なら、その本数で足ります。相関があると、分散 ρσ² が残ります。",
            ),
            "whole_variance": Mistake(
                40,
                en="Only the share 1 − ρ of the variance is divided by the number of trees.",
                ja="木の本数で割られるのは、分散のうち 1 − ρ の分だけです。",
            ),
            "one_too_many": Mistake(
                31,
                en="With one tree fewer, the variance is exactly 1.1, which is allowed.",
                ja="あと 1 本少なくても、分散はちょうど 1.1 になり、「1.1 以下」を満たします。",
            ),
        },
    ),
    "information_gain": Exercise(
        _class_counts,
        lambda left, right: _bits(left + right) - _after(left, right),
        {
            "unweighted": Mistake(
                lambda left, right: _bits(left + right) - (_bits(left) + _bits(right)) / 2,
                en="Both sides were given the same weight. Weight each by its share of the rows.",
                ja="左右を同じ重みで平均しています。それぞれに、件数の割合を掛けてください。",
            ),
            "added": Mistake(
                lambda left, right: _bits(left + right) - _bits(left) - _bits(right),
                en="Both sides' entropies were subtracted in full. Multiply each by its share of the rows.",
                ja="左右のエントロピーをそのまま引いています。それぞれに、件数の割合を掛けてください。",
            ),
            "what_remains": Mistake(
                _after,
                en="This is the entropy after the split. Subtract it from the entropy before.",
                ja="これは分割後のエントロピーです。分割前のエントロピーから引いてください。",
            ),
            "joined": Mistake(
                lambda left, right: _bits(np.append(left, right)) - _after(left, right),
                en="The two arrays were joined end to end. Before the split, each class's count is the sum of its two counts.",
                ja="2 つの配列をつなげています。分割前の件数は、クラスごとに左右の件数を足したものです。",
            ),
        },
    ),
    "count_leaves": Exercise(
        lambda rng: [{"tree": _random_tree(rng, leaves)} for leaves in (3, 1, 6, 13)],
        lambda tree: len(_leaves(tree)),
        {
            "all_nodes": Mistake(
                lambda tree: 2 * len(_leaves(tree)) - 1,
                en="Every node was counted. A node with a question adds nothing of its own.",
                ja="すべてのノードを数えています。質問のあるノード自身は、数に入れません。",
            ),
            "full_tree": Mistake(
                lambda tree: 2 ** _depth(tree),
                en="This assumes that every branch reaches the full depth. Count each side separately.",
                ja="どの枝も同じ深さまであるものとして数えています。左右を別々に数えてください。",
            ),
        },
    ),
    "out_of_bag_mse": Exercise(
        _bags,
        lambda *case: float(np.mean(_oob_errors(*case).mean(axis=0) ** 2)),
        {
            "all_trees": Mistake(
                lambda P, samples, y: np.mean((P.mean(axis=0) - y) ** 2),
                en="This is the training error. For each row, use only the trees that have not seen it.",
                ja="訓練誤差になっています。各行について、その行を見ていない木だけを使ってください。",
            ),
            "squared_first": Mistake(
                lambda *case: float((_oob_errors(*case) ** 2).mean(axis=0).mean()),
                en="This is the error of single trees. Average the predictions before squaring the error.",
                ja="個々の木の誤差になっています。予測を平均してから、誤差を 2 乗してください。",
            ),
            "all_rows": Mistake(
                lambda *case: np.mean(_oob_errors(*case).mean(axis=0).filled(0) ** 2),
                en="Rows that every tree has seen were counted as having no error. Leave them out of the count too.",
                ja="すべての木が見た行を、誤差 0 として数えています。件数からも除いてください。",
            ),
            "every_pair": Mistake(
                lambda *case: float((_oob_errors(*case) ** 2).mean()),
                en="This averages the errors of all pairs of a tree and a row. Average each row's predictions first, and square that one error.",
                ja="木と行の組ごとの誤差を平均しています。先に行ごとに予測を平均し、その誤差を 2 乗してください。",
            ),
        },
    ),
    "next_weights": Exercise(
        _rounds,
        lambda s, y, answers: _reweight(s, y != answers, s @ (y != answers)),
        {
            "counted": Mistake(
                lambda s, y, answers: _reweight(s, y != answers, np.mean(y != answers)),
                en="ε was taken as the share of wrong rows. Add up their weights.",
                ja="ε を、間違えた件数の割合で求めています。間違えたデータの重みを合計してください。",
            ),
            "not_normalized": Mistake(
                lambda s, y, answers: _heavier(s, y != answers, s @ (y != answers)),
                en="The new weights do not add up to 1. Divide them by their sum.",
                ja="新しい重みの合計が 1 になっていません。合計で割ってください。",
            ),
            "right_rows": Mistake(
                lambda s, y, answers: _reweight(s, y == answers, s @ (y != answers)),
                en="The right rows got heavier. It is the wrong ones that should.",
                ja="正解したデータが重くなっています。重くするのは、間違えたデータです。",
            ),
        },
    ),
    "cheapest_cost": Exercise(
        _costed_trees,
        _cheapest,
        {
            "unpruned": Mistake(
                lambda tree, lam: sum(leaf["cost"] + lam for leaf in _leaves(tree)),
                en="This is the cost of the unpruned tree. At each node, compare with making it a leaf.",
                ja="剪定していない木のコストです。各ノードで、葉にした場合と比べてください。",
            ),
            "no_penalty": Mistake(
                lambda tree, lam: _cheapest(tree, 0),
                en="The penalty is missing. Every leaf pays lam.",
                ja="ペナルティが抜けています。葉 1 つにつき lam を足してください。",
            ),
            "no_look_ahead": Mistake(
                partial(_cheapest, look_ahead=False),
                en="A split was judged as if its two sides were leaves. Compare with their cheapest costs.",
                ja="左右を葉とみなして、分割を残すかどうかを決めています。左右それぞれの最小コストと比べてください。",
            ),
            "free_cut": Mistake(
                _cheapest_with_free_cuts,
                en="A node that is cut back becomes a leaf, so it pays lam too.",
                ja="枝を切ったノードも葉になるので、lam を足してください。",
            ),
        },
    ),
}
