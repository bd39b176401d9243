"""`mlcourse report`: execute a learner's copy, and write its report."""

from pathlib import Path

from helpers.language import InputError
from mlcourse.files import may_replace, stamped, write_together
from mlcourse.language import message
from mlcourse.learner.privacy import without_folder, without_home
from mlcourse.learner.progress import tell_gaps
from mlcourse.learner.review import review_all
from mlcourse.learner.submission import Submission
from mlcourse.pages.figures import FOLDER, LINK, link_to
from mlcourse.report.document import compose
from mlcourse.run.output import prepare_folder
from mlcourse.terminal import print_error, print_line


def write_report(
    submission: Submission, out: Path, title: str | None, author: str | None, timeout: int
) -> bool:
    """Write the report, also as a draft with gaps. Say whether every notebook could be read.

    An earlier report is never given up for one that lacks an unreadable chapter.
    """
    markdown, page = out / "report.md", out / "report.html"
    prepare_folder(out)
    _refuse_if_edited(markdown, page)
    if submission.unreadable and (markdown.exists() or page.exists()):
        for line in [*submission.unreadable, message("learner.report_kept", path=out)]:
            print_error(line)
        return False
    print_line(message("learner.checking", path=submission.folder))
    # Work on the foundations is handed in with the mathematics, and not a second time.
    copies = [
        copy
        for copy in submission.copies
        if copy.chapter in submission.required or not copy.chapter.is_foundation
    ]
    reviews = review_all(copies, submission.subject, timeout, for_report=True)
    # The report is published, so it names files without the learner's folder.
    problems = [
        without_home(without_folder(gap.text, submission.folder)) for gap in submission.problems()
    ]
    document = compose(reviews, problems, title or message(submission.subject.title), author)
    texts = {markdown: document.as_markdown(), page: document.as_html()}
    _refuse_if_edited(*texts)  # again: they may have saved an edit during the run
    images = {out / link: content for link, (_, content) in document.figures.images.items()}
    new_images = {path: content for path, content in images.items() if not path.exists()}
    write_together(
        {**new_images, **{path: stamped(text, "report") for path, text in texts.items()}}
    )
    _remove_unused_figures(out)
    tell_gaps(submission, reviews)
    print_line(message("report.written", markdown=markdown, page=page))
    return not submission.unreadable


def _refuse_if_edited(*paths: Path) -> None:
    for path in paths:
        if not may_replace(path, "report"):
            raise InputError(message("report.edited", path=path))


def _remove_unused_figures(out: Path) -> None:
    """Remove our own earlier figures, unless a text here, such as a renamed report, shows them."""
    texts = (
        path.read_text("utf-8", errors="replace") for path in out.glob("*.md") if path.is_file()
    )
    used = {link for text in texts for link in LINK.findall(text)}
    for path in (out / FOLDER).glob("*"):
        link = f"{FOLDER}/{path.name}"
        if link not in used and path.is_file() and link == link_to(path.read_bytes(), path.suffix):
            path.unlink()
