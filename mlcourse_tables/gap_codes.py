"""Find the numbers that stand for a gap: -200 among readings, or 99 among answers from 1 to 5.

A code is a column's lowest or highest value, looks made up, and stands apart from the rest. How
common it is does not matter, as only the distinct values are measured.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from .patterns import pattern
from .report import plain

Verdict = Literal["code", "loss", "likely loss", "open"]
MOST_CODES = 4  # At one end, as in 96, 97, 98 and 99.
MANY = 10  # Distinct values: enough to show where a column ends.
NINES = pattern(
    r"-? (9{2,} (\.9+|\.25)? | 9\.9{2,})",
    accepts=["99", "-999", "999.9", "-9.99", "-999.25"],
    rejects=["9", "199", "990", "0.99"],
)
HIGH_CODE = pattern(
    rf"{NINES.pattern} | [789] | 9+[5-8] | 7{{2,}} | 8{{2,}}",
    accepts=["9", "98", "997", "77", "888"],
    rejects=["5", "100", "980", "666"],
)
LOW_CODE = pattern(
    rf"(?=-) ({NINES.pattern} | -(9+[0-8] | [1-9]0* | (?P<digit>[1-8])(?P=digit)+ | 3276[78]))",
    accepts=["-1", "-200", "-998", "-888", "-32768"],
    rejects=["99", "-37", "-250", "-4.605"],
)
ROUND_LOSS = pattern(r"-[1-8]0*", accepts=["-1", "-100", "-500"], rejects=["-9", "-999", "-250"])
SHOP_PRICE = pattern(
    r".* (9 | 80+ | 98 | \.95)", accepts=["199", "4.99", "1980", "298"], rejects=["200", "35"]
)


@dataclass(frozen=True)
class Codes:
    sure: tuple[float, ...] = ()
    doubtful: tuple[float, ...] = ()  # These are kept, with a note.
    open: tuple[float, ...] = ()  # As likely a loss as a code: the caller must say.


@dataclass(frozen=True)
class Tally:
    """Distinct values in rising order, and the rows that have each."""

    values: NDArray[Any]
    counts: NDArray[np.intp]

    def __getitem__(self, part: slice) -> "Tally":
        return Tally(self.values[part], self.counts[part])

    def __len__(self) -> int:
        return len(self.values)

    @property
    def spread(self) -> float:
        return float(self.values[-1] - self.values[0])

    @property
    def is_scale(self) -> bool:
        """Whole numbers with hardly a step left out, as answers and counts are."""
        return self.spread < 1.5 * len(self) and not (self.values % 1).any()


def gap_codes(
    columns: dict[int, NDArray[Any]], money: Collection[int], signed: Collection[int]
) -> dict[int, Codes]:
    """Each column's codes. One that is plain in some column needs less proof in the others.

    `signed` columns are named as gains or changes, which may be negative.
    """
    ends = {j: (np.fmin.reduce(values), np.fmax.reduce(values)) for j, values in columns.items()}
    tallies = {
        j: Tally(*np.unique(columns[j][~np.isnan(columns[j])], return_counts=True))
        for j, (low, high) in ends.items()
        if LOW_CODE.fullmatch(plain(low)) or HIGH_CODE.fullmatch(plain(high))
    }
    own = {j: _peel(tally, j in money, j in signed, ()) for j, tally in tallies.items()}
    # -1 and 9 are everyday values, so one column's use of them proves nothing for another.
    known = {code for codes, _ in own.values() for code in codes.sure if abs(code) > 9}
    found = {}
    for j, (low, high) in ends.items():
        codes = Codes()
        doubtful = [0.0] if low == 0 and j not in money and _zero_is_apart(columns[j], high) else []
        if j in tallies:
            codes, rest = _peel(tallies[j], j in money, j in signed, known) if known else own[j]
            if len(rest):
                low, high = rest.values[[0, -1]]
                doubtful += [] if j in money else _doubtful(rest)
        # New rows may have a code in a column that has had none so far.
        far = (c for c in known if c < min(low - 2 * (high - low), 4 * low) or c > 20 * abs(high))
        found[j] = Codes(
            tuple(sorted({*codes.sure, *far})), (*codes.doubtful, *doubtful), codes.open
        )
    return found


def _peel(
    rest: Tally, is_money: bool, is_signed: bool, known: Collection[float]
) -> tuple[Codes, Tally]:
    """Take codes off both ends for as long as there are any, and return what is left too."""
    found: dict[Verdict, list[float]] = {"code": [], "loss": [], "likely loss": [], "open": []}
    while len(rest):
        sizes = range(1, min(MOST_CODES, len(rest) - 1) + 1)
        verdict: Verdict = "code"
        if len(rest) == 1 and rest.values[0] in known:
            taken, rest = rest, rest[:0]
        elif low := next((n for n in sizes if _are_low(rest[:n], rest[n:], known)), 0):
            taken, rest = rest[:low], rest[low:]
            if taken.values[-1] not in known:
                verdict = _code_or_loss(taken, rest, is_signed)
        elif high := next(
            (n for n in sizes if _are_high(rest[-n:], rest[:-n], is_money, known)), 0
        ):
            taken, rest = rest[-high:], rest[:-high]
        else:
            break
        found[verdict] += map(float, taken.values)
    return Codes(tuple(found["code"]), tuple(found["likely loss"]), tuple(found["open"])), rest


def _code_or_loss(low: Tally, rest: Tally, is_signed: bool) -> Verdict:
    """A lost stake, or a return of -100%, is as round and as far from the rest as a code."""
    if not all(ROUND_LOSS.fullmatch(plain(value)) for value in low.values):
        return "code"
    loss, least, most = -low.values[-1], rest.values[0], rest.values[-1]
    # To lose everything is -100% or -1, however small the gains are.
    if 10 * most < loss and loss not in (1, 100):
        return "code"
    if is_signed:
        return "loss"
    if not (rest.values % 1).any() and (loss < 10 or (rest.is_scale and 0 <= least <= most < loss)):
        return "code"  # Among answers, ages or counts.
    like_gains = least <= 2 * loss and most >= max(loss, 4 * least)
    # In a bet, the losses about offset the gains.
    offsets = 0.5 < -(low.values @ low.counts) / max(rest.values @ rest.counts, 1e-9) < 2
    if loss < 10 or loss == 200:  # These are customary codes.
        return "open" if like_gains and offsets else "code"
    return "likely loss" if like_gains or (offsets and loss <= most) else "open"


def _are_low(codes: Tally, rest: Tally, known: Collection[float]) -> bool:
    texts = list(map(plain, codes.values))
    if not all(map(LOW_CODE.fullmatch, texts)):
        return False
    distance, rows = rest.values[0] - codes.values[-1], codes.counts.sum()
    only_negatives = rest.values[0] >= 0
    step = rest[:MANY].spread / (MANY - 1) if len(rest) >= MANY else np.inf
    if codes.values[-1] in known or (NINES.fullmatch(texts[-1]) and len(rest) > 1):
        if rows >= 3 and distance >= 5 * step:
            return True
        return bool(only_negatives or distance > (0.5 if rows > 1 else 1) * rest.spread)
    if rows < 3 or len(rest) < 2:
        return False
    if only_negatives and len(rest) >= MANY:
        piles_up = rows >= 4 * rest.counts[:5].max() and rows >= 5
        # -100 may go on from 100 and 0, but is out of step with 1,000 and 2,000.
        is_odd = codes.values[-1] <= -100 and rows >= 5 and -codes.values[-1] < step / 2
        if distance >= 5 * step or piles_up or is_odd:
            return True
    if only_negatives and rest.is_scale:
        # A scale may have a negative half: -2, -1, 1, 2.
        is_apart = distance >= (2 if codes.values[-1] == -1 else 3)
        return bool(distance >= 4 or (is_apart and len(rest) > 2 * len(codes) + 1))
    return bool(len(rest) >= MANY and distance > 1.5 * rest.spread)


def _are_high(codes: Tally, rest: Tally, is_money: bool, known: Collection[float]) -> bool:
    texts = list(map(plain, codes.values))
    if len(rest) < 2 or not all(map(HIGH_CODE.fullmatch, texts)) or _are_shop_prices(rest):
        return False
    lowest, top, rows = codes.values[0], rest.values[-1], codes.counts.sum()
    if lowest <= 9:
        # Counts thin out toward their end, and may reach 9. Answers stop short.
        thins_out = len(rest) > 2 and rest.values[0] == 0 and (np.diff(rest.counts) < 0).all()
        stops_short = rest.counts[-1] >= max(5, (0.1 if thins_out else 0.02) * rest.counts.sum())
        is_answer = rest.is_scale and rest.values[0] in (0, 1) and stops_short and not is_money
        return bool(is_answer and "9" in texts and lowest - top >= 3 and rows >= 3)
    if lowest in known and not is_money and rows > 1 and lowest - top > 0.5 * rest.spread:
        return True
    if rows < 3 and not NINES.fullmatch(texts[-1]):
        return False
    shows_its_end = rest.is_scale or len(rest) >= MANY
    times = 20 if is_money else 4 if shows_its_end and rows > 1 else 9
    return bool(lowest > times * abs(top) and lowest - top > 2 * rest.spread)


def _are_shop_prices(rest: Tally) -> bool:
    some = rest.values[-50:]
    return 2 * sum(bool(SHOP_PRICE.fullmatch(plain(value))) for value in some) >= len(some)


def _doubtful(tally: Tally) -> list[float]:
    """Such as 99 among ages up to 70."""
    top, rest = tally.values[-1], tally[:-1]
    if len(rest) < 2 or tally.counts[-1] < 3 or not NINES.fullmatch(plain(top)):
        return []
    is_apart = top - rest.values[-1] > 0.25 * rest.spread and not _are_shop_prices(rest)
    return [float(top)] if is_apart else []


def _zero_is_apart(values: NDArray[Any], high: float) -> bool:
    """A blood pressure of 0 is a gap, and a bill of 0 is not. Only the reader can tell which."""
    start = values[:2000]
    others = np.unique(start[start > 0])
    if len(others) < 2 * MANY or others[0] < 0.15 * high:
        return False
    return bool(np.count_nonzero(values == 0) >= 3 and values[values > 0].min() >= 0.15 * high)
