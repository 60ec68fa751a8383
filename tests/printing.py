"""Prints a page from a real browser, and checks that nothing is lost on paper or on a phone."""

import io
import re
from collections import Counter

from pypdf import PdfReader

PHONE = {"width": 390, "height": 800}
PRINTABLE_PX = {"A4": 710, "Letter": 732}  # between the margins
STICKING_OUT = """() => [...document.querySelectorAll("td, th, p, li, h1, h2, svg")]
    .filter(one => one.getBoundingClientRect().right > innerWidth + 1 || one.scrollWidth > one.clientWidth + 1)
    .map(one => one.textContent)"""
_TIME = re.compile(r"\d:\d\d")


def printed(browser, path):
    """Returns the text of each page, on A4 and on Letter."""
    with browser.new_page(viewport=PHONE) as page:
        page.goto(path.as_uri())
        assert page.evaluate(STICKING_OUT) == []
        page.emulate_media(media="print")
        papers = []
        for paper, width in PRINTABLE_PX.items():
            page.set_viewport_size({"width": width, "height": 1000})
            assert page.evaluate(STICKING_OUT) == []
            pages = PdfReader(io.BytesIO(page.pdf(format=paper, prefer_css_page_size=True))).pages
            assert (pages[0].mediabox.width > 600) == (paper == "Letter")
            texts = [" ".join(one.extract_text().split()) for one in pages]
            assert Counter(_TIME.findall(page.inner_text("body"))) <= Counter(_TIME.findall(" ".join(texts)))
            papers.append(texts)
        return papers
