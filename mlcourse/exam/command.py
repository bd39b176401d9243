"""`mlcourse exam`: write the practice page, with a mock exam or a placement test on it."""

import random
from collections.abc import Sequence
from pathlib import Path

from helpers.language import InputError, current_language
from mlcourse.chapters import Chapter
from mlcourse.exam.page import bank_of, exam_page
from mlcourse.exam.paper import Paper, examined, mock_exam
from mlcourse.exam.placement import placement_test
from mlcourse.exam.units import Unit, read_units
from mlcourse.exam.versions import fingerprint
from mlcourse.files import may_replace, stamped, write_atomically
from mlcourse.language import message
from mlcourse.terminal import print_line


def write_exam(
    chapters: Sequence[Chapter],
    count: int | None,
    seed: int | None,
    out: Path,
    placement: bool = False,
) -> None:
    """With no chapters named, a paper has its usual ones."""
    if out.is_dir() or not may_replace(out, "exam"):
        raise InputError(message("exam.would_overwrite", path=out))
    seed = random.randrange(100_000) if seed is None else seed
    units = read_units(current_language())
    named = [unit for unit in units if unit.chapter in chapters]
    if lacking := set(chapters) - {unit.chapter for unit in named}:
        raise InputError(message("exam.no_questions", chapter=min(lacking).name))
    foundations = [unit for unit in units if unit.chapter.is_foundation]
    if placement:
        papers = [_placement(named or foundations, count, seed)]
    else:
        papers = [mock_exam(named or examined(units), count, seed)]
        if foundations:  # whoever is handed the page may have no command line
            papers.append(placement_test(foundations, seed))
    page = exam_page(units, papers)
    _keep_other_bank(out, page)
    write_atomically(out, stamped(page, "exam"))
    facts = {"count": len(papers[0].questions), "minutes": papers[0].minutes, "seed": seed}
    print_line(message("exam.written", path=out.absolute(), **facts))


def _placement(units: Sequence[Unit], count: int | None, seed: int) -> Paper:
    if count is not None:
        raise InputError(message("exam.placement_count"))
    if not units:
        raise InputError(message("exam.no_foundations"))
    for unit in units:
        if not unit.chapter.is_foundation:
            raise InputError(message("exam.not_a_foundation", chapter=unit.chapter.name))
    return placement_test(units, seed)


def _keep_other_bank(out: Path, page: str) -> None:
    """A page can continue any exam from its own bank. One from another release needs its file."""
    if out.exists() and bank_of(earlier := out.read_text("utf-8")) != bank_of(page):
        kept = out.with_stem(f"{out.stem}-old-{fingerprint(earlier)}")
        if not may_replace(kept, "exam"):
            raise InputError(message("exam.would_overwrite", path=kept))
        write_atomically(kept, earlier)
        print_line(message("exam.kept", path=kept))
