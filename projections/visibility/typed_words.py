"""How much of the command text typed for an action is shown to players."""

from longbox.events import vocabulary as v
from longbox.events.message import say
from longbox.projections.knowledge.known import normalized
from longbox.projections.visibility.sight import Sight

HIDDEN_WORDS = say("cast.hidden-words")
_SOMEONE = say("cast.someone")


def known_words(sight: Sight) -> str:
    """As typed, if all in the command is known. Otherwise its verb, and the known characters that it names."""
    action = sight.action
    if action.secret:
        return str(HIDDEN_WORDS)
    if sight.is_clear:
        return action.words
    concealment = sight.concealment
    if not sight.is_bare and _names_nothing_secret(sight) and not _prepares(sight):
        return action.words
    parties = [list(filter(sight.sees, party)) for party in concealment.parties]
    if not all(parties) and not sight.is_bare:
        return str(HIDDEN_WORDS)
    verb = "".join(concealment.fields.get("type", ())).replace("_", " ")
    words = [verb]
    for party in parties if any(parties) else ():
        words += [sight.known.sheets[who].name for who in party] or [str(_SOMEONE)]
    return " ".join(words)


def _names_nothing_secret(sight: Sight) -> bool:
    concealment = sight.concealment
    named = {text for texts in concealment.fields.values() for text in texts if text in sight.known.characters}
    veiled = {name for held in concealment.veils[0].values() for veil in held.values() for name in veil.names}
    return all(map(sight.sees, named)) and not any(
        veiled.intersection(map(normalized, texts)).difference(concealment.own_words.get(name, ()))
        for name, texts in concealment.fields.items()
        if name != "type" and veiled
    )


def _prepares(sight: Sight) -> bool:
    """An edit may hold private text, and a file or catalogue entry that is added tells what is on the sheet."""
    return any(
        not sight.reads(event.who) or (isinstance(event, v.Rewritten) and isinstance(event.change, str))
        for event in sight.action.events
        if (isinstance(event, v.Rewritten) and sight.sees(event.who)) or (isinstance(event, v.Added) and not event.by)
    )
