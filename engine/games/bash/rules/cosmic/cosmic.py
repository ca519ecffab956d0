"""The cosmic scale's optional rules, stats past 5 (Cosmic Might, Grace and Thought), and ratings past measuring."""

from longbox.engine.games.bash import BEYOND, HIGHEST_STAT, RULEBOOK, purses
from longbox.engine.games.bash.rolls.own_bonus import own_bonus
from longbox.engine.games.bash.rules.cosmic.space import in_space
from longbox.engine.games.bash.rules.figures import values_of
from longbox.engine.games.bash.sheets.cosmic_scale import COSMIC
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Remark, Section
from longbox.engine.games.bash.traits.questions import Award, Subject, Test
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Part, Play, Sheet, Wording, say

STAT_POWERS = ("cosmic-grace", "cosmic-might", "cosmic-thought")
PAST_MEASURING = Part(say("bash.cosmic.beyond"), result=BEYOND)

hooks.SHOWS(COSMIC)(in_space)


@hooks.AWARDED(COSMIC)
@step
def suggests_batches(play: Play, trait: Trait, award: Award) -> None:
    batch = RULEBOOK.values(award.state, COSMIC)["batch"]
    notice = say("bash.cosmic.batches", batch=batch)
    earned = award.pool in (purses.EARNED_POINTS, purses.EARNED_SETBACKS)
    if earned and award.amount % batch and notice not in play.notices:
        play.notices.append(notice)


@hooks.ROLL(*STAT_POWERS, steady=True)
def raises_stat_rolls(trait: Trait, test: Test) -> Part | None:
    values = values_of(trait, test)
    return Part(trait.name, trait.level // values["step"]) if values["stat"] in test.tags else None


@hooks.DETAIL(*STAT_POWERS)
def shows_bonus(trait: Trait, subject: Subject) -> Wording:
    values = values_of(trait, subject)
    return say("bash.cosmic.stat-bonus", level=trait.level // values["step"], stat=values["stat"])


@hooks.REVIEW(*STAT_POWERS)
def needs_highest_stat(trait: Trait, sheet: Sheet) -> Remark | None:
    name = RULEBOOK[trait.rule].values["stat"]
    return (
        Remark(say("bash.cosmic.needs-stat", rule=trait.name, name=name, highest_stat=HIGHEST_STAT))
        if sheet.stats[name] < HIGHEST_STAT
        else None
    )


@hooks.ROLL("beyond-stat", steady=True)
def stat_needs_no_roll(trait: Trait, test: Test) -> Part | None:
    return PAST_MEASURING if trait.detail in test.tags else None


@hooks.SHOWS("beyond-stat")
def shows_beyond(trait: Trait, subject: Subject) -> Section:
    return (say("bash.cosmic.beyond"), [trait.detail.title()])


@hooks.ROLL("beyond-rating", steady=True)
def power_needs_no_roll(trait: Trait, test: Test) -> Part | None:
    """On the rolls to use it, and on any that it adds to."""
    power, means = power_of(trait), test.means
    theirs = test.label in ("defense", "soak")  # there the means is the foe's
    using = not theirs and means is not None and means.power is not None and means.power.name == power.name
    return PAST_MEASURING if using or own_bonus(power, test) else None
