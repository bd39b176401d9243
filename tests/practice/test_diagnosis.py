import ast
import re
import tomllib
from pathlib import Path

import pytest

from mlcourse.language import message
from mlcourse.practice import edits, errors

LARGEST, MEAN, KL = "01.largest_error", "00.class_mean", "08.gaussian_kl"
ACCURACY = "a = np.mean(y_test == np.bincount(y_train).argmax()) ¶ "
EIGEN = "Z = X - X.mean(0) ¶ lam, V = np.linalg.{}(Z.T @ Z / len(X)) ¶ "
SPREAD = "(sigma_p**2 + (mu_p - mu_q) ** 2)"
HESSIAN = "p = 1 / (1 + np.exp(-X @ w)) ¶ H = X.T * (p * (1 - p)) @ X ¶ g = X.T @ (p - y) ¶ "
WAVES = "c = [] ¶ for j in range(1, {}): ¶     a = 2 * np.pi * j * x / period ¶ "
WAVES += "    c += [np.sin(a), np.cos(a)] ¶ "
LEAVES, LEFT, RIGHT = "09.count_leaves", "count_leaves(tree['left'])", "count_leaves(tree['right'])"

WRONG = [
    ("percentage", "00.baseline_accuracy", ACCURACY + "return 100 * a"),
    ("percentage", "00.baseline_accuracy", ACCURACY + "return round(100 * a, 1)"),
    ("rounded", "00.baseline_accuracy", ACCURACY + "return round(a, 2)"),
    ("complement", "00.baseline_accuracy", ACCURACY + "return 1 - a"),
    ("sign", MEAN, "return -X[y == label].mean(axis=0)"),
    ("reversed", MEAN, "return X[y == label].mean(axis=0)[::-1]"),
    ("transposed", "00.min_max_scale", "return ((X_new - X_train.min(0)) / np.ptp(X_train, 0)).T"),
    ("printed", LARGEST, "m = print(abs(y - y_hat).max()) ¶ return m"),
    ("none_used", LARGEST, "m = print(abs(y - y_hat).max()) ¶ return float(m)"),
    ("no_return", LARGEST, "abs(y - y_hat).max()"),
    ("not_called", LARGEST, "return abs(y - y_hat).max"),
    ("log_base", "04.gamma_for_reach", "return np.log10(2) / distance**2"),
    ("log_base", KL, f"return np.log10(sigma_q / sigma_p) + {SPREAD} / (2 * sigma_q**2) - 0.5"),
    ("parentheses", KL, f"return np.log(sigma_q / sigma_p) + {SPREAD} / 2 * sigma_q**2 - 0.5"),
    ("square", KL, f"return np.log(sigma_q / sigma_p) + {SPREAD} / (2 * sigma_q) - 0.5"),
    (
        "integers",
        "00.min_max_scale",
        "out = np.zeros_like(X_new) ¶ out[:] = (X_new - X_train.min(0)) / np.ptp(X_train, 0) ¶ "
        "return out",
    ),
    ("integers", "01.covariance_matrix", "F -= F.mean(0) ¶ return F.T @ F / len(F)"),
    ("inverse", "03.newton_step", HESSIAN + "return w - H**-1 @ g"),
    ("inverse", "03.newton_step", HESSIAN + "return w - H**-1 * g"),
    ("inverse", "03.newton_step", HESSIAN + "return w - g / H"),
    ("matrix_product", "03.newton_step", HESSIAN + "return w - np.linalg.inv(H) * g"),
    ("unsorted_eig", "05.whiten", EIGEN.format("eig") + "return Z @ V / np.sqrt(lam)"),
    ("unsorted_eig", "05.whiten", EIGEN.format("eigh") + "return Z @ V / np.sqrt(lam)"),
    (
        "eigenvector_rows",
        "05.whiten",
        EIGEN.format("eigh") + "return Z @ V[::-1].T / np.sqrt(lam[::-1])",
    ),
    ("column_vector", LARGEST, "return abs(y.reshape(-1, 1) - y_hat).max()"),
    ("column_vector", "01.mse_gradient", "y = y[:, None] ¶ return 2 * X.T @ (X @ w - y) / len(y)"),
    (
        "alias",
        "04.primal_gradient",
        "g = w ¶ for x, t in zip(X, y): ¶     if t * (x @ w + b) < 1: g -= C * t * x ¶ return g",
    ),
    ("early_return", "02.fourier_basis", WAVES.format("k + 1") + "    return np.array(c).T"),
    ("off_by_one", "02.fourier_basis", WAVES.format("k") + "return np.array(c).T"),
    ("axis", "06.kth_distance", "return np.sort(np.linalg.norm(X - q, axis=0))[k - 1]"),
    ("size", "01.covariance_matrix", "C = F - F.mean(0) ¶ return C.T @ C / F.shape[1]"),
    ("transpose", "01.mse_gradient", "return -2 / len(y) * X @ (y - X @ w)"),
    ("missing_branch", LARGEST, "if len(y) == 3: return abs(y - y_hat).max()"),
    (
        "indentation",
        MEAN,
        "s = m = 0 ¶ for x, t in zip(X, y): ¶     if t == label: s = s + x ¶ "
        "    m += 1 ¶ return s / m",
    ),
    ("unsteady", LARGEST, "seen.append(abs(y - y_hat).max()) ¶ return sum(seen)"),
    ("comparison", MEAN, "return X[y != label].mean(axis=0)"),
    ("fixed_number", MEAN, "return X[y == 1].mean(axis=0)"),
    ("unused_argument", MEAN, "return X[y == y[0]].mean(axis=0)"),
    ("notebook_variable", MEAN, "return X[y == label].sum(axis=0) / n"),
    ("wrong_number", LARGEST, "return 3 * abs(y - y_hat).max()"),
    ("factor", LARGEST, "return 3 * abs(5 * y - 5 * y_hat).max()"),
    ("constant", LARGEST, "return 5.0"),
    ("unknown_name", LARGEST, "return abs(y - y_pred).max()"),
    ("truth_value", "07.mask_iou", "return np.sum(A and B) / np.sum(A or B)"),
    ("call_order", "04.band_width", "return 2 / np.sqrt(np.square(np.sum(w)))"),
    ("not_reduced", "07.taxi_distance", "return abs(a - b)"),
    ("several_results", MEAN, "return X[y == label].mean(axis=0), label"),
    (
        "integer_array",
        "07.taxi_distance",
        "d = np.array([0] * len(a)) ¶ d[:] = a - b ¶ return abs(d).sum()",
    ),
    ("rounded_constant", "04.gamma_for_reach", "return 0.69 / distance**2"),
    ("start_value", "07.taxi_distance", "s = 1 ¶ for d in a - b: s += abs(d) ¶ return s"),
    (
        "result_dropped",
        "06.kth_distance",
        "d = np.linalg.norm(X - q, axis=1) ¶ d = -d ¶ sorted(d) ¶ return -d[-k]",
    ),
    ("argument_order", "02.lp_penalty", "return np.power(p, abs(w)).sum()"),
    (
        "missing_factor",
        "02.elastic_net_weight",
        "return np.sign(rho) * max(2 * abs(rho) - lam1, 0) / (z + lam2)",
    ),
    ("outer", "04.nearest_on_boundary", "return X - (X @ w + b) @ w.T / (w @ w)"),
    ("reshape_transpose", "02.cubic_basis", "return np.array([x, x**2, x**3]).reshape(-1, 3)"),
    (
        "shared_rows",
        "08.count_words",
        "X = [[0] * len(vocabulary)] * len(texts) ¶ for i, text in enumerate(texts): ¶ "
        "    for j, word in enumerate(vocabulary): X[i][j] = text.split().count(word) ¶ return X",
    ),
    (
        "one_per_row",
        "08.bits_from_scores",
        "L = scores - np.logaddexp.reduce(scores, axis=1)[:, None] ¶ "
        "return -L[:, y].mean() / np.log(2)",
    ),
    (
        "line_order",
        "00.min_max_scale",
        "X_train = X_train - X_train.min(0) ¶ X_new = X_new - X_train.min(0) ¶ "
        "return X_new / X_train.max(0)",
    ),
    (
        "idle_line",
        KL,
        f"d = np.log(sigma_q / sigma_p) ¶ + {SPREAD} / (2 * sigma_q**2) - 0.5 ¶ return d",
    ),
    ("none_used", LARGEST, "e = list(y - y_hat).sort() ¶ return np.size(e) * y[0]"),
    ("unused_item", "07.taxi_distance", "return sum(abs(b[0]) for value in a)"),
    ("empty", LARGEST, "return y[y > 1e9].max()"),
    ("shape", MEAN, "return np.diag(X[y == label].mean(axis=0))"),
    ("order_of_results", "11.layer_backward", "return A.T @ D, D @ W.T, D.sum(axis=0)"),
    ("parentheses", "09.downhill", "return y - 1 / 1 + np.exp(-F)"),
    ("call_scope", "04.gamma_for_reach", "return np.log(2 / distance**2)"),
    ("quoted_name", "A1.missing_share", "return table['column'].isna().mean()"),
    ("zero_is_false", LEAVES, f"return 1 if tree.get('value') else {LEFT} + {RIGHT}"),
    ("same_twice", LEAVES, f"return 1 if 'value' in tree else {LEFT} + {LEFT}"),
    (
        "last_round",
        "11.count_weights",
        "for a, b in zip(sizes, sizes[1:]): m = a * b + b ¶ return m",
    ),
    (
        "never_updated",
        LARGEST,
        "best = -np.inf ¶ for e in abs(y - y_hat): ¶     if e > best: found = e ¶ return found",
    ),
    ("caret", "10.full_bic", "return 2 * E + (k - 1 + k * d + k * ((d^2) + d) / 2) * np.log(n)"),
    ("approximate", "04.gamma_for_reach", "return np.fix(100 * np.log(2) / distance**2) / 100"),
    ("len_of_mask", "A1.share_between", "return len((x >= low) & (x <= high)) / len(x)"),
    ("rounding", "12.trials_needed", "return round(np.log(1 - wanted) / np.log(1 - q))"),
    ("recursion", LEAVES, "return count_leaves(tree)"),
    ("power_scope", KL, f"return np.log(sigma_q / sigma_p) + {SPREAD} / (2 * sigma_q) ** 2 - 0.5"),
    ("power_scope", "06.point_distance", "return sum((a - b) ** 2) ** 1 / 2"),
    ("threshold_scale", "07.hash_codes", "return (X @ planes.T > 0.5) * 1"),
    (
        "where_tuple",
        "07.shortlist",
        "d = (codes != code).sum(1) ¶ return np.where(d <= np.sort(d)[size - 1])",
    ),
    (
        "replaced_early",
        "00.min_max_scale",
        "X_train = X_train - X_train.min(0) ¶ span = X_train.max(0) ¶ "
        "return (X_new - X_train.min(0)) / span",
    ),
    # Each of these fits another cause on the first few inputs, or by hiding a nan.
    ("axis", "11.dead_units", "return (X @ W + b <= 0).all(axis=1).sum()"),
    (
        "absolute",
        "12.error_margin",
        "return np.sort(y - predicted)[int(np.ceil(share * len(y))) - 1]",
    ),
    (
        "log_of_zero",
        "09.information_gain",
        "H = lambda c: -np.sum(c * np.log2(c / c.sum())) ¶ "
        "return (H(left + right) - H(left) - H(right)) / np.sum(left + right)",
    ),
    ("count_of_results", "99.sizes", "return len(X) + len(centers)"),
]


