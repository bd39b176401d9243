"""The learner's Markdown and their cells' outputs, on the way into both forms of the report."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.tasklists import tasklists_plugin
from sklearn.linear_model import Ridge

from learning import encoded, learner_cells, png
from mlcourse.pages.figures import Figures
from mlcourse.pages.markdown import escaped, fenced, parser, to_html
from mlcourse.report.github import for_github
from mlcourse.report.outputs import shown_by
from mlcourse.report.writing import fit_in

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
PIECES = [
    *("<script>a()</script>", "<img src=x onerror=a()>", '<a href="javascript:a()">', "<div>"),
    *("<style>", "<iframe src=x>", "<svg onload=a()>", "[a](javascript:a())", "<details>", "<!--"),
    *("$\\href{javascript:a()}{b}$", "$\\text{<img src=x onerror=a()>}$", "-->", "](", "<"),
    *("`", "```", "$", "$$", "\n", "\n\n", "    ", "> ", "- ", "# ", "text", "|", "\\"),
    *("{", "}", "~", "\n|-|\n", "\\begin{a}", "\\end{a}", "<b>", "![", "](a)", "%"),
]
typed = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


def fitted(text, attachments=None, folder=Path("nowhere")):
    figures = Figures()
    return fit_in(text, attachments or {}, folder, figures), figures


def active_parts(page):
    found = []

    class Finder(HTMLParser):
        def handle_starttag(self, tag, attrs):
            found.extend([tag] if tag in ("script", "style", "iframe", "svg") else [])
            found.extend(
                name
                for name, value in attrs
                if name.startswith("on") or (value or "").startswith("javascript:")
            )

    Finder().feed(page)
    return found


@seeded
@given(typed)
def test_nothing_typed_can_run_or_swallow_what_follows(text):
    markdown, _ = fitted(text)
    assert active_parts(to_html(text)) == []
    # As a blog would publish it: with no sanitizer, and knowing nothing of math.
    published = MarkdownIt().render(f"{for_github(markdown)}\n\n## next")
    assert active_parts(published) == []
    assert published.endswith("<h2>next</h2>\n")


@seeded
@given(st.text("ab_*`[]()<>&$|~#\\!あ", min_size=1))
def test_names_and_output_stay_text(text):
    [line] = [t for t in parser().parse(f"By {escaped(text)}") if t.type == "inline"]
    assert [(child.type, child.content) for child in line.children] == [("text", f"By {text}")]
    assert [token.content for token in parser().parse(fenced(text))] == [f"{text}\n"]


@pytest.mark.parametrize(
    "text", ["a < b and `<script>`", "```html\n<script>\n```", "<b>a</b> <https://a.invalid/b>"]
)
def test_harmless_markup_is_kept_as_typed(text):
    assert fitted(text)[0] == text


def test_what_looks_like_a_tag_is_still_read():
    assert "List&lt;int&gt;" in to_html(fitted("a List<int> b")[0])


def test_headings_move_below_the_reports():
    assert fitted("# a\n## b\n```\n# c\n```")[0] == "#### a\n##### b\n```\n# c\n```"


@pytest.mark.parametrize(
    "text",
    [
        "![](attachment:図 1.png)",
        "![](attachment:%E5%9B%B3%201.png)",
        '<img src="attachment:図 1.png" width="50">',
        f"![](data:image/png;base64,{encoded(png('red'))})",
        "![](<図 1.png>)",
        "![a](図%201.png)",
        '<img src="図 1.png">',
        "![a][b]\n\n[b]: <図 1.png>",
    ],
)
def test_images_come_along(tmp_path, text):
    (tmp_path / "図 1.png").write_bytes(png("red"))
    markdown, figures = fitted(text, {"図 1.png": {"image/png": encoded(png("red"))}}, tmp_path)
    assert f'src="data:image/png;base64,{encoded(png("red"))}"' in to_html(
        markdown, figures.as_address
    )


def test_a_file_that_is_no_image_stays_behind(tmp_path):
    (tmp_path / "secret.txt").write_bytes(b"secret")
    assert fitted("![](secret.txt)", folder=tmp_path)[1].images == {}


@pytest.mark.parametrize(
    "text, expected",
    [
        ("重み$w$と$w$を", "重み $w$ と $w$ を"),
        ("so $ x + 1 $, and `$ x + 1 $`", "so $x + 1$, and `$ x + 1 $`"),
        (r"$\{a\}$", r"$`\{a\}`$"),
        (r"from \$5 to \$10", r"from \$5 to \$10"),
        ("a$$x^2$$b", "a\n\n$$\nx^2\n$$\n\nb"),
        ("$$\na \\\\\nb\n$$", "```math\n\\displaylines{\na \\\\\nb\n}\n```"),
    ],
)
def test_math_is_written_as_github_reads_it(text, expected):
    assert for_github(text).strip() == expected


@pytest.mark.parametrize(
    "row, expected",
    [
        ("| a | $P(y|x)$, $|w|$ |", r"| a | $`P(y\|x)`$, $`\|w\|`$ |"),
        (r"$2/\|w\|$ | b", r"$2/\Vert w\Vert$ | b"),
    ],
)
def test_a_formulas_bars_do_not_split_a_tables_cell(row, expected):
    table = f"{row}\n|---|--:|\n{row}"
    assert for_github(fitted(table)[0]) == table.replace(row, expected)
    assert to_html(fitted(table)[0]).count("</td>") == 2
    assert for_github(fitted(fenced(table))[0]) == fenced(table)


def test_printed_output_is_shown_as_on_a_screen_and_kept_short():
    def shown(text, name="stdout"):
        cell = {"outputs": [{"name": name, "text": text}]}
        return "".join(shown_by(cell, "", Path(), Figures()))

    assert shown("10%\r\x1b[1m100%\x1b[0m\n") == "```text\n100%\n```"
    assert shown("/home/me/a.py: warning", "stderr") == ""
    assert "1,600 more characters" in shown("a\n" * 1000)


class Reading(HTMLParser):
    """A page's words, and apart from them its formulas."""

    def __init__(self, page):
        super().__init__()
        self.words, self.formulas, self.in_formula = "", [], False
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        if "data-tex" in dict(attrs):
            self.formulas.append(dict(attrs)["data-tex"])
            self.in_formula = True

    def handle_endtag(self, tag):
        self.in_formula = False

    def handle_data(self, data):
        self.words += "\0" if self.in_formula else data


