"""Checks of the exercises on linear algebra."""

import numpy as np

from helpers import Array
from mlcourse.practice.comparing import any_order, same_direction, same_up_to_signs
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Problem, Stage

DECOMPOSITIONS = ("eig", "eigh", "eigvals", "eigvalsh", "svd", "svdvals")
NO_DECOMPOSITION = Forbid(routines=tuple(f"numpy.linalg.{name}" for name in DECOMPOSITIONS))

LEFT, RIGHT = np.array([[1, 2], [3, -1]]), np.array([[2, 0], [1, 4]])
EQUATIONS = np.array([[0, 1, 2], [1, 1, 1], [2, 1, 3]])
H, EIGENVECTORS = np.array([[1, 1], [4, 1]]), np.array([[1, 1], [2, -2]])
FIFTH_POWER = np.linalg.matrix_power(H, 5)
U_1, V_1 = np.array([2, 1]) / 5**0.5, np.array([5, 2, 1]) / 30**0.5


def _unit(v: Array) -> Array:
    return np.asarray(v / np.linalg.norm(v))


def _pairs(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"u": np.array([3.0, 4.0]), "v": np.array([2.0, 1.0])}
    backward = {"u": np.array([1.0, 2.0, 2.0]), "v": np.array([-4.0, 1.0, -2.0])}
    return [by_hand, backward, {"u": rng.normal(size=5).round(1), "v": rng.normal(size=5).round(1)}]


def _tables(rng: np.random.Generator) -> list[Arguments]:
    cases = [{"M": np.array([[1.0, 1], [1, 0], [0, 1]]), "v": np.array([2.0, 0]), "steps": 2}]
    return cases + [
        {"M": rng.normal(0, 2, (n, d)).round(1), "v": rng.uniform(1, 3, d).round(1), "steps": steps}
        for n, d, steps in ((3, 3, 3), (4, 6, 30))
    ]


def _iterations(rng: np.random.Generator) -> list[Arguments]:
    return [{"S": c["M"].T @ c["M"], "v": c["v"], "steps": c["steps"]} for c in _tables(rng)]


def _single_steps(rng: np.random.Generator) -> list[Arguments]:
    return [{"S": case["S"], "v": case["v"]} for case in _iterations(rng)]


def _top_eigenpair(S: Array, v: Array, steps: int) -> tuple[float, Array]:
    for _ in range(steps):
        v = _unit(S @ v)
    return float(v @ S @ v), v


def _length_for_eigenvalue(S: Array, v: Array, steps: int) -> tuple[float, Array]:
    v = _top_eigenpair(S, v, steps)[1]
    return float(np.linalg.norm(S @ v)), v


def _first_layer(M: Array, v: Array, steps: int, extra_sigmas: int = 0) -> Array:
    value, v = _top_eigenpair(M.T @ M, v, steps)
    return np.asarray(np.outer(M @ v, v) * value ** (extra_sigmas / 2))


