"""The declaration of every hook and flag: the questions that procedures ask of powers and other traits.

Most are asked of a character's traits. A hook or topic marked "own" is asked of a single power, weapon or move, with
its limitations, its enhancements and the tactics declared for it, so an answer need not check whose turn it is.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any, Literal, TypeVar, cast, get_args

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits import answers as a
from longbox.engine.games.bash.traits import questions as q
from longbox.engine.mechanics.pools import Purse
from longbox.engine.rulebook.entries import Bonus, Entry
from longbox.engine.rulebook.hooks import Flag, Hook, TopicHook, Trait, stamp_part, stamp_step
from longbox.engine.toolkit import Character, Effect, Part, Play, Power, Sheet, Skill, Step, Wording
from longbox.events.vocabulary import Event

Sourced = TypeVar("Sourced", a.Scale, a.Flurry)
Sequel = Event | Step  # what the procedure is to emit or run
BuildTopic = Literal[q.Stat, "hits", "size", "cost", "price"]  # "price" is own, on a sheet with that power alone
# "gain" is of a power for a while. "exert" is a reaction, or a page's work on an extended check.
MayTopic = Literal[q.ActKind, q.Own, "gain", "exert"]
CostTopic = Literal[q.ActKind, q.Own, q.After, "stand-in"]  # "after" is own. "stand-in" has the target take their hit
# "now" is own, before any die is thrown. "rolled" is answered only if the dice make a power misfire.
WorksTopic = Literal["now", q.Own, "rolled", "switch-off"]
_OPPOSED = ("attack", "defense", "damage")


def _or_none(topics: object) -> tuple[Any, ...]:
    """For a hook that is also asked with no topic."""
    return ("", *get_args(topics))


def _stamp(answer: Sourced, key: str) -> Sourced:
    return answer if answer.rule else replace(answer, rule=key)


def _stamp_parts(change: a.Adjustment, key: str) -> a.Adjustment:
    hit, damage, defense = (
        tuple(stamp_part(part, key) for part in parts) for parts in (change.hit, change.damage, change.defense)
    )
    return replace(change, hit=hit, damage=damage, defense=defense)


# Reading and printing a sheet
BUILD = TopicHook[Sheet, a.Figure, BuildTopic](RULEBOOK, "build", get_args(BuildTopic), always=True)
REVIEW = Hook[Sheet, a.Remark](RULEBOOK, "review", always=True)
DETAIL = Hook[q.Subject, Wording](RULEBOOK, "detail", always=True)  # own; figures for the printed sheet
SHOWS = Hook[q.Subject, a.Section](RULEBOOK, "shows")
BUDGETS = Hook[q.Subject, tuple[str, int]](RULEBOOK, "budgets")  # something of theirs, and the points to build it on

# What a character has. Answers rest on their sheet and effects alone, except to FIGURE for something other than a stat.
POWERS = TopicHook[q.Holding, a.Powers, q.Own](RULEBOOK, "powers", _or_none(q.Own))  # own: what a working power lends
TUNE = Hook[q.Subject, a.Tuning](RULEBOOK, "tune", always=True)  # own
SKILLS = Hook[q.Subject, Skill](RULEBOOK, "skills")
FIGURE = TopicHook[q.Subject, a.Figure, q.FigureName](RULEBOOK, "figure", get_args(q.FigureName), cached=True)
PACE = Hook[q.Subject, a.Pace](RULEBOOK, "pace", always=True)
MEANS = Hook[q.Act, a.Means](RULEBOOK, "means")  # a way to attack that is neither a power nor a weapon
ADJUST = TopicHook[q.Act, a.Adjustment, q.Own](RULEBOOK, "adjust", _or_none(q.Own), stamp=_stamp_parts)

# Acting
MAY = TopicHook[q.Act, a.WhyNot, MayTopic](RULEBOOK, "may", get_args(MayTopic), always=True)
CHOOSE = Hook[q.Act, Power](RULEBOOK, "choose", always=True)  # own; the power as the tactics shape it
AIMS = Hook[q.Act, tuple[Character, ...]](RULEBOOK, "aims")  # own; who is really in the way
WORKS = TopicHook[q.Act, a.Gate, WorksTopic](RULEBOOK, "works", get_args(WorksTopic), always=True, stamp=stamp_step)
COST = TopicHook[q.Act, Sequel, CostTopic](RULEBOOK, "cost", get_args(CostTopic), always=True, stamp=stamp_step)
USE = Hook[q.Act, Sequel](RULEBOOK, "use", always=True, stamp=stamp_step)  # own; in place of the usual procedure
# Own: as a power goes off, and "after" the effects that it kept going have ended.
STOPS = TopicHook[q.Subject, Sequel, q.After](RULEBOOK, "stops", _or_none(q.After), always=True, stamp=stamp_step)
LASTS = Hook[q.Subject, Callable[[Effect], Effect]](RULEBOOK, "lasts", always=True)  # own
FLURRY = Hook[q.Act, a.Flurry](RULEBOOK, "flurry", stamp=_stamp)
EXPOSE = Hook[q.Exposure, Sequel](RULEBOOK, "expose", stamp=stamp_step)
INVOKE = Hook[q.Invoking, Sequel](RULEBOOK, "invoke", stamp=stamp_step)  # of the advantage or disadvantage called on
TREATED_WITH = Hook[q.Subject, tuple[str, ...]](RULEBOOK, "treated-with")  # the skills that work in place of Medicine
REPAIRS = Hook[q.Subject, a.Job](RULEBOOK, "repairs")

# Rolling. With no topic, ROLL is asked of every roll.
ROLL = TopicHook[q.Test, Part, q.Label](RULEBOOK, "roll", _or_none(q.Label), cached=True, stamp=stamp_part)
AGAINST = TopicHook[q.Test, Part, q.Label](RULEBOOK, "against", _OPPOSED, cached=True, stamp=stamp_part)
STANDS = TopicHook[q.Test, int, q.Label](RULEBOOK, "stands", get_args(q.Label), cached=True)  # in place of the dice
PARTNERS = Hook[q.Subject, list[Character]](RULEBOOK, "partners", cached=True)  # those who roll the same beside them

# Harming. DEALS and "outward" are asked of the attacker, and the rest of the target unless they are own.
PROOF = TopicHook[q.Blow, a.WhyNot, q.Own](RULEBOOK, "proof", _or_none(q.Own))  # why it does nothing to them
GUARD = TopicHook[q.Blow, a.Guard, q.Own](RULEBOOK, "guard", _or_none(q.Own))
DEALS = TopicHook[q.Blow, a.Scale, q.Own](RULEBOOK, "deals", _or_none(q.Own), stamp=_stamp)
HARM = Hook[q.Blow, a.Scale](RULEBOOK, "harm", stamp=_stamp)
BARRIERS = TopicHook[q.Blow, a.Barrier, q.Outward](RULEBOOK, "barriers", _or_none(q.Outward))
THROWN = TopicHook[q.Shove, Step, q.Outward](RULEBOOK, "thrown", _or_none(q.Outward), stamp=stamp_step)
FLIES = Hook[q.Shove, Step](RULEBOOK, "flies")  # where knock-back takes them
INSTEAD = Hook[q.Exchange, Callable[[Play], a.Wound]](RULEBOOK, "instead", stamp=stamp_step)  # own; in place of damage
MISSES = Hook[q.Exchange, Sequel](RULEBOOK, "misses", stamp=stamp_step)  # own
LANDS = Hook[q.Exchange, Sequel](RULEBOOK, "lands", always=True, stamp=stamp_step)  # own; what else a hit does
FOLLOWS = TopicHook[q.Exchange, Sequel, q.Verdict](RULEBOOK, "follows", get_args(q.Verdict), stamp=stamp_step)

# Points and dice
ALLOWS = Hook[q.Pair, a.Allowance](RULEBOOK, "allows")
LENDS = TopicHook[q.Pair, list[Purse], q.Currency](RULEBOOK, "lends", get_args(q.Currency))  # spent before their own
AIDS = Hook[q.Pair, a.Aid](RULEBOOK, "aids")
FREE = TopicHook[q.Favor, Trait, q.Perk](RULEBOOK, "free", get_args(q.Perk))  # good once an issue, or once a `span`
AWARDED = Hook[q.Award, Sequel](RULEBOOK, "awarded", stamp=stamp_step)

# Time. One long step of the clock must leave the same state as many short ones.
DUE = TopicHook[q.Subject, Sequel, q.Moment](RULEBOOK, "due", get_args(q.Moment), stamp=stamp_step)
BEFORE = Hook[q.Stretch, Sequel](RULEBOOK, "before", stamp=stamp_step)  # as a stretch begins
DEADLINE = Hook[q.Stretch, datetime](RULEBOOK, "deadline")  # when the stretch must end, because something then changes
TIME = Hook[q.Stretch, Sequel](RULEBOOK, "time", stamp=stamp_step)  # after the stretch's healing and aging
AGED = Hook[q.Age, dict[str, int]](RULEBOOK, "aged")  # the stats that are not the sheet's at this age

# Flags. An entry sets one by listing its name in `flags`.
CANNOT_BREATHE = Flag[q.Subject](RULEBOOK, "cannot-breathe")  # they do not get their breath back
CLINGS = Flag[q.Subject](RULEBOOK, "clings")  # to a surface, so they can be pulled off it
GAPS_IN_ARMOR = Flag[q.Subject](RULEBOOK, "gaps-in-armor")  # a called shot can be aimed at one
HOLDS_HELPLESS = Flag[q.Subject](RULEBOOK, "holds-helpless")  # whoever they hold cannot defend against them
REVERSES_HOLDS = Flag[q.Subject](RULEBOOK, "reverses-holds")  # by winning any of their holder's contests by enough
LETHAL_UNARMED = Flag[q.Subject](RULEBOOK, "lethal-unarmed")  # they may declare Lethal damage without a weapon
LETHAL_EXPLOSIONS = Flag[q.Subject](RULEBOOK, "lethal-explosions")
ENERGY_GUNS = Flag[q.Subject](RULEBOOK, "energy-guns")  # their firearms are energy weapons
DAMAGE_EXPLODES = Flag[q.Subject](RULEBOOK, "damage-explodes")  # on doubles, though they are a minion
NO_DUELS = Flag[q.Subject](RULEBOOK, "no-duels")  # minions roll against minions in full
MINIONS_ASSIST = Flag[q.Subject](RULEBOOK, "minions-assist")  # in teamwork that they lead
DECLARES_INTENT = Flag[q.Subject](RULEBOOK, "declares-intent")  # they say which stat their priority rests on
BANKS_DOUBLES = Flag[q.Subject](RULEBOOK, "banks-doubles")
SPENDS_SEVERAL_DICE = Flag[q.Subject](RULEBOOK, "spends-several-dice")  # on one roll, where the best counts
POINTS_BUY_XP = Flag[q.Subject](RULEBOOK, "points-buy-xp")
JOINS_TEAM_POOL = Flag[q.Subject](RULEBOOK, "joins-team-pool")  # they have somewhere to train
NO_SUBPLOTS = Flag[q.Subject](RULEBOOK, "no-subplots")
ALL_POWERS_DRAW_ENERGY = Flag[q.Subject](RULEBOOK, "all-powers-draw-energy")
NEVER_DIES = Flag[q.Subject](RULEBOOK, "never-dies")
AGELESS = Flag[q.Subject](RULEBOOK, "ageless")  # no milestone of age is told
NEVER_SICKENS = Flag[q.Subject](RULEBOOK, "never-sickens")
FLOATS = Flag[q.Subject](RULEBOOK, "floats")  # a vehicle travels at its swimming pace
DRIVEN_REMOTELY = Flag[q.Subject](RULEBOOK, "driven-remotely")  # a vehicle can be driven from outside
UNBELTED = Flag[q.Subject](RULEBOOK, "unbelted")  # nothing holds those aboard in a crash
ENERGY_BY_STAT = Flag[q.Subject](RULEBOOK, "energy-by-stat")  # a pool for each stat, in place of one
ROLLS_PRIORITY = Flag[q.Subject](RULEBOOK, "rolls-priority")  # in place of taking it as a fixed figure
PRIORITY_EACH_PAGE = Flag[q.Subject](RULEBOOK, "priority-each-page")  # they roll it again for each page
SWAYS_GROUPS = Flag[q.Subject](RULEBOOK, "sways-groups")  # own; a group of minions is one target
SOAKED_BY_MIND = Flag[q.Subject](RULEBOOK, "soaked-by-mind", cached=True)  # own; though it is not a mental attack


def _wire_data(key: str, entry: Entry) -> None:
    for place, bonus in enumerate(entry.bonus):
        _wire_bonus(key, entry.name, bonus, place)
    if entry.answers:
        from longbox.engine.games.bash.traits.stated_answers import wire_answers

        wire_answers(key, entry)


def _wire_bonus(key: str, name: str, bonus: Bonus, place: int) -> None:
    when, unless = bonus.when, bonus.unless

    @ROLL(key, on=cast(q.Label, bonus.on), steady=True)
    def adds_bonus(trait: Trait, test: q.Test) -> Part | None:
        if not when <= test.tags or not unless.isdisjoint(test.tags):
            return None
        times = trait.level if bonus.per_level else 1
        if test.state.tables and (replaced := RULEBOOK.values(test.state, key).get("bonus", ())[place:]):
            return Part(name, *(replaced[0].get(term, 0) * times for term in ("multiplier", "dice", "result")))
        return Part(name, bonus.multiplier * times, bonus.dice * times, bonus.result * times)


RULEBOOK.wire_data = _wire_data
