"""Find the cause of a wrong answer: the exercise's own mistakes first, then the usual ones."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from mlcourse.language import message
from mlcourse.practice import errors, reading, slips
from mlcourse.practice.calling import Call, OutOfTime, attempt, result_of
from mlcourse.practice.comparing import agrees, numbers, unpacked
from mlcourse.practice.exercise import Arguments, Exercise, Mistake, Problem
from mlcourse.practice.repairing import repair
from mlcourse.practice.verdict import Cause, Verdict, cause, failure, shown, shown_input

RETRY_SECONDS = 0.5
# The slips by which a step can be written down and still have no effect.
DISABLING = {"axis", "line_order", "replaced_early", "result_dropped"}


@dataclass(frozen=True)
class Trial:
    """An answer's calls, which stop at the first that raises, beside the expected results."""

    exercise: Exercise
    answer: Callable[..., Any]
    cases: list[Arguments]
    expected: list[Any]
    calls: list[Call]

    @cached_property
    def wrong(self) -> list[tuple[Call, Any]]:
        pairs = zip(self.calls, self.expected, strict=False)
        return [
            (c, wanted) for c, wanted in pairs if not agrees(self.exercise.same, c.value, wanted)
        ]

    @property
    def returned(self) -> list[Call]:
        return [call for call in self.calls if not call.error]

    def passes(self, function: Callable[..., Any], case: Arguments, wanted: Any) -> bool:
        return agrees(self.exercise.same, attempt(function, case, RETRY_SECONDS).value, wanted)

    def passes_all(self, function: Callable[..., Any]) -> bool:
        """Leaves out the integers, which may be a second and separate mistake."""
        count = len(self.cases) - bool(self.exercise.integers)
        pairs = [(self.wrong[0][0].case, self.wrong[0][1])]
        pairs += zip(self.cases[:count], self.expected, strict=False)
        return all(self.passes(function, case, wanted) for case, wanted in pairs)

    @cached_property
    def further(self) -> list[Arguments]:
        """More cases, since a few can fit a false cause by chance.

        Nobody has seen to it that these have no ties, so they never decide a verdict.
        """
        return self.exercise.cases(np.random.default_rng(1))

    def _further_results(self) -> Iterator[tuple[Arguments, Any]]:
        for case in self.further:
            try:
                wanted = result_of(self.exercise.reference, case)
            except Exception:  # a draw may be one that the task rules out
                continue
            yield case, wanted

    @cached_property
    def breakdown(self) -> BaseException | None:
        """The first nan or inf that the answer makes, as an exception from its line."""
        with np.errstate(all="warn", under="ignore"), warnings.catch_warnings():
            warnings.simplefilter("error", RuntimeWarning)
            cases = (self.wrong[0][0].case, *self.cases)
            raised = (attempt(self.answer, case, RETRY_SECONDS).error for case in cases)
            return next((error for error in raised if isinstance(error, RuntimeWarning)), None)

    def is_mended(self, function: Callable[..., Any]) -> bool:
        # LAPACK prints complaints about a nan, so an edit that brings one in is stopped at once.
        with np.errstate(all="ignore" if self.breakdown else "raise", under="ignore"):
            if not self.passes_all(function):
                return False
        return all(self.passes(function, case, wanted) for case, wanted in self._further_results())

    @cached_property
    def repaired(self) -> Cause | None:
        has_gaps = any(map(_has_gaps, (value for case in self.cases for value in case.values())))
        # With no gap in the input, skipping a nan only hides the step that made it.
        return repair(self.answer, self.is_mended, lambda key: has_gaps or key != "skips_nan")


def _has_gaps(value: Any) -> bool:
    return isinstance(value, np.ndarray | pd.DataFrame | pd.Series) and bool(np.any(pd.isna(value)))


def of_value(problem: Problem, value: Any) -> Cause | None:
    for key, mistake in problem.mistakes.items():
        if agrees(partial(_is_like, problem, mistake), value, mistake.answer):
            return Cause(key, mistake.text)
    if value is None:
        return cause("no_value")
    found = (
        slips.usual_slip(problem.same, [(value, problem.answer)])
        or slips.from_signs(problem, value)
        or slips.from_form(value, problem.answer)
    )
    if found and found.key in ("rounded", "cut_off") and problem.decimals is not None:
        return Cause(found.key, cause("round_to", places=problem.decimals).text)
    if found and found.key in ("shape", "not_reduced"):
        return cause("typed_shape", got=np.shape(value), expected=np.shape(problem.answer))
    return found


def _is_like(problem: Problem, mistake: Mistake, got: Any, wrong: Any) -> bool:
    return mistake.recognize(numbers(got)) if mistake.recognize else problem.same(got, wrong)


def of_function(trial: Trial) -> Verdict:
    call, wanted = trial.wrong[0]
    if isinstance(call.error, OutOfTime):
        return failure(cause("endless"), shown_input(call.case))
    if call.error:
        found = next(filter(None, _causes_of_error(trial, call.error)), None)
        return failure(found, errors.describe(call.error, trial.answer), shown_input(call.case))
    values = message("practice.values", got=shown(call.value), expected=shown(wanted))
    return failure(next(filter(None, _causes(trial)), None), shown_input(call.case), values)