EXERCISES = {
    "power_step": Stage(
        _single_steps,
        lambda S, v: _unit(S @ v),
        {
            "not_scaled": Mistake(
                lambda S, v: S @ v,
                en="The direction is right. Now divide the result by its length.",
                ja="向きは合っています。結果を、その長さで割ってください。",
            ),
            "old_length": Mistake(
                lambda S, v: S @ _unit(v),
                en="This divides by the length of v. Divide by the length of S @ v.",
                ja="v の長さで割っています。S @ v の長さで割ってください。",
            ),
            "squared_length": Mistake(
                lambda S, v: S @ v / np.sum((S @ v) ** 2),
                en="This divides by the squared length. Take its square root first.",
                ja="長さの二乗で割っています。平方根をとってから割ってください。",
            ),
        },
        forbid=NO_DECOMPOSITION,
        integers=("S", "v"),
    ),
    "top_eigenpair": Stage(
        _iterations,
        _top_eigenpair,
        {
            "one_step": Mistake(
                lambda S, v, steps: _top_eigenpair(S, v, 1),
                en="This is the result of one step. Start each step from the last one's vector.",
                ja="1 回掛けただけの結果です。毎回、前の回のベクトルから始めてください。",
            ),
            "length": Mistake(
                _length_for_eigenvalue,
                en="The length of S @ v only approaches the value asked for. Return v @ S @ v.",
                ja="S @ v の長さは、収束するまでは別の値です。v @ S @ v を返してください。",
            ),
        },
        forbid=NO_DECOMPOSITION,
        integers=("S", "v"),
    ),
    "first_layer": Stage(
        _tables,
        _first_layer,
        {
            "sigma_twice": Mistake(
                lambda M, v, steps: _first_layer(M, v, steps, 1),
                en="This is too large by a factor of σ. σ is the square root of the eigenvalue, and M @ v is already σ times u.",
                ja="σ 倍だけ大きすぎます。σ は固有値の平方根です。また、M @ v は、すでに u の σ 倍です。",
            ),
            "no_sigma": Mistake(
                lambda M, v, steps: _first_layer(M, v, steps, -1),
                en="This is too small by a factor of σ. Multiply the outer product of u and v by it.",
                ja="σ が 1 つ足りません。単位ベクトル u と v の積に、σ を掛けてください。",
            ),
        },
        forbid=NO_DECOMPOSITION,
        integers=("M",),
    ),
    "dot_and_distance": Problem(
        [1, 7],
        {
            "no_root": Mistake(
                [1, 49],
                en="That is the squared distance. Take its square root.",
                ja="距離の二乗になっています。平方根をとってください。",
            ),
            "signs_dropped": Mistake(
                [15, 7],
                en="The dot product keeps the signs: a positive times a negative is negative.",
                ja="内積では符号もそのまま掛けます。正の数と負の数の積は負です。",
            ),
            "no_squares": Mistake(
                [1, 11],
                en="The differences were just added. Square them, add, and take the root.",
                ja="差をそのまま足しています。二乗してから足し、平方根をとってください。",
            ),
            "minus_a_minus": Mistake(
                [1, 21**0.5],
                en="Check the differences: subtracting −1 adds 1.",
                ja="成分の差を見直してください。−1 を引くのは、1 を足すのと同じです。",
            ),
        },
    ),
    "product_with_transpose": Problem(
        LEFT @ RIGHT.T,
        {
            "not_transposed": Mistake(
                LEFT @ RIGHT,
                en="This is AB. Turn the rows of B into columns first.",
                ja="AB になっています。先に B の行と列を入れ替えてください。",
            ),
            "hadamard": Mistake(
                LEFT * RIGHT.T,
                en="This multiplies entry by entry. Take dot products of rows with columns.",
                ja="成分どうしを掛けています。行と列の内積を求めてください。",
            ),
            "order": Mistake(
                RIGHT.T @ LEFT,
                en="The order is reversed. Take rows from A, and columns from the transpose of B.",
                ja="掛ける順序が逆です。行は A から、列は B の転置からとります。",
            ),
        },
    ),
    "three_unknowns": Problem(
        np.linalg.solve(EQUATIONS, [4, 2, 9]),
        {
            "right_side_not_swapped": Mistake(
                np.linalg.solve(EQUATIONS, [2, 4, 9]),
                en="When you swap two rows, swap their right-hand sides too.",
                ja="行を入れ替えるときは、右辺も一緒に入れ替えてください。",
            ),
            "unknowns_swapped": Mistake(
                [-2, 1, 3],
                en="Swapping rows reorders the equations, but not the unknowns.",
                ja="行を入れ替えても、変わるのは式の順序だけです。未知数の順序は変わりません。",
            ),
            "stopped_early": Mistake(
                [2, 4, 3],
                en="Clear the entries above the diagonal too, before you read off the solution.",
                ja="対角成分の上も 0 にしてから、解を読み取ってください。",
            ),
        },
    ),
    "inverse_3x3": Problem(
        np.linalg.inv([[1, 2, 0], [0, 1, 1], [1, 2, 1]]),
        {
            "only_below": Mistake(
                [[1, 0, 0], [0, 1, 0], [-1, 0, 1]],
                en="Clear above the diagonal too, until the left half is the identity matrix.",
                ja="左半分が単位行列になるまで、対角成分の上も掃き出してください。",
            ),
            "second_column": Mistake(
                [[1, 0, 0], [1, 1, -1], [-1, 0, 1]],
                en="The 2 in row 1 is not cleared yet. Use row 2 on it, in both halves.",
                ja="1 行目の 2 がまだ残っています。2 行目を使って、左右両方の 1 行目を変形してください。",
            ),
            "last_column": Mistake(
                [[1, -2, 0], [0, 1, 0], [-1, 0, 1]],
                en="The third column is not cleared yet. Use row 3 on the other two rows.",
                ja="第 3 列がまだ掃き出されていません。3 行目を使って、上の 2 行を変形してください。",
            ),
        },
    ),
    "rank_3x4": Problem(
        2,
        {
            "rows": Mistake(
                3,
                en="That is the number of rows. Row reduce to the end, and see whether one vanishes.",
                ja="それは行の数です。最後まで掃き出して、消える行がないか調べてください。",
            ),
            "columns": Mistake(
                4,
                en="That is the number of columns. The rank counts only independent ones.",
                ja="それは列の数です。階数では、一次独立な列だけを数えます。",
            ),
            "stopped_early": Mistake(
                1,
                en="Count the rows that remain, not those that vanish. A column without a pivot is not the end: go on to the next.",
                ja="数えるのは、消えた行ではなく、最後まで残った行です。ピボットのない列があっても、次の列へ進みます。",
            ),
        },
    ),
    "determinant_3x3": Problem(
        45,
        {
            "all_plus": Mistake(
                55,
                recognize=lambda got: got in (55, 43, 25, 35, 37),
                en="Check the cofactors' signs. They alternate, with a plus at the top left.",
                ja="余因子の符号を確かめてください。左上をプラスとして、交互に変わります。",
            ),
            "diagonal": Mistake(
                40,
                en="The diagonal's product is enough only if all entries below it are zero.",
                ja="対角成分の積だけで済むのは、その下の成分がすべて 0 の場合です。",
            ),
            "entries_left_out": Mistake(
                19,
                en="Multiply each cofactor by its entry before you add.",
                ja="余因子には、対応する成分を掛けてから足してください。",
            ),
        },
    ),
    "two_eigenvalues": Problem(
        [5, 2],
        {
            "diagonal": Mistake(
                [3, 4],
                en="These are the diagonal entries. The determinant also subtracts the product bc.",
                ja="対角成分そのままです。行列式では、残りの 2 成分の積 bc も引きます。",
            ),
            "signs": Mistake(
                [-5, -2],
                en="The signs are reversed: the factor λ − c is zero at λ = c.",
                ja="符号が逆です。因数 λ − c が 0 になるのは、λ = c のときです。",
            ),
            "coefficients": Mistake(
                [7, 10],
                en="These are the eigenvalues' sum and product. Now solve the quadratic equation.",
                ja="それは固有値の和と積です。続けて、2 次方程式を解いてください。",
            ),
        },
        accept=any_order,
    ),
    "eigenvector_matrix": Problem(
        EIGENVECTORS,
        {
            "order": Mistake(
                EIGENVECTORS[:, ::-1],
                en="The columns are in the wrong order. The first belongs to the eigenvalue 3.",
                ja="列の順序が逆です。第 1 列には、固有値 3 の固有ベクトルを置きます。",
            ),
            "as_rows": Mistake(
                EIGENVECTORS.T,
                recognize=lambda got: same_direction(np.transpose(got), EIGENVECTORS),
                en="The eigenvectors are right, but they are the rows. Make them the columns.",
                ja="固有ベクトルは合っていますが、行に並んでいます。列として並べてください。",
            ),
            "coefficients": Mistake(
                [[-2, 2], [1, 1]],
                en="These are rows of H − λI. An eigenvector has a dot product of zero with them.",
                ja="H − λI の行をそのまま使っています。固有ベクトルは、その行との内積が 0 になるものです。",
            ),
            "upside_down": Mistake(
                EIGENVECTORS[::-1],
                en="The two components of each eigenvector are swapped. Put each back into (H − λI)v = 0 to test it.",
                ja="各固有ベクトルの 2 つの成分が逆になっています。(H − λI)v = 0 に代入して確かめてください。",
            ),
        },
        accept=same_direction,
    ),
    "fifth_power": Problem(
        FIFTH_POWER,
        {
            "entry_by_entry": Mistake(
                H**5,
                en="Only a diagonal matrix can be raised to a power entry by entry.",
                ja="成分ごとに累乗してよいのは、対角行列だけです。",
            ),
            "only_the_middle": Mistake(
                [[243, 0], [0, -1]],
                en="This is Λ⁵. Multiply it by P on the left, and by the inverse of P on the right.",
                ja="それは Λ⁵ です。左から P を、右から P の逆行列を掛けてください。",
            ),
            "no_determinant": Mistake(
                -4 * FIFTH_POWER,
                recognize=lambda got: np.array_equal(np.abs(got), 4 * FIFTH_POWER),
                en="The inverse of P must be divided by the determinant of P.",
                ja="P の逆行列を求めるときに、行列式で割るのを忘れています。",
            ),
            "even_power": Mistake(
                EIGENVECTORS @ np.diag([3**5, 1]) @ np.linalg.inv(EIGENVECTORS),
                en="An odd power of −1 is −1, not 1.",
                ja="−1 の奇数乗は、1 ではなく −1 です。",
            ),
        },
    ),
    "two_singular_values": Problem(
        [6**0.5, 1],
        {
            "no_root": Mistake(
                [6, 1],
                en="These are the eigenvalues of WWᵀ. Take their square roots.",
                ja="それは WWᵀ の固有値です。平方根をとってください。",
            ),
            "row_lengths": Mistake(
                [5**0.5, 2**0.5],
                en="These are the roots of the diagonal of WWᵀ. Find its eigenvalues first.",
                ja="WWᵀ の対角成分の平方根になっています。先に固有値を求めてください。",
            ),
        },
        decimals=2,
    ),
    "singular_pair": Problem(
        np.append(U_1, V_1),
        {
            "signs_disagree": Mistake(
                np.append(U_1, -V_1),
                en="The signs do not match, so Wv = −σu. Flip one of the two vectors.",
                ja="符号がそろっておらず、Wv = −σu になっています。片方の符号を反転してください。",
            ),
            "not_unit": Mistake(
                [2, 1, 5, 2, 1],
                en="The directions are right. Divide each vector by its own length.",
                ja="向きは合っています。それぞれのベクトルを、その長さで割ってください。",
            ),
            "not_divided": Mistake(
                np.append(U_1, 6**0.5 * V_1),
                en="Wᵀu has the length σ. Divide it by the singular value.",
                ja="Wᵀu の長さは σ です。特異値で割ってください。",
            ),
            "smaller_value": Mistake(
                np.array([1, -2, 0, 1, -2]) / 5**0.5,
                en="This pair belongs to the smaller singular value.",
                ja="小さいほうの特異値に対応する組になっています。",
            ),
        },
        decimals=2,
        accept=same_up_to_signs,
    ),
    "shadow": Exercise(
        _pairs,
        lambda u, v: u @ v / (u @ u) * u,
        {
            "length_only": Mistake(
                lambda u, v: _unit(u) @ v,
                en="This is the shadow's length. Multiply the unit vector along u by it.",
                ja="それは影の長さです。u の向きの単位ベクトルに、この長さを掛けてください。",
            ),
            "divided_once": Mistake(
                lambda u, v: (_unit(u) @ v) * u,
                en="Use the unit vector twice: for the shadow's length, and for its direction.",
                ja="単位ベクトルは、影の長さを求めるときと、向きを決めるときの 2 回使います。",
            ),
            "roles_swapped": Mistake(
                lambda u, v: u @ v / (v @ v) * v,
                en="This is the shadow of u on the line of v. Swap their roles.",
                ja="v の直線に落ちる u の影になっています。役割を入れ替えてください。",
            ),
        },
        integers=("u", "v"),
    ),
}
