"""Choose the notebooks that make up a learner's report, and list what would get it sent back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from helpers.language import InputError, set_language
from mlcourse.chapters import Chapter, all_chapters, find_chapter
from mlcourse.language import message
from mlcourse.learner.folder import Copy, Folder, find_copy, read_folder, usual_folder
from mlcourse.learner.review import Gap
from mlcourse.learner.subjects import SUBJECTS, Subject


@dataclass(frozen=True)
class Submission:
    folder: Path
    subject: Subject
    copies: list[Copy]
    required: list[Chapter]
    unreadable: list[str]  # one message for each file or chapter that could not be used
    remarks: list[str]

    def problems(self) -> Iterator[Gap]:
        yield from (Gap("", text) for text in self.unreadable)
        present = {copy.chapter for copy in self.copies}
        missing = [chapter for chapter in self.required if chapter not in present]
        for is_handed_in in (True, False):
            if names := [c.name for c in missing if self.subject.is_handed_in(c) == is_handed_in]:
                yield Gap("", message("learner.missing", names=", ".join(names)), not is_handed_in)


def find_submission(
    path: Path | None, names: Sequence[str], language: str | None, subject: Subject = SUBJECTS["ml"]
) -> Submission:
    """Read the copy, and from here on speak its language unless another is asked for."""
    folder = find_copy(path or usual_folder(language))
    set_language(language or folder.language or "en")
    if folder.unreadable:
        folder = read_folder(folder.path)  # again, for the causes in that language
    named = sorted(set(map(find_chapter, names)))
    required, wanted = named or subject.required(), named or subject.chapters()
    unreadable = [
        str(error) for file, error in folder.unreadable.items() if _may_be_one_of(file, wanted)
    ]
    copies, remarks = [], []
    for chapter in wanted:
        try:
            copy, others = _choose(folder, chapter)
        except InputError as error:
            unreadable.append(str(error))
            continue
        if copy and (chapter in required or copy.edited):
            copies.append(copy)
            remarks += [message("learner.unused", path=o.path, used=copy.path.name) for o in others]
    return Submission(folder.path, subject, copies, required, unreadable, remarks)


def _may_be_one_of(file: Path, chapters: list[Chapter]) -> bool:
    """Only its name can tell what an unreadable file was."""
    return chapters == all_chapters() or any(chapter.name in file.name for chapter in chapters)


def _choose(folder: Folder, chapter: Chapter) -> tuple[Copy | None, list[Copy]]:
    """Of a chapter's notebooks, return the one with the work, and the other edited ones."""
    found = [copy for copy in folder.copies if copy.chapter == chapter]
    edited = [copy for copy in found if copy.edited]
    usual = [copy for copy in edited if copy.path.name == chapter.file_name]
    if len(edited) > 1 and not usual:
        names = ", ".join(copy.path.name for copy in edited)
        raise InputError(message("learner.several", names=names, usual=chapter.file_name))
    chosen = next(iter(usual or edited or found), None)
    return chosen, [copy for copy in edited if copy is not chosen]
