import subprocess
import sys

import pytest

from stridewatch.worker.views.blocks import Block, Bullets, Card, Heading, Table
from stridewatch.worker.views.chart import Chart
from stridewatch.worker.views.page import as_page
from stridewatch.worker.views.shapes import Label, Line

HOSTILE = [
    "</title></text></svg></td></li></p><script>document.title='x'</script><img src=x onerror=alert(1)>",
    '" onload="alert(1)',
    "' onload='alert(1)",
    "<!-- <![CDATA[ &lt;b&gt; &amp",
    "{{ 7 * 7 }} {% include 'page.css' %} {# #}",
]


def every_kind_of_block(text):
    chart = Chart((0, 1), (0, 1), lambda _: text)
    chart.line([(0, 0), (1, 1)], text)
    chart.box((0, 1), (0, 1), text)
    return [
        Heading(text),
        Heading(text),
        text,
        Bullets([text]),
        Bullets([text], numbered=True),
        Card(text, f"{text}\n\n{text}"),
        Table((text, f">{text}"), [(text, text)]),
        chart.figure(text, [(0, text)]),
    ]


def outline(page):
    """It lists every element with the names of its attributes."""
    return page.locator("*").evaluate_all("all => all.map(one => [one.tagName, ...one.getAttributeNames()])")


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def test_no_kind_of_block_is_left_out_of_the_hostile_page():
    assert {type(block) for block in every_kind_of_block("")} == set(Block.__args__)


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_text_stays_text(page, text):
    page.set_content(as_page(every_kind_of_block("harmless"), "harmless"))
    harmless_outline = outline(page)

    page.set_content(as_page(every_kind_of_block(text), text))
    assert outline(page) == harmless_outline
    assert page.title() == text
    places = {
        "h1": 1,
        "h2": 1,
        "body > p": 1,
        "ul > li": 1,
        "ol > li": 1,
        "blockquote > strong": 1,
        "blockquote > p": 2,
        "th": 2,
        "td": 2,
        "svg > text": 4,
        "figcaption": 1,
    }
    for selector, times in places.items():
        assert page.locator(selector).all_text_contents() == [text] * times, selector
    for selector, name in [("body", "class"), ("svg", "aria-label"), ("polyline", "class"), ("rect", "class")]:
        assert page.get_attribute(selector, name) == text, selector


def test_a_row_that_does_not_fit_its_table_is_refused():
    with pytest.raises(ValueError, match="shorter"):
        as_page([Table(("Day", ">Distance"), [("Mon",)])])


def test_a_line_has_a_gap_where_a_figure_is_unknown():
    chart = Chart((0, 4), (0, 1), str)
    chart.line([(0, 0), (1, 1), (2, None), (4, 0)], "main")
    stretches = [set(shape.points) for shape in chart.figure("", []).shapes if isinstance(shape, Line)]
    assert stretches == [{(52, 120), (129, 8)}, {(360, 120)}]


def test_crowded_labels_are_thinned_out():
    figure = Chart((0, 12), (0, 1), str).figure("", [(week, f"week {week}") for week in range(13)])
    shown = [shape.text for shape in figure.shapes if isinstance(shape, Label) and shape.anchor == "middle"]
    assert shown == ["week 0", "week 3", "week 6", "week 9", "week 12"]


def test_jinja_is_not_loaded_before_a_page_is_made():
    script = "import sys, stridewatch.worker.views.page; assert 'jinja2' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