def overwritten(calls: list[Call]) -> Cause | None:
    """The arguments that the calls changed, with advice that suits their type."""
    changed = {name: call.case[name] for call in calls for name in call.changed}
    if not changed:
        return None
    kinds = {type(value) for value in changed.values()}
    advice = {list: "changed_list", pd.DataFrame: "changed_table"}.get(kinds.pop())
    key = advice if advice and not kinds else "changed_input"
    return Cause("changed_input", cause(key, names=", ".join(changed)).text)


def _causes_of_error(trial: Trial, error: BaseException) -> Iterator[Cause | None]:
    if not isinstance(error, RecursionError):  # an edit might hand NumPy a list inside itself
        yield _from_integers(trial)
        yield trial.repaired
    explained = errors.explain(error, trial.answer)
    if explained and explained.key not in errors.SYMPTOMS:
        yield explained
    yield reading.idle_code(trial.answer)
    yield reading.outside_data(trial.answer)
    yield explained


def _causes(trial: Trial) -> Iterator[Cause | None]:
    """What may explain a wrong result, the most certain first."""
    call, wanted = trial.wrong[0]
    pairs = [(c.value, e) for c, e in zip(trial.returned, trial.expected, strict=False)]
    if call.value is None and any(each.value is not None for each in trial.calls):
        yield trial.repaired or cause("missing_branch")
    if call.value is None:
        yield cause("printed" if call.printed else "no_return")
    yield reading.caret(trial.answer)
    # Many mistakes give 0 or 1 for every input, so such a result does not tell them apart.
    if (relation := slips.from_relation(pairs)) and relation.key == "constant":
        yield _from_integers(trial) or trial.repaired
    yield _known_mistake(trial)
    yield _from_second_run(trial)
    yield _from_integers(trial)
    usual = slips.usual_slip(trial.exercise.same, pairs)
    # A result can look rounded without any rounding, as when values are tried at fixed steps.
    coarse = usual and usual.key in ("rounded", "cut_off") and reading.never_rounds(trial.answer)
    yield None if coarse else usual
    yield slips.from_order(trial.exercise.same, pairs)
    yield trial.repaired
    yield (
        cause("approximate")
        if coarse and np.any(numbers(unpacked(call.value, wanted)) % 1)
        else None
    )
    yield reading.idle_code(trial.answer)
    yield reading.outside_data(trial.answer)
    yield relation
    yield reading.unused_argument(trial.answer)
    form = slips.from_form(call.value, wanted)
    if form and form.key == "not_finite" and trial.breakdown:
        yield errors.explain_breakdown(trial.breakdown, trial.answer)
    yield form
    yield overwritten([call])


def _known_mistake(trial: Trial) -> Cause | None:
    """The exercise's own mistake that gives the learner's result on every case."""

    def matches(call: Call, wrong: Callable[..., Any]) -> bool:
        try:
            value = result_of(wrong, call.case)
        except Exception:  # a wrong answer may well fail on some inputs
            return False
        return agrees(trial.exercise.same, call.value, value)

    def further_calls() -> Iterator[Call]:
        # Two different mistakes seldom give the same decimals, but often the same count.
        if isinstance(trial.expected[0], int | np.integer):
            calls = (attempt(trial.answer, case, RETRY_SECONDS) for case in trial.further)
            yield from (call for call in calls if not call.error)

    for key, mistake in trial.exercise.mistakes.items():
        if all(matches(call, mistake.answer) for call in chain(trial.returned, further_calls())):
            slip = mistake.omits and repair(trial.answer, trial.is_mended, DISABLING.__contains__)
            return Cause(key, f"{mistake.text}\n{slip.text}" if slip else mistake.text)
    return None


def _from_second_run(trial: Trial) -> Cause | None:
    call, wanted = trial.wrong[0]
    again, same = attempt(trial.answer, call.case, RETRY_SECONDS), trial.exercise.same
    try:
        first = numbers(unpacked(call.value, wanted))
    except (TypeError, ValueError):
        return None
    comparable = not again.error and agrees(same, first, first)
    return cause("unsteady") if comparable and not agrees(same, again.value, first) else None


def _from_integers(trial: Trial) -> Cause | None:
    """See whether the answer is right once the same numbers come as floats."""
    call, wanted = trial.wrong[0]
    floats = {
        name: value.astype(float)
        for name, value in call.case.items()
        if isinstance(value, np.ndarray) and value.dtype.kind == "i"
    }
    # Labels and indices have to stay integers, so try the likely subsets.
    for names in dict.fromkeys([trial.exercise.integers, tuple(floats), *zip(floats)]):
        changes = {name: floats[name] for name in names if name in floats}
        if changes and trial.passes(trial.answer, call.case | changes, wanted):
            # Where arguments must be left alone, a conversion would mend only the symptom.
            forbidden = trial.exercise.rules.overwriting and overwritten(trial.calls)
            return forbidden or cause("integers")
    return None
