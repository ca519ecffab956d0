"""A story as Markdown. It needs no template, since loading Jinja takes longer than telling one game session."""

from collections.abc import Iterator

from longbox.cli.output.numbers import counted
from longbox.cli.recap.escaping import escaped
from longbox.engine.narration.recap.book import Book, BookChapter, Credit, FightSummary, Spread
from longbox.engine.narration.recap.panels import Caption


def markdown_pieces(book: Book, *, sums: bool) -> Iterator[str]:
    """Each is one or more whole lines."""
    yield f"# {escaped(book.story.campaign)}{_title(book.subtitle)}\n"
    if book.secrets:
        yield "\n**The Narrator's copy, with secrets.** What the players' copy lacks is marked (secret).\n"
    chapter = None
    for chapter in book.chapters():
        yield "\n".join([*_chapter(chapter, book.hits, sums), ""])
    if chapter is None:
        yield "\nNothing has happened yet.\n"
    if cast := book.credits():
        yield "\n".join(["", "## Cast", "", *map(_credit, cast), ""])
    for place, account in enumerate(book.accounts()):
        if not place:
            yield "\n## Ledger\n\n| When | Who | Pool | Change | Balance | Why |\n|---|---|---|--:|--:|---|\n"
        for entry, when, pool, reason, _, secret in account.rows:
            why = "(secret) " * secret + escaped(reason) + escaped(entry.outcome and f" ({entry.outcome})")
            cells = map(escaped, (when, account.name, pool, f"{entry.change:+}", entry.balance))
            yield f"| {' | '.join(cells)} | {why} |\n"


def _chapter(chapter: BookChapter, hits: str, sums: bool) -> Iterator[str]:
    yield from ["", f"## {escaped(chapter.heading)}{_title(chapter.title)}", "", f"*{escaped(chapter.date)}*"]
    if lead := chapter.lead:
        yield ""
        yield from (f"- {f'**Fight {fight.number}:** ' if fight else ''}{_text(each)}." for each, fight in lead)
    for place, spread in enumerate(chapter.spreads):
        yield ""
        if spread.fight:
            yield from _fight(spread.fight, spread.highlights, hits)
        elif place or lead:
            yield from ["### Afterwards" if place else "### The story", ""]
        yield from _panels(spread, sums)


def _fight(fight: FightSummary, highlights: list[Caption], hits: str) -> Iterator[str]:
    yield from [f"### Fight {fight.number}{', continued' * bool(fight.resumed)}: {_text(fight.headline)}", ""]
    if highlights:
        yield from [*(f"- {_text(each)}." for each in highlights), ""]
    yield from [f"| Fighter | {escaped(hits)} at the start | At the end | Conditions |", "|---|--:|--:|---|"]
    for row in fight.chart.rows if fight.chart else ():
        cells = map(escaped, (row.start, row.end, row.conditions))
        yield f"| {escaped(row.name)}{' (secret)' * row.secret} | {' | '.join(cells)} |"


def _panels(spread: Spread, sums: bool) -> Iterator[str]:
    for place, panel in enumerate(spread.panels):
        if spread.fight and (not place or panel.page != spread.panels[place - 1].page):
            yield from ["", f"**Page {panel.page}**", ""]
        for note in panel.notes:
            yield f'- Note{" (secret)" * note.secret}: "{escaped(note.text)}"'
        if panel.lines:
            yield "-" + "".join([f" {_text(line)}." for line in panel.lines])
        for line in panel.sums if sums else ():
            yield f"  - {_text(line)}"


def _credit(credit: Credit) -> str:
    member, hits = credit.member, escaped(credit.hits)
    parts = [f"- **{escaped(member.name)}**{f' x{len(member.ids)}' * (len(member.ids) > 1)}, {escaped(member.role)}"]
    if member.attacks:
        parts.append(f"landed {member.landed} of {counted(member.attacks, 'attack')}")
    if member.dealt:
        parts.append(f"dealt {member.dealt} {hits}")
    if member.lost:
        parts.append(f"lost {member.lost} {hits}")
    return "; ".join(parts) + " (secret)" * credit.secret + " (counting secret play)" * credit.secret_figures


def _title(title: Caption) -> str:
    return escaped(f": {'(secret) ' * title.secret}{title.text}") if title.text else ""


def _text(caption: Caption) -> str:
    return "(secret) " * caption.secret + escaped(caption.text)
