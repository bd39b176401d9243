"""`mlcourse check DIR…`: a class's copies side by side, and their most common mistakes."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from helpers.language import InputError, set_language
from mlcourse.chapters import Chapter, find_chapter
from mlcourse.files import matches_receipt, with_receipts, write_together
from mlcourse.language import message
from mlcourse.learner.folder import find_copy
from mlcourse.learner.progress import Remaining, find_remaining, print_table
from mlcourse.learner.rerun import Judgment
from mlcourse.learner.review import STATUSES, Review, review_all
from mlcourse.learner.subjects import Subject
from mlcourse.learner.submission import Submission, find_submission
from mlcourse.manifest import NOTES
from mlcourse.run.output import prepare_folder
from mlcourse.spreadsheet import csv_bytes
from mlcourse.terminal import print_line

MOST_MISTAKES = 10
# ASCII, because a Japanese terminal draws ○ and × wider than other terminals do.
MARKS = dict(zip(STATUSES, "ox-?", strict=True))
FIRST_COLUMNS, LAST_COLUMNS = ("learner", "report_ready", "all_done"), ("mistakes", "gaps")


@dataclass(frozen=True)
class Learner:
    name: str
    reviews: dict[Chapter, Review]
    left: Remaining

    @property
    def judgments(self) -> dict[str, Judgment]:
        answers = (answer for review in self.reviews.values() for answer in review.answers)
        return {answer.assignment.key: answer.judgment for answer in answers}

    def lengths(self, chapter: Chapter) -> list[int | str]:
        review = self.reviews.get(chapter)
        return [review.length(note) if review else "" for note in NOTES]


def check_class(
    folders: Sequence[Path],
    chapters: Sequence[str],
    language: str | None,
    subject: Subject,
    timeout: int,
    csv: Path | None,
) -> bool:
    """Say whether every learner has finished."""
    language = language or _common_language(folders)
    set_language(language)
    for name in chapters:
        find_chapter(name)  # a mistyped chapter is the instructor's to put right, not a learner's
    if csv:
        _refuse_other_file(csv)
        prepare_folder(csv.parent)
    submissions = {
        name: _submission(folder, chapters, language, subject)
        for name, folder in _by_name(folders).items()
    }
    copies = [copy for submission in submissions.values() for copy in submission.copies]
    reviews = iter(review_all(copies, subject, timeout, for_report=False))
    learners = []
    for name, submission in submissions.items():
        own = list(islice(reviews, len(submission.copies)))
        by_chapter = {review.copy.chapter: review for review in own}
        learners.append(Learner(name, by_chapter, find_remaining(submission, own)))
    _print_exercises(learners)
    _print_mistakes(learners)
    _print_reports(learners)
    if csv:
        _refuse_other_file(csv)
        write_together(with_receipts({csv: csv_bytes(_csv_rows(learners))}))
        print_line(message("learner.class_written", path=csv))
    return all(learner.left.is_done for learner in learners)


def _by_name(folders: Sequence[Path]) -> dict[str, Path]:
    """Name each folder by as few of its last components as tell them all apart."""
    paths = {Path(os.path.abspath(folder)): folder for folder in folders}  # noqa: PTH100 - keeps links
    depth = 1
    while len({path.parts[-depth:] for path in paths}) < len(paths):
        depth += 1
    return {"/".join(path.parts[-depth:]): folder for path, folder in paths.items()}


def _common_language(folders: Sequence[Path]) -> str:
    for folder in folders:
        with suppress(InputError, OSError):
            if language := find_copy(folder).language:
                return language
    return "en"


def _submission(folder: Path, names: Sequence[str], language: str, subject: Subject) -> Submission:
    try:
        return find_submission(folder, names, language, subject)
    except (InputError, OSError) as error:
        return Submission(folder, subject, [], [], [str(error)], [])


def _refuse_other_file(path: Path) -> None:
    if not matches_receipt(path):
        raise InputError(message("learner.class_kept", path=path))


def _exercises(learners: Sequence[Learner]) -> dict[Chapter, list[str]]:
    """The keys of the exercises that anybody was given, by chapter."""
    keys: dict[Chapter, dict[str, None]] = {}
    for learner in learners:
        for chapter, review in learner.reviews.items():
            given = (answer.assignment.key for answer in review.answers)
            keys.setdefault(chapter, {}).update(dict.fromkeys(given))
    return {chapter: list(keys[chapter]) for chapter in sorted(keys)}


def _print_exercises(learners: Sequence[Learner]) -> None:
    print_line(message("learner.class_legend", **MARKS))
    print()
    for chapter, keys in _exercises(learners).items():
        numbers = [str(number) for number in range(1, len(keys) + 1)]
        rows = [[chapter.name, *numbers, *(message(f"learner.column_{note}") for note in NOTES)]]
        for learner in learners:
            judged = learner.judgments
            marks = [MARKS[judged[key].status] if key in judged else "" for key in keys]
            rows.append([learner.name, *marks, *map(str, learner.lengths(chapter))])
        passed = [sum(row[int(n)] == MARKS["passed"] for row in rows[1:]) for n in numbers]
        rows.append([message("learner.column_passed"), *map(str, passed), *("" for _ in NOTES)])
        print_line(
            ", ".join(f"{n} {key.partition('.')[2]}" for n, key in zip(numbers, keys, strict=True))
        )
        print_table(rows)


def _print_mistakes(learners: Sequence[Learner]) -> None:
    failed = [j for learner in learners for j in learner.judgments.values() if j.status == "failed"]
    counts = Counter((judgment.key, judgment.mistake) for judgment in failed)
    causes = {(judgment.key, judgment.mistake): judgment.cause for judgment in failed}
    if counts:
        print_line(message("learner.class_mistakes"))
        for (key, mistake), count in counts.most_common(MOST_MISTAKES):
            cause = f"[{mistake}] {causes[key, mistake]}" if mistake else message("learner.unnamed")
            print_line(message("learner.class_mistake", count=count, key=key, cause=cause))
        print()


def _print_reports(learners: Sequence[Learner]) -> None:
    unready = [learner for learner in learners if learner.left.sent_back]
    print_line(
        message("learner.class_ready", count=len(learners) - len(unready), total=len(learners))
    )
    for learner in unready:
        first, *others = _report_gaps(learner)
        more = message("learner.class_more", count=len(others)) if others else ""
        print_line(f"- {learner.name}: {first}{more}")


def _report_gaps(learner: Learner) -> list[str]:
    listing = learner.left.sent_back
    return [f"{name}: {gap}" if name else gap for name, gaps in listing.items() for gap in gaps]


def _csv_rows(learners: Sequence[Learner]) -> Iterator[list[object]]:
    exercises = _exercises(learners)
    columns = [
        column
        for chapter, keys in exercises.items()
        for column in (*keys, *(f"{chapter.code}.{note}_length" for note in NOTES))
    ]
    yield [*FIRST_COLUMNS, *columns, *LAST_COLUMNS]
    for learner in learners:
        judged, left = learner.judgments, learner.left
        row: list[object] = [learner.name, int(not left.sent_back), int(left.is_done)]
        for chapter, keys in exercises.items():
            row += [judged[key].status if key in judged else "" for key in keys]
            row += learner.lengths(chapter)
        mistakes = "; ".join(f"{key}: {j.mistake}" for key, j in judged.items() if j.mistake)
        yield [*row, mistakes, "\n".join(_report_gaps(learner))]
