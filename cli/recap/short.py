"""The short recap: choosing a game session's highlights to fit one chat message."""

from collections.abc import Iterator
from textwrap import shorten

from longbox.cli.recap.escaping import escaped
from longbox.engine.narration.recap.book import Book, BookChapter
from longbox.engine.narration.recap.panels import Caption

LONGEST_MESSAGE = 2000
LONGEST_HEADING, LONGEST_LINE = 120, 280  # before escaping
KEPT_FIRST = ("result", "fall", "turn", "news", "note", "blow", "check", "deed")
MORE = "- …and more, in the full recap.\n"


def message(book: Book, chapter: BookChapter) -> str:
    """The lines that matter most, in the order of the story."""
    title = chapter.title.text and f": {'(secret) ' * chapter.title.secret}{chapter.title.text}"
    heading = f"**{_clipped(f'{book.story.campaign}, {chapter.heading.lower()}{title}', LONGEST_HEADING)}**\n"
    heading += "The Narrator's copy, with secrets.\n\n" if book.secrets else "\n"
    lines = list(_lines(chapter))
    room, kept = LONGEST_MESSAGE - len(heading) - len(MORE), set[int]()
    for place in sorted(range(len(lines)), key=lambda place: lines[place][0]):
        if (room := room - len(lines[place][1])) < 0:
            break
        kept.add(place)
    told = "".join(line for place, (_, line) in enumerate(lines) if place in kept)
    return heading + (told + MORE * (len(kept) < len(lines)) or "Nothing has happened yet.\n")


def _lines(chapter: BookChapter) -> Iterator[tuple[int, str]]:
    """Each with its rank. A fight's own lines never outrank the headline that they are listed under."""
    for spread in chapter.spreads:
        if fight := spread.fight:
            yield _line(fight.headline, f"- **Fight {fight.number}:** ")
            notes = [note for panel in spread.panels for note in panel.notes]
            yield from (_line(each, "  - ") for each in (*spread.highlights, *notes))
            continue
        falls = [each for each in spread.highlights if each.kind == "fall"]
        for panel in spread.panels:
            verdicts = [each for each in panel.lines if each.kind == "check"]
            deeds = verdicts or _joined([each for each in panel.lines if each.kind == "deed"])
            turns = [each for each in panel.lines if each.kind in ("turn", "news")]
            fell = [each for each in falls if each.action == panel.action]
            yield from (_line(each, "- ") for each in (*panel.notes, *deeds, *turns, *fell))


def _joined(deeds: list[Caption]) -> list[Caption]:
    text = ". ".join(each.text for each in deeds)
    return [Caption(text, "deed", secret=any(each.secret for each in deeds))] if deeds else []


def _line(caption: Caption, lead: str) -> tuple[int, str]:
    text = _clipped(caption.text, LONGEST_LINE)
    quoted = f'"{text}"' if caption.kind == "note" else text + "." * (not text.endswith("…"))
    return KEPT_FIRST.index(caption.kind), f"{lead}{'(secret) ' * caption.secret}{quoted}\n"


def _clipped(text: str, longest: int) -> str:
    clipped = shorten(text, longest, placeholder="…")
    return escaped(text[:longest] + "…" if clipped == "…" else clipped)
