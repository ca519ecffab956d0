"""The captions that sum up one fight or game session: who won, who fell, fates and the biggest blow."""

from collections.abc import Iterable, Iterator, Sequence

from longbox.engine.narration.grouping import doer_name, game_of_id, roll_call
from longbox.engine.narration.recap.panels import Caption
from longbox.engine.narration.templates import words
from longbox.engine.reports.fight_result import Defeat, FightResult, LandedBlow, Side, side_of
from longbox.events.format_1 import is_unarmed
from longbox.events.vocabulary import NARRATOR
from longbox.projections.cast import Cast

MOST_NAMED_WINNERS = 2
MOST_FALLS = 3  # with more captions than this, the fallen are listed without who felled them


def headline(result: FightResult, cast: Cast) -> Caption:
    if winner := result.winner:
        members = result.sides[winner]
        if len(members) <= MOST_NAMED_WINNERS:
            text = words("recap.won", who=_names(members, cast), count=len(members), over=result.over)
        else:
            text = words(f"recap.side-won/{winner}", over=result.over)
    elif not result.over:
        text = words("recap.not-over")
    elif len(beaten := result.beaten) > 1:
        text = words("recap.both-beaten")
    elif beaten and (result.fallen or result.subdued):
        text = words(f"recap.side-beaten/{beaten[0]}")
    elif len(result.sides) == 1 and result.fallen:  # friends fought each other, or the foe was never seen
        text = words("recap.left-standing", who=_names(result.standing, cast), count=len(result.standing))
    else:
        text = words("recap.undecided")
    return Caption(text, "result")


def fates(result: FightResult, cast: Cast) -> Iterator[Caption]:
    yield from falls(result.fallen, cast)
    if subdued := result.subdued:
        yield Caption(words("recap.subdued", who=_names(subdued, cast), count=len(subdued)), "fall")
    if risen := [fall.who for fall in result.risen]:
        yield Caption(words("recap.risen", who=_names(risen, cast), count=len(risen)), "fall", result.risen[0].action)
    if gone := result.gone:
        yield Caption(words("recap.gone", who=_names(gone, cast), count=len(gone)), "fall")


def falls(fallen: Sequence[Defeat], cast: Cast) -> Iterator[Caption]:
    """Those on one side who fell alike are told together."""
    credited = [(fall, fall.by and doer_name(fall.by, fall.events, cast)) for fall in fallen]
    named = len({(by, fall.dead) for fall, by in credited}) <= MOST_FALLS
    alike: dict[tuple[Side, str, bool], list[Defeat]] = {}
    for fall, by in credited:
        alike.setdefault((side_of(fall.who, cast), by if named else "", fall.dead), []).append(fall)
    for (_, by, dead), several in alike.items():
        who = _names((fall.who for fall in several), cast)
        text = words("recap.died" if dead else "recap.fell", who=who, count=len(several), by=by)
        yield Caption(text, "fall", several[-1].action)


def biggest(blow: LandedBlow, cast: Cast) -> Caption:
    wound, attack = blow.wound, blow.attack
    text = words(
        "recap.biggest-blow",
        who=cast.name(wound.who),
        lost=wound.lost,
        hits=game_of_id(wound.who, cast).terms.hits,
        by="" if wound.by in ("", wound.who, NARRATOR) else doer_name(wound.by, blow.events, cast),
        means=attack.what if attack and not is_unarmed(attack) else "",
    )
    return Caption(text, "blow", blow.action)


def _names(ids: Iterable[str], cast: Cast) -> tuple[str, ...]:
    """In alphabetical order, with copies together in the order of their numbers."""
    groups: dict[str, list[str]] = {}
    for who in ids:
        groups.setdefault(cast[who].group or who, []).append(cast.name(who))
    return tuple(sorted(roll_call(sorted(names, key=lambda name: (len(name), name))) for names in groups.values()))