@pytest.mark.parametrize("mistake, key, body", WRONG, ids=[each[0] for each in WRONG])
def test_a_usual_mistake_is_named(notebook, mistake, key, body):
    notebook.run("n, seen = 7, []")
    verdict = notebook.answer(key, body)
    assert (verdict.status, verdict.mistake) == ("failed", mistake)


def test_a_slip_is_placed_on_its_line_and_the_answer_is_left_as_it_was(notebook):
    verdict = notebook.answer(MEAN, "a = 1 ¶ rows = X[y != label] ¶ return rows.mean(axis=0)")
    assert verdict.detail.startswith("Line 3: ")
    assert notebook.judge(MEAN) == verdict


@pytest.mark.parametrize("scores, lines", [("X @ a", 0), ("X @ a ¶ X = X - X.mean(0)", 1)])
def test_a_missing_step_that_was_written_is_placed_on_its_line(notebook, scores, lines):
    verdict = notebook.answer("05.scores_along", f"s = {scores} ¶ return s")
    assert (verdict.mistake, verdict.detail.count("Line 3: ")) == ("uncentered", lines)


def test_a_function_that_the_answer_never_uses_is_not_blamed(notebook):
    source = "def draft(y): y + 1\ndef largest_error(y, y_hat): return 5.0"
    assert notebook.judge(LARGEST, source).mistake == "constant"


