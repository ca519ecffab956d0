"""Two properties of what players see, over random campaigns in every game and every reading command."""

import gzip
import json
import re
import shlex
import shutil
from itertools import groupby
from pathlib import Path

import pytest

from longbox import Campaign
from tests.support.guards.guesses import PLANTED, TASK, TASK_GUESSES, WRITERS, guesses, plant_names
from tests.support.guards.plots import ONE, OTHER, SYSTEMS, plot, watchers
from tests.support.guards.readers import READERS, all_shown, lines_for
from tests.support.kit import Narrator, longbox
from tests.support.serve_kit import Served

pytestmark = pytest.mark.slow
VIEWERS = (["--players"], ["--seat", "Ann"])
CASES = [(system, seed, "--rule hidden-hits" * (seed == 2)) for system in SYSTEMS for seed in (1, 2)]
CASES += [(system, "format-1", "") for system in SYSTEMS]
RELEASED = Path(__file__).with_name("format-1-plots")  # exports of such pairs, played with release 0.1.0
FIGURES = (
    "result", "against", "won", "short", "faces", "multiplier", "dice_bonus", "result_bonus", "average", "lost",
    "hits", "gained", "amount", "feet", "page", "number", "minutes", "pool", "label",
)  # fmt: skip


@pytest.fixture(scope="module", params=CASES, ids=lambda case: f"{case[0]}-{case[1]}")
def pair(request, tmp_path_factory):
    system, seed, rules = request.param
    if seed == "format-1":
        return [restored(f"{system}-{each.word}.jsonl.gz", tmp_path_factory.mktemp("plot")) for each in (ONE, OTHER)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("longbox.engine.core.journal._now", lambda: "2027-01-04T20:00:00Z")
        return [
            plot(tmp_path_factory.mktemp("plot") / "game.longbox", system, seed, secrets, rules=rules)
            for secrets in (ONE, OTHER)
        ]


def restored(name, folder):
    export, path = folder / "export.jsonl", folder / "game.longbox"
    export.write_bytes(gzip.decompress((RELEASED / name).read_bytes()))
    assert longbox("restore", export, "-c", path)[0] == 0
    return Narrator(path)


def seen(game, line, *options):
    out = game.path.with_name("out")
    code, text = all_shown(game.path, line.replace("{out}", str(out)), out, *options)
    return code, re.sub(r"[0-9a-f]{64}", "HASH", text.replace(str(game.path.parent), ""))


def test_campaigns_that_differ_only_in_their_secrets_look_the_same(pair):
    one, other = pair
    assert ONE.word in one.text("log --all")
    with Campaign(one.path) as campaign:
        last = campaign.tip.number
    for place, reader in enumerate(READERS):
        for nth, line in enumerate(lines_for(reader, "Cy", "Bo", "OUT")):
            line = line.replace("OUT", "{out}")
            earlier = ["--at", str(6 + (place * 31 + nth * 17) % (last - 6))]
            for options in (VIEWERS[nth % 2], [*VIEWERS[1 - nth % 2], *earlier]):
                first, second = seen(one, line, *options), seen(other, line, *options)
                assert first == second, (line, options)
                assert not re.search(f"{ONE.word}|{ONE.lurker}", first[1], re.IGNORECASE), (line, options)


def test_a_shared_screen_shows_the_same_for_both(pair, monkeypatch):
    lines = ["status", "attack Ann Bo --force", "next", "next", "attack Bo Cy --force", "time 1d", "undo 9", "log -n 9"]
    lines += ["sheet Bo", "attack Bo Ann --with nothing", "redo 9", "undo 5"]
    screens = []
    for game in pair:
        copy = game.path.with_name("shared.longbox")
        copy.write_bytes(game.path.read_bytes())
        with open(shlex.split(game.file("typed.txt", "\n".join(lines)))[0], encoding="utf-8") as typed:  # noqa: PTH123
            monkeypatch.setattr("sys.stdin", typed)
            screens.append(str(longbox("-c", copy, "play", "--players")).replace(str(copy.parent), ""))
    assert screens[0] == screens[1]
    assert "Ann" in screens[0]
    assert not re.search(f"{ONE.word}|{ONE.lurker}|went wrong", screens[0], re.IGNORECASE)


def test_a_right_guess_in_any_writing_command_is_answered_as_a_wrong_one_is(pair, tmp_path, monkeypatch):
    """The names are secrets of the first campaign, and mean nothing in the second."""
    monkeypatch.setattr("longbox.engine.core.journal._now", lambda: "2027-01-04T20:00:00Z")
    screens, typed = [[], []], tmp_path / "typed.txt"
    rounds = ((PLANTED, list(guesses(ONE))), (TASK, [line.format(word=ONE.word) for line in TASK_GUESSES]))
    for game, secrets, screen in zip(pair, (ONE, OTHER), screens, strict=True):
        copy = Narrator(shutil.copy(game.path, tmp_path / f"{secrets.word}.longbox"))
        for planted, guessed in rounds:
            plant_names(copy, secrets, planted)
            typed.write_text("\n".join(guessed), encoding="utf-8")
            with typed.open(encoding="utf-8") as lines:
                monkeypatch.setattr("sys.stdin", lines)
                _, out, err = longbox("-c", copy.path, "play", "--players")
            screen += (out + err).splitlines()
            assert "went wrong" not in err
    assert screens[0] == screens[1]
    assert len(screens[0]) > 300


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_slip_in_a_foes_panel_is_refused_whatever_is_known_of_their_sheet(system, tmp_path, monkeypatch):
    """The shell asks the rules what a word could mean, and the players' copy of a foe has no stats of its own."""
    game, typed = plot(tmp_path / "game.longbox", system, 1, ONE, lines=0), tmp_path / "typed.txt"
    game("fight start Ann Bo")
    while game("status")["turn"] != "Bo":
        game("next")
    slips = ["frobnicate Ann", "unarmed nobody", "sta", "res Ann"]
    typed.write_text("\n".join(slips), encoding="utf-8")
    for known in (None, *(power["name"] for power in game.sheet("Bo")["powers"]), "sheet"):
        if known:
            game(f"reveal Bo --what {shlex.quote(known)}")
        with typed.open(encoding="utf-8") as lines:
            monkeypatch.setattr("sys.stdin", lines)
            _, _, err = longbox("-c", game.path, "play", "--players")
        assert "went wrong" not in err, known
        assert "frobnicate" in err
        assert '"sta" could be' in err


def test_a_seats_right_guess_is_answered_as_a_wrong_one_is(pair, tmp_path, monkeypatch):
    monkeypatch.setattr("longbox.engine.core.journal._now", lambda: "2027-01-04T20:00:00Z")
    opened = {verb.command for verb in WRITERS if "seat" in verb.settings}
    lines = [line for line in guesses(ONE) if line.split()[0] in opened]
    lines += [f"roll Ann d6 --for {ONE.word}", f"attack Ann Bo --with {ONE.word}", "attack Ann Bo", "log -n 5"]
    heard = []
    for game, secrets in zip(pair, (ONE, OTHER), strict=True):
        copy = Narrator(shutil.copy(game.path, tmp_path / f"{secrets.word}.longbox"))
        longbox("-c", copy.path, "fight", "end")  # so that it is nobody's panel
        plant_names(copy, secrets)
        with Served(copy.path) as served:
            ann = served.client("Ann")
            answers = [ann.do(line, lines=True, nonce="same") for line in lines]
        heard.append([(line, each.status_code, each.text) for line, each in zip(lines, answers, strict=True)])
    assert heard[0] == heard[1]
    assert {200, 409} <= {code for _, code, _ in heard[0]} <= {200, 403, 409}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_secret_fighters_figures_leave_only_gaps_in_the_action_numbers(system, tmp_path):
    """Their priority decides when their panel comes, so the two campaigns are compared panel by panel."""
    shown, orders = [], []
    for secrets in (ONE, OTHER):
        (tmp_path / secrets.word).mkdir()
        game = plot(tmp_path / secrets.word / "game.longbox", system, 1, secrets, lines=0)
        game("remove Watcher*")
        game.add_sheet(watchers(system, secrets), f"--count {secrets.figure} --secret")
        game("fight start Ann Bo Cy Watcher*")
        orders.append(game("status")["order"])
        tables = []
        while game("status")["page"] == 1:  # a game may roll for the next page's order
            tables.append(game("status --players") | {"action": 0})
            game("next")
        game("undo")
        turns = [table for table, _ in groupby(tables) if table["turn"]]
        events = [event for action in game("replay --players") for event in action["events"]]
        shown.append((turns, events, game.text("recap")))
    assert orders[0] != orders[1]
    assert len(shown[0][0]) == 3
    assert shown[0] == shown[1]


def _is_part_of(shown, true):
    """Whether each figure in `shown` is in `true` too, in the same place. None and nothing claim no figure."""
    if isinstance(shown, dict):
        return all(_is_part_of(value, true[key]) for key, value in shown.items())
    return shown is None or shown == true


@pytest.mark.parametrize("viewer", VIEWERS, ids=lambda viewer: viewer[0])
def test_every_recorded_figure_that_players_see_is_the_narrators(pair, viewer):
    game = pair[0]

    def both(line):
        return game(f"{line} {' '.join(viewer)}"), game(line)

    checked = 0
    for line in ("log --all", "replay row:1"):
        shown, true = both(line)
        by_number = {action["action"]: action for action in true}
        for action in shown:
            real = by_number[action["action"]]
            for event in action["events"]:
                figures = {key: event[key] for key in FIGURES if event.get(key)}
                alike = [each for each in real["events"] if each["type"] == event["type"]]
                alike = [each for each in alike if event.get("who") in (each.get("who"), "", *each.get("copies", ()))]
                opens = event["type"] == "panel_began" and any(
                    each["type"] == "fight_started" for each in real["events"]
                )
                if event["type"] not in ("happened", "page_began", "joined") and not opens:  # told in another's place
                    assert any(_is_part_of(figures, each) for each in alike), event
                    checked += len(figures)
                for key, total in (("dice", "dice_bonus"), ("result", "result_bonus"), ("multiplier", "multiplier")):
                    if total in event:
                        sums = {
                            sum(part[key] for part in each["why"])
                            for each in alike
                            if each["result"] == event["result"]
                        }
                        assert sum(part[key] for part in event["why"]) in sums
            hits = {name: left for name, left in action.get("hits", {}).items() if isinstance(left, int)}
            assert _is_part_of(hits, real.get("hits"))
    assert checked > 50

    shown, true = both("status")
    real = {who["id"]: who for who in true["characters"]}
    for who in shown["characters"]:
        assert _is_part_of(
            {key: who[key] for key in ("hits", "max_hits", "lethal", "cost", "age", "pools")}, real[who["id"]]
        )
    assert shown["order"] == [name for name in true["order"] if name != ONE.lurker]

    shown, true = both("ledger --all")
    true = [each for each in true if each["pool"] != ONE.word]  # a secret purse
    keys = ("action", "who", "pool", "change", "balance")
    for entry in shown:
        assert any(_is_part_of({key: entry[key] for key in keys}, each) for each in true), entry
    live = [[each[key] for key in keys] for each in true if each["name"] == "Ann" and each["balance"] is not None]
    assert [
        [each[key] for key in keys] for each in shown if each["name"] == "Ann" and each["balance"] is not None
    ] == live


def test_a_filter_or_a_snapshot_changes_nothing_that_is_known(pair, tmp_path, monkeypatch):
    game = pair[0]
    whole, status = game("log --players"), game("status --players")
    assert game("log --players --last 1000") == whole
    for kind in ("damaged", "rolled", "page_began", "happened", "effect_ended"):
        expected = [each for each in whole if any(event["type"] == kind for event in each["events"])]
        assert game(f"log --players --kind {kind}") == expected
    monkeypatch.setattr("longbox.projections.replay.SNAPSHOT_EVENTS", 7)
    monkeypatch.setattr("longbox.projections.replay.SNAPSHOT_EVENTS_A_CHARACTER", 0)
    copy = tmp_path / "copy.longbox"
    copy.write_bytes(game.path.read_bytes())
    lines = (["rebuild"], ["verify"], ["status", "--players"], ["log", "--players", "--last", "1000"])
    answers = [json.loads(longbox("-c", copy, "--json", *line)[1]) for line in lines]
    assert (answers[1]["ok"], answers[2], answers[3]) == (True, status, whole)
