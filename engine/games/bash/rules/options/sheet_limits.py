"""Optional limits on sheets: power caps, banned powers, and no Anti-Heroes, mobs or unfitting traits.

Whatever is there when a limit comes in may stay.
"""

from collections.abc import Callable, Iterable

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.choices import Choice, chosen
from longbox.engine.games.bash.extras import SheetExtra
from longbox.engine.games.bash.rules.keys import TRAINING
from longbox.engine.games.bash.sheets.option_values import caps_in, groups_of
from longbox.engine.games.bash.sides import is_hero
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import WhyNot
from longbox.engine.games.bash.traits.gather import category_of, qualities_of
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Feature, Message, Play, Power, say
from longbox.events.vocabulary import RuleSwitched

# That a breach has been raised. These names are stored, and do not follow the wording.
_OVER_CAP = Tally("allowed: has {} at level {}, over the cap of {}")
_BANNED = Tally("allowed: has {}, which is banned")
_SUPER_POWER = Tally("allowed: has {}, which is neither training nor a gadget")
_ONE_WEAKNESS = Tally("allowed: has {} weakness, over the limit of {}")
_WEAKNESSES = Tally("allowed: has {} weaknesses, over the limit of {}")
_ANTI_HERO = Tally("allowed: is an Anti-Hero, in a campaign without them")
_MOB = Tally("allowed: is a mob, in a campaign without them")
_OLD = Tally("allowed: has old {}, which seldom suits a teenager")
_NOT_FOR_TEENS = Tally("allowed: has {}, which seldom suits a teenager")
_NOT_FOR_FANTASY = Tally("allowed: has {}, which does not suit Fantasy")

Breach = tuple[Message, Tally]
Breaches = Callable[[Trait, Subject], Iterable[Breach]]
Objection = Callable[[Trait, Power], Breach | None]


def _limits(rule: str, *, firm: bool = True) -> Callable[[Breaches], None]:
    """Register a limit. One that is not `firm` only warns. Each breach is raised once."""

    def register(breaches: Breaches) -> None:
        @hooks.DUE(rule, on="settled")
        @step
        def raises_breaches(play: Play, trait: Trait, subject: Subject) -> None:
            who = subject.who
            switching = any(isinstance(event, RuleSwitched) for event in play.events)
            for breach, raised in breaches(trait, subject):
                if raised.get(play.state, who):
                    continue
                if firm and not switching and not who.owner:
                    play.forbid(who, breach, say("bash.sheet-limits.rule", rule=rule))
                else:
                    play.note("bash.sheet-limits.breach", who=who.name, breach=breach)
                raised.set(play, who)

    return register


def _limits_powers(rule: str) -> Callable[[Objection], None]:
    """Register a limit on the powers that a sheet lists, and on those gained in play."""

    def register(objection: Objection) -> None:
        @_limits(rule)
        def checks_sheet(trait: Trait, subject: Subject) -> Iterable[Breach]:
            powers = (each for each in subject.who.sheet.powers if "sized" not in qualities_of(each))
            for why, raised in filter(None, (objection(trait, power) for power in powers)):
                yield say("bash.sheet-limits.has", power=why), raised

        @hooks.MAY(rule, on="gain")
        def checks_gain(trait: Trait, act: Act) -> WhyNot | None:
            breach = act.power and objection(trait, act.power)
            return say("bash.sheet-limits.would-have", power=breach[0], rule=rule) if breach else None

    return register


@_limits_powers("power-cap")
def over_the_cap(trait: Trait, power: Power) -> Breach | None:
    caps = caps_in(trait.detail)
    cap = next((caps[group] for group in groups_of(power) if group in caps), power.level)
    why = say("bash.sheet-limits.over-cap", power=power.name, level=power.level, cap=cap)
    return (why, _OVER_CAP.of(power.name, power.level, cap)) if power.level > cap else None


@_limits_powers("banned-powers")
def is_banned(trait: Trait, power: Power) -> Breach | None:
    banned = not set(trait.detail.split(", ")).isdisjoint(groups_of(power))
    return (say("bash.sheet-limits.banned", power=power.name), _BANNED.of(power.name)) if banned else None


@_limits_powers("no-super-powers")
def is_super_power(trait: Trait, power: Power) -> Breach | None:
    mundane = category_of(power) == TRAINING or "gadget" in qualities_of(power)
    return None if mundane else (say("bash.sheet-limits.super-power", power=power.name), _SUPER_POWER.of(power.name))


@_limits("weakness-limit")
def too_many_weaknesses(trait: Trait, subject: Subject) -> Iterable[Breach]:
    count = len(subject.who.sheet.weaknesses)
    if count > int(trait.detail):
        raised = (_WEAKNESSES if count > 1 else _ONE_WEAKNESS).of(count, trait.detail)
        yield say("bash.sheet-limits.weaknesses", count=count, limit=int(trait.detail)), raised


@_limits("no-anti-heroes")
def is_anti_hero(trait: Trait, subject: Subject) -> Iterable[Breach]:
    if subject.who.sheet.role == "anti-hero":
        yield say("bash.sheet-limits.anti-hero"), _ANTI_HERO


@_limits("no-mobs")
def is_mob(trait: Trait, subject: Subject) -> Iterable[Breach]:
    if "mob" in SheetExtra.of(subject.who.sheet).traits:
        yield say("bash.sheet-limits.mob"), _MOB


def _features(subject: Subject) -> tuple[Feature, ...]:
    sheet = subject.who.sheet
    return (*sheet.advantages, *sheet.disadvantages) if is_hero(subject.who) else ()


@_limits("teen-traits", firm=False)
def unfit_for_teens(trait: Trait, subject: Subject) -> Iterable[Breach]:
    for each in _features(subject):
        old = each.rule == "age" and subject.who.sheet.hits <= RULEBOOK["age"].values["hits"]
        if old or (each.rule in RULEBOOK[trait.rule].values["unfit"] and Choice.PET not in chosen(each)):
            raised = (_OLD if old else _NOT_FOR_TEENS).of(each.name)
            yield say("bash.sheet-limits.not-for-teens", feature=each.name, old=old), raised


@_limits("fantasy-traits")
def unfit_for_fantasy(trait: Trait, subject: Subject) -> Iterable[Breach]:
    unfit = RULEBOOK[trait.rule].values["unfit"]
    for name in (each.name for each in _features(subject) if each.rule in unfit):
        yield say("bash.sheet-limits.not-for-fantasy", feature=name), _NOT_FOR_FANTASY.of(name)
