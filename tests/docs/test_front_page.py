import re

import pytest

from scripts import file_list, readme_picture
from tests.support.kit import EXAMPLES

ROOT = EXAMPLES.parent
FENCED = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "tests/README.md"]


def test_the_pictures_are_of_today_s_output():
    stale = [path.name for path, draw in readme_picture.PICTURES.items() if path.read_text(encoding="utf-8") != draw()]
    assert stale == [], "Regenerate them with: python -m scripts.readme_picture"


def test_the_architecture_page_lists_today_s_files():
    fresh = file_list.PAGE.read_text(encoding="utf-8") == file_list.page()
    assert fresh, "Regenerate the list with: python -m scripts.file_list"


def links(page):
    """The file and the anchor of each link within the repository."""
    found = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page))
    return [((page.parent / target).resolve() if target else page.resolve(), anchor) for target, anchor in found]


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(text):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_an_anchor_is_its_heading_without_capitals_or_punctuation():
    assert anchors("# BASH!'s `roll`, and what-ifs\ntext\n### Two") == {"bashs-roll-and-what-ifs", "two"}


@pytest.mark.slow
def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {path.name}#{anchor}"
        for page in PAGES
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(prose(path)))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {path for path, _ in links(ROOT / "README.md")}
    assert sorted(page.name for page in ROOT.resolve().glob("docs/*.md") if page not in listed) == []
