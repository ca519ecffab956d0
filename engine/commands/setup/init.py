"""`init` (`Campaign.create`): creating a new campaign file."""

import datetime
import secrets
from collections.abc import Sequence
from contextlib import ExitStack
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Annotated

from longbox.engine.campaign import Campaign
from longbox.engine.commands.setup.rule import opposite_of, option_named, switch_on
from longbox.engine.commands.setup.setting import preset
from longbox.engine.core import limits
from longbox.engine.core.calendar import date_from, midnight
from longbox.engine.core.command import Command
from longbox.engine.core.games import DEFAULT_GAME, system_named
from longbox.engine.core.journal import BackupSetting
from longbox.engine.core.play import Play
from longbox.engine.core.request import Request
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import Argument, Option
from longbox.engine.verbs.verb import creates
from longbox.events.files.new_log import new_log
from longbox.events.message import say
from longbox.events.store.row import seed_hash
from longbox.events.vocabulary import CampaignBegan

DEFAULT_SCALE = 25


class Init(Command, frozen=True, tag="init"):
    name: str
    system: str
    scale: int
    now: datetime.datetime
    seed_hash: str
    rules: dict[str, str]

    def decide(self, play: Play) -> None:
        play.emit(CampaignBegan(self.name, self.system, self.scale, self.now, self.seed_hash))
        for rule, value in self.rules.items():
            switch_on(play, rule, value)


@creates("Setting up", "init harbor", example_options=["scale=25"], command="init")
def create(
    path: Annotated[
        str | PathLike[str], Argument("file", "Its name; the file is CAMPAIGN.longbox.", "CAMPAIGN", parse=str)
    ],
    *,
    name: str = "",
    scale: Annotated[int | None, Option("number", "Character points for a Hero; 25 unless given.")] = None,
    system: Annotated[str, Option("game", "The game to play.")] = DEFAULT_GAME,
    setting: Annotated[str, Option("text", "A preset of optional rules.", "S", entries=("setting",))] = "",
    rules: Annotated[Sequence[str], Option("rule", "Switch an optional rule on.", "R", word="rule")] = (),
    date: Annotated[str | datetime.date, Option("text", "The date in the story; today unless given.", "DAY")] = "",
    seed: Annotated[int | None, Option("number", "Makes the dice repeatable, and so guessable.")] = None,
    backups: BackupSetting = True,
    within: ExitStack | None = None,
) -> Campaign:
    """Create a campaign file. It never overwrites one."""
    # With `within`, the file appears only if that stack closes without an error, which also closes the campaign.
    path, rules = Path(path), [rules] if isinstance(rules, str) else rules
    key = secrets.token_bytes(16) if seed is None else sha256(str(seed).encode()).digest()[:16]
    system = system_named(system)
    usual_scale, preset_rules = preset(system, setting) if setting else (DEFAULT_SCALE, {})
    command = Init(
        limits.name(name or path.stem, say("options.campaign-name")),
        system,
        limits.number(usual_scale if scale is None else scale, say("options.scale"), 1),
        midnight(date_from(str(date)) if date else datetime.date.today()),
        seed_hash(key),
        preset_rules | dict(option_named(system, text) for text in rules if not opposite_of(system, text)),
    )
    with ExitStack() as stack:
        log = stack.enter_context(new_log(path, key))
        # The words are never the typed ones, which may hold the seed.
        Call(Campaign(log), Request()).play(Plan(lambda _: command, f"init {command.name}"))
        if within:
            within.push(stack.pop_all())
            return Campaign(log, backups=backups)
    return Campaign(path, backups=backups)
