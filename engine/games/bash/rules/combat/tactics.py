"""Attack options: called shots, cover, knock-back into a wall, momentum, taking a hit, tripping and stapling."""

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.damage import barriers_of, knock_down, strike
from longbox.engine.games.bash.combat.distances import fastest, range_of
from longbox.engine.games.bash.combat.materials import material_named
from longbox.engine.games.bash.combat.to_hit import blow_of, guard_of
from longbox.engine.games.bash.part_rules import MOMENTUM, part
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.sides import half, heroism
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Barrier, Guard, Means, WhyNot, Wound
from longbox.engine.games.bash.traits.gather import has_flag
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Subject
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, effect_of, step
from longbox.engine.toolkit import Character, Effect, Extra, Message, Part, Play, Refusal, Step, say

BEHIND_COVER = "behind-cover"
OTHER_AIMS = ("cover", "disarm", "break", "trip", "staple")


class Cover(Extra, frozen=True):
    soak: int | None = None  # of its material, where one was named


@hooks.ADJUST("called", on="own")
def calls_shot(trait: Trait, act: Act) -> Adjustment:
    """Getting round cover, or a gap in armour, is an aim of its own."""
    values, state = values_of(trait, act), act.state
    shielded = any(
        guard_of(state, who, act.who, act.means).margin or has_flag(state, who, hooks.GAPS_IN_ARMOR)
        for who in act.targets
    )
    plain = not shielded and act.tactics.keys().isdisjoint(OTHER_AIMS)
    bonus = (Part(say("bash.parts.called-shot"), result=values["result"]),) if plain else ()
    return Adjustment((Tag.CALLED,), damage=bonus, margin=values["margin"])


@hooks.MAY("called", "trip", "staple", on="own")
def needs_fit_weapon(trait: Trait, act: Act) -> Message | None:
    if Tag.BURST in act.means.tags:
        return say("bash.tactics.burst-called")
    sticks = act.means.tags >= {Tag.RANGED, Tag.SHARP}
    return say("bash.tactics.cannot-staple") if trait.rule == "staple" and not sticks else None


def cover_guard(subject: Subject) -> Guard:
    values = RULEBOOK.values(subject.state, "cover")
    return Guard(margin=values["margin"], shelter=values["result"])


def cover_helps(blow: Blow) -> bool:
    """It is no help to Mental Defense, except against a Burst."""
    return Tag.MENTAL not in blow.tags or Tag.BURST in blow.tags


@hooks.GUARD("cover", on="own")
def gives_cover(trait: Trait, blow: Blow) -> Guard | None:
    return cover_guard(blow)


@hooks.GUARD(BEHIND_COVER)
def shelters(trait: Trait, blow: Blow) -> Guard | None:
    return cover_guard(blow) if cover_helps(blow) else None


@hooks.COST("cover", on="own")
@step
def raises_cover(play: Play, trait: Trait, act: Act) -> None:
    if trait.detail:
        material = material_named(act.state, trait.detail)
        cover = Effect(BEHIND_COVER, "", material.hits, until="scene", extra=Cover(material.soak).stored())
        for who in (who for who in act.targets if BEHIND_COVER not in who.effects):
            effects.begin(play, who, cover)


def nearly_hit(rolled: Exchange) -> bool:
    """It would have hit, but for the margin that it needed."""
    tied = rolled.margin == 0 and heroism(rolled.who) > heroism(rolled.target)
    return not rolled.attack.hopeless and (rolled.margin > 0 or tied)


@hooks.MISSES("cover")
def hits_the_cover(trait: Trait, rolled: Exchange) -> Step | None:
    bare = nearly_hit(rolled) and BEHIND_COVER not in rolled.target.effects
    return (lambda play: play.tell(rolled.who, "bash.tactics.cover")) if bare else None


@hooks.FOLLOWS(BEHIND_COVER, on="dodged")
@step
def damages_the_cover(play: Play, trait: Trait, rolled: Exchange) -> None:
    if nearly_hit(rolled) and rolled.means.harm == "hits":
        play.tell(rolled.who, "bash.tactics.cover")
        strike(play, replace(blow_of(rolled), tags=rolled.means.tags | {Tag.AT_BARRIER}))


@hooks.BARRIERS(BEHIND_COVER)
def cover_takes_damage(trait: Trait, blow: Blow) -> Barrier | None:
    cover = effect_of(trait)

    def worn(play: Play, left: int) -> None:
        if left:
            effects.begin(play, blow.who, replace(cover, level=left))
        else:
            effects.end(play, blow.who, cover.key, say("bash.tactics.cover-destroyed"))

    if Tag.AT_BARRIER not in blow.tags:
        return None
    soak = Cover.of(cover).soak
    return Barrier(say("bash.parts.cover"), cover.level, value_of(trait, blow, "soak") if soak is None else soak, worn)


def _at_barrier(act: Act) -> Blow:
    return Blow(act.state, act.targets[0], act.means.tags, act.who, act.means, lethal=Tag.LETHAL in act.means.tags)


@hooks.MAY("barrier", on="own")
def needs_a_barrier(trait: Trait, act: Act) -> None:
    if not (act.targets and act.means.harm == "hits" and barriers_of(_at_barrier(act))):
        raise Refusal("bash.tactics.no-barrier", means=act.means.name)


@hooks.USE("barrier")
@step
def strikes_barrier(play: Play, trait: Trait, act: Act) -> None:
    strike(play, _at_barrier(act))


@hooks.MAY("wall", on="own")
def checks_material(trait: Trait, act: Act) -> None:
    if trait.detail:
        material_named(act.state, trait.detail)


