"""What an exercise is: inputs to try, a reference, rules, and the mistakes that it recognizes."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from helpers.language import InputError, current_language
from mlcourse.language import message
from mlcourse.practice.comparing import close, within

Arguments: TypeAlias = dict[str, Any]

# Libraries that hold finished algorithms. NumPy and pandas are the learner's tools.
LIBRARIES = (
    *("sklearn", "scipy", "statsmodels", "sympy", "mpmath", "xgboost", "lightgbm", "cvxpy"),
    *("torch", "tensorflow", "keras", "jax", "autograd"),
)


@dataclass(frozen=True)
class Mistake:
    """A wrong answer, and what to tell the learner who gives it.

    The answer is a function like the reference, or for a `Problem` a value. `recognize` widens
    a problem's mistake from that one value to all that it accepts. `omits` marks a mistake that
    says a step is missing: where the learner did write the step, its faulty line is named too.
    """

    answer: Any
    _: KW_ONLY
    en: str
    ja: str
    recognize: Callable[[Any], bool] | None = None
    omits: bool = False

    @property
    def text(self) -> str:
        return self.ja if current_language() == "ja" else self.en


@dataclass(frozen=True, kw_only=True)
class Forbid:
    """What an answer may not use, judged by what runs when it is called.

    `routines` are packages, classes or functions, as `sklearn`, `numpy.linalg` or `numpy.cov`, and
    `allow` makes exceptions to them. `lesson` names functions of the notebook. `big_arrays` refuses
    an answer that needs many times the memory of its inputs and result, and `overwriting` one that
    changes its arguments.
    """

    routines: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    lesson: tuple[str, ...] = ()
    loops: bool = False
    big_arrays: bool = False
    overwriting: bool = False


@dataclass(frozen=True)
class Exercise:
    """The check of a function that the learner writes.

    `cases` makes several sets of arguments, in the order of the function's signature and the
    smallest first, because feedback shows the first that fails. `integers` names arguments that are
    also tried as arrays of integers, by rounding those of the second case.
    """

    cases: Callable[[np.random.Generator], list[Arguments]]
    reference: Callable[..., Any]
    mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    same: Callable[[Any, Any], bool] = close
    _: KW_ONLY
    forbid: Forbid = Forbid()
    integers: tuple[str, ...] = ()

    @property
    def rules(self) -> Forbid:
        return self.forbid

    def all_cases(self) -> list[Arguments]:
        cases = self.cases(np.random.default_rng(0))
        rounded = {name: np.rint(cases[1][name]).astype(int) for name in self.integers}
        return [*cases, cases[1] | rounded] if rounded else cases


@dataclass(frozen=True)
class Stage(Exercise):
    """A stage of "Build it yourself". It may use none of `LIBRARIES`, nor change its arguments.

    While it is checked, the references of the chapter's earlier stages stand in for the learner's.
    An answer that fails with those still passes if it works with the learner's own correct ones.
    """

    @property
    def rules(self) -> Forbid:
        return replace(self.forbid, routines=(*LIBRARIES, *self.forbid.routines), overwriting=True)


@dataclass(frozen=True)
class Problem:
    """The check of a value that the learner works out on paper and types in.

    With `decimals`, an answer rounded to that many places or more passes. `accept` takes the typed
    value, `answer` and the tolerance.
    """

    answer: Any
    mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    _: KW_ONLY
    decimals: int | None = None
    accept: Callable[[Any, Any, float], bool] = within

    def same(self, got: Any, expected: Any) -> bool:
        rounding = 0 if self.decimals is None else 0.5 * 10.0**-self.decimals
        if isinstance(expected, list | np.ndarray):
            got, expected = np.asarray(got), np.asarray(expected)
        return self.accept(got, expected, rounding + 1e-6)


def chapter_exercises(code: str) -> Mapping[str, Exercise | Problem]:
    return dict(importlib.import_module(f"mlcourse.practice.exercises.ch{code}").EXERCISES)


def find_exercise(key: str) -> Exercise | Problem:
    """Find an exercise by its key: the chapter's code and the answer's name, as `01.mae`."""
    chapter, _, name = key.partition(".")
    try:
        return chapter_exercises(chapter)[name]
    except (ModuleNotFoundError, KeyError):
        raise InputError(message("practice.unknown_exercise", key=key)) from None


def earlier_stages(key: str) -> dict[str, Stage]:
    """The stages that come before this one, by name. An ordinary exercise has none."""
    chapter, _, name = key.partition(".")
    stages = {n: e for n, e in chapter_exercises(chapter).items() if isinstance(e, Stage)}
    names = list(stages)
    return {n: stages[n] for n in names[: names.index(name)]} if name in stages else {}
