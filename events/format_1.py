"""Fallbacks for rows of format 1, which lack some typed fields: whether an attack was unarmed, and how rolls join."""

from longbox.events.vocabulary import Attacked, Joining, Rolled

_JOINING: dict[str, Joining] = {"hero": "bought", "again": "further"}  # by label


def joining(roll: Rolled) -> Joining:
    return roll.joins if roll.id or roll.joins else _JOINING.get(roll.label, "")


def is_unarmed(attack: Attacked) -> bool:
    return attack.unarmed or (not attack.roll and attack.what in ("Unarmed", "unarmed"))


def amended_with(words: str, words_before: str) -> str:
    """What was typed to change an action, whose row has the earlier words too."""
    return words.removeprefix(f"{words_before}; ")
