"""Check a learner's answer, and say what is wrong with it."""

import sys
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.language import message
from mlcourse.practice import diagnosis, history, slips
from mlcourse.practice.blanks import NotAttemptedError, blank_in, leftover
from mlcourse.practice.calling import Call, attempt, result_of
from mlcourse.practice.comparing import agrees, unpacked
from mlcourse.practice.exercise import Exercise, Problem, earlier_stages, find_exercise
from mlcourse.practice.rules import Watch
from mlcourse.practice.stages import standing_in
from mlcourse.practice.verdict import Cause, Verdict, cause, failure, form, shown
from mlcourse.results import publish

# Seconds for one call. An endless loop nearly always shows on the first and smallest case.
FIRST_LIMIT, LATER_LIMIT = 8.0, 30.0


def check(key: str) -> None:
    """Check the notebook's answer to an exercise, such as the function `mae` for `01.mae`."""
    namespace = sys._getframe(1).f_globals
    verdict = judge(key, namespace, show=print)
    headline = message(f"practice.{verdict.status}", name=key.partition(".")[2])
    text = f"{headline}\n{verdict.detail}".strip()
    if verdict.status != "passed" and history.checked_again_unchanged(key, namespace):
        text += "\n" + message("practice.not_run_again")
    values = {"status": verdict.status, "text": text, "mistake": verdict.mistake}
    publish("verdicts", {key: values}, text)


def solved(*keys: str) -> bool:
    """Tell whether these exercises are all correct. If not, print which are still to do."""
    namespace = sys._getframe(1).f_globals
    names = [key.partition(".")[2] for key in keys if judge(key, namespace).status != "passed"]
    if names:
        print(message("practice.still_to_do", names=", ".join(names)))
    return not names


def judge(
    key: str, namespace: dict[str, Any], show: Callable[[str], None] | None = None
) -> Verdict:
    """`show` is given what the answer prints for the input that the verdict is about."""
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        return _judge(key, namespace, show)


def _judge(key: str, namespace: dict[str, Any], show: Callable[[str], None] | None) -> Verdict:
    exercise = find_exercise(key)
    name = key.partition(".")[2]
    if found := history.outdated(key, namespace):
        return failure(found)
    if name not in namespace:
        return failure(cause("undefined", name=name))
    answer = namespace[name]
    if isinstance(exercise, Problem):
        return _judge_value(exercise, answer, history.caret(key, namespace))
    if not callable(answer):
        return failure(cause("overwritten", name=name))
    with standing_in(key, namespace):
        verdict, call = _judge_function(exercise, answer, namespace)
    if (
        verdict.status == "failed"
        and verdict.mistake != "endless"
        and _has_own_stages(key, namespace)
    ):
        # The answer may count on a habit of the learner's own stages, such as returning a list.
        own = _judge_function(exercise, answer, namespace, explain=False)
        if own[0].status == "passed":
            verdict, call = own
    if show and call.printed.strip():
        show(call.printed.rstrip())
    return verdict


def _has_own_stages(key: str, namespace: dict[str, Any]) -> bool:
    """Tell whether there are earlier stages, and the learner's pass as the notebook has them."""
    stages = earlier_stages(key)
    return bool(stages) and all(
        callable(own := namespace.get(name))
        and _judge_function(stage, own, namespace, explain=False)[0].status == "passed"
        for name, stage in stages.items()
    )


def _judge_value(problem: Problem, value: Any, mistyped: Cause | None) -> Verdict:
    if blank := blank_in(value):
        return failure(cause("inside_todo")) if blank.filled else Verdict("not_attempted")
    if agrees(problem.same, value, problem.answer):
        return Verdict("passed")
    typed = message("practice.typed", value=shown(value))
    found = mistyped or diagnosis.of_value(problem, value)
    return failure(found, typed, slips.where_wrong(problem, value))


def _judge_function(
    exercise: Exercise, answer: Callable[..., Any], namespace: dict[str, Any], explain: bool = True
) -> tuple[Verdict, Call]:
    watch = Watch(exercise.rules, answer, namespace)
    cases = exercise.all_cases()
    calls: list[Call] = []
    for case in cases:
        calls.append(call := attempt(answer, case, LATER_LIMIT if calls else FIRST_LIMIT, watch))
        if isinstance(call.error, NotAttemptedError):
            found = leftover(call.error)
            return failure(found) if found else Verdict("not_attempted"), call
        if watch.broken:
            return failure(watch.broken), call
        if call.error:
            break
    expected = [result_of(exercise.reference, case) for case in cases]
    trial = diagnosis.Trial(exercise, answer, cases, expected, calls)
    if trial.wrong:
        return diagnosis.of_function(trial) if explain else failure(None), trial.wrong[0][0]
    changed = ", ".join(dict.fromkeys(name for call in calls for name in call.changed))
    if changed and exercise.rules.overwriting:
        return failure(diagnosis.overwritten(calls)), calls[0]
    remarks = [message("practice.remark_changed", names=changed)] if changed else []
    for call, wanted in zip(calls, expected, strict=True):
        if unpacked(call.value, wanted) is not call.value:
            forms = {"got": form(call.value), "expected": form(wanted)}
            remarks.append(message("practice.remark_container", **forms))
            break
    return Verdict("passed", "\n".join(remarks)), calls[0]
