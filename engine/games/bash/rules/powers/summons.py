"""Summoned creatures and clones: characters with Hits of their own, and an owner."""

from collections.abc import Sequence

from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.games.bash import HIGHEST_STAT, RULEBOOK, STATS
from longbox.engine.games.bash.combat.wounds import regain
from longbox.engine.games.bash.extras import PowerExtra, SheetExtra
from longbox.engine.games.bash.knock_outs import wake
from longbox.engine.games.bash.rules.as_typed import form_of, typed_powers, typed_stat
from longbox.engine.games.bash.rules.figures import at_level, values_of
from longbox.engine.games.bash.rules.keys import BODY
from longbox.engine.games.bash.sheets.pricing import sheet_cost
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Remark, WhyNot
from longbox.engine.games.bash.traits.gather import figure, qualities_of
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.games.bash.traits.switches import Kept, bestow
from longbox.engine.mechanics import effects, fights, roster
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Message, Play, Power, Refusal, Sheet, Step, say
from longbox.events.vocabulary import Damaged

SUMMONED, MAKER = "summoned", "maker"  # on a creature, and on whoever has any
LEASE = "lease"  # when this runs out, the creature goes
MENAGERIE = "menagerie"
BODILY = ("unliving", "non-sentience")  # the advantages that a clone shares
MOST_MINION_HITS = 50
CREATURE, CLONE = "Creature", "{} clone"  # stored as characters' names
ACTED = Tally("acted", "page")


class Summoned(Extra, frozen=True, omit_defaults=False):
    clone: bool = False


def _overspent(power: Power, creature: Sheet) -> Message | None:
    """Why the power cannot make this creature."""
    values, stats = RULEBOOK["summoning"].values, creature.stats
    if barred := [each.name for each in creature.powers if each.rule in values["barred"]]:
        return say("bash.summons.barred-powers", creature=creature.name, barred=tuple(barred))
    if sum(stats.get(name, 1) for name in STATS) > power.level + values["stats"] or min(stats.values(), default=1) < 1:
        return say("bash.summons.stat-points", creature=creature.name, points=power.level + values["stats"])
    if stats.get("mind", 1) > (mind := RULEBOOK[power.rule].values.get("mind", HIGHEST_STAT)):
        return say("bash.summons.mind-too-high", creature=creature.name, mind=mind)
    spent = sum(each.cost for each in creature.powers)
    too_dear = say("bash.summons.power-points", creature=creature.name, level=power.level, spent=spent)
    return too_dear if spent > power.level else None


@hooks.REVIEW("summoning", "animation")
def checks_creatures(trait: Trait, _: Sheet) -> Remark | None:
    power = power_of(trait)
    creatures = PowerExtra.of(power).forms
    kinds = max((RULEBOOK[each.rule].values.get("kinds", 1) for each in power.enhancements if each.rule), default=1)
    if trait.rule == "summoning" and len(creatures) > kinds:
        return Remark(say("bash.summons.too-many-forms", power=power.name, forms=len(creatures), kinds=kinds))
    if MENAGERIE in qualities_of(power):
        unknown = [each.name for each in creatures if not _printed(each.name)]
        return Remark(say("bash.summons.not-in-catalogue", unknown=tuple(unknown))) if unknown else None
    faults = filter(None, (_overspent(power, each) for each in creatures))
    return next((Remark(say("bash.summons.bad-form", why=why)) for why in faults), None)


def _printed(name: str) -> Sheet | None:
    """The catalogue's summoned creature of that name."""
    from longbox.engine.forms.faults import Faults
    from longbox.engine.games.bash.sheets.catalogue import CATALOGUE
    from longbox.engine.games.bash.sheets.reading import read

    entry = CATALOGUE.get(name)
    return read(entry.written(), Faults()) if entry and entry.sheet.get("role") == "summon" else None


