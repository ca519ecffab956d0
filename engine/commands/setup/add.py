"""`add`: adding characters from a file, a paste or the catalogue."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from longbox.engine.campaign import Campaign
from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.play import Play
from longbox.engine.mechanics import amounts, roster
from longbox.engine.mechanics.preferences import check_preference
from longbox.engine.mechanics.roles import ROLES
from longbox.engine.sheets.own_templates import own_template, written_copy
from longbox.engine.sheets.reading import Reading, Source, read_characters
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import Argument, Option, count_option
from longbox.engine.verbs.verb import reads, writes
from longbox.events.refusal import Refusal
from longbox.events.sheet import Sheet


class Add(Command, frozen=True, tag="add"):
    adds_characters: ClassVar[bool] = True

    sheets: tuple[Sheet, ...]
    count: int | None = None
    counts: tuple[int | None, ...] = ()  # one a sheet, where they differ
    count_dice: str = ""  # rolled for each sheet, in place of those

    def decide(self, play: Play) -> None:
        for sheet, count in zip(self.sheets, self.counts or [self.count] * len(self.sheets), strict=True):
            if sheet.born and sheet.born > play.state.now.date():
                raise Refusal("adding.unborn", name=sheet.name, born=str(sheet.born), now=str(play.state.now.date()))
            if self.count_dice:
                count = amounts.rolled(play, self.count_dice, least=1, most=limits.COPIES // len(self.sheets))
            check_preference(play.state, roster.enter(play, sheet, count=count, secret=self.secret)[0])


@writes("Setting up", "add ember.toml", extras=("dice", "secret", "force"), shared_screen="no-secrets")
def add(
    call: Call,
    source: Annotated[
        Source | Reading | None,
        Argument("file", "TOML, JSON, a CSV cast list or a pasted stat block; - is standard input."),
    ] = None,
    *,
    entry: Annotated[str, Option("catalogue", "A catalogue entry or a character to copy.", word="from")] = "",
    name: Annotated[str, Option("name", "Call them this.")] = "",
    role: Annotated[str, Option("text", "hero, anti-hero, villain or minion.", "R", ROLES)] = "",
    count: Annotated[int | str | None, count_option("Add K numbered copies.", "K")] = None,
) -> Plan:
    """Add characters from a file, a paste or the catalogue."""
    if not isinstance(source, Reading):
        source = call.campaign.add_reading(source, entry=entry, name=name, role=role, count=count)
    elif entry or name or role or count is not None:
        raise Refusal("adding.reading-as-it-stands")
    command = _command(source)
    return call.plan(lambda _: command, source.all_messages)


@reads()
def add_reading(
    campaign: Campaign,
    source: Source | None = None,
    *,
    entry: str = "",
    name: str = "",
    role: str = "",
    count: int | str | None = None,
) -> Reading:
    """What `add` would make of a source: the sheets, the text kept as notes, and the notices. It writes nothing."""
    state = campaign.table()
    if entry and source is None and (own := own_template(state, entry)):
        source, entry = written_copy(own), ""
    return read_characters(
        source,
        entry=entry,
        name=name,
        role=role,
        count=count,
        system=state.system,
        scale=state.scale,
        rules=state.rules,
    )


@reads()
def add_trial(campaign: Campaign, reading: Reading, *, force: bool = False) -> None:
    """Refuse a reading that `add` would refuse today, such as one whose name is taken. It writes nothing."""
    copy = campaign.table(at=campaign.head())
    Play(copy, replace(_command(reading), force=force), bytes(16), campaign.journal.last.seq + 1).decide()


def _command(reading: Reading) -> Add:
    sheets = tuple(each.sheet for each in reading.characters)
    if reading.count_dice:
        return Add(sheets, count_dice=reading.count_dice)
    counts = tuple(each.copies for each in reading.characters)
    return Add(sheets, counts[0]) if len(set(counts)) == 1 else Add(sheets, counts=counts)
