"""The notice that odds shown to players use stand-in figures for a character whose sheet they do not know."""

from collections.abc import Iterable

from longbox.events.message import Message, say
from longbox.projections.state import Character
from longbox.projections.stranger import Stranger


def stand_in_notices(cast: Iterable[Character]) -> tuple[Message, ...]:
    strangers = [who for who in cast if isinstance(who, Stranger)]
    if not strangers:
        return ()
    names = tuple(dict.fromkeys(who.group_name for who in strangers))
    in_words = [say("viewers.hits-stand-in", most=who.sheet.hits) for who in strangers if who.health]
    return say("viewers.stand-ins", names=names), *in_words[:1]