@hooks.LANDS("wall")
@step
def slams_into_wall(play: Play, trait: Trait, rolled: Exchange) -> None:
    if not collide(play, rolled.target, rolled.means, rolled.wound.feet, rolled.slot):
        return
    damage = wall_damage(rolled.who, rolled.means, rolled.wound.force)
    who = wrecker(rolled.who, rolled.target)
    if trait.detail:
        wreck(play, who, trait.detail, damage)
    else:
        play.tell(who, "bash.tactics.collateral/unnamed", damage=damage)


def wrecker(attacker: Character, thrown: Character) -> Character:
    """Who is said to damage the wall. Naming the attacker would show players that someone secret had hit it."""
    return thrown if thrown.secret else attacker


def collide(play: Play, who: Character, means: Means, feet: int, slot: int, *, is_drawn: bool = False) -> bool:
    """Knock-back ends at something solid. False if it was too short to hurt."""
    values = RULEBOOK.values(play.state, "wall")
    if not (multiplier := min(feet // values["feet"], values["most"])):
        return False
    play.tell(who, "bash.map.wall" if is_drawn else "bash.tactics.wall", multiplier=multiplier)
    blow = Blow(play.state, who, frozenset([Tag.PHYSICAL, "collision"]), lethal=Tag.LETHAL in means.tags, slot=slot)
    strike(play, blow, [Part(say("bash.parts.collision"), multiplier)])
    return True


def wall_damage(attacker: Character, means: Means, force: int) -> int:
    return collateral(means, half(force, attacker) if means.harm == "knock-back" else force)


def collateral(means: Means, damage: int) -> int:
    return damage * 2 if Tag.ANNIHILATING in means.tags else damage


def wreck(play: Play, who: Character, material_name: str, damage: int, already: int = 0) -> int:
    """Damage to scenery that has `already` lost some Hits. Returns the Hits that it has left."""
    material = material_named(play.state, material_name)
    left = max(0, material.hits - already - max(0, damage - material.soak))
    name, soak, most = material.name, material.soak, material.hits
    play.tell(who, "bash.tactics.collateral", damage=damage, soak=soak, material=name, hits=left, most=most)
    return left


@hooks.ADJUST("moved", on="own")
def adds_momentum(trait: Trait, act: Act) -> Adjustment | None:
    moved = tactics.number(act.tactics, "moved")
    steps = sum(moved >= squares for squares in RULEBOOK.values(act.state, "momentum-table")["squares"])
    bodily = Tag.MELEE in act.means.tags or act.means.damage_stat == "brawn" or Tag.MUSCLE in act.means.tags
    if not (steps and bodily and fastest(act.state, act.who)):
        return None
    momentum = (part(MOMENTUM, steps),)
    return Adjustment((Tag.MOMENTUM,), momentum if Tag.SLAM in act.means.tags else (), momentum)


@hooks.COST("moved", on="own")
@step
def checks_speed(play: Play, trait: Trait, act: Act) -> None:
    state, moved = act.state, tactics.number(act.tactics, "moved")
    speed = fastest(state, act.who)
    if speed and moved > (most := speed * RULEBOOK.values(state, "speeds")["top_speed"]):
        play.forbid(act.who, "bash.tactics.too-fast", most=most, moved=moved)
    if Tag.MOMENTUM not in act.means.tags and moved >= RULEBOOK.values(state, "momentum-table")["squares"][0]:
        play.note("bash.tactics.no-momentum")


@hooks.MAY("distance", on="own")
def needs_range(trait: Trait, act: Act) -> WhyNot | None:
    if not trait.detail.isdigit() and act.means.traits.has("variable"):  # it names the range to buy
        return None
    distance, most = tactics.number(act.tactics, "range"), range_of(act.state, act.who, act.means)
    if most is None or distance <= most or Tag.SNIPING in act.means.tags or "far" in act.tactics:
        return None
    return say("bash.tactics.out-of-range", most=most, means=act.means.name, distance=distance)


def _taken(trait: Trait, subject: Subject) -> tuple[str, Character]:
    """The id of whoever is covered, or "*" for everyone, and who takes it."""
    covered, _, taker = trait.detail.partition(":")
    if taker not in subject.state.characters:
        raise Refusal("bash.tactics.taker-gone")
    return covered, subject.state.characters[taker]


@hooks.AIMS("taken")
def redirects_to_taker(trait: Trait, act: Act) -> tuple[Character, ...]:
    covered, taker = _taken(trait, act)
    if covered == "*":
        return (taker,)
    if Tag.BURST in act.means.tags:
        return act.targets if taker in act.targets else (*act.targets, taker)
    return tuple(taker if who.id == covered else who for who in act.targets)


@hooks.GUARD("taken", on="own")
def exposes_taker(trait: Trait, blow: Blow) -> Guard | None:
    covered, taker = _taken(trait, blow)
    if blow.who is taker:
        return Guard(helpless=True)
    return cover_guard(blow) if blow.who.id == covered else None


@hooks.ADJUST("trip", "staple", on="own")
def needs_called_margin(trait: Trait, act: Act) -> Adjustment:
    return Adjustment(margin=RULEBOOK.values(act.state, "called")["margin"])


@hooks.INSTEAD("trip", "staple")
@step
def trips_or_staples(play: Play, trait: Trait, rolled: Exchange) -> Wound:
    if trait.rule == "trip":
        knock_down(play, rolled.target)
    else:
        level = RULEBOOK.values(play.state, "stapled")["level"]
        effects.begin(play, rolled.target, Effect("stapled", level=level, source=rolled.who.id, until="scene"))
    return Wound()