@pytest.mark.parametrize("cell", learner_cells(), ids=range(len(learner_cells())))
def test_the_markdown_file_holds_every_character_of_the_page(cell):
    def squeezed(text):
        text = re.sub(r"\\displaystyle|[\s$]|% 傾き", "", text)
        return text.replace(r"\Vert", r"\|")

    markdown, _ = fitted(cell)
    page = Reading(to_html(markdown))
    words = page.words.split("\0")
    expected = "".join(map("".join, zip(words, [*page.formulas, ""], strict=True)))
    # Markdown comes first on GitHub, and a formula must get through it whole.
    published = MarkdownIt("gfm-like", {"linkify": False}).use(tasklists_plugin)
    assert squeezed(Reading(published.render(for_github(markdown))).words) == squeezed(expected)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("n<p のときは解けず、n>p なら解ける", "n&lt;p のときは解けず、n>p なら解ける"),
        ("1~5 と 6~9, `~a`, ~~b~~", r"1\~5 と 6\~9, `~a`, ~~b~~"),
        ("**$w$** は", "**$w$** は"),
        ("<center>$$x$$</center>", "<center>\n\n$$\nx\n$$\n\n</center>"),
        ('<p style="color:red;background:url(a.png)">a</p>', '<p style="color:red">a</p>'),
        ("<div><b>a", "<div><b>a\n\n</b>\n\n</div>"),
    ],
)
def test_writing_is_respelled_so_that_github_shows_it(text, expected):
    assert for_github(fitted(text)[0]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "![](images/gone.png)",
        "![](attachment:gone.png)",
        r"<img src='C:\Users\me\gone.png'>",
    ],
)
def test_a_missing_image_is_marked(text):
    assert fitted(text)[0].count("> **To do:** The image gone.png could not be included") == 1


def test_no_image_is_missed_on_the_web_in_code_or_in_a_comment():
    text = '![](https://a.invalid/a.png) `![](b.png)` <!-- <img src="c.png"> -->'
    assert "To do" not in fitted(text)[0]


def displayed(data):
    cell = {"outputs": [{"data": data, "metadata": {}}]}
    return "".join(shown_by(cell, "", Path(), Figures()))


def test_a_fitted_model_is_shown_by_its_name():
    model = Ridge(alpha=2).fit([[0], [1]], [0, 1])
    assert displayed(model._repr_mimebundle_()) == "```text\nRidge(alpha=2)\n```"


def test_no_formula_reaches_across_a_data_frames_cells():
    frame = pd.DataFrame({"$a<b$": ["$5", "$10"]})
    page = Reading(to_html(displayed({"text/html": frame.to_html()})))
    assert page.formulas == ["a<b"] and page.words.endswith("0$51$10")


def test_dollar_signs_survive_in_code_inside_a_list():
    page = to_html("1. run\n\n   ```python\n   !cp a$src b$dst\n   ```")
    assert "!cp a$src b$dst" in re.sub("<.*?>", "", page)
