"""Fields that absorb damage with Hits of their own, and auras and zones that harm whoever touches them."""

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.areas import check_room
from longbox.engine.games.bash.combat.indirect_damage import Lingering, power_behind, strike_again, strike_indirectly
from longbox.engine.games.bash.combat.means import IMPOSED, prepare, type_tags
from longbox.engine.games.bash.combat.own_words import any_in, things_in
from longbox.engine.games.bash.combat.quick_checks import power_test
from longbox.engine.games.bash.combat.to_hit import reached
from longbox.engine.games.bash.rolls.roll import multiplier
from longbox.engine.games.bash.rules.as_typed import needs_area
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.rules.holdings import details_of
from longbox.engine.games.bash.rules.keys import FIELD_WALL, FIELDS, SHIELDED
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.allocation import spare
from longbox.engine.games.bash.traits.answers import Barrier, Remark, WhyNot
from longbox.engine.games.bash.traits.gather import held_by
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Subject
from longbox.engine.games.bash.traits.switches import Kept, bestow, kept_by
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Part, Play, Power, Sheet, Step, Wording, say

IN_FIELD, ZONE = "in-damage-field", "damage field"


class Field(Extra, frozen=True, omit_defaults=False):
    made_at: int = 0  # the power's level at the time
    weak: tuple[str, ...] = ()  # the kinds of damage that it is weak to
    burns: int = 0  # the multiplier of a Damage Shield
    tags: tuple[str, ...] = ()  # of that damage


def _damage_tags(state: GameState, power: Power) -> frozenset[str]:
    return type_tags(state, power.type) or frozenset([Tag.ENERGY])


def field_hits(act: Act, power: Power) -> int:
    values = RULEBOOK.values(act.state, "force-field")
    levels = spare(power) if power.rule == "damage-shield" else power.damage
    return values["a_mind"] * multiplier(power_test(act)) + values["a_level"] * levels


@hooks.DETAIL(*FIELDS)
def shows_hits(trait: Trait, subject: Subject) -> Wording:
    act = prepare(subject.state, subject.who, trait.name, hostile=False)
    return say("bash.force-fields.hits", hits=field_hits(act, power_of(trait)))


@hooks.MAY(*FIELDS, on="own")
def needs_area_for_several(trait: Trait, act: Act) -> WhyNot | None:
    return say("bash.force-fields.covers-one", power=trait.name) if needs_area(act) else None


@hooks.COST(*FIELDS, on="own")
@step
def replaces_old_field(play: Play, trait: Trait, act: Act) -> None:
    """A new field takes the place of the old."""
    for holder, effect in list(kept_by(play.state, act.who, trait.name)):
        effects.end(play, holder, effect.key, say("bash.powers.replaced"))


@hooks.USE(*FIELDS)
@step
def raises_field(play: Play, trait: Trait, act: Act) -> None:
    power = power_of(trait)
    if IMPOSED not in act.means.tags:
        check_room(play, act)
    weak = tuple(thing for each in details_of(power, "field-weakness") for thing in things_in(each))
    burns = power.damage if power.rule == "damage-shield" else 0
    extra = Field(power.level, weak, burns, tuple(sorted(_damage_tags(act.state, power)))).stored()
    field = Effect(
        FIELD_WALL if "upright" in act.tactics else SHIELDED, power.name, field_hits(act, power), extra=extra
    )
    for who in act.recipients:
        bestow(play, act.who, power, who, field)


def _shares(who: Character | None, field: Effect) -> bool:
    theirs = who.effects.get(field.key) if who else None
    return theirs is not None and theirs.source == field.source


def _pushed(state: GameState, field: Effect) -> int:
    """Hits that it has only while its maker has more levels than they made it with."""
    maker = state.characters.get(field.source)
    held = held_by(state, maker).get(field.detail) if maker else None
    gained = max(0, held.power.level - Field.of(field).made_at) if held else 0
    return gained * RULEBOOK.values(state, "force-field")["a_level"]


def field_barrier(field: Effect, blow: Blow) -> Barrier | None:
    state, pushed = blow.state, _pushed(blow.state, field)

    def worn(play: Play, left: int) -> None:
        for who in [who for who in state.characters.values() if _shares(who, field)]:
            if not left:
                effects.end(play, who, field.key, say("bash.force-fields.gives-way"))
            elif left - pushed < who.effects[field.key].level:
                effects.begin(play, who, replace(field, level=left - pushed))

    if Tag.MENTAL in blow.tags or blow.tags >= {Tag.CONTINUAL, Tag.INDIRECT} or field.level + pushed <= 0:
        return None
    weak = any_in(Field.of(field).weak, blow.tags)
    times = RULEBOOK.values(state, "field-weakness")["times"] if weak else 1
    soak = RULEBOOK.values(state, "force-field")["soak"]
    return Barrier(field.detail or RULEBOOK["force-field"].name, field.level + pushed, soak, worn, times)


@hooks.BARRIERS(SHIELDED)
def blocks_incoming(trait: Trait, blow: Blow) -> Barrier | None:
    field, from_outside = effect_of(trait), blow.means or Tag.RAMMING in blow.tags
    from_within = not from_outside and not blow.tags.isdisjoint((Tag.UNSOAKABLE, "collision"))
    return None if from_within or _shares(blow.attacker, field) else field_barrier(field, blow)


