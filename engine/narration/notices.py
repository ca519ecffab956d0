"""The layout of a notice, an offer to spend, and a refusal with its details and hint."""

from collections.abc import Iterable, Iterator

from longbox.engine.core.outcome import Offer
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.spelling import SPELLING
from longbox.engine.narration.templates import words
from longbox.events.message import Wording
from longbox.events.refusal import Refusal


def notice_lines(notices: Iterable[Wording]) -> Iterator[Line]:
    return (Styled("  " + words("notices.note", notice=notice), "notice") for notice in notices)


def offer_line(offer: Offer) -> Line:
    return Styled("  " + words("notices.offer", why=offer.why, step=SPELLING.get()(offer.step, in_full=False)), "hint")


def refusal_lines(refusal: Refusal) -> list[Line]:
    details = [f"  {detail}" for detail in refusal.details]
    return [Styled(refusal.cause, "danger"), *details, *filter(None, [refusal.hint])]