def _creature(act: Act, power: Power) -> Sheet:
    """The form named, or one described by the tactics, or the first form, or else one with even stats."""
    if form := form_of(act, power, STATS):
        return form
    stats = {name: typed_stat(act, name, 1) for name in STATS}
    free = [name for name in BODY if name not in act.tactics]
    for point in range(power.level + RULEBOOK["summoning"].values["stats"] - sum(stats.values()) if free else 0):
        stats[free[point % len(free)]] += stats[free[point % len(free)]] < HIGHEST_STAT
    return Sheet(CREATURE, "bash", "summon", stats, 0, powers=typed_powers(act))


@hooks.MAY("summoning", "animation", on="own")
def limits_creature(trait: Trait, act: Act) -> WhyNot | None:
    power = power_of(trait)
    invented = PowerExtra.of(power).forms and not act.tactics.keys().isdisjoint((*STATS, "power"))
    if invented and trait.rule == "summoning" and "any-creature" not in qualities_of(power):
        return say("bash.summons.only-forms", power=power.name)
    return say("bash.summons.cannot-make", why=why) if (why := _overspent(power, _creature(act, power))) else None


@hooks.USE("summoning", "animation")
@step
def summons(play: Play, trait: Trait, act: Act) -> None:
    values, power = RULEBOOK.values(act.state, "summoning"), power_of(trait)
    count = tactics.number(act.tactics, "count", 1)
    if count not in values["counts"]:
        raise Refusal("bash.summons.wrong-count", power=power.name, counts=tuple(values["counts"]), count=count)
    creature, is_menagerie = _creature(act, power), MENAGERIE in qualities_of(power)
    if is_menagerie:
        creature = _printed(creature.name) or creature
    sheet = replace(creature, stats=dict.fromkeys(STATS, 1) | creature.stats, hits=values["hits"] // count)

    def replace_earlier(play: Play) -> None:
        if act.who.id in play.state.characters:
            earlier = creatures_of(play.state, act.who, power.name)
            _dismiss(play, act.who, [each for each in earlier if not is_menagerie or each.group_name == sheet.name])
            _bring(play, act.who, power, sheet, count)

    if act.targets or "linked" in qualities_of(power):  # the rest of the action may be aimed at the earlier ones
        play.defer(replace_earlier)
    else:
        replace_earlier(play)


def _bring(play: Play, who: Character, power: Power, sheet: Sheet, count: int) -> None:
    role = "minion" if sheet.hits <= MOST_MINION_HITS else "summon"
    sheet = replace(sheet, role=role, side="hero" if with_the_heroes(who) else "")
    numbered = count if count > 1 or roster.is_taken(play.state, sheet.name, secret=who.secret) else None
    made = roster.enter(play, replace(sheet, cost=sheet_cost(sheet)), count=numbered, owner=who.id, secret=who.secret)
    effects.begin(play, who, Effect(MAKER, quiet=True))
    summoned = Effect(SUMMONED, quiet=True, extra=Summoned(clone=power.rule == "duplication").stored())
    for creature in made:
        bestow(play, who, power, creature, summoned)
        bestow(play, who, power, creature, Effect(LEASE, until="scene", quiet=True))
    if is_fighting(play.state, who):
        fights.join(play, made)


def creatures_of(state: GameState, who: Character, power: str = "") -> list[Character]:
    owned = (each for each in state.characters.values() if each.owner == who.id and SUMMONED in each.effects)
    return [each for each in owned if not power or Kept.of(each.effects[SUMMONED]).power == power]


def _dismiss(play: Play, who: Character, creatures: Sequence[Character]) -> None:
    """Clones give back the Hits that they have left."""
    returned = sum(max(0, each.hits) for each in creatures if Summoned.of(each.effects[SUMMONED]).clone)
    for creature in creatures:
        if MAKER in creature.effects:
            _dismiss(play, creature, creatures_of(play.state, creature))
        roster.leave(play, creature)
    if not creatures_of(play.state, who):
        effects.end(play, who, MAKER)
    if (returned := min(returned, who.sheet.hits - who.hits - who.lethal)) > 0:
        regain(play, who, returned, 0, say("bash.summons.clones-rejoin"))
        if who.hits > 0:
            wake(play, who)


@hooks.STOPS("summoning", "animation", "duplication")
@step
def dismisses_creatures(play: Play, trait: Trait, subject: Subject) -> None:
    _dismiss(play, subject.who, creatures_of(play.state, subject.who, trait.name))


@hooks.DUE(MAKER, on=("scene-end", "day-end", "session-end"))
@step
def dismisses_expired(play: Play, trait: Trait, subject: Subject) -> None:
    made = creatures_of(play.state, subject.who)
    _dismiss(play, subject.who, [each for each in made if LEASE not in each.effects])


@hooks.FIGURE(MAKER, on="unhealable")
def keeps_shares_apart(trait: Trait, subject: Subject) -> Figure:
    """The Hits of a clone who still stands are not their maker's to regain."""
    clones = (each for each in creatures_of(subject.state, subject.who) if Summoned.of(each.effects[SUMMONED]).clone)
    return Figure(add=sum(each.sheet.hits for each in clones if each.hits > 0))


def _team(act: Act) -> tuple[Character, list[Character]] | None:
    """Their maker, and everyone who shares that maker's panels."""
    state, who = act.state, act.who
    maker = state.characters.get(who.owner) if SUMMONED in who.effects else who
    if not state.fight or not maker:
        return None
    made = creatures_of(state, maker)
    clones = [each for each in made if Summoned.of(each.effects[SUMMONED]).clone]
    if who is maker or who in clones:
        return (maker, [maker, *clones]) if clones else None
    return maker, [each for each in made if (each.group or each.id) == (who.group or who.id) and each not in clones]


@hooks.MAY(SUMMONED, MAKER, on=("attack", "use"))
def lets_one_act(trait: Trait, act: Act) -> WhyNot | None:
    if (team := _team(act)) is None or (act.power and act.power.rule == "duplication"):
        return None
    maker, members = team
    others = sum(bool(ACTED.get(act.state, each)) for each in members if each is not act.who)
    panels = figure(act.state, maker if maker in members else act.who, "panels", 1)
    return say("bash.summons.another-acted") if others >= panels else None


@hooks.COST(SUMMONED, MAKER, on=("attack", "use"))
def notes_who_acted(trait: Trait, act: Act) -> Step | None:
    counts = _team(act) and not (act.power and act.power.rule in ("duplication", "super-speed"))
    return (lambda play: ACTED.add(play, act.who)) if counts else None


def _bodies(trait: Trait, act: Act) -> int:
    most = at_level(values_of(trait, act)["bodies"], trait.level) - 1
    return 1 + limits.number(tactics.number(act.tactics, "count", most), say("bash.summons.clone-count"), 1, most)


@hooks.MAY("duplication", on="own")
def needs_hits_to_split(trait: Trait, act: Act) -> WhyNot | None:
    if act.who.hits < _bodies(trait, act):
        raise Refusal("bash.summons.too-few-hits", who=act.who.name)
    return say("bash.summons.already-split") if creatures_of(act.state, act.who, trait.name) else None


@hooks.USE("duplication")
@step
def splits(play: Play, trait: Trait, act: Act) -> None:
    who, bodies = act.who, _bodies(trait, act)
    share = who.hits // bodies
    given = share * (bodies - 1)
    play.emit(Damaged(who.id, given, who.hits - given, why=(say("bash.summons.hits-shared", bodies=bodies),)))
    powers = tuple(each for each in who.sheet.powers if each.rule != trait.rule and "gadget" not in qualities_of(each))
    name, own = CLONE.format(who.name[: limits.NAME_LENGTH - 10]), who.sheet
    bodily = tuple(each for each in own.advantages if each.rule in BODILY)
    extra = SheetExtra(nature=SheetExtra.of(own).nature).stored()
    clone = Sheet(name, "bash", "minion", who.stats, share, skills=own.skills, powers=powers, extra=extra)
    _bring(play, who, power_of(trait), replace(clone, advantages=bodily, weaknesses=own.weaknesses), bodies - 1)
