"""Small edits that undo a beginner's usual slips. Each is named after the slip that it undoes."""

import ast
import copy
import itertools
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from mlcourse.practice.blanks import names_in

Edit: TypeAlias = tuple[str, ast.AST]  # the slip's key, and what replaces the node

REDUCTIONS = {"sum", "mean", "std", "var", "min", "max", "argmin", "argmax", "norm", "median"}
REDUCTIONS |= {"nansum", "nanmean", "nanstd", "prod", "cumsum"}
ARRAY_MAKERS = {"array", "copy", "full", "full_like", "zeros_like", "ones_like", "empty_like"}
RENAMES = {
    "log_base": [("log10", "log"), ("log10", "log2"), ("log2", "log"), ("log", "log2")],
    "min_max": [("min", "max"), ("argmin", "argmax"), ("minimum", "maximum")],
    "sum_mean": [("sum", "mean")],
    "trace": [("sum", "trace")],
    "std_var": [("std", "var")],
    "value_or_position": [("max", "argmax"), ("min", "argmin"), ("sort", "argsort")],
    "maximum": [("max", "maximum"), ("min", "minimum")],
    "refitted": [("fit_transform", "transform")],
    "labels_or_scores": [("predict", "decision_function")],
    "rounding": [("ceil", "floor")],
    "all_any": [("all", "any")],
    "start_value": [("zeros", "ones"), ("zeros_like", "ones_like")],
    "skips_nan": [(name, f"nan{name}") for name in ("sum", "mean", "std")],
    "stacking": [("hstack", "vstack"), ("hstack", "column_stack"), ("vstack", "column_stack")],
}
OPERATORS: list[tuple[str, type[ast.operator], type[ast.operator]]] = [
    ("matrix_product", ast.Mult, ast.MatMult),
    ("elementwise", ast.MatMult, ast.Mult),
    ("truncated", ast.FloorDiv, ast.Div),
    ("plus_minus", ast.Add, ast.Sub),
    ("plus_minus", ast.Sub, ast.Add),
    ("times_divide", ast.Mult, ast.Div),
    ("times_divide", ast.Div, ast.Mult),
    ("and_or", ast.BitAnd, ast.BitOr),
    ("and_or", ast.BitOr, ast.BitAnd),
]
COMPARISONS: dict[str, list[tuple[type[ast.cmpop], type[ast.cmpop]]]] = {
    "boundary": [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE)],
    "comparison": [(ast.Lt, ast.Gt), (ast.LtE, ast.GtE), (ast.Eq, ast.NotEq)],
    "membership": [(ast.In, ast.NotIn)],
}


def _sorted_eig(matrix: Any) -> Any:
    values, vectors = np.linalg.eig(matrix)
    order = np.argsort(-values.real)
    return values[order], vectors[:, order]


def _as_rows(decomposition: Any) -> Any:
    return decomposition[0], decomposition[1].T


def _flat(value: Any) -> Any:
    """Anything but a column stays as it is, or this would also mend slips of other kinds."""
    return np.ravel(value) if np.shape(value)[1:] == (1,) else value


def _outer(left: Any, right: Any) -> Any:
    if np.ndim(left) != 1 or np.ndim(right) != 1:
        raise ValueError("not two vectors")  # of two tables, it could fill the memory
    return np.outer(left, right)


def _squared(value: Any) -> Any:
    if np.asarray(value).dtype == bool:
        raise TypeError("a mask")  # squaring would only turn it into integers
    return value**2


def _width(table: Any) -> int:
    if isinstance(table, tuple):
        raise TypeError("several results, and no table")
    return int(np.shape(table)[1])


def _trues(mask: Any) -> int:
    if np.asarray(mask).dtype != bool:
        raise TypeError("not a mask")
    return int(np.count_nonzero(mask))


def _count(value: Any) -> int:
    if not isinstance(value, int | np.integer):
        raise TypeError("not a count")
    return int(value)


def _one_of(value: Any, place: int) -> Any:
    return value[place] if isinstance(value, tuple) else value


