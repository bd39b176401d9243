"""Decide how the rows depend on each other, which is what a fair split must respect."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd

from helpers.arrays import Array
from mlcourse.own_data import order as orders
from mlcourse.own_data.clumps import find_clumps
from mlcourse.own_data.likeness import Profile
from mlcourse.own_data.order import Order
from mlcourse.own_data.runs import Sequence
from mlcourse.own_data.subjects import FEWEST, SETTLED, STRONG, Subjects, find_subjects, numbered
from mlcourse.own_data.wording import refusal, short
from mlcourse_tables import Table

# The learner said so; the file is sorted by date; the data suggest it, and cannot tell for sure.
Basis: TypeAlias = Literal["declared", "calendar", "measured"]


@dataclass(frozen=True)
class Dependence:
    """At most one of `order` and `subjects` decides the split. With neither, it is random."""

    order: Order | None = None
    subjects: Subjects | None = None
    basis: Basis = "measured"
    known: Subjects | None = None  # subjects that are on both sides of the split
    newest: str = ""  # subjects that `order` keeps whole, each at its first time


def find_dependence(
    table: Table,
    features: Mapping[str, pd.Series],
    profile: Profile | None,
    group: str,
    time: str,
) -> Dependence:
    """`group` and `time` are each a column's name, "none", or empty to let the data decide."""
    group_column, time_column = _declared(table, group, "group"), _declared(table, time, "time")
    if group_column or time_column:
        return _as_declared(table, group_column, time_column)
    dates = dict(table.dates.items())
    columns = {
        name: column_of(table, name)
        for name in table.cells
        if name != table.target and name not in dates
    }
    subjects, order = find_subjects(columns, profile), orders.calendar_order(dates, columns)
    basis: Basis = "calendar" if order else "measured"
    if profile:
        order = (
            order
            or orders.dependent_dates(dates, features, profile)
            or orders.dependent_file(columns, features, profile, len(table.frame))
            or orders.dependent_numbers(columns, profile)
        )
    if profile and order:
        is_dated = basis == "calendar" or order.column in dates
        order, subjects = _reconciled(order, subjects, profile, is_dated)

    if profile and not (subjects or group):
        subjects = _unmarked(features, profile, order)

    order, subjects = None if time else order, None if group else subjects
    # Foretelling a known customer's future is fair, unless the past already holds the answer.
    telling = STRONG if profile and profile.has_classes else SETTLED
    comes_first = subjects and (not order or subjects.target_likeness >= telling)
    if subjects and comes_first and not _is_wanted(subjects, table):
        return Dependence(subjects=subjects)
    return Dependence(order, basis=basis, known=subjects)


def _reconciled(
    order: Order, subjects: Subjects | None, profile: Profile, is_dated: bool
) -> tuple[Order | None, Subjects | None]:
    """Periods can pass for subjects, and the adjacent rows of a subject for time."""
    if is_dated and not subjects:
        return order, None
    sequence = Sequence(order, profile)
    if subjects and not sequence.are_periods(subjects.codes):
        is_time = is_dated or (sequence.is_timely and sequence.drifts_across(subjects.codes))
        return order if is_time else None, subjects
    runs = None if is_dated else sequence.runs()
    return (
        (order, None) if runs is None else (None, Subjects("", runs, is_label=False, kind="runs"))
    )


def _unmarked(
    features: Mapping[str, pd.Series], profile: Profile, order: Order | None
) -> Subjects | None:
    """Clumps of like rows, unless each is only a period of the series."""
    clumps = find_clumps(features, profile)
    if not (clumps and order):
        return clumps
    places = pd.Series(order.stamps).rank()
    is_scattered = places.groupby(clumps.codes).var().mean() > places.var() / 4
    return clumps if is_scattered else None


def _is_wanted(subjects: Subjects, table: Table) -> bool:
    """Naming a subject's column as a feature asks about the known ones."""
    is_named = subjects.is_label and not subjects.prefix and subjects.column in table.features
    return is_named or subjects.column in table.categorical


def column_of(table: Table, name: str) -> pd.Series:
    """A column as dates or numbers if it holds those, whether or not it is a feature."""
    frames = (table.dates, table.frame, table.numbers, table.cells)
    return next(frame[name] for frame in frames if name in frame)


def _declared(table: Table, typed: str, parameter: str) -> str:
    if unicodedata.normalize("NFKC", typed).strip().lower() in ("", "none"):
        return ""
    name = table.column(typed)
    if name == table.target:
        raise refusal("split_by_target", name=short(name), parameter=parameter)
    if name not in table.cells or column_of(table, name).nunique() < 2:
        raise refusal("split_by_constant", name=short(name), parameter=parameter)
    return name


def _as_declared(table: Table, group: str, time: str) -> Dependence:
    order = orders.order_by(time, column_of(table, time)) if time else None
    if not group:
        return Dependence(order, basis="declared")
    codes: Array = numbered(column_of(table, group))
    if codes.max() + 1 < FEWEST:
        raise refusal("few_subjects", name=short(group), count=codes.max() + 1, minimum=FEWEST)
    if order:
        first = pd.Series(order.stamps).groupby(codes).transform("min").to_numpy()
        if len(np.unique(first)) >= FEWEST:
            return Dependence(replace(order, stamps=first), basis="declared", newest=group)
    return Dependence(subjects=Subjects(group, codes, is_label=True), basis="declared")
