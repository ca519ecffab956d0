"""One action as a comic panel of the recap: whether it is told, its captions, sums, size and sound effect."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.narration.events import is_next_tier, told_events, with_bursts_named
from longbox.engine.narration.grouping import Told, abridged, game_of_id
from longbox.engine.narration.sentences import score, sentence
from longbox.engine.narration.spans import unstyled
from longbox.engine.narration.templates import words
from longbox.engine.narration.titles import points
from longbox.engine.reports.fight_result import ends_the_fight, falls_in, side_of
from longbox.engine.reports.replay import Frame
from longbox.events import vocabulary as v
from longbox.events.format_1 import joining
from longbox.events.sheet import AWAY
from longbox.projections.cast import Cast
from longbox.projections.ledger import LedgerEntry

Kind = Literal["result", "fall", "turn", "news", "note", "blow", "check", "deed", "sum"]

# What the headings, the cast and the ledger tell, or what is no part of the story.
UNTOLD = frozenset((
    v.CampaignBegan, v.RuleSwitched, v.TableReplaced, v.SessionStarted, v.SessionEnded, v.FightStarted, v.FightEnded,
    v.PageBegan, v.PanelBegan, v.Marked, v.Retconned, v.Noted, v.Tallied,
))  # fmt: skip
SOUNDS = 4
WIDE_LINES, SPLASH_LINES = 5, 9


class Caption(Struct, gc=False):
    text: str
    kind: Kind
    action: int = 0  # whose panel shows it; 0 for none
    secret: bool = False  # the players' copy lacks it


class Panel(Struct, frozen=True):
    action: int
    notes: list[Caption]
    lines: list[Caption]
    sums: list[Caption]
    sound: str
    page: int | None

    @property
    def captions(self) -> list[Caption]:
        return [*self.notes, *self.lines, *self.sums]

    @property
    def secret(self) -> bool:
        return all(each.secret for each in self.captions)

    @property
    def size(self) -> str:
        """A long panel is laid out wider, or it would stretch the short ones beside it."""
        return "splash" if len(self.lines) > SPLASH_LINES else "wide" if len(self.lines) > WIDE_LINES else ""


def panel_of(frame: Frame, turned: Sequence[LedgerEntry], cast: Cast, *, with_sums: bool = True) -> Panel | None:
    """`turned` is the action's spends that turned a roll. None if there is nothing to tell."""
    number, events = frame.action.number, _worth_telling(frame, cast)
    noted = [" ".join(event.text.split()) for event in frame.action.events if type(event) is v.Noted]
    if not (events or turned or noted):
        return None
    story, sums = _story_and_sums(events, {(each.who, each.target, each.label) for each in turned}, cast)
    lines = [Caption(text, _kind_of(event), number) for event, text in _texts(story, cast)]
    lines += _turns(turned, cast)
    figures = [Caption(text, "sum", number) for _, text in _texts(sums, cast)] if with_sums or not lines else []
    notes = [Caption(text, "note", number) for text in noted]
    if not (lines or figures or notes):
        return None
    sound = _sound(frame) if lines else ""
    return Panel(number, notes, lines or figures, figures if lines else [], sound, frame.page)


def closing_panel(frame: Frame) -> Panel:
    """For the end of a fight that has no other panel in its game session."""
    line = Caption(words("events.fight-ended", number=frame.action.fight), "deed", frame.action.number)
    return Panel(frame.action.number, [], [line], [], "", frame.page)


def is_setting_up(frame: Frame) -> bool:
    """Adding or editing a character, which may show more of a sheet than play has."""
    first = next(iter(frame.action.events), None)
    return isinstance(first, v.Rewritten) or (isinstance(first, v.Added) and not first.by and not frame.action.fight)


def _worth_telling(frame: Frame, cast: Cast) -> list[v.Event]:
    events, untold = frame.action.events, UNTOLD
    kinds = set(map(type, events))
    if not kinds.isdisjoint((v.Added, v.SessionStarted, v.SessionEnded)):
        untold |= {v.Gained, v.Spent}
    if ends_the_fight(frame):
        untold |= {v.EffectEnded}
    if v.Fated in kinds:  # which says why they go
        untold |= {v.Left}
        events = [each for each in events if not (isinstance(each, v.EffectBegan) and each.effect.name == AWAY)]
    if v.TimePassed in kinds:  # nobody wants to hear how each beaten foe is mending
        events = [each for each in events if not (type(each) is v.Healed and side_of(each.who, cast) == "villains")]
    return [event for event in events if type(event) not in untold and not _is_staging(event, frame)]