# The names that edited code may use.
TOOLS = {"_np": np, "_copy": copy.copy}
TOOLS |= {tool.__name__: tool for tool in (_sorted_eig, _as_rows, _flat, _outer, _one_of)}
TOOLS |= {tool.__name__: tool for tool in (_squared, _width, _trues, _count)}


def _code(template: str, *nodes: ast.AST) -> ast.expr:
    return ast.parse(template.format(*(f"({ast.unparse(n)})" for n in nodes)), mode="eval").body


def _with(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _is(node: ast.AST | None, *texts: str) -> bool:
    return node is not None and ast.unparse(node) in texts


def _both_ways(pairs: list[tuple[Any, Any]], present: Any) -> list[Any]:
    return [b for pair in pairs for a, b in (pair, pair[::-1]) if a == present]


def edits_of(node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Call():
            yield from _of_call(node)
            yield from _of_nesting(node)
        case ast.BinOp():
            yield from _of_arithmetic(node)
            yield from _of_grouping(node)
        case ast.Subscript():
            yield from _of_index(node)
        case ast.Compare(ops=[operator]):
            for key, pairs in COMPARISONS.items():
                yield from (
                    (key, _with(node, ops=[o()])) for o in _both_ways(pairs, type(operator))
                )
        case ast.List(elts=[first, second]) | ast.Tuple(elts=[first, second]):
            yield "pair_order", _with(node, elts=[second, first])
        case ast.Attribute(attr="T"):
            yield "transpose", node.value
        case ast.UnaryOp(op=ast.USub()):
            yield "plus_minus", node.operand
        case ast.Constant(value=float(value)) if value:
            for exact in (np.pi, 2 * np.pi, np.e, np.log(2), np.sqrt(2)):
                if abs(value / exact - 1) < 0.01:
                    yield "rounded_constant", ast.Constant(float(exact))
        case ast.AugAssign():
            yield from _of_operator(node)
            yield "accumulated", ast.Assign([node.target], node.value, lineno=0)
        case ast.Expr(value=ast.Call() as call):
            yield from _of_dropped_result(call)
        case ast.Assign() | ast.Return(value=ast.expr()):
            yield from _of_result(node)
    if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If):
        yield from _of_block(node)


def _of_operator(node: ast.BinOp | ast.AugAssign) -> Iterator[Edit]:
    for key, present, other in OPERATORS:
        if isinstance(node.op, present):
            yield key, _with(node, op=other())


def _of_arithmetic(node: ast.BinOp) -> Iterator[Edit]:
    left, operator, right = node.left, node.op, node.right
    yield from _of_operator(node)
    if isinstance(operator, ast.Pow) and _is(right, "-1", "-1.0"):
        yield "inverse", _code("_np.linalg.inv({})", left)
    if isinstance(operator, ast.Div):
        unit = _is(left, "1", "1.0")
        yield "inverse", _code("_np.linalg.inv({1})" + ("" if unit else " @ {0}"), left, right)
    if isinstance(operator, ast.MatMult):
        yield "transpose", _code("{}.T @ {}", left, right)
        yield "transpose", _code("{} @ {}.T", left, right)
    if isinstance(operator, ast.MatMult | ast.Mult):
        yield "outer", _code("_outer({}, {})", left, right)
    if isinstance(operator, ast.Mult) and isinstance(left, ast.List):
        yield "shared_rows", _code("[_copy(_row) for _row in {}]", node)
    if isinstance(operator, ast.Add) and ast.List in (type(left), type(right)):
        yield "list_plus_array", _code("_np.append({}, {})", left, right)
    if isinstance(operator, ast.Sub | ast.Div | ast.MatMult):
        yield "operand_order", _with(node, left=right, right=left)
    if isinstance(operator, ast.Mult) and isinstance(right, ast.Name | ast.Constant):
        yield "power", _code("_np.float_power({}, {})", left, right)
        if isinstance(left, ast.BinOp):
            yield "power", _with(left, right=_code("_np.float_power({}, {})", left.right, right))
    if isinstance(operator, ast.Pow) and _is(right, "2", "0.5"):
        yield "square", left
    if isinstance(operator, ast.Add | ast.Sub) and _is(right, "1"):
        yield "off_by_one", left
    if isinstance(operator, ast.Sub):
        yield "absolute", _code("_np.abs({})", node)
    for side in ("left", "right"):
        if not isinstance(term := getattr(node, side), ast.Constant):
            yield "square", _with(node, **{side: _code("_squared({})", term)})
        if isinstance(term, ast.Name):
            yield "broadcast", _with(node, **{side: _code("{}[:, None]", term)})


def _of_grouping(node: ast.BinOp) -> Iterator[Edit]:
    """Move a parenthesis, so that an operation takes in more of its neighbors, or fewer."""
    left, right = node.left, node.right
    if isinstance(right, ast.BinOp):
        yield _regrouped(node, right), _with(right, left=_with(node, right=right.left))
    if isinstance(left, ast.BinOp) and isinstance(node.op, ast.Pow):
        yield "power_scope", _with(left, left=_with(node, left=left.left))
    if isinstance(left, ast.BinOp) and isinstance(inner := left.left, ast.BinOp):
        # a / b / c + d, for a / (b / c + d)
        yield "parentheses", _with(inner, right=_with(node, left=_with(left, left=inner.right)))
    yield from _joined_to_end(left, node)


def _regrouped(*operations: ast.BinOp) -> str:
    return "power_scope" if any(isinstance(o.op, ast.Pow) for o in operations) else "parentheses"


def _joined_to_end(term: ast.expr, operation: ast.BinOp) -> Iterator[Edit]:
    """Apply the operation to the term's last part alone, at every depth."""
    match term:
        case ast.BinOp(right=last):
            yield _regrouped(term, operation), _with(term, right=_with(operation, left=last))
            for key, deeper in _joined_to_end(last, operation):
                yield key, _with(term, right=deeper)
        case ast.Call(args=[first, *rest]):
            yield "call_scope", _with(term, args=[_with(operation, left=first), *rest])


def _of_call(node: ast.Call) -> Iterator[Edit]:
    field = "attr" if isinstance(node.func, ast.Attribute) else "id"
    name, arguments = getattr(node.func, field, ""), node.args
    given = {keyword.arg: keyword.value for keyword in node.keywords}

    def setting(**options: object) -> Any:
        kept = [keyword for keyword in node.keywords if keyword.arg not in options]
        added = [ast.keyword(key, _code(repr(value))) for key, value in options.items()]
        return _with(node, keywords=kept + added)

    for key, pairs in RENAMES.items():
        for other in _both_ways(pairs, name):
            yield key, _with(node, func=_with(node.func, **{field: other}))
    if name in ("eig", "eigh") and arguments:
        yield "unsorted_eig", _code("_sorted_eig({})", arguments[0])
        yield "eigenvector_rows", _code("_as_rows({})", node)
        yield "eigenvector_rows", _code("_as_rows(_sorted_eig({}))", arguments[0])
    if name == "reshape" and ast.unparse(node).rstrip(")").endswith(", 1"):
        yield "column_vector", _code("_np.ravel({})", node)
    if name == "reshape" and len(arguments) == 2:
        yield "reshape_transpose", _code("{}.T", _with(node, args=arguments[::-1]))
    if name in ARRAY_MAKERS:
        yield "integer_array", _code("{}.astype(float)", node)
    if name in ("set", "unique"):
        yield "unsorted", _code("_np.array(sorted({}))", node)
    if name in REDUCTIONS or name in ("sort", "argsort", "delete") or "axis" in given:
        yield from (("axis", setting(axis=axis)) for axis in (0, 1, None))
    if name in REDUCTIONS and "axis" in given:
        yield "broadcast", setting(keepdims=True)
    if name in ("std", "var", "cov"):
        yield from (("ddof", setting(ddof=ddof)) for ddof in (0, 1))
    if name in ("cov", "corrcoef"):
        yield "rowvar", setting(rowvar=False)
    if name in ("sort", "argsort", "sorted"):
        yield "sort_order", _code("_np.flip({}, -1)", node)
    if name in ("round", "around", "int") and arguments:
        yield "truncated" if name == "int" else "rounded_early", arguments[0]
    if name in ("sqrt", "square", "abs") and arguments:
        yield "absolute" if name == "abs" else "square", arguments[0]
    if name in ("sort", "sorted") and arguments:
        yield "duplicates", _code("_np.unique({})", arguments[0])
    if name in ("lstsq", "nonzero") or (name == "where" and len(arguments) == 1):
        yield "several_results" if name == "lstsq" else "where_tuple", _code("_one_of({}, 0)", node)
    if name == "get" and len(arguments) == 1:
        yield "zero_is_false", _code("{} is not None", node)
    if name == "enumerate" and len(arguments) == 1:
        yield "off_by_one", setting(start=1)
    if len(arguments) == 1 and isinstance(inside := arguments[0], ast.BinOp):
        yield "call_scope", _with(inside, left=_with(node, args=[inside.left]))
    if name == "len" and arguments:
        yield "size", _code("_width({})", arguments[0])
        yield "len_of_mask", _code("_trues({})", arguments[0])
    if name in ("round", "int") and len(arguments) == 1:
        yield "rounding", _code("int(_np.ceil({}))", arguments[0])
    if name in ("range", "arange") and arguments:
        for changed in _shifted_ranges(arguments):
            yield "off_by_one", _with(node, args=changed)


def _name_of(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", getattr(call.func, "id", "")))


def _of_nesting(outer: ast.Call) -> Iterator[Edit]:
    """Apply a function to each entry before the sum, instead of to the sum."""
    inner = outer.args[0] if len(outer.args) == 1 else None
    if not isinstance(inner, ast.Call) or not REDUCTIONS & {_name_of(outer), _name_of(inner)}:
        return
    if inner.args and not isinstance(inner.args[0], ast.Constant):
        first, *rest = inner.args
        yield "call_order", _with(inner, args=[_with(outer, args=[first]), *rest])
    elif isinstance(inner.func, ast.Attribute):
        method = _with(inner.func, value=_with(outer, args=[inner.func.value]))
        yield "call_order", _with(inner, func=method)


def _of_dropped_result(call: ast.Call) -> Iterator[Edit]:
    """Store a call's result in the variables that it was made from."""
    given = [each.value if isinstance(each, ast.Starred) else each for each in call.args]
    names = [a for a in (getattr(call.func, "value", None), *given) if isinstance(a, ast.Name)]
    if _name_of(call) != "print":
        for targets in (some for n in (1, 2, 3) for some in itertools.combinations(names, n)):
            stored = ", ".join(target.id for target in targets)
            yield "result_dropped", ast.parse(f"{stored} = {ast.unparse(call)}").body[0]


def _shifted(node: ast.expr) -> list[ast.expr]:
    return [_code("{} + 1", node), _code("{} - 1", node)]


def _shifted_ends(index: ast.expr) -> Iterator[ast.expr]:
    """A slice with either end moved by one. Any other index has no ends."""
    for end in ("upper", "lower"):
        if present := getattr(index, end, None):
            yield from (_with(index, **{end: other}) for other in _shifted(present))


def _shifted_ranges(arguments: list[ast.expr]) -> Iterator[list[ast.expr]]:
    start, stop, *step = arguments if len(arguments) > 1 else [_code("0"), *arguments]
    yield from ([start, other, *step] for other in _shifted(stop))
    yield from ([other, stop, *step] for other in _shifted(start))


def _of_index(node: ast.Subscript) -> Iterator[Edit]:
    index = node.slice
    owner = getattr(node.value, "attr", "")
    if isinstance(node.ctx, ast.Store) or owner in ("c_", "r_"):
        return
    if owner == "shape":
        yield "size", _with(node, slice=_code("0" if _is(index, "1", "-1") else "1"))
        return
    if ast.unparse(node).endswith(("[:, None]", "[:, np.newaxis]")):
        yield "column_vector", node.value
    match index:
        case ast.List(elts=[only]):
            yield "column_vector", _with(node, slice=only)
        case ast.Slice(lower=None, upper=None, step=None):
            yield "alias", _code("_copy({})", node.value)
        case ast.Slice(lower=None, upper=None):
            yield "sort_order", node.value
        case ast.Slice():
            yield from (("off_by_one", _with(node, slice=other)) for other in _shifted_ends(index))
        case ast.Tuple(elts=[rows, columns]):
            yield "rows_columns", _with(node, slice=_with(index, elts=[columns, rows]))
            if isinstance(rows, ast.Slice) and isinstance(columns, ast.Name):
                yield "one_per_row", _code("{0}[_np.arange(len({1})), {1}]", node.value, columns)
            if isinstance(rows, ast.Name) and isinstance(columns, ast.Name):
                yield "paired_index", _code("{}[_np.ix_({}, {})]", node.value, rows, columns)
            shifted = _shifted(columns) if isinstance(columns, ast.Constant) else []
            for other in (*shifted, *_shifted_ends(columns)):
                yield "off_by_one", _with(node, slice=_with(index, elts=[rows, other]))
        case ast.Name() | ast.Constant(value=int()):
            yield from (("off_by_one", _with(node, slice=other)) for other in _shifted(index))
    if not isinstance(index, ast.Tuple):
        yield "rows_columns", _with(node, slice=ast.Tuple([ast.Slice(), index], ast.Load()))


def _of_result(node: Any) -> Iterator[Edit]:
    if isinstance(node.value, ast.Name) and isinstance(node, ast.Assign):
        yield "alias", _with(node, value=_code("_copy({})", node.value))
    yield "square", _with(node, value=_code("_np.sqrt({})", node.value))
    yield "absolute", _with(node, value=_code("_np.abs({})", node.value))
    if isinstance(node, ast.Return) and node.value:
        for total in ("sum", "mean"):
            yield "not_reduced", _with(node, value=_code(f"_np.{total}({{}})", node.value))
    for place in (0, 1) if isinstance(node.value, ast.Call | ast.Tuple) else ():
        yield "several_results", _with(node, value=_code(f"_one_of({{}}, {place})", node.value))
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant | ast.UnaryOp):
        for start in ("0", "1", "_np.inf", "-_np.inf"):
            yield "start_value", _with(node, value=_code(start))
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        yield "column_vector", _with(node, value=_code("_flat({})", node.value))
        yield "not_accumulated", ast.AugAssign(node.targets[0], ast.Add(), node.value, lineno=0)


def _of_block(node: Any) -> Iterator[Edit]:
    """Move a line into or out of the loop or the `if` beside it."""
    for index, block in enumerate(node.body):
        if isinstance(block, ast.For | ast.While | ast.If):
            for line, body in _moves(node.body[:index], block, node.body[index + 1 :]):
                looped = isinstance(line, ast.Return) and not isinstance(block, ast.If)
                key = "early_return" if looped and line in block.body else "indentation"
                yield key, _with(node, body=body, blamed=line.lineno)


def guesses_of(node: ast.AST, variables: list[str]) -> Iterator[Edit]:
    """Edits that are many and say less, so they come after the others."""
    names = [ast.Name(name, ast.Load()) for name in variables]
    match node:
        case ast.Name(ctx=ast.Load()) if node.id in variables:
            yield from (("wrong_variable", name) for name in names if name.id != node.id)
            for function in ("log", "exp"):
                yield "missing_function", _code(f"_np.{function}({{}})", node)
        case ast.Subscript(value=ast.Name() | ast.Call() as values, ctx=ast.Load()):
            yield "not_sorted", _with(node, value=_code("_np.sort({})", values))
        case ast.Call():
            for i, j in itertools.combinations(range(len(node.args)), 2):
                swapped = list(node.args)
                swapped[i], swapped[j] = swapped[j], swapped[i]
                yield "argument_order", _with(node, args=swapped)
            for i, given in enumerate(node.args):
                for count in _shifted(_code("_count({})", given)) if _is(given, *variables) else ():
                    shifted = [*node.args[:i], count, *node.args[i + 1 :]]
                    yield "off_by_one", _with(node, args=shifted)
            for i in range(1, len(node.args)) if _name_of(node) == "where" else ():
                for term in _scaled(node.args[i], names):
                    branches = [*node.args[:i], term, *node.args[i + 1 :]]
                    yield "missing_factor", _with(node, args=branches)
        case ast.Compare(
            ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()],
            comparators=[ast.Constant(value=0 | 0.5 as limit)],
        ):
            yield "threshold_scale", _with(node, comparators=[ast.Constant(0 if limit else 0.5)])
        case ast.Constant(value=str(text)) if text in variables:
            yield "quoted_name", ast.Name(text, ast.Load())
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            for number in (other for other in (0, 1, 2, 0.5) if other != value):
                yield "wrong_number", ast.Constant(number)
            yield from (("fixed_number", name) for name in names)
        case ast.BinOp():
            if isinstance(node.op, ast.Mult | ast.Div):
                yield from (("extra_factor", side) for side in (node.left, node.right))
            if isinstance(node.op, ast.Add | ast.Sub):
                yield from (("extra_term", side) for side in (node.left, node.right))
                for side in ("left", "right"):
                    for term in _scaled(getattr(node, side), names):
                        yield "missing_factor", _with(node, **{side: term})
        case (
            ast.Assign(value=value)
            | ast.AugAssign(value=value)
            | ast.Return(value=ast.expr() as value)
        ):
            for term in _scaled(value, names):
                yield "missing_factor", _with(node, value=term)
            for name, sign in itertools.product(names, (ast.Add(), ast.Sub())):
                yield "missing_term", _with(node, value=ast.BinOp(value, sign, name))
        case ast.FunctionDef(body=body) | ast.For(body=body) | ast.While(body=body):
            for i, (one, other) in enumerate(itertools.pairwise(body)):
                lines = [*body[:i], other, one, *body[i + 2 :]]
                yield "line_order", _with(node, body=lines, blamed=other.lineno)
            yield from _with_earlier_values(node)


