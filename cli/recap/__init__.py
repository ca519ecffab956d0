"""Rendering a recap in each format: one self-contained HTML page, Markdown, or short chat messages.

Each comes a piece at a time.
"""

from collections.abc import Iterator
from pathlib import Path

from longbox.cli.output.numbers import counted
from longbox.cli.recap.markdown import markdown_pieces
from longbox.cli.recap.short import message
from longbox.engine.narration.recap.book import Book
from longbox.engine.reports.recap import Story

FOLDER = Path(__file__).parent
MOST_ON_A_PAGE = 10  # game sessions in full, which take about a megabyte
VALUES_A_PIECE = 200


def recap_page(story: Story, *, sums: bool, full: bool = False) -> Iterator[str]:
    from longbox.cli.pages import templates_in

    book = Book(story, most_in_full=None if full else MOST_ON_A_PAGE)
    stream = templates_in(FOLDER).get_template("page.html.j2").stream(book=book, sums=sums, counted=counted)
    stream.enable_buffering(VALUES_A_PIECE)
    return stream


def recap_markdown(story: Story, *, sums: bool) -> Iterator[str]:
    return markdown_pieces(Book(story, sums=sums), sums=sums)


def short_recap(story: Story) -> Iterator[str]:
    """One message for each game session. The play between them is told only in a story that has none."""
    book = Book(story, sums=False)
    messages = (message(book, chapter) for chapter in book.chapters() if chapter.session or not story.titles)
    yield next(messages, "Nothing has happened yet.\n")
    yield from (f"\n{each}" for each in messages)