@hooks.BARRIERS(SHIELDED, on="outward")
def blocks_outgoing(trait: Trait, blow: Blow) -> Barrier | None:
    aimed = blow.means and Tag.INDIRECT not in blow.tags
    return field_barrier(effect_of(trait), blow) if aimed and not _shares(blow.who, effect_of(trait)) else None


@hooks.MAY(SHIELDED, on="attack")
def bars_attacks_outward(trait: Trait, act: Act) -> WhyNot | None:
    passes = not act.means.tags.isdisjoint((Tag.MENTAL, Tag.AT_BARRIER))
    inside = all(_shares(who, effect_of(trait)) for who in act.targets)
    return None if passes or inside else say("bash.force-fields.blocks-attack")


@hooks.PROOF(SHIELDED)
def keeps_effects_out(trait: Trait, blow: Blow) -> WhyNot | None:
    passes = not blow.tags.isdisjoint((Tag.MENTAL, "helpful", Tag.SLAM, Tag.RAMMING))
    passes = passes or _shares(blow.attacker, effect_of(trait))
    own = blow.attacker and blow.attacker.id == effect_of(trait).source and IMPOSED in blow.tags
    return None if passes or own or (blow.means and blow.means.harm) else say("bash.force-fields.inside")


@hooks.FOLLOWS(SHIELDED, on="struck")
def field_burns_attacker(trait: Trait, rolled: Exchange) -> Step | None:
    effect, state = effect_of(trait), rolled.state
    field, maker = Field.of(effect), state.characters.get(effect.source, rolled.target)
    if not field.burns or Tag.TOUCH not in rolled.means.tags or IMPOSED in rolled.means.tags:
        return None
    power, damage = power_behind(state, effect, "damage-shield"), Part(trait.detail, field.burns)
    return lambda play: strike_indirectly(play, rolled.who, maker, power, damage, field.tags, slot=rolled.slot)


def _burn(play: Play, who: Character, owner: Character, aura: Power, slot: int = 0) -> None:
    strike_indirectly(play, who, owner, aura, Part(aura.name, aura.damage), _damage_tags(play.state, aura), slot=slot)


@hooks.FOLLOWS("damage-aura", on="struck")
@step
def aura_burns_attacker(play: Play, trait: Trait, rolled: Exchange) -> None:
    if Tag.TOUCH in rolled.means.tags and reached(rolled):
        _burn(play, rolled.who, rolled.target, power_of(trait), rolled.slot)


@hooks.DUE("damage-aura", on="panel")
@step
def aura_burns_in_holds(play: Play, trait: Trait, subject: Subject) -> None:
    """A wrestling hold, by them or on them, counts as a touch in each panel, unless it is made with a power."""
    from longbox.engine.games.bash.rules.combat.holds import held_in, holder_of, is_held_bodily

    state, who, power = play.state, subject.who, power_of(trait)
    holds = [(victim, victim) for victim in held_in(state, who)] + [(holder_of(state, who), who)]
    for other, victim in holds:
        if other and is_held_bodily(victim):
            _burn(play, other, who, power)


def _zones(act: Act, power: Power) -> list[Effect]:
    return [each for each in effects.named(act.who, ZONE) if Kept.of(each).power == power.name]


@hooks.REVIEW("damage-field")
def needs_an_area(trait: Trait, _: Sheet) -> Remark | None:
    return None if power_of(trait).area else Remark(say("bash.force-fields.no-area", power=trait.name), fault=False)


@hooks.MAY("damage-field", on="own")
def limits_zones(trait: Trait, act: Act) -> WhyNot | None:
    zones = len(_zones(act, power_of(trait)))
    if "enter" in act.tactics:
        return None if zones else say("bash.force-fields.no-zone", power=trait.name)
    return say("bash.force-fields.too-many-zones", zones=zones, power=trait.name) if zones >= trait.level else None


@hooks.COST("damage-field", on="own")
@step
def makes_zone(play: Play, trait: Trait, act: Act) -> None:
    if "enter" not in act.tactics:
        zone = Effect(ZONE, effects.unused_number(act.who, ZONE, 1))
        bestow(play, act.who, trait.power, act.who, zone, value_of(trait, act, "pages"))


def _catch(play: Play, act: Act, power: Power, who: Character) -> Effect:
    """They stay in the newest zone for as long as it lasts."""
    zone = next(reversed(_zones(act, power)), Effect(ZONE, until="scene"))
    extra = zone.extra | Lingering.on(who, act).stored()
    effect = replace(zone, name=IN_FIELD, detail=power.name, level=power.damage, extra=extra)
    effects.begin(play, who, effect)
    return effect


@hooks.LANDS("damage-field")
@step
def catches_in_zone(play: Play, trait: Trait, rolled: Exchange) -> None:
    _catch(play, Act(play.state, rolled.who, means=rolled.means), power_of(trait), rolled.target)


@hooks.USE("damage-field")
def enters_zone(trait: Trait, act: Act) -> Step | None:
    def enter(play: Play) -> None:
        for who in act.targets:
            _scorch(play, who, _catch(play, act, power_of(trait), who))

    return enter if "enter" in act.tactics or not act.targets else None  # an empty zone needs no roll


def _scorch(play: Play, who: Character, effect: Effect) -> None:
    source = effect.detail or RULEBOOK["damage-field"].name
    strike_again(play, who, effect, "damage-field", source)


@hooks.DUE(IN_FIELD, on=("panel", "extra-panel"))
@step
def scorches_each_panel(play: Play, trait: Trait, subject: Subject) -> None:
    _scorch(play, subject.who, effect_of(trait))
