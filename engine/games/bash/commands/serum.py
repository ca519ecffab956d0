"""`serum`: giving someone the Super Serum, and rolling what it does to them."""

from collections import Counter
from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import choice
from longbox.engine.forms.faults import Faults
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.commands.arguments import bash_id, one_of
from longbox.engine.games.bash.points.stunts import written_power
from longbox.engine.games.bash.sheets import reading
from longbox.engine.games.bash.sheets.catalogue import CATALOGUE
from longbox.engine.games.bash.sheets.forms import Written
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.mechanics import roster
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.sheets import catalogue
from longbox.engine.toolkit import Character, GameState, Message, Play, Refusal, say
from longbox.engine.verbs.parameters import Actor, Argument, Option
from longbox.engine.verbs.verb import plays

SERUM = "super-serum"
SIDE_EFFECTS = {"Freak": "disadvantages", "Appeal": "advantages"}
ABILITIES = (*STATS, "size", "powers", "weaknesses")
DOSES = Tally(SERUM)


class Serum(Command, frozen=True, tag="serum"):
    who: str
    kind: str
    gains: tuple[Written, ...] = ()  # powers; or the abilities of a ready-made Hero, or of each that may be rolled
    stats: tuple[str, ...] = ()
    side_effect: str = ""

    def decide(self, play: Play) -> None:
        who = play.character(self.who)
        if is_thing(who):
            raise Refusal("bash.serum.only-the-living", who=who.name, role=who.sheet.role)
        if SERUM not in play.state.rules:
            play.forbid(who, "bash.serum.rule-off")
        if DOSES.add(play, who) > 1:
            play.forbid(who, "bash.serum.had-already")
        written, figures = reading.write(who.sheet), RULEBOOK.values(play.state, SERUM)
        if self.kind in ("powers", "stats"):
            change, before = self._add_to(written), who.sheet.cost
            most = figures["power_points" if self.kind == "powers" else "stat_points"]
        else:
            change, before, most = self._transform(play, who, written), 0, figures["hero_points"]
        if self.side_effect:
            written.setdefault(SIDE_EFFECTS[self.side_effect], []).append(self.side_effect)
        points = roster.new_sheet(play.state, who, written).cost - before
        if points > most:
            play.forbid(who, "bash.serum.too-many-points", most=most, points=points)
        if before:  # as with XP, they do not count against the scale
            written["advances"] = written.get("advances", 0) + max(0, points)
        roster.rewrite(play, who, written, say("bash.serum.change", change=change))

    def _add_to(self, written: Written) -> Message:
        raised = Counter(self.stats)
        for stat, points in raised.items():
            written[stat] += points
        written.setdefault("powers", []).extend(self.gains)
        powers = [f"{each['power']} {each['level']}" for each in self.gains]
        return say("bash.serum.gains", gains=(*powers, *(f"{stat.title()} {written[stat]}" for stat in raised)))

    def _transform(self, play: Play, who: Character, written: Written) -> Message:
        rolled = play.roll(who, "serum", f"1d{len(self.gains)}").result if len(self.gains) > 1 else 1
        model = self.gains[rolled - 1]
        for key in ABILITIES:
            written.pop(key, None)
        written |= {key: model[key] for key in ABILITIES if key in model}
        if is_minion(who):
            written.pop("hits", None)
            written["role"] = "hero" if with_the_heroes(who) else "villain"
        return say("bash.serum.archetype", name=model["name"])


@plays("Playing", 'serum Ember "Flight 2" "Armor 3"', rolls=True, needs_rule=SERUM)
def serum(
    state: GameState,
    name: Actor,
    *gains: Annotated[
        str, Argument("text", "Powers, stats or an archetype, as the rule has it.", "GAIN", optional=True)
    ],
    side_effect: Annotated[str, one_of(Option, "TRAIT", *SIDE_EFFECTS)] = "",
) -> Command:
    """Give someone the Super Serum."""
    side_effect = side_effect and choice(side_effect, SIDE_EFFECTS, say("bash.serum.side-effect"))
    limits.number(len(gains), say("bash.serum.the-gains"), most=10)
    who, kind = bash_id(state, name), state.rules.get(SERUM, "powers")
    if bool(gains) == (kind == "random") or (kind == "hero" and len(gains) > 1):
        raise Refusal("bash.serum.name-gains", kind=kind, wanted=say(f"bash.serum.wanted/{kind}"))
    if kind == "stats":
        return Serum(who, kind, (), tuple(choice(each, STATS, say("bash.serum.stat")) for each in gains), side_effect)
    if kind == "powers":
        return Serum(who, kind, tuple(written_power(each, 1, {}) for each in gains), (), side_effect)
    models = [catalogue.find("bash", gains[0]).written()] if gains else _street_level(state)
    return Serum(who, kind, tuple(models), (), side_effect)


def _street_level(state: GameState) -> list[Written]:
    most = RULEBOOK.values(state, SERUM)["hero_points"]
    entries = [each for name, each in CATALOGUE.items() if name == each.name and each.category == "Street Level"]
    fitting = [each.written() for each in entries if reading.read(each.written(), Faults()).cost <= most]
    if not fitting:
        raise Refusal("bash.serum.no-archetype", most=most)
    return fitting
