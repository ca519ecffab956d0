"""Combination: several characters merge into one, and split again."""

from collections.abc import Sequence

from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.games.blues import ATTRIBUTES, RULEBOOK, SYSTEM
from longbox.engine.games.blues.extras import SheetExtra
from longbox.engine.games.blues.gather import attribute, changes_form, check_able, powers_of, traits_of, upkeep
from longbox.engine.games.blues.harm import land
from longbox.engine.games.blues.hooks import BARRED, DUE, Blow, Using, procedure_for
from longbox.engine.mechanics import effects, roster
from longbox.engine.mechanics.roles import cast_of
from longbox.engine.rulebook.hooks import Subject, Trait
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Message, Play, Power, Refusal, Sheet, Step, say
from longbox.events.vocabulary import Joined, Left

COMBINED = "combined"


class Member(Extra, frozen=True):
    priority: tuple[int, ...] = ()  # their own place in the fight, for when they split


@BARRED(COMBINED, on=("act", "target"))
def _merged(trait: Trait, subject: Subject) -> Message | None:
    whole = trait.effect.source if trait.effect else ""
    return say("blues.combination.merged") if whole in subject.state.characters else None


@DUE(COMBINED, on="upkeep")
def _release_member(trait: Trait, subject: Subject) -> Step | None:
    if _merged(trait, subject):
        return None
    return lambda play: effects.end(play, subject.who, COMBINED, say("blues.combination.gone"))


@DUE("combination", on="fallen")
def _split_on_falling(trait: Trait, subject: Subject) -> Step | None:
    return (lambda play: _split(play, subject.who)) if _members(subject.state, subject.who) else None


@procedure_for("combination")
def _combine(play: Play, using: Using) -> None:
    state, who = play.state, using.who
    tactics.allow(using.tactics, [] if using.off else ["name"])
    if using.off:
        whole = play.character(who.effects[COMBINED].source) if COMBINED in who.effects else who
        if using.targets or not _members(state, whole):
            raise Refusal("blues.combination.nothing-to-split", who=who.name)
        _split(play, whole)
        return
    members = [who, *(target for target in using.targets if target is not who)]
    if len(members) < 2:
        raise Refusal("blues.combination.too-few", who=who.name)
    for member in members:
        check_able(play, member)
        rank = traits_of(state, member).level("combination")
        if _members(state, member) or COMBINED in member.effects:
            raise Refusal("blues.combination.already-combined", who=member.name)
        if rank < len(members):
            play.forbid(member, "blues.combination.low-rank", rank=rank, members=len(members))
    name = limits.name(using.tactics.get("name", RULEBOOK["combination"].name))
    sheet = _sheet(state, name, members)
    secret = all(member.secret for member in members)
    taken = "name" not in using.tactics and roster.is_taken(state, name, secret=secret or who.secret)
    (whole,) = roster.enter(play, sheet, count=1 if taken else None, owner=who.id, secret=secret)
    play.tell(whole, "blues.combination.combined", brawn=sheet.stats["brawn"], prowess=sheet.stats["prowess"])
    fight = state.fight
    places = {each.id: fight.priority[each.id] for each in members if fight and each.id in fight.priority}
    for member in members:
        place = Member(tuple(places.get(member.id, ())))
        effects.begin(play, member, Effect(COMBINED, source=whole.id, extra=place.stored()))
        if member.id in places:
            play.emit(Left(member.id))
    if places:
        play.emit(Joined(whole.id, next(iter(places.values())), waits=True))  # merging was their action
    upkeep(play)


def _sheet(state: GameState, name: str, members: Sequence[Character]) -> Sheet:
    bonus = (len(members) - 1) * RULEBOOK.values(state, "combination")["ranks_a_member"]
    stats = {key: max(attribute(member, key) for member in members) for key in ATTRIBUTES}
    stats |= {key: stats[key] + bonus for key in ("brawn", "prowess")}
    best: dict[str, Power] = {}
    for power in sorted((power for member in members for power in powers_of(member)), key=lambda power: power.level):
        if power.rule == "invulnerability":
            best[power.rule] = replace(power, level=power.level + bonus)
        elif not changes_form(power):
            best[power.name] = power
    skills = {skill.name: skill for member in members for skill in member.sheet.skills}
    endurance = max(member.sheet.hits for member in members) + bonus
    leader, extra = members[0].sheet, SheetExtra(endurance=endurance).stored()
    return Sheet(
        name, SYSTEM, leader.role, stats, endurance, side=leader.side, rolls=leader.rolls,
        skills=tuple(skills.values()), powers=tuple(best.values()), extra=extra,
    )  # fmt: skip


def _split(play: Play, whole: Character) -> None:
    members, fight = _members(play.state, whole), play.state.fight
    place = fight.priority.get(whole.id) if fight else None
    share = -(-(whole.sheet.hits - whole.hits) // len(members))
    play.tell(whole, "blues.combination.split")
    acted = bool(fight and whole.id in fight.acted)
    roster.leave(play, whole)
    for member in members:
        own = Member.of(member.effects[COMBINED]).priority
        effects.end(play, member, COMBINED)
        if fight and place and member.id not in fight.priority:
            play.emit(Joined(member.id, own or place, waits=acted))
    for member in members if share else ():
        land(play, Blow(member, share, lethal=whole.lethal > 0, why=(say("blues.combination.share"),), exact=True))
    upkeep(play)


def _members(state: GameState, whole: Character) -> list[Character]:
    merged = (who for who in cast_of(state, SYSTEM) if COMBINED in who.effects)
    return [who for who in merged if who.effects[COMBINED].source == whole.id]
