"""The front page: what the book is, a slider to try, the routes, and where to run the code."""

from collections.abc import Iterator

from mlcourse.build.routes import Route
from mlcourse.chapters import Chapter
from mlcourse.site.colab import Repository
from mlcourse.site.markup import Page, parse, render

SHOWCASE = "02"  # the chapter whose first slider is on the front page


def front_page(
    lessons: dict[Chapter, Page], hours: dict[Route, int], repository: Repository | None
) -> Page:
    routes = [
        (route, hours[route], [lessons[chapter] for chapter in chapters])
        for route in hours
        if (chapters := [chapter for chapter in route.chapters if chapter in lessons])
    ]
    sample = next(_sliders(lessons), None)
    page = Page("index")
    page.add(render("front.html", routes=routes, sample=sample, repository=repository))
    return page


def _sliders(lessons: dict[Chapter, Page]) -> Iterator[dict[str, str]]:
    for page in (page for chapter, page in lessons.items() if chapter.code == SHOWCASE):
        for topic in page.topics:
            if slider := parse(topic.html).select_one(".slider"):
                link = f"[{page.title}]({page.name}.html#{topic.anchor})"
                yield {"html": str(slider), "link": link}
