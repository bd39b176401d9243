"""Put a verdict into words, and into results."""

from collections.abc import Iterator

from mlcourse.own_data.splitting import Split
from mlcourse.own_data.targets import DOMINANT_SHARE, Task
from mlcourse.own_data.verdict import Verdict
from mlcourse.own_data.wording import say, short

SUSPICIOUS_SCORE = 0.999
MOST_OF_THE_GAIN = 0.5
NOTABLE_GAP = 0.05


def as_results(verdict: Verdict) -> dict[str, object]:
    results = {
        "baseline_score": verdict.baseline_score,
        "cv_score": verdict.cv_score,
        "test_score": verdict.test_score,
        "test_balanced_accuracy": verdict.balanced_accuracy,
        "test_auc": verdict.auc,
        "random_split_score": verdict.random_split_score,
        "beats_baseline": verdict.beats_baseline,
    }
    return {name: value for name, value in results.items() if value is not None}


def in_words(verdict: Verdict, split: Split, task: Task | None) -> Iterator[str]:
    figures = {
        "metric": say("accuracy") if task == "classification" else "R²",
        "test": verdict.test_score,
        "baseline": verdict.baseline_score,
        "rows": round(verdict.independent_rows),
    }
    if verdict.outcome != "ranks":
        yield say(verdict.outcome, **figures)
    elif verdict.auc is not None:
        yield say("ranks", auc=verdict.auc, **figures)
    else:
        yield say("ranks_balanced", balanced=verdict.balanced_accuracy, **figures)
    is_lopsided = task == "classification" and verdict.baseline_score >= DOMINANT_SHARE
    if is_lopsided and not verdict.beats_baseline:
        rare = round(len(split.test) * (1 - verdict.baseline_score))
        key = "accuracy_only" if verdict.auc is None else "rare_unproven"
        yield say(key, auc=verdict.auc, count=rare)
    if verdict.interval and verdict.outcome in ("wins", "too_close"):
        yield say("interval", low=verdict.interval[0], high=verdict.interval[1])
    if (mixed := verdict.random_split_score) is not None:
        name = short(split.column)
        yield say(f"both_{split.kind}", name=name, mixed=mixed, **figures)
        if (recalled := verdict.recall_score) is not None and recalled > mixed + NOTABLE_GAP:
            yield say("recalled", name=name, score=recalled)
    if verdict.beats_baseline and verdict.test_score >= SUSPICIOUS_SCORE:
        yield say("near_perfect")
    if verdict.leading_feature is not None:
        is_most = (verdict.leading_share or 0) > MOST_OF_THE_GAIN
        yield say("leading" if is_most else "no_leading", name=short(verdict.leading_feature))
