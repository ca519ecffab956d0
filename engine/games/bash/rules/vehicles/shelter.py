"""Protection for those inside a vehicle or a base: its cover, its Defense, and the powers that it shares."""

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import ability_test
from longbox.engine.games.bash.combat.to_hit import conclude
from longbox.engine.games.bash.rolls.roll import stat_part, terms_of
from longbox.engine.games.bash.rules.combat.tactics import cover_guard, nearly_hit
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Guard, Scale, Section, WhyNot
from longbox.engine.games.bash.traits.gather import figure, held_by, traits_from
from longbox.engine.games.bash.traits.occupants import ABOARD, AT_BASE, BASE, DRIVING, VEHICLE, tied_to
from longbox.engine.games.bash.traits.questions import Blow, Exchange, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.vehicles.driving import able_driver
from longbox.engine.rulebook.hooks import Trait, Traits
from longbox.engine.toolkit import Character, Part, Play, Step, say
from longbox.events.vocabulary import Event

INSIDE = (ABOARD, AT_BASE)


def _conferred(trait: Trait, subject: Subject) -> Traits:
    state, thing = subject.state, tied_to(subject.state, subject.who, trait.rule)
    if thing is None or thing.sheet.role not in (VEHICLE, BASE):
        return traits_from()
    shared = RULEBOOK.values(state, thing.sheet.role)["confers"]
    working = (held for held in held_by(state, thing).values() if held.on and held.power.rule in shared)
    return traits_from(*(held.traits.all[0] for held in working if "not-for-passengers" not in held.qualities))


@hooks.HARM(*INSIDE)
def confers_resistance(trait: Trait, blow: Blow) -> Scale | None:
    return min(hooks.HARM.ask(_conferred(trait, blow), blow), key=lambda scale: scale.share, default=None)


@hooks.PROOF(*INSIDE)
def confers_immunity(trait: Trait, blow: Blow) -> WhyNot | None:
    return next(iter(hooks.PROOF.ask(_conferred(trait, blow), blow)), None)


@hooks.ROLL(*INSIDE)
def confers_bonus(trait: Trait, test: Test) -> Part | None:
    return next(iter(hooks.ROLL.ask(_conferred(trait, test), test)), None)


@hooks.AGAINST(ABOARD, on=("attack", "defense"))
def confers_invisibility(trait: Trait, test: Test) -> Part | None:
    """`test` is the foe's roll."""
    if test.foe is None or tied_to(test.state, test.who, ABOARD) is tied_to(test.state, test.foe, ABOARD):
        return None
    return next(iter(hooks.AGAINST.ask(_conferred(trait, Subject(test.state, test.foe)), test, test.label)), None)


@hooks.FOLLOWS(AT_BASE, on=("struck", "dodged"))
def lashes_back(trait: Trait, rolled: Exchange) -> Event | Step | None:
    conferred = _conferred(trait, Subject(rolled.state, rolled.target))
    return next(iter(hooks.FOLLOWS.ask(conferred, rolled, "struck")), None)


def _hull(blow: Blow) -> Character | None:
    """The vehicle that stands between them and an attack from outside."""
    vehicle, attacker = tied_to(blow.state, blow.who, ABOARD), blow.attacker
    if vehicle is None or attacker is None or not blow.tags.isdisjoint((Tag.MENTAL, "helpful")):
        return None
    within = attacker is vehicle or tied_to(blow.state, attacker, ABOARD) is vehicle
    return None if within or vehicle.hits <= 0 else vehicle


@hooks.PROOF(ABOARD)
def hides_behind_hull(trait: Trait, blow: Blow) -> WhyNot | None:
    vehicle = _hull(blow)
    if vehicle is None or figure(blow.state, vehicle, "exposed-by", 0):
        return None
    # The message is stored if the attack goes ahead, so it must not name a secret vehicle.
    return say("bash.vehicles.behind-hull", vehicle="" if vehicle.secret else vehicle.name)


@hooks.GUARD(ABOARD)
def gives_cover(trait: Trait, blow: Blow) -> Guard | None:
    vehicle = _hull(blow)
    return replace(cover_guard(blow), margin=figure(blow.state, vehicle, "exposed-by", 0)) if vehicle else None


@hooks.ROLL(ABOARD, on="defense")
def dodges_with_vehicle(trait: Trait, test: Test) -> Part | None:
    """While it is driven, its Defense takes the place of their Agility. Their own defensive powers still add."""
    state, vehicle = test.state, tied_to(test.state, test.who, ABOARD)
    if vehicle is None or "dodge" not in test.tags or not able_driver(state, vehicle):
        return None
    from_outside = test.foe is None or _hull(Blow(state, test.who, test.tags, test.foe))
    if not (from_outside and figure(state, vehicle, "exposed-by", 0)):
        return None
    steered = terms_of(replace(test, who=vehicle, base=(stat_part(state, vehicle, "agility"),)))
    on_foot = terms_of(ability_test(state, test.who, "agility", {})[0])
    gains = (steered.multiplier - on_foot.multiplier, steered.dice - on_foot.dice, steered.bonus - on_foot.bonus)
    return Part(say("bash.vehicles.evasion"), *gains) if any(gains) else None


@hooks.FOLLOWS(ABOARD, on="dodged")
def hits_the_vehicle(trait: Trait, rolled: Exchange) -> Step | None:
    vehicle = _hull(Blow(rolled.state, rolled.target, rolled.means.tags, rolled.who))
    if vehicle is None or not nearly_hit(rolled):
        return None

    def strike_vehicle(play: Play) -> None:
        play.tell(rolled.who, "bash.vehicles.hit-vehicle", vehicle)
        conclude(play, replace(rolled, target=vehicle), hit=True)

    return strike_vehicle


@hooks.SHOWS(*INSIDE)
def shows_where(trait: Trait, subject: Subject) -> Section | None:
    thing = tied_to(subject.state, subject.who, trait.rule)
    driving = tied_to(subject.state, subject.who, DRIVING) is thing
    return (say("bash.vehicles.driving-heading" if driving else "bash.bases.inside"), [thing.name]) if thing else None
