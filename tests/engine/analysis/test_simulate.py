"""`simulate`, against fights whose outcome can be worked out another way."""

import gc
import json
import os
import shlex
import signal
import subprocess
import sys
from functools import cache, partial
from math import sqrt
from time import sleep
from types import SimpleNamespace

import pexpect
import pytest

from longbox import Campaign
from longbox.engine.analysis import workers
from longbox.engine.analysis.forecast import ENOUGH_FIGHTS, fights_needed, wilson_interval
from tests.support.kit import EXAMPLES, power
from tests.support.odds_oracle import MatchUp, Roll, answer, ray

SPAWNING = """
import multiprocessing, sys
from longbox import Campaign

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    with Campaign(sys.argv[1]) as campaign:
        print(campaign.simulate(200, seed=5, cores=2).heroes_win)
"""

# Each worker imports this file as it starts, and Ctrl-C reaches it just then.
INTERRUPTED_START = f"""
import os, signal
if __name__ != "__main__":
    os.kill(os.getpid(), signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
{SPAWNING}"""


@pytest.fixture
def duel(game):
    """Ace goes first, with 20 Hits left against 30. Both keep to their fists."""
    game.add("Ace", 3, 3, 1, prefers="Unarmed")
    game.add("Foe", 4, 2, 1, role="villain", prefers="Unarmed")
    for line in ("damage Ace 80", "damage Foe 70", "fight start"):
        game(line)
    return game


def worked_out():
    """The chance that Ace wins, and the mean number of pages, as a Markov chain over `icepool`'s blows."""

    def blows(attack, defense, damage, soak, hero):
        lost = answer(MatchUp({}, {}, *map(Roll, (attack, defense, damage, soak)), hero_attacks=hero))[1]
        lost = lost.clip(0, 30)
        return {amount: float(lost.probability(amount)) for amount in lost.outcomes()}

    mine, theirs = blows(3, 2, 3, 4, True), blows(2, 3, 4, 3, False)

    @cache
    def from_a_new_page(ace, foe):
        wins, pages = 0, 1
        for dealt, chance in mine.items():
            wins += chance * (dealt >= foe)
            for taken, share in theirs.items() if dealt < foe else ():
                if taken < ace and (dealt or taken):
                    later = from_a_new_page(ace - taken, foe - dealt)
                    wins, pages = wins + chance * share * later[0], pages + chance * share * later[1]
        moves_on = 1 - mine[0] * theirs[0]
        return wins / moves_on, pages / moves_on

    return from_a_new_page(20, 30)


@pytest.mark.slow
def test_the_win_rate_and_the_pages_agree_with_a_markov_chain(duel):
    wins, pages = worked_out()
    found = duel("simulate --fights 3000 --seed 1 --no-points")
    assert 0.2 < wins < 0.8
    assert found["heroes_win"] == pytest.approx(wins, abs=3.5 * sqrt(0.25 / 3000))
    assert found["mean_pages"] == pytest.approx(pages, rel=0.05)
    assert [each["falls"] for each in found["fighters"]] == [found["villains_win"], found["heroes_win"]]
    assert found["interval"][0] < found["heroes_win"] < found["interval"][1]


@pytest.mark.slow
def test_whoever_has_attacked_in_this_panel_does_not_attack_again(game):
    game.add("Ace", 5, 5, 1)
    game.add("Foe", 0, 0, 1, role="villain")
    for line in ("damage Foe 99", "fight start"):
        game(line)
    assert game("simulate --fights 50 --seed 1")["pages"]["1"] > 45
    game("attack Ace Foe --mod attack=-99")
    assert "1" not in game("simulate --fights 50 --seed 1")["pages"]


@pytest.mark.slow
def test_it_writes_nothing_and_a_seed_repeats_it_on_any_number_of_cores(game):
    game(f"add {shlex.quote(str(EXAMPLES / 'bash/cast.toml'))}")
    game(f"add {shlex.quote(str(EXAMPLES / 'bash/deckhand.toml'))} --count 8")
    for line in ("damage Capstan Flare Halyard 70", "fight start"):
        game(line)
    before = game.path.read_bytes()
    first = game("simulate --fights 45 --cores 1")
    assert first == game(f"simulate --fights 45 --cores 3 --seed {first['seed']}")
    assert first["seed"] != game("simulate --fights 1")["seed"]
    assert game.path.read_bytes() == before


@pytest.mark.slow
def test_the_campaigns_seed_plays_no_part(tmp_path):
    def simulated(seed):
        with Campaign.create(tmp_path / f"{seed}.longbox", seed=seed) as campaign:
            campaign.add({"name": "Ace", "brawn": 3, "agility": 3, "mind": 1})
            campaign.add({"name": "Foe", "role": "villain", "brawn": 4, "agility": 2, "mind": 1})
            campaign.fight_start()
            live = campaign.status()
            found = campaign.simulate(20, seed=1)
            assert campaign.status() == live
            return found

    assert simulated(1) == simulated(2)


@pytest.mark.slow
def test_the_best_attack_that_is_allowed_goes_on_the_weakest_foe(game):
    game.add("Ace", 0, 5, 5, ray(4, limitations=["Single Use"]))
    for name in ("Strong", "Weak"):
        game.add(name, 0, 0, 1, role="villain")
    for line in ("damage Weak 90", "fight start"):
        game(line)
    falls = {each["name"]: each["falls"] for each in game("simulate --fights 60 --seed 1 --pages 1")["fighters"]}
    assert (falls["Strong"], falls["Weak"] > 0.9) == (0, True)
    game("damage Strong 98")  # so the ray goes on Strong, and only fists are left for Weak
    assert game("simulate --fights 60 --seed 1")["heroes_win"] == 1


