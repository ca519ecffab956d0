"""`fate`, `react` and `life`: cheating death, a mutant's reactions, and the report on a character's life course."""

from collections.abc import Iterator
from typing import Annotated, Any

from longbox.engine.campaign import Campaign
from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import everyone, ids, someone
from longbox.engine.games.supermen.guests import LIFE_COURSE, check_covered, covered
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.toolkit import GameState, Play, say
from longbox.engine.verbs.parameters import Actor, Argument, At, Name, Names
from longbox.engine.verbs.verb import plays, reads
from longbox.projections.view import NARRATORS, Viewer


class Fate(Command, frozen=True, tag="fate"):
    who: str

    def decide(self, play: Play) -> None:
        who = check_covered(play.state, play.character(self.who))
        from longbox.engine.games.supermen.life import cheat_death

        cheat_death(play, who)


@plays("Playing", "fate Wren", rolls=True, lent_by_rule=LIFE_COURSE)
def fate(state: GameState, name: Name) -> Command:
    """Spend a Fate Point to survive a death (life-course rules)."""
    return Fate(someone(state, name).id)


class React(Command, frozen=True, tag="react"):
    who: tuple[str, ...]
    substance: str

    def decide(self, play: Play) -> None:
        for who in covered(play, self.who):
            from longbox.engine.games.supermen import mutants

            mutants.meet(play, who, self.substance)


@plays("Playing", 'react Wren "tear gas"', rolls=True, lent_by_rule=LIFE_COURSE)
def react(
    state: GameState, *names: Names, substance: Annotated[str, Argument("text", shown_as="SUBSTANCE")]
) -> Command:
    """Roll or recall how a mutant takes a substance (life-course rules)."""
    substance = limits.name(substance, say("supermen.mutants.the-substance")).lower()
    return React(ids(everyone(state, *names)), substance)


def _life_lines(data: dict[str, Any]) -> Iterator[Line]:
    yield Styled(data["name"], "strong")
    for heading, lines in data["sections"].items():
        yield [Styled(f"{heading}: ", "strong"), ", ".join(lines)]


@reads("Reports", "life Wren", lent_by_rule=LIFE_COURSE, lines=_life_lines)
def life(campaign: Campaign, name: Actor, *, at: At = None, viewer: Viewer = NARRATORS) -> dict[str, Any]:
    """Show knowledge, training, rust and reactions (life-course rules)."""
    state = campaign.view(viewer, at).state
    from longbox.engine.games.supermen.views import life_figures, life_sections
    from longbox.engine.reports.status import section_texts, with_open_sheet

    who = check_covered(state, with_open_sheet(someone(state, name)))
    sections = section_texts(life_sections(state, who))
    return {"name": who.name, **life_figures(state, who), "sections": sections}
