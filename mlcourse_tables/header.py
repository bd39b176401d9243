"""Find the header among a table's first rows, and give each column one name."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate
from statistics import median_high

from .axis import YEAR, is_axis
from .cells import Kind, kind_of
from .names import Request, key
from .patterns import pattern
from .report import listed, quoted, refusal, say

HEAD_ROWS = 200
AXIS_COLUMNS = 50
UNIT = pattern(
    r"""[(（\[] .* [)）\]] | [%％°℃$€¥円人個件歳㎡] | [千万億]円 | °[CF] | [kcm]?[mg][23²³]?
    | k?Wh? | yen | USD | EUR | years""",
    accepts=["(kg)", "万円", "m2", "kWh"],
    rejects=["area (m2)", "人口", "year"],
)


@dataclass(frozen=True)
class Header:
    rows: list[list[str]]  # The names and the rows around them: groups, codes, units.
    names: list[str]
    aliases: list[list[str]]
    named: list[bool]
    length: int  # The number of fields in the row of names, empty ones included.
    start: int  # The index of the first row of data.
    notes: list[str]


class Head:
    """The first rows of a table. A value column is one that mostly holds numbers or dates."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.lengths = list(map(len, rows))
        self.width = max(self.lengths, default=0)
        self.rows = [[c.strip() for c in row] + [""] * (self.width - len(row)) for row in rows]
        self.fill = [self.width - row.count("") for row in self.rows]
        self.filled_rows = [index for index, fill in enumerate(self.fill) if fill]
        wide = [index for index in self.filled_rows if self.fill[index] > 1]
        likely = wide if 4 * len(wide) > len(self.filled_rows) else self.filled_rows
        self.lower = [self.rows[index] for index in likely[len(likely) // 2 :][:30]]
        self.usual_fill = median_high([self.width - row.count("") for row in self.lower] or [0])
        kinds = [Counter(map(kind_of, column)) for column in zip(*self.lower, strict=True)]
        self.value_columns = [j for j, n in enumerate(kinds) if n[Kind.VALUE] > n[Kind.WORD]]
        self.value_count = sum(n[Kind.VALUE] for n in kinds) / max(len(self.lower), 1)

    def match(self, request: Request) -> tuple[int, int]:
        """How many of the caller's names the best row holds, and that row's index."""
        best = (0, 0, 0)
        if request.target or request.features:
            first = self._first_data_row()
            for index in self.filled_rows:
                if index <= first or self._is_labels(index):
                    keys = set(map(key, self.rows[index]))
                    count = sum(key(name) in keys for name in request.names(keys))
                    is_value = index == first and self._repeats_below(index)
                    best = max(best, (0 if is_value else count, self.fill[index], -index))
        return best[0], -best[2]

    def header(self, request: Request) -> Header:
        count, matched = self.match(request)
        index = matched if count else self._guess(request)
        if index is None:
            top = start = next(i for i in self.filled_rows if 2 * self.fill[i] > self.usual_fill)
            names = [f"column_{j + 1}" for j in range(self.width)]
            unnamed = [False] * self.width
            header = Header([], names, [[]] * self.width, unnamed, self.width, start, [])
        else:
            top, start = index, index + 1
            while top and self.fill[top - 1] > 1:
                top -= 1
            for below in self.filled_rows:
                if below >= start:
                    is_header = self._is_labels(below) or self._is_sub_axis(below, index)
                    is_header |= set(self.rows[below]) == {"", "-"}  # Units, where none applies.
                    if not is_header or self._repeats_below(below):
                        break
                    start = below + 1
            header = _name_columns(
                self.rows[top:start], index - top, max(self.lengths[top:start]), start
            )
        if skipped := [i + 1 for i in self.filled_rows if i < start and i != index]:
            return replace(header, notes=[*header.notes, say("above_data", rows=listed(skipped))])
        return header

    def _kinds(self, index: int) -> Counter[Kind]:
        return Counter(kind_of(self.rows[index][j]) for j in self.value_columns)

    def _is_labels(self, index: int) -> bool:
        """Whether a row has words, and no value but a year, where the data have values."""
        row, kinds = self.rows[index], Counter[Kind]()
        for j in self.value_columns:
            kind = kind_of(row[j])
            if kind is Kind.VALUE and not YEAR.fullmatch(row[j]):
                return False
            kinds[kind] += 1
        return 2 * kinds[Kind.WORD] >= max(1, kinds[Kind.WORD] + kinds[Kind.VALUE])

    def _repeats_below(self, index: int) -> bool:
        """Whether a row's words come again in their columns, as classes do and names do not."""
        row = self.rows[index]
        below = [other for other in self.rows[index + 1 :] if other != row]
        words = [j for j, cell in enumerate(row) if kind_of(cell) is Kind.WORD]
        again = sum(any(other[j] == row[j] for other in below) for j in words)
        return again > 0 and 2 * again >= len(words)

    def _first_data_row(self) -> int:
        full = [index for index in self.filled_rows if self.fill[index] >= self.usual_fill]
        for position, index in enumerate(full):
            if not self._kinds(index)[Kind.WORD]:
                # Above two columns, a line such as "Rows,40" looks like data.
                soon = full[position : position + 6] if self.usual_fill <= 2 else []
                if not any(
                    self._is_labels(i) and not (position and self.fill[i - 1]) for i in soon
                ):
                    return index
        return len(self.rows)

    def _guess(self, request: Request) -> int | None:
        """The header's index when no name points to it, or None if there is no header."""
        first = self._first_data_row()
        top = self.filled_rows[0]
        if top < first and self._tops_an_index(top, first):
            return top
        above = [i for i in self.filled_rows if i < first and 2 * self.fill[i] > self.usual_fill]
        fullest = max(above, key=self.fill.__getitem__, default=None)
        if fullest is not None and self._is_axis(fullest, request):
            return fullest
        above = [i for i in above if self._is_labels(i)] or [
            i for i in above if self._kinds(i)[Kind.WORD] or not self.value_columns
        ]
        if first < len(self.rows):
            # The name x also marks a missing value.
            has_values = any(self.rows[first][j].lower() != "x" for j in self.value_columns)
            if not (has_values or (above and self.value_columns) or self._repeats_below(first)):
                return first
            if all(self.fill[i] < self.fill[first] for i in above) and self._is_axis(
                first, request
            ):
                return first
        if not above:
            corner, *cells = self.rows[first - 1]
            return first - 1 if first and not corner and len(cells) == 1 and cells[0] else None
        # A sub-header leaves the first column empty, and may stand below an empty row.
        block = [i for i in above if all(self.fill[i : above[-1]]) or not self.rows[above[-1]][0]]
        names = {
            i: [c for c in self.rows[i] if c not in ("", "-") and not UNIT.fullmatch(c)]
            for i in block
        }
        scores = {i: (len(cells), len(set(cells))) for i, cells in names.items()}
        best = [i for i in block if scores[i] == max(scores.values())]
        if len({tuple(self.rows[i]) for i in best}) > 1 and not (
            request.target or request.features
        ):
            raise refusal("which_header", rows=listed([i + 1 for i in best]))
        return best[0]

    def _tops_an_index(self, index: int, first: int) -> bool:
        """Whether a row names all columns but the first, as R and pandas leave the row names."""
        corner, *cells = self.rows[index]
        are_names = all(cell and kind_of(cell) is not Kind.VALUE for cell in cells)
        return first == index + 1 and not corner and are_names and len(set(cells)) == len(cells)

    def _is_axis(self, index: int, request: Request) -> bool:
        """Whether a row of numbers or dates is a cross-table's headings."""
        row, places = self.rows[index], self._places(index)
        if not places or self._repeats_below(index):
            return False
        rows, left = self._from(index), places[0]
        has_labels = left and (left - 1 not in self.value_columns or not row[left - 1])
        labels = [" ".join(own[:left]).strip() for own in rows] if has_labels else []
        answer = is_axis([[own[j] for j in places] for own in rows], labels)
        # A caller whose names the row lacks has taken it for data.
        if answer is None and not (request.target or request.features):
            raise refusal("names_or_data", row=index + 1, value=quoted(row[left]), n=left + 1)
        return bool(answer)

    def _is_sub_axis(self, index: int, main: int) -> bool:
        """Years or column numbers under the names. Unlike data, the row has no label of its own."""
        corner = self.rows[index][0]
        is_name = self.value_columns[:1] == [0] and kind_of(corner) is Kind.WORD
        if corner not in ("", self.rows[main][0]) and not is_name:
            return False
        places = self._places(index)
        return bool(is_axis([[own[j] for j in places] for own in self._from(index)], []))

    def _places(self, index: int) -> list[int]:
        """The value columns in which a row has values, if it has them in most."""
        places = [j for j in self.value_columns if kind_of(self.rows[index][j]) is Kind.VALUE]
        return places[:AXIS_COLUMNS] if 2 * len(places) >= len(self.value_columns) else []

    def _from(self, index: int) -> list[list[str]]:
        below = [self.rows[i] for i in self.filled_rows if i > index and self.fill[i] > 1]
        return [self.rows[index], *below[:30]]


def _or_left(left: str, cell: str) -> str:
    return cell or left


def _name_columns(rows: list[list[str]], main: int, length: int, start: int) -> Header:
    """Name columns by row `main`, and tell equal names apart by the rows around it."""
    columns = [[" ".join(cell.split()) for cell in column] for column in zip(*rows, strict=True)]
    # A group's name stands over its first column only.
    spread = [list(accumulate(row, _or_left)) for row in rows[: main + 1]]
    names, longer, longest = [], [], []
    for j, cells in enumerate(columns):
        below = [cell for cell in cells[main + 1 :] if cell]
        own = cells[main] or (spread[main][j] if below else "")
        name = own or next(filter(None, below + cells[:main][::-1]), "")
        names.append(name)
        longer.append(" ".join(dict.fromkeys([name, *below])))
        groups = filter(None, (row[j] for row in spread[:main]))
        longest.append(" ".join(dict.fromkeys([*groups, name, *below])) if name else "")
    aliases = [
        [*cells, *more] for cells, *more in zip(columns, names, longer, longest, strict=True)
    ]
    named = list(map(bool, names))
    plain = names = [name or f"column_{j + 1}" for j, name in enumerate(names)]
    for fuller in (longer, longest):
        counts = Counter(names)
        names = [(b or a) if counts[a] > 1 else a for a, b in zip(names, fuller, strict=True)]
    while max((counts := Counter(names)).values()) > 1:
        names = [f"{name}_{j + 1}" if counts[name] > 1 else name for j, name in enumerate(names)]
    renamed = [new for old, new in zip(plain, names, strict=True) if old != new]
    notes = [say("renamed", names=listed(renamed))] if renamed else []
    return Header([row for row in rows if any(row)], names, aliases, named, length, start, notes)
