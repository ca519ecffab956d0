"""Optional speedster tricks: a bonus to Stealth, and running up walls or on water."""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.distances import paces_of
from longbox.engine.games.bash.rules.powers.super_speed import extra_panels
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Section
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.questions import Subject, Test
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Part, say

SLEIGHTS = ("palm", "plant", "sleight")


@hooks.ROLL("speedster-tricks", on="check")
def adds_speed_to_stealth(trait: Trait, test: Test) -> Part | None:
    """Super Running counts while it is switched on."""
    if "stealth" not in test.tags:
        return None
    rule = "super-speed" if any(tag.startswith(SLEIGHTS) for tag in test.tags) else "super-running"
    level = traits_of(test.state, test.who).level(rule)
    return Part(RULEBOOK[rule].name, dice=level) if level else None


@hooks.SHOWS("speedster-tricks")
def shows_tricks(trait: Trait, subject: Subject) -> Section | None:
    state, who = subject.state, subject.who
    values, run = RULEBOOK.values(state, trait.rule), paces_of(state, who)["run"]
    panels = 1 + extra_panels(traits_of(state, who).level("super-speed"))
    if panels == 1 and not run.momentum:
        return None
    a_page = run.squares * panels
    tricks = [say(f"bash.options.trick/{trick}") for trick in ("up_walls", "on_water") if a_page >= values[trick]]
    return say("bash.options.speed"), [say("bash.options.squares-a-page", squares=a_page), *tricks]
