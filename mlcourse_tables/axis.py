"""Tell the headings of a cross-table (years, months, doses) from a first row of data."""

from itertools import pairwise

from .cells import DATE, NUMBER, Kind, kind_of, narrow
from .patterns import pattern

YEAR = pattern(r"(19|20)\d\d (年度?)?", accepts=["2020", "1999年度"], rejects=["1850", "20201"])
AMOUNT = pattern(r"-? \d+ (\.\d+)?", accepts=["12", "-0.5"], rejects=["1月", "1,200"])


def is_axis(rows: list[list[str]], labels: list[str]) -> bool | None:
    """Whether the first of the rows is headings, or None if the data cannot tell.

    `rows` have the columns of values only. `labels` has the words at their left, if there are any.
    """
    top, *below = rows
    columns = [
        [cell for cell in own if kind_of(cell) is Kind.VALUE] for own in zip(*below, strict=True)
    ]
    if not top or not columns or not all(columns):
        return False
    are_years = all(map(YEAR.fullmatch, top))
    names_rows = len(labels) > 2 and len(set(labels)) == len(labels)
    if len(top) == 1 and not (are_years and names_rows):
        return False
    pairs = list(zip(top, columns, strict=True))
    if all(_form(cell) and _form(cell) not in map(_form, column) for cell, column in pairs):
        return True
    numbers = _amounts(top)
    if len(numbers) < len(top):
        return False
    if names_rows and not labels[0] and len(set(top)) == len(top):
        return True
    steps = _steps(list(dict.fromkeys(numbers)) if are_years else numbers)
    if steps == {1, -11}:  # The months of a fiscal year.
        steps = {1}
    if (steps or not are_years) and not _is_ordered(steps):
        return False
    apart = sum(_is_apart(float(cell), column) for cell, column in pairs)
    if are_years and len(top) > 1:
        years_below = [bool(YEAR.fullmatch(cell)) for column in columns for cell in column]
        if 2 * sum(years_below) < len(years_below) or _alone_counts(steps, below):
            return True
        return None if names_rows and steps in ({1}, {-1}) else False
    counts = len(steps) == 1 and (len(top) > 2 or numbers in ([0, 1], [1, 2]))
    if apart == len(top) and (counts or names_rows):
        return True
    # Small answers such as 1, 2, 3 line up by chance.
    is_long = len(top) > 4 - names_rows or numbers[0] == 0 or max(numbers) > 100
    if counts and len(top) > 2 and is_long and _alone_counts(steps, below):
        return True
    alone = not any(_is_ordered(_steps(_amounts(row))) for row in below)
    if len(top) > 3 and (2 * apart > len(top) or (alone and len(top) > 6)):
        return True
    return None if names_rows and (counts or (alone and len(top) > 3)) else False


def _form(cell: str) -> str:
    """What sets a date or 3月 apart from a bare number."""
    text = narrow(cell)
    number = NUMBER.fullmatch(text)
    return "date" if DATE.match(text) else (number and number["unit"]) or ""


def _amounts(cells: list[str]) -> list[float]:
    return [float(cell) for cell in cells if AMOUNT.fullmatch(cell)]


def _steps(numbers: list[float]) -> set[float]:
    return {round(b - a, 9) for a, b in pairwise(numbers)}


def _is_ordered(steps: set[float]) -> bool:
    return bool(steps) and (min(steps) > 0 or max(steps) < 0)


def _alone_counts(steps: set[float], below: list[list[str]]) -> bool:
    """Whether the top row goes in even steps, and hardly any other does."""
    even = sum(_steps(_amounts(row)) == steps for row in below)
    return len(steps) == 1 and len(below[0]) > 2 and 10 * even <= len(below)


def _is_apart(number: float, column: list[str]) -> bool:
    """Far outside the column's values, or a whole number above nothing but fractions."""
    values = _amounts([cell.replace(",", "") for cell in column])
    if len(values) < 2:
        return False
    if number.is_integer() and len(values) > 2 and all("." in cell for cell in column):
        return True
    return 0 <= 4 * number < min(values) or number > 4 * max(map(abs, values))