def test_a_count_given_to_a_lessons_function_may_be_off_by_one(notebook):
    notebook.run("def near(X, k): return ((X[:, None] - X) ** 2).sum(2).argsort()[:, :k]")
    body = "return np.mean((y[near(X, k)[:, 1:]].mean(axis=1) > 0.5) == y)"
    assert notebook.answer("06.leave_one_out_accuracy", body).mistake == "off_by_one"


def test_changed_arguments_are_named(notebook):
    assert notebook.judge(LARGEST, "def largest_error(y): return 0").mistake == "signature"


def test_every_edit_and_error_has_a_message():
    source = Path(edits.__file__).read_text(encoding="utf-8")
    yielded = [n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Yield)]
    keys = {
        *edits.RENAMES,
        *edits.COMPARISONS,
        *errors.PATTERNS,
        *errors.BREAKDOWNS,
        *(k for k, *_ in edits.OPERATORS),
    }
    for value in yielded:
        keys |= set(re.findall(r"^\('(\w+)'", ast.unparse(value)))
    assert len(keys) > 40
    assert keys <= set(tomllib.loads((message.folder / "mistakes.toml").read_text("utf-8")))


def test_a_list_inside_itself_is_refused_and_no_edit_makes_one(notebook):
    body = "out = [] ¶ for value in x: out.append({}) ¶ return {}"
    inside = notebook.answer("01.line_residuals", body.format("out", "out"))
    assert "appended to itself" in inside.detail
    assert notebook.answer("01.line_residuals", body.format("value", "np.array(out)")).mistake


