"""`mlcourse check`: a table of what is done, and a list of what is left."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len

from mlcourse.language import message
from mlcourse.learner.review import STATUSES, Review, review_all
from mlcourse.learner.submission import Submission
from mlcourse.manifest import NOTES
from mlcourse.terminal import one_line, print_line

Listing = dict[str, list[str]]  # gaps by the name of their file; "" for the folder as a whole


@dataclass(frozen=True)
class Remaining:
    """What is left to do, by what it costs."""

    sent_back: Listing = field(default_factory=dict)
    practice: Listing = field(default_factory=dict)  # asked for by this course alone
    optional: Listing = field(default_factory=dict)

    @property
    def is_done(self) -> bool:
        return not self.sent_back and not self.practice


def check(submission: Submission, timeout: int) -> bool:
    print_line(message("learner.checking", path=submission.folder))
    reviews = review_all(submission.copies, submission.subject, timeout, for_report=False)
    statuses = [s for s in STATUSES if s != "not_run" or any(r.named(s) for r in reviews)]
    rows = [[message(f"learner.column_{column}") for column in ("chapter", *statuses, *NOTES)]]
    for review in reviews:
        counts = [*(len(review.named(status)) for status in statuses), *map(review.length, NOTES)]
        rows.append([review.copy.chapter.name, *map(str, counts)])
    print_table(rows)
    is_done = tell_gaps(submission, reviews)
    judgments = [answer.judgment for review in reviews for answer in review.answers]
    if causes := [f"{each.key}: {each.cause}" for each in judgments if each.mistake]:
        print()
        _print_listing({message("learner.likely_causes"): causes})
    return is_done


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Print the first column flush left and the others flush right, and then an empty line."""
    lines = [list(map(one_line, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for row in lines:
        padding = [" " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)]
        numbers = (space + text for space, text in zip(padding[1:], row[1:], strict=True))
        print(row[0] + padding[0], *numbers, sep="  ")
    print()


def find_remaining(submission: Submission, reviews: Sequence[Review]) -> Remaining:
    left, subject = Remaining(), submission.subject
    for problem in submission.problems():
        listing = left.practice if problem.is_practice else left.sent_back
        listing.setdefault("", []).append(problem.text)
    untouched = [review.copy.chapter for review in reviews if not review.copy.edited]
    for is_handed_in, listing in ((True, left.sent_back), (False, left.practice)):
        if names := [c.name for c in untouched if subject.is_handed_in(c) == is_handed_in]:
            text = message("learner.not_started", names=", ".join(names))
            listing.setdefault("", []).append(text)
    for review in reviews:
        chapter = review.copy.chapter
        for gap in review.gaps() if review.copy.edited else ():
            if chapter not in submission.required:
                listing = left.optional
            elif gap.is_practice or not subject.is_handed_in(chapter):
                listing = left.practice
            else:
                listing = left.sent_back
            listing.setdefault(review.copy.path.name, []).append(gap.text)
    return left


def tell_gaps(submission: Submission, reviews: Sequence[Review]) -> bool:
    """Print what is left to do, and say whether the required chapters are finished."""
    left = find_remaining(submission, reviews)
    for remark in submission.remarks:
        print_line(remark)
    print_line(message("learner.not_ready" if left.sent_back else "learner.ready"))
    _print_listing(left.sent_back)
    for heading, listing in (("practice_left", left.practice), ("optional_left", left.optional)):
        if listing:
            print()
            print_line(message(f"learner.{heading}"))
            _print_listing(listing)
    return left.is_done


def _print_listing(listing: Listing) -> None:
    for name, gaps in listing.items():
        if name:
            print_line(name)
        for gap in gaps:
            print_line(f"- {gap}")
