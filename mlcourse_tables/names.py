"""The column names that the caller gave, and how they are found among the file's."""

import difflib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from .cells import narrow
from .patterns import pattern
from .report import MOST_FAULTS, listed, quoted, refuse_all, say

LONGEST_NAME = 12  # In comma-separated pieces.
BETWEEN_WORDS = pattern(
    r"[\s_] | (?<=\w)-(?=[^\W\d])",
    method="search",
    accepts=["room count", "room_count", "room-count"],
    rejects=["lag-1", "-x"],
)
COMMA = pattern(r"([,、，])", accepts=[",", "、"], rejects=[";", "・"])
ID_NAME = pattern(
    r"""(?: (?i: (?<![a-z]) (id|no|nr|code|key|room|seat|sku|zip|serial|index) | [ _]number )
    | (?<=[a-z]) (I[Dd]|No|Code) | ^\#
    | 番号 | [連品型地]番 | コード | 号室 | 部屋 | ＩＤ | № ) \.?$""",
    method="search",
    accepts=["id", "PassengerId", "Room No.", "room_number", "顧客ID", "部屋番号"],
    rejects=["humid", "rooms", "bedroom", "number of visits", "部屋数"],
)


def key(name: str) -> str:
    """A name without the differences that people overlook: case, width and word separators."""
    return BETWEEN_WORDS.sub("", narrow(name).casefold())


def _text(name: object) -> str:
    return "" if name is None else str(name).strip()


@dataclass(frozen=True)
class Request:
    target: str | None
    features: str | Sequence[str]

    @classmethod
    def of(cls, target: object, features: object) -> "Request":
        """Take names as they come: papermill turns a name such as 2020 into a number."""
        if isinstance(features, Iterable) and not isinstance(features, str):
            return cls(_text(target) or None, list(map(_text, features)))
        return cls(_text(target) or None, _text(features))

    def feature_names(self, known_keys: Collection[str]) -> list[str]:
        """Split at commas, except those inside a name that the file has."""
        if not isinstance(self.features, str):
            names = list(self.features)
        else:
            names, parts = [], COMMA.split(self.features)
            start = 0
            while ahead := parts[start : start + 2 * LONGEST_NAME - 1]:
                ends = range(len(ahead), 1, -2)
                end = next((n for n in ends if key("".join(ahead[:n])) in known_keys), 1)
                names.append("".join(ahead[:end]).strip())
                start += end + 1
        return list(dict.fromkeys(filter(None, names)))

    def names(self, known_keys: Collection[str]) -> list[str]:
        return self.feature_names(known_keys) + ([self.target] if self.target else [])


@dataclass(frozen=True)
class Names:
    """A table's column names, and what else its header calls each column."""

    names: list[str]
    aliases: list[list[str]]

    @cached_property
    def _exact(self) -> dict[str, list[int]]:
        return {name: [position] for position, name in enumerate(self.names)}

    @cached_property
    def by_key(self) -> dict[str, list[int]]:
        """The columns that each key may mean. A column's own name comes before an alias."""
        own: dict[str, list[int]] = {}
        other: dict[str, list[int]] = {}
        for position, name in enumerate(self.names):
            own.setdefault(key(name), []).append(position)
            for alias in set(map(key, set(self.aliases[position]) - {name})):
                other.setdefault(alias, []).append(position)
        return other | own

    def find(self, typed: str) -> int | None:
        """The position of the one column that a name fits."""
        positions = self._exact.get(typed) or self.by_key.get(key(typed), [])
        return positions[0] if len(positions) == 1 else None

    def split(self, typed: object) -> list[str]:
        """The names in a list, or in a text with commas."""
        request = Request.of(None, typed)
        return request.feature_names(self.by_key) if request.features else []

    def faults(self, typed: Iterable[str]) -> list[str]:
        unknown = (name for name in dict.fromkeys(typed) if self.find(name) is None)
        return [self._fault(name) for name in islice(unknown, MOST_FAULTS + 1)]

    def positions(self, typed: Sequence[str]) -> list[int]:
        refuse_all(self.faults(typed))
        return [position for position in map(self.find, typed) if position is not None]

    def respelled(self, spellings: dict[int, str]) -> "Names":
        """Under the caller's spellings; the file's still work."""
        return Names(
            [spellings.get(position, name) for position, name in enumerate(self.names)],
            [[name, *more] for name, more in zip(self.names, self.aliases, strict=True)],
        )

    def _fault(self, typed: str) -> str:
        if positions := self.by_key.get(key(typed)):
            choices = listed([self.names[position] for position in positions])
            return say("several_columns", name=quoted(typed), names=choices)
        own = {key(name): name for name in self.names}
        close = difflib.get_close_matches(key(typed), own, cutoff=0.5)
        close = list(dict.fromkeys(close + [known for known in own if key(typed) in known]))
        if close:
            return say(
                "no_column_but", name=quoted(typed), names=listed([own[k] for k in close], 3)
            )
        return say("no_column", name=quoted(typed), names=listed(self.names, 20))