def _with_earlier_values(block: Any) -> Iterator[Edit]:
    """Let a line or two read what a variable held before `a = f(a)` replaced it."""
    body = block.body
    for i, line in enumerate(body):
        if not isinstance(line, ast.Assign):
            continue
        for name in sorted(names_in(line, ast.Store) & names_in(line, ast.Load)):
            readers = [later for later in body[i + 1 :] if name in names_in(later, ast.Load)]
            kept = ast.parse(f"_earlier = _copy({name})").body[0]
            for some in (*zip(readers), *itertools.pairwise(readers)):
                rest = [_reading_earlier(each, name) if each in some else each for each in body[i:]]
                lines = [*body[:i], kept, *rest]
                yield "replaced_early", _with(block, body=lines, blamed=some[0].lineno)


def _reading_earlier(line: ast.stmt, name: str) -> ast.stmt:
    changed = ast.parse(ast.unparse(line)).body[0]
    for node in ast.walk(changed):
        if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load):
            node.id = "_earlier"
    return changed


def _scaled(term: ast.expr, names: list[ast.Name]) -> Iterator[ast.expr]:
    for factor in (ast.Constant(2), *names):
        yield _code("_np.multiply({}, {})", term, factor)  # * would make a list grow
        yield _code("{} / {}", term, factor)
    yield from (_code("{} / len({})", term, name) for name in names)


def _moves(before: list[Any], block: Any, after: list[Any]) -> Iterator[tuple[Any, list[Any]]]:
    """Each line that can cross an edge of the block, with all the lines after that move."""
    inside = block.body
    if len(inside) > 1:
        yield inside[-1], [*before, _with(block, body=inside[:-1]), inside[-1], *after]
        yield inside[0], [*before, inside[0], _with(block, body=inside[1:]), *after]
    if after:
        yield after[0], [*before, _with(block, body=[*inside, after[0]]), *after[1:]]
    if before:
        yield before[-1], [*before[:-1], _with(block, body=[before[-1], *inside]), *after]
