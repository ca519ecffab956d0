"""Files that were written in any format must open, verify and give the same state for ever."""

import json
import re
import shutil

import msgspec
import pytest
from msgspec import defstruct

from longbox.engine.core.command import STORED_COMMANDS, decode_command
from longbox.events.store.row import FORMAT
from longbox.events.vocabulary import Event
from scripts.freeze_format import (
    PLAYS,
    RELEASED,
    command_types,
    event_types,
    extra_types,
    frozen,
    layout,
    shapes,
    state_of,
)
from tests.support import outside_reader
from tests.support.durable_kit import story
from tests.support.kit import Narrator, longbox

CHANGED = """What Longbox stores has changed, and people's files have not. Take the change back, or else migrate:
add to FORMATS, keep every older format-N folder passing, and run `python -m scripts.freeze_format`.
See docs/format.md."""
RENAMED = {"Terms": "TaskTerms", "Choices": "RoundChoices"}  # the name of a record's class is not stored


@pytest.fixture(params=[(number, play.stem) for number in RELEASED for play in PLAYS], ids=str)
def old(request, tmp_path):
    """A copy of a frozen campaign, beside its export and its state."""
    number, name = request.param
    return shutil.copytree(frozen(number), tmp_path / "old") / f"{name}.longbox"


def expected(path):
    return json.loads(path.with_suffix(".json").read_text())


def frozen_shapes(number):
    text = (frozen(number) / "shapes.txt").read_text()
    return sorted(re.sub(r"\w+", lambda word: RENAMED.get(word[0], word[0]), text).splitlines())


def defaults(lines):
    """By the name of each stored kind and field: its default as JSON, or None if it has none."""
    return {line.partition(": ")[0]: line.partition(" = ")[2] or None for line in lines}


@pytest.mark.slow
@pytest.mark.parametrize("number", RELEASED)
def test_whatever_a_released_format_stored_can_still_be_decoded(number):
    """No kind or field has gone, no default has changed, and each field that was added has a default."""
    then = defaults(frozen_shapes(number))
    now = defaults(shapes(event_types(), command_types(), extra_types()))
    assert [name for name, default in then.items() if name not in now or default not in (None, now[name])] == []
    added = [name for name in now.keys() - then.keys() if re.sub(r"(\[\d+\])?\.\w+$", "", name) in then]
    assert [name for name in added if now[name] is None] == []


released = pytest.mark.skipif(FORMAT not in RELEASED, reason="this format is not released, so it may still change")


@released
def test_no_stored_name_field_type_or_default_has_changed():
    assert shapes(event_types(), command_types(), extra_types()) == frozen_shapes(FORMAT), CHANGED


@released
def test_a_new_file_is_laid_out_as_the_frozen_one(game):
    assert layout(game.path) == layout(frozen(FORMAT) / "bash.longbox"), CHANGED


def test_an_old_file_is_upgraded_only_by_the_transaction_that_first_appends_to_it(old, game):
    campaign, rows = Narrator(old), Narrator(old).sql("SELECT * FROM actions")
    was = campaign.sql("PRAGMA user_version")
    for line in ("status", "verify", "rebuild"):
        campaign(line)
    campaign.refused("run " + campaign.file("script.txt", "note one\ndamage Nobody 1"))
    assert campaign.sql("PRAGMA user_version") == was
    campaign("note later")
    assert campaign.sql("PRAGMA user_version") == [(FORMAT,)]
    assert campaign.sql("SELECT * FROM actions")[:-1] == rows
    assert layout(old) == layout(game.path)
    assert campaign("verify")["ok"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tag", "fields", "same"),
    [
        ("session_started", [("number", int), ("title", str, "")], True),
        ("session_begun", [("number", int), ("title", str, "")], False),
        ("session_started", [("number", int), ("name", str, "")], False),
        ("session_started", [("number", str), ("title", str, "")], False),
        ("session_started", [("number", int), ("title", str, "Untitled")], False),
        ("session_started", [("number", int), ("title", str)], False),
        ("session_started", [("number", int)], False),
        ("session_started", [("number", int), ("title", str, ""), ("venue", str, "")], False),
    ],
)
def test_each_kind_of_change_is_noticed(tag, fields, same):
    events = event_types()
    del events["session_started"]
    events[tag] = defstruct("Renamed", fields, bases=(Event,), frozen=True, tag=tag)
    assert (shapes(events, command_types()) == shapes(event_types(), command_types())) == same


