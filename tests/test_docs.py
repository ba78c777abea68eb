import doctest
import re

import pytest

from tests.processes import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_engine_example_runs():
    result = doctest.testfile(str(ROOT / "docs/architecture.md"), module_relative=False)
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_page_lies_behind_a_door_in_the_readme():
    doors = [ROOT / path for path in re.findall(r"\((docs/for-\w+\.md)\)", PAGES[0].read_text())]
    listed = "".join(door.read_text() for door in doors)
    others = [page for page in PAGES[2:] if page not in doors]
    assert [page.name for page in others if f"({page.name})" not in listed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_section_finds_its_heading(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.+)", path.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text())
    assert [to for to in links if to[1] not in anchors(page.parent / (to[0] or page.name))] == []
