"""`table`: replacing or resetting a rule's figures for one campaign, and adding the Narrator's own random tables."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from longbox.engine.campaign import Campaign, Ref
from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import pick, squash
from longbox.engine.core.play import Play
from longbox.engine.forms.faults import Faults
from longbox.engine.forms.files import read_data
from longbox.engine.mechanics import roster
from longbox.engine.reports.rules_lookup import figures_of, games
from longbox.engine.rulebook import random_tables
from longbox.engine.rulebook.entries import Entry
from longbox.engine.rulebook.replacements import Fitter, fixed_but_changed, fixed_paths, replaceable
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import Argument, Misuse, Option, flag
from longbox.engine.verbs.verb import plays, reads, writes
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import TableReplaced
from longbox.projections.state import GameState

Topic = Annotated[str, Argument("topic", "The name of a rule, or of a new random table.")]
System = Annotated[str, Option("game", "Whose entry, where games share a name.")]
Source = str | PathLike[str] | Mapping[str, Any]


class _Named(NamedTuple):
    stored: str  # the name that the log keeps it under
    entry: Entry | None = None  # none for a random table of the Narrator's own
    fixed: Sequence[str] = ()


class ReplaceTable(Command, frozen=True, tag="table"):
    name: str
    values: dict[str, Any] | None

    def decide(self, play: Play) -> None:
        if self.values is None and self.name not in play.state.tables:
            raise Refusal("table.built-in")
        play.emit(TableReplaced(self.name, self.values))
        roster.settle_all(play)


@writes("Setting up", "table youth my-youth.toml", extras=("secret",), shared_screen="closed")
def table(
    call: Call,
    name: Topic,
    source: Annotated[Source, Argument("file", "TOML or JSON. Without it, the table is printed.")] = "",
    *,
    reset: Annotated[bool, flag("Bring back the built-in figures.")] = False,
    system: System = "",
) -> Plan | dict[str, Any]:
    """Replace a rule's figures from a file, or print them as a file to start from."""
    if (source and reset) or (call.extras.get("secret") and not source):
        raise Misuse("table.file-or-reset")
    if source:
        return call.plan(lambda state: table_replace.function(state, name, source, system=system))
    if reset:
        return call.plan(lambda state: table_reset.function(state, name, system=system))
    return call.campaign.table_figures(name, system=system)


@plays(extras=("secret",))
def table_replace(
    state: GameState, name: Topic, source: Annotated[Source, Argument("file")], *, system: System = ""
) -> Command:
    """Replace an entry's figures with those in a file or dictionary. A new name with `rows` makes a random table."""
    title, data = (
        (str(source), read_data(Path(source))) if isinstance(source, str | PathLike) else (say("table.title"), source)
    )
    stored, entry, fixed = _named(state, name, system, may_be_new=isinstance(data, dict) and "rows" in data)
    faults = Faults()
    values: dict[str, Any] = {}
    with faults.at(""):
        if entry is None or entry.kind == random_tables.KIND:
            values = random_tables.checked(data, faults)
        else:
            figures = figures_of(entry)
            values = Fitter(faults, is_open="open" in entry.qualities).fitted(data, [figures], figures)
            for path in fixed_but_changed(values, figures, fixed):
                faults.add(say("table.fixed", path=path, why=say("table.priced-alike")))
    faults.refuse_if_any(title)
    return ReplaceTable(stored, values)


@plays()
def table_reset(state: GameState, name: Topic, *, system: System = "") -> Command:
    """Bring back the built-in figures, or take away a random table of the Narrator's own."""
    return ReplaceTable(_named(state, name, system).stored, None)


@reads()
def table_figures(campaign: Campaign, name: str, *, system: str = "", at: Ref = None) -> dict[str, Any]:
    """An entry's replaceable figures as they stand, in the form that `table` reads."""
    state = campaign.table(at)
    stored, entry, fixed = _named(state, name, system)
    return replaceable((figures_of(entry) if entry else {}) | state.tables.get(stored, {}), fixed)


def _named(state: GameState, name: str, system: str, *, may_be_new: bool = False) -> _Named:
    """Where games share a name, the campaign's own wins."""
    options = {title: _Named(key) for title, key in random_tables.own(state).items()}
    closed: dict[str, Entry] = {}
    for game in sorted(games(system), key=lambda game: game.system != state.system):
        for key, entry in game.rulebook.items():
            fixed = fixed_paths(game.rulebook, key)
            is_open = replaceable(figures_of(entry), fixed)
            for spelling in (entry.name, key, *entry.aliases):
                if is_open:
                    options.setdefault(spelling, _Named(game.rulebook.table_name(key), entry, fixed))
                else:
                    closed.setdefault(squash(spelling), entry)
    if squash(name) not in map(squash, options):
        if may_be_new:
            return _Named(random_tables.OWN + limits.name(name))
        if entry := closed.get(squash(name)):
            hint = say("table.priced-alike") if figures_of(entry) else say("table.described", name=name)
            raise Refusal("table.no-figures", hint, name=name)
    return pick(name, options, say("table.table"), say("table.listed"))