@pytest.mark.slow
def test_a_fight_that_nobody_can_win_is_undecided(game):
    for name, role in (("Ace", "hero"), ("Foe", "villain")):
        game.add(name, 2, 2, 2, power("Immunity", 1, to=["physical"]), role=role)
    game("fight start")
    found = game("simulate --fights 10")
    assert (found["undecided"], found["heroes_win"], found["mean_pages"]) == (1, 0, None)
    assert "Undecided after 100 pages: 100%" in game.text("simulate --fights 10")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("system", "files"),
    [
        ("case", ["case/buttress.toml", "case/lamplighter.toml", "case/tallow.toml"]),
        ("blues", ["blues/cast.toml"]),
        ("supermen", ["supermen/wren.toml --name Ann", "supermen/wren.toml --name Bo --role villain"]),
    ],
)
def test_the_other_games_fight_to_an_end(new_game, system, files):
    game = new_game(f"--system {system} --date 2060-01-01")
    for file in files:
        game(f"add {shlex.quote(str(EXAMPLES))}/{file}")
    game("fight start")
    found = game("simulate --fights 40 --seed 1")
    assert found["heroes_win"] + found["villains_win"] > 0.9
    assert found["mean_pages"] > 1


@pytest.mark.slow
def test_it_needs_a_fight_with_two_sides_and_sane_numbers(duel):
    for options in ("--fights 0", "--fights 100001", "--pages 0", "--cores 0", "--seed -1"):
        assert "must be from" in duel.refused(f"simulate {options}")
    duel("mark both")
    duel("fight leave Foe")
    assert "None of the villains" in duel.refused("simulate")
    duel("fight end")
    assert "No fight is on" in duel.refused("simulate")
    assert duel("simulate --fights 5 --at both")["fights"] == 5


@pytest.mark.slow
def test_the_players_fight_nobody_secret(duel):
    duel.add("Lurker", role="villain", options="--secret")
    duel("fight join Lurker")
    assert "Lurker" in duel.text("simulate --fights 5")
    assert "Lurker" not in duel.text("simulate --fights 5 --players")


def test_wilsons_interval_matches_published_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("chance", [0.01, 0.06, 0.15, 0.3, 0.42, 0.5, 0.9])
def test_stopping_when_sure_leaves_the_answer_within_5_points_about_19_times_in_20(chance):
    """Summed over every run of wins and losses, since looking after each fight could make an interval too bold."""
    going, close = {0: 1.0}, 0
    for played in range(1, ENOUGH_FIGHTS + 1):
        going = {won: going.get(won, 0) * (1 - chance) + going.get(won - 1, 0) * chance for won in range(played + 1)}
        for won in [won for won in going if played >= fights_needed(won / played)]:
            assert wilson_interval(won, played) == pytest.approx((won / played,) * 2, abs=0.05)
            close += going.pop(won) * (abs(won / played - chance) <= 0.05)
    assert not going
    assert close > 0.945


@pytest.mark.slow
def test_it_works_in_a_script_and_under_the_spawn_start_method(duel, tmp_path):
    expected = duel("simulate --fights 200 --seed 5 --cores 1")["heroes_win"]
    script = duel.file("script.txt", "note first\nsimulate --fights 200 --seed 5 --cores 2\nnote last\n")
    assert json.loads(duel.text(f"run {script}", "--json").splitlines()[1])["heroes_win"] == expected
    assert duel("verify")["ok"]
    duel.file("spawning.py", SPAWNING)
    spawned = subprocess.run([sys.executable, tmp_path / "spawning.py", duel.path], capture_output=True, check=True)
    assert float(spawned.stdout) == expected


@pytest.mark.slow
def test_a_few_fights_start_no_workers_and_leave_the_collector_as_it_was(duel, monkeypatch):
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda *_, **__: pytest.fail("workers were started"))
    usual = gc.get_threshold()
    assert duel("simulate --fights 50 --cores 2")["fights"] == 50
    assert gc.get_threshold() == usual


def on_a_terminal(game, *words):
    arguments = ["-m", "longbox", "-c", str(game.path), *words]
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job's children would ignore it
    env = os.environ | {"TERM": "xterm"}
    return pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60, env=env, preexec_fn=heed_ctrl_c)


@pytest.mark.slow
def test_ctrl_c_stops_the_bar_and_every_worker(duel):
    child = on_a_terminal(duel, "simulate", "--fights", "100000", "--cores", "2")
    child.expect("Fighting")
    child.sendintr()
    assert "Traceback" not in child.read()
    assert child.wait() == 128 + signal.SIGINT
    with pytest.raises(ProcessLookupError):
        for _ in range(300):  # from Python 3.14 a fork server starts the workers, and it ends just after its parent
            os.killpg(child.pid, 0)
            sleep(0.1)


@pytest.mark.slow
def test_ctrl_c_cannot_break_into_a_worker_that_is_starting(duel, tmp_path):
    (script := tmp_path / "start.py").write_text(INTERRUPTED_START)
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    done = subprocess.run([sys.executable, script, duel.path], capture_output=True, text=True, preexec_fn=heed_ctrl_c)
    assert (done.returncode, done.stderr) == (0, "")


def test_on_windows_ctrl_c_is_ignored_only_while_workers_start(monkeypatch):
    asked = []
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda *given: asked.append(given))
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    with workers._ctrl_c_held():
        assert asked == [(None, True)]
    assert asked == [(None, True), (None, False)]


@pytest.mark.slow
def test_the_shell_carries_on_after_ctrl_c(duel):
    child = on_a_terminal(duel, "play")
    child.expect(">")
    child.sendline("simulate --fights 100000 --cores 2")
    child.expect("Fighting")
    child.sendintr()
    child.expect(">")
    child.sendline("simulate --fights 200 --cores 2")
    child.expect("of 200 fights")
    child.close(force=True)
