"""Find the column, if any, that says which rows belong to one customer or patient.

A model that met a subject in training can recognize its other rows, and score too well. A month or
a district repeats too, and may decide the target, but the other features do not give it away.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from helpers.arrays import Array
from mlcourse.own_data.identifiers import are_numbered, is_id, is_whole, natural_ranks
from mlcourse.own_data.likeness import Likeness, Profile, Steps
from mlcourse_tables import ABSENT

# Where no column names the subjects, "runs" of adjacent rows or "clumps" of like rows stand in.
Grouping: TypeAlias = Literal["subjects", "runs", "clumps"]

FEWEST, SEVERAL, MANY, CROWD = 4, 8, 15, 200  # subjects
FEWEST_REPEATS = 10
NOTICEABLE, STRONG, SETTLED, EXACT = 0.2, 0.5, 0.9, 0.995  # likenesses
MAX_LABEL_LENGTH, MAX_PREFIX_PARTS = 40, 4
# One part of a label. take_P00_1 has three; S3T2 has two; 20240105 has one.
_PART = r"[\W_]*+(?:[^\W\d_]++\d*+|\d++)"


@dataclass(frozen=True)
class Subjects:
    column: str
    codes: Array  # one for each row of the table
    is_label: bool  # the column only names them, and so is no feature
    prefix: str = ""  # an example, if the start of the column's labels names them
    target_likeness: float = 0.0
    kind: Grouping = "subjects"


def find_subjects(columns: Mapping[str, pd.Series], profile: Profile | None) -> Subjects | None:
    """Without a `profile` there is no target to leak, and only a name such as `user_id` counts."""
    found: list[Subjects] = []
    for name, values in columns.items():
        if profile:
            found += _measured(name, values, profile)
        elif is_id(name, values) and _are_repeated(codes := numbered(values), SEVERAL):
            found.append(Subjects(name, codes, is_label=True))

    def preference(subjects: Subjects) -> tuple[bool, bool, bool, int]:
        # Households hold persons, so the fewest subjects keep the most together.
        values = columns[subjects.column]
        settles = subjects.target_likeness >= SETTLED
        return not settles, not subjects.is_label, is_numeric_dtype(values), subjects.codes.max()

    return min(found, key=preference, default=None)


def numbered(values: pd.Series) -> Array:
    """Number the different values. A blank is like no other."""
    codes = _distinct(values)[0]
    return np.where(codes < 0, codes.max() + np.cumsum(codes < 0), codes)


def aliases(subjects: Subjects, texts: Mapping[str, pd.Series]) -> list[str]:
    """Find the other columns that single out a subject, such as its address."""
    count = subjects.codes.max() + 1
    found = []
    for name, values in texts.items():
        if values.nunique() > max(count / 2, MANY):
            codes = pd.factorize(values)[0]
            last = np.zeros(count, dtype=codes.dtype)
            last[subjects.codes] = codes
            if (last[subjects.codes] == codes).all():
                found.append(name)
    return found


def _measured(name: str, values: pd.Series, profile: Profile) -> Iterator[Subjects]:
    # Shuffled, or the order of the file would pass for a likeness within each value.
    shuffle = profile.shuffle
    sample = pd.Series(values.array[profile.rows[shuffle]])
    for parts in _prefix_lengths(sample):
        codes, labels = _distinct(_prefixes(sample, parts))
        if not FEWEST <= len(labels) <= np.sum(codes >= 0) - FEWEST_REPEATS:
            continue
        named, features = is_id(name, values), profile.apart_from(name)
        is_number = is_numeric_dtype(values)
        in_sequence = is_number or are_numbered(labels)
        if in_sequence:
            ranks = np.argsort(np.argsort(labels)) if is_number else natural_ranks(labels)
            codes = np.where(codes < 0, -1, np.asarray(ranks)[codes])
        rows, steps = shuffle[codes >= 0], Steps(codes[codes >= 0])
        first, second = steps.together()
        within = profile.likeness(rows[first], rows[second], features)
        is_named = named and not parts
        if not (is_named or within.in_target or within.typical >= STRONG):
            continue
        if in_sequence and not is_named:
            first, second = steps.apart(1)
            if _is_measurement(within, profile.likeness(rows[first], rows[second], features)):
                continue
        everywhere = numbered(_prefixes(values, parts))
        count = int(everywhere.max()) + 1
        if is_number:
            is_label = is_whole(values) and np.ptp(labels) < 2 * count
            is_label &= count >= MANY or within.typical >= NOTICEABLE
        else:
            is_label = in_sequence or count >= max(MANY, min(CROWD, 3 * len(values) / count))
        if is_number and not (is_named or is_label) and within.target < STRONG:
            continue  # a fare is shared by a family, but says too little to split by
        # A district may explain nearly all of a price, but only a subject has a single one.
        settles = within.in_target and within.target >= (SETTLED if profile.has_classes else EXACT)
        # A few repeats among many single rows leak little, unless they give the target away.
        share = 0.0 if is_named else 0.1 if settles else 0.5
        if _are_repeated(everywhere, FEWEST, share) and _are_subjects(
            within, count, is_named, is_label, settles
        ):
            prefix = str(min(labels)) if parts else ""
            yield Subjects(name, everywhere, is_named or bool(is_label), prefix, within.target)


def _are_subjects(
    within: Likeness, count: int, is_named: bool, is_label: bool, settled: bool
) -> bool:
    """The less a column looks like a list of individuals, the more the data must show."""
    alike = within.typical
    if count < SEVERAL:
        return settled and (is_named or (is_label and alike >= STRONG))
    if is_named or (is_label and (alike >= STRONG or settled)):
        return True
    if is_label:
        return within.in_target and (alike >= NOTICEABLE or within.strongest(2) >= SETTLED)
    return within.in_target and alike >= (NOTICEABLE if settled else STRONG)


def _is_measurement(within: Likeness, adjacent: Likeness) -> bool:
    """Ages 30 and 31 are nearly as alike as two of 30. Patients 30 and 31 are strangers."""
    if within.typical >= NOTICEABLE or within.strongest(2) >= SETTLED:
        return bool(adjacent.features.mean() > within.features.mean() / 2)
    return adjacent.target > within.target / 2


def _are_repeated(codes: Array, fewest: int, share: float = 0.0) -> bool:
    sizes = np.bincount(codes)
    enough = len(sizes) >= fewest and sizes[sizes > 1].sum() > share * len(codes)
    return bool(enough and sizes.max() <= len(codes) / 2)


def _distinct(values: pd.Series) -> tuple[Array, list[str]]:
    if not is_numeric_dtype(values):
        values = values.mask(values.isin(ABSENT))
    codes, labels = pd.factorize(values)
    return codes, np.asarray(labels).tolist()


def _prefix_lengths(values: pd.Series) -> range:
    """How many leading parts of a label may name its subject. 0 stands for the whole label."""
    if is_numeric_dtype(values):
        return range(1)
    labels = [str(label) for label in values.dropna().unique()[:CROWD]]
    if len(labels) < MANY or np.mean(list(map(len, labels))) > MAX_LABEL_LENGTH:
        return range(1)
    parts = int(np.median([len(re.findall(_PART, label[:200])) for label in labels]))
    return range(max(1, min(parts, MAX_PREFIX_PARTS + 1)))


def _prefixes(values: pd.Series, parts: int) -> pd.Series:
    if not parts:
        return values
    codes, labels = _distinct(values)
    pattern = re.compile(f"(?:{_PART}){{{parts}}}")
    starts = [found[0] if (found := pattern.match(label)) else label for label in map(str, labels)]
    return pd.Series(np.array([*starts, None], dtype=object)[codes], dtype=object)