def _is_staging(event: v.Event, frame: Frame) -> bool:
    """Setting someone on the map outside a fight, or taking them off it."""
    return type(event) is v.Placed and (event.position is None or (event.how == "placed" and not frame.page))


def _kind_of(event: v.Event) -> Kind:
    return "check" if type(event) is v.Judged and event.who else "news" if _is_news(event) else "deed"


def _is_news(event: v.Event) -> bool:
    """What the table will want to remember. Lore that is only written down is background, unless it is a clue."""
    if type(event) is v.LoreWritten:
        return event.kind == "clue"
    return type(event) in (v.Fated, v.LoreRevealed, v.LoreClosed, v.Carried)


def _story_and_sums(
    events: Sequence[v.Event], turned: set[tuple[str, str, str]], cast: Cast
) -> tuple[list[Told], list[Told]]:
    """The story has the deed and then its price. A spend that turned a roll is left to `_turns`."""
    tiers = {id(event) for before, event in pairwise(events) if is_next_tier(before, event)}
    story: list[Told] = []
    sums: list[Told] = []
    prices: list[Told] = []
    rolls: dict[str, v.Rolled | v.Stood] = {}
    for each in with_bursts_named(told_events(events, cast), events, cast):
        event = each.event
        if type(event) is v.Rolled or type(event) is v.Stood:
            rolls[event.who] = event
            sums.append(each)
        elif id(event) in tiers:
            sums.append(each)
        elif type(event) is v.Spent:
            (sums if (event.who, event.target, event.label) in turned else prices).append(each)
        elif type(event) is v.Judged and event.who:
            story.append(Told(event, _verdict(event, rolls.pop(event.who, None), cast)))
        elif type(event) is v.Damaged and (event.damage or event.soak):
            bare = replace(event, damage=0, soak=0, why=())
            story.append(Told(bare, sentence(bare, cast)))
            sums.append(each)
        else:
            story.append(each)
    return story + prices, sums


def _verdict(verdict: v.Judged, roll: v.Rolled | v.Stood | None, cast: Cast) -> str:
    what = verdict.what or (roll.of if isinstance(roll, v.Rolled) else "")
    who, figures = cast.name(verdict.who), score(verdict, cast)
    if verdict.target:
        target = cast.name(verdict.target)
        return words("recap.contest", who=who, won=verdict.won, target=target, what=what, score=figures)
    if roll and roll.label != "check" and not (isinstance(roll, v.Rolled) and joining(roll) == "bought"):
        return words("recap.labelled-check", who=who, won=verdict.won, label=roll.label, what=what, score=figures)
    return words("recap.check", who=who, won=verdict.won, what=what, score=figures)


def _turns(turned: Sequence[LedgerEntry], cast: Cast) -> list[Caption]:
    """One caption for each payer and roll, however many pools paid."""
    paid: dict[tuple[int, str, str, str, str], dict[str, int]] = {}
    for entry in turned:
        pools = paid.setdefault((entry.action, entry.who, entry.target, entry.label, entry.outcome), {})
        pool = game_of_id(entry.target, cast).terms.joint_pools.get(entry.pool, entry.pool)
        pools[pool] = pools.get(pool, 0) - entry.change
    return [
        Caption(
            words(
                "recap.turned",
                who=cast.name(who),
                points=tuple(points(amount, pool) for pool, amount in pools.items()),
                target=cast.name(target) if target != who else "",
                label=label,
                outcome=outcome,
            ),
            "turn",
            action,
        )
        for (action, who, target, label, outcome), pools in paid.items()
    ]


def _texts(told: Sequence[Told], cast: Cast) -> list[tuple[v.Event, str]]:
    return [(each.event, unstyled(each.line).strip()) for each in abridged(told, cast)]


def _sound(frame: Frame) -> str:
    events = frame.action.events
    if wounds := [event for event in events if type(event) is v.Damaged and event.lost]:
        return words("recap.down") if falls_in(frame) else words(f"recap.blow/{wounds[0].lost % SOUNDS}")
    attacks = [event for event in events if type(event) is v.Attacked]
    return words("recap.missed") if attacks and not any(attack.won for attack in attacks) else ""
