"""Three ways through the course, for the READMEs, the manual and the book."""

from dataclasses import dataclass
from functools import cache

from mlcourse.build.source import read_source, source_chapters
from mlcourse.build.study_time import study_minutes
from mlcourse.chapters import Chapter
from mlcourse.language import message


@dataclass(frozen=True)
class Route:
    key: str
    codes: str  # of its chapters, in the order of reading

    def title(self, language: str) -> str:
        return message.in_language(language, f"routes.{self.key}")

    def audience(self, language: str) -> str:
        return message.in_language(language, f"routes.{self.key}_for")

    @property
    def chapters(self) -> list[Chapter]:
        by_code = {chapter.code: chapter for chapter in source_chapters()}
        return [by_code[code] for code in self.codes.split()]


ROUTES = (
    Route("beginning", "A1 A2 A3 A4 00 01 02 03 04 05 06 07 08 09 10 11 12"),
    Route("report", "00 01 02 03 04 05 06 A2 A4 08"),
    Route("exam", "A4 00 03 07 08 01 02 06 11"),
)


def route_hours(route: Route) -> int:
    """The hours that the chapters' core lessons take, without experiments and exercises."""
    return round(sum(map(_minutes, route.chapters)) / 60)


@cache
def _minutes(chapter: Chapter) -> float:
    return study_minutes(read_source(chapter))