def test_the_last_column_has_to_be_tried(notebook):
    body = (
        "free = [j for j in range(F.shape[1] - 1) if j not in chosen] ¶ "
        "return min(free, key=lambda j: columns_rmse(F, y, F_valid, y_valid, chosen + [j]))"
    )
    assert notebook.answer("01.best_addition", body).status == "failed"


@pytest.mark.parametrize(
    "key, body",
    [
        ("11.dead_units", "return (X @ W + b < 0).all(axis=0).sum()"),
        ("12.round_starts", "return range(n - k * size, n - 1, size)"),
        (
            "12.error_margin",
            "return np.unique(abs(y - predicted))[int(np.ceil(share * len(y))) - 1]",
        ),
        (
            "12.joint_importance",
            "Z = X.copy() ¶ Z[:, columns] = X[order][:, columns] ¶ "
            "return abs(abs(Z @ w - y).mean() - abs(X @ w - y).mean())",
        ),
    ],
)
def test_an_answer_that_is_wrong_only_at_an_edge_fails(notebook, key, body):
    assert notebook.answer(key, body).status == "failed"


def test_no_edit_hands_lapack_a_nan(notebook):
    notebook.run("finite = [] \ndef solve(A): finite.append(np.isfinite(A).all())")
    notebook.answer(LARGEST, "A = y - y_hat ¶ solve(A) ¶ return A[0] * A[1]")
    assert len(notebook.names["finite"]) > 20 and all(notebook.names["finite"])