@pytest.mark.parametrize("number", RELEASED)
def test_the_frozen_files_use_every_event_and_every_command(number):
    def stored(sort):
        return {name.split()[1] for name in frozen_shapes(number) if re.fullmatch(rf"{sort} \w+", name)}

    rows = {play.stem: outside_reader.read_export(frozen(number) / f"{play.stem}.jsonl")[1] for play in PLAYS}
    assert {event["type"] for row in rows["bash"] for event in json.loads(row["events"])} == stored("event")
    commands = {json.loads(row["command"])["type"] for played in rows.values() for row in played}
    assert commands - {"try"} == {*stored("command"), "undo", "redo", "branch", "switch"}  # format 1 has no tries


def test_a_frozen_file_gives_its_state(old):
    assert expected(old)["verify"]["ok"]
    assert state_of(old) == expected(old)


def test_a_frozen_export_restores_to_the_same_state_and_exports_the_same_again(old):
    backup, restored, again = old.with_suffix(".jsonl"), old.with_stem("restored"), old.with_name("again.jsonl")
    assert longbox("-c", restored, "restore", backup)[0] == 0
    assert state_of(restored) == expected(old)
    Narrator(restored)(f"export {again}")
    assert again.read_bytes().splitlines()[1:] == backup.read_bytes().splitlines()[1:]


def test_every_frozen_command_can_be_read_back_to_be_decided_again(old):
    for row in outside_reader.read_export(old.with_suffix(".jsonl"))[1]:
        if row["head"] == row["seq"]:
            assert json.loads(msgspec.json.encode(decode_command(row["command"]))) == json.loads(row["command"])


@pytest.mark.slow
def test_a_frozen_campaign_can_be_reported_on_and_played_on(old):
    game, before = Narrator(old), story(old)
    for line in ("status", "log --all", "ledger", "history", "audit", "recap", "replay"):
        game.text(line)
    for character in expected(old)["branches"]["main"]["characters"].values():
        game.text(f'sheet "{character["sheet"]["name"]}"')
    last_add = max(row[0] for row in before if row[-3].startswith("add"))
    for line in ("note later", "time 1d", f"retcon {last_add} --insert 'note earlier' --skip", "undo 3"):
        game(line)
    assert story(old)[: len(before)] == before
    assert state_of(old)["branches"] == expected(old)["branches"]


@pytest.mark.parametrize("number", RELEASED)
@pytest.mark.parametrize("name", [play.stem for play in PLAYS])
def test_another_program_can_verify_and_read_a_frozen_file(name, number):
    path = frozen(number) / f"{name}.longbox"
    seed, rows = outside_reader.read_file(path)
    assert (seed, rows) == outside_reader.read_export(path.with_suffix(".jsonl"))
    assert outside_reader.verify(seed, rows) > 0
    for branch, table in expected(path)["branches"].items():
        stored = {who: (each["hits"], each["pools"]) for who, each in table["characters"].items()}
        assert outside_reader.hits_and_pools(rows, branch) == stored


def test_the_frozen_state_is_what_the_play_says():
    branches = expected(frozen(1) / "bash.longbox")["branches"]
    main, what_if = (
        {each["sheet"]["name"]: each for each in branches[name]["characters"].values()} for name in branches
    )
    assert (what_if["Bollard"]["hits"], what_if["Ember"]["hits"]) == (93, 100)
    assert (branches["what-if"]["in_session"], branches["what-if"]["fights"]) == (True, 0)
    assert ("Wrecker 3" in what_if, "Wrecker 3" in main) == (True, False)
    assert (branches["main"]["in_session"], branches["main"]["fights"]) == (False, 1)
    assert (main["Ember"]["age"], main["Ember"]["sheet"]["stats"]["mind"]) == (26, 3)


def test_every_stored_command_can_be_found_by_its_tag():
    assert {tag: STORED_COMMANDS.get(tag) for tag in command_types()} == command_types()
