"""Freeze the current file format in tests/events/format-N/.

    python -m scripts.freeze_format

Run it once for each new format, when that is released. Its folder is never made again: it stands for the
files that people have.
"""

import json
import os
import pkgutil
import shutil
import sys
from contextlib import chdir, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import msgspec
from msgspec import inspect

from longbox import Campaign, Refusal, engine
from longbox.engine.commands.play.roll import roll
from longbox.engine.core.command import Command
from longbox.engine.core.request import Request
from longbox.events.files.backup import BackupTotals, Header
from longbox.events.sheet import Extra
from longbox.events.store.row import FORMAT, FORMATS, Row
from longbox.events.vocabulary import AnyEvent
from tests.support.kit import EXAMPLES, Narrator, longbox

HOME = Path(__file__).resolve().parents[1] / "tests" / "events"
PLAYS = sorted((HOME / "plays").glob("*.txt"))
RELEASED = [number for number in FORMATS if (HOME / f"format-{number}").exists()]
SINCE_FORMAT_1 = ("map", "position", "zones", "former_names")  # fields of the state, left out while they are empty


def frozen(number):
    return HOME / f"format-{number}"


def event_types():
    return {kind.__struct_config__.tag: kind for kind in get_args(AnyEvent)}


def declared(base):
    """Every subclass of `base` in the engine."""
    modules = [import_module(each.name) for each in pkgutil.walk_packages(engine.__path__, "longbox.engine.")]
    kinds = {kind for module in modules for kind in vars(module).values() if isinstance(kind, type)}
    return [kind for kind in kinds if issubclass(kind, base) and kind is not base]


def command_types():
    return {kind.__struct_config__.tag: kind for kind in declared(Command)}


def extra_types():
    """An `extra` is stored without its class's name, so two games may use the same one."""
    return {f"{kind.__module__.removeprefix('longbox.engine.')}.{kind.__name__}": kind for kind in declared(Extra)}


def shapes(events, commands, extras=None):
    """A line for each stored field, with its type and its default, since a default is not stored."""
    named = {f"event {tag}": kind for tag, kind in events.items()}
    named |= {f"command {tag}": kind for tag, kind in commands.items()}
    named |= {f"extra {name}": kind for name, kind in (extras or {}).items()}
    named |= {"every command": Command, "export header": Header, "export ending": BackupTotals, "row": Row}
    lines = set()
    for name, kind in named.items():
        _describe(name, inspect.type_info(kind), lines)
    common = [line.removeprefix("every command") for line in lines if line.startswith("every command.")]
    return sorted(lines - {f"command {tag}{field}" for tag in commands for field in common})


def _describe(name, struct, lines):
    if name in lines:  # a message may hold messages
        return
    lines.add(name)
    for place, field in enumerate(struct.fields):
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        usual = "" if field.required else f" = {msgspec.json.encode(default).decode()}"
        position = f"[{place}]" if struct.array_like or struct.cls is Row else ""  # a row is hashed in this order
        lines.add(f"{name}{position}.{field.encode_name}: {_spelt(field.type, lines)}{usual}")


def _spelt(kind, lines):
    match kind:
        case inspect.StructType():
            _describe(f"record {kind.cls.__name__}", kind, lines)
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(_spelt(each, lines) for each in kind.types)
        case inspect.TupleType():
            return f"[{', '.join(_spelt(each, lines) for each in kind.item_types)}]"
        case inspect.CollectionType():
            return f"[{_spelt(kind.item_type, lines)}, ...]"
        case inspect.DictType():
            return f"{{{_spelt(kind.key_type, lines)}: {_spelt(kind.value_type, lines)}}}"
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case _:
            return type(kind).__name__.removesuffix("Type").lower()


def layout(path):
    """The file's tables, indexes and triggers."""
    game = Narrator(path)
    columns = 'SELECT m.name, c.name, c.type, c."notnull", c.pk FROM sqlite_master m, pragma_table_info(m.name) c'
    return sorted(game.sql(columns)), sorted(
        game.sql("SELECT sql FROM sqlite_master WHERE type != 'table' AND sql > ''")
    )


def state_of(path):
    with Campaign(path) as campaign:
        tables = {branch: campaign.table(branch) for branch in campaign.journal.log.branches()}
        state = json.loads(msgspec.json.encode({"verify": campaign.verify(), "branches": tables}))
    for table in state["branches"].values():
        del table["pages_fought"]  # the frozen states of format 1 were written without this count
        for each in (table, table["narrator"], *table["characters"].values()):
            for name in [name for name in SINCE_FORMAT_1 if name in each and not each[name]]:
                del each[name]
    return state


def run(path, *words):
    code, _, message = longbox("-c", path, *words)
    if code:
        sys.exit(f"{path.stem}: {message}")


def play_what_no_script_can(path):
    """A roll that is asked for from a phone, and the dice of a transaction that fails."""
    with Campaign(path) as campaign:
        ember = next(who.id for who in campaign.table().characters.values() if who.name == "Ember")
        campaign.perform(roll, {"words": ("Ember", "mind")}, Request(asker=ember, nonce="from a phone"))
        with suppress(Refusal), campaign.transaction():
            campaign.roll("Ember", "agility")
            campaign.heal("Nobody", amount=1)


def main():
    os.environ["LONGBOX_BACKUPS"] = "off"
    with TemporaryDirectory() as scratch, chdir(shutil.copytree(EXAMPLES, scratch, dirs_exist_ok=True)):
        made = Path("frozen")
        made.mkdir()
        for play in PLAYS:
            path = made / f"{play.stem}.longbox"
            run(path, "run", shutil.copy(play, "."), "--keep-going")
            if play.stem == "bash":
                play_what_no_script_can(path)
            run(path, "export", path.with_suffix(".jsonl"))
            path.with_suffix(".json").write_text(json.dumps(state_of(path), indent=1) + "\n")
        (made / "shapes.txt").write_text("\n".join(shapes(event_types(), command_types(), extra_types())) + "\n")
        shutil.copytree(made, frozen(FORMAT), dirs_exist_ok=True)


if __name__ == "__main__":
    main()
