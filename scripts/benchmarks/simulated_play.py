"""How well simulated fighters play, and how soon `encounter check` answers.

python -m scripts.benchmarks.simulated_play [cap|mirror|check [COUNT [SEED]]]
"""

import os
import random
import sys
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from longbox import Campaign
from longbox.engine.analysis.sides import HEROES, VILLAINS
from longbox.engine.analysis.simulation import UNDECIDED, RunSettings
from longbox.engine.core.games import game
from longbox.engine.forms.faults import Faults
from scripts.benchmarks.plain_tactic import Match

PAGES = 100
FIGHTS_A_PAIRING = 10
LARGEST_PARTY = 4
TOLERANCE = 0.05  # parties are of equal points if their totals are this close


@cache
def costs():
    """The catalogue's archetypes and villains."""
    sheets = game("bash").sheets
    entries = [each for each in game("bash").catalogue.entries().values() if each.kind in ("archetype", "villain")]
    return {
        each.name: sheets.read(each.written("hero"), Faults()).cost
        for each in entries
        if each.sheet.get("role") != "summon"
    }


def party(rng, size):
    return rng.sample(sorted(costs()), size)


def equal_parties(rng, size):
    def points(names):
        return sum(map(costs().get, names))

    while True:
        heroes, villains = party(rng, size), party(rng, size)
        if abs(points(heroes) - points(villains)) <= TOLERANCE * points(heroes):
            return heroes, villains


def opening(heroes, villains, seed):
    with TemporaryDirectory() as folder, Campaign.create(Path(folder, "fight.longbox"), seed=seed) as campaign:
        with campaign.transaction():
            for role, names in (("hero", heroes), ("villain", villains)):
                for name in names:
                    campaign.add(entry=name, name=f"{name} ({role})", role=role, force=True)
            campaign.session_start()
            campaign.fight_start()
        return campaign.table()


def winners(state, seed, plain, fights, *, spends=True):
    match = Match(state, RunSettings(seed, PAGES, spends), plain)
    return [match.play(number).winner for number in range(fights)]


def page_cap(rng, fights):
    found = {"new": [], "plain": []}
    for _ in range(fights // FIGHTS_A_PAIRING):
        seed = rng.randrange(10**9)
        state = opening(*equal_parties(rng, rng.randint(1, LARGEST_PARTY)), seed)
        found["new"] += winners(state, seed, [], FIGHTS_A_PAIRING)
        found["plain"] += winners(state, seed, [HEROES, VILLAINS], 1)
    for name, results in found.items():
        print(f"{name} play: {results.count(UNDECIDED)} of {len(results):,} fights reach page {PAGES}")
    print("  (at most 5% for the new play)")


def mirror_matches(rng, fights):
    """The new play takes each side in turn, since Heroes and Villains have different points and ties."""
    won = lost = 0
    for _ in range(fights // FIGHTS_A_PAIRING):
        names, seed = party(rng, rng.randint(1, LARGEST_PARTY)), rng.randrange(10**9)
        state = opening(names, names, seed)
        for new, plain in ((HEROES, VILLAINS), (VILLAINS, HEROES)):
            results = winners(state, seed, [plain], FIGHTS_A_PAIRING // 2)
            won, lost = won + results.count(new), lost + results.count(plain)
    print(f"mirror matches: the new play wins {won} of the {won + lost} that end, {won / (won + lost):.1%}")
    print("  (at least 70%)")


def encounter_check(rng, encounters):
    waits, works = [], []
    for _ in range(encounters):
        heroes, villains = equal_parties(rng, LARGEST_PARTY)
        with TemporaryDirectory() as folder, Campaign.create(Path(folder, "check.longbox"), seed=1) as campaign:
            for role, names in (("hero", heroes), ("villain", villains)):
                for name in names:
                    campaign.add(entry=name, name=f"{name} ({role})", role=role, force=True)
            campaign.encounter_new("Test", *(f"{name} (villain)" for name in villains))
            campaign.session_start()
            started, before = perf_counter(), sum(os.times()[:4])
            found = campaign.encounter_check("Test", seed=1, cores=2)
            waits.append(perf_counter() - started)
            works.append(sum(os.times()[:4]) - before)
        played = f"{found.fights} fights of {found.mean_pages or PAGES:.0f} pages, {found.heroes_win:.0%} won"
        print(f"  {played}: {waits[-1]:.1f} s, {works[-1]:.1f} s of CPU")
    print(f"encounter check, four against four on two cores: median {median(waits):.1f} s, worst {max(waits):.1f} s")
    print(f"  (about 5 s); of CPU, median {median(works):.1f} s, worst {max(works):.1f} s")


MEASURES = {"cap": (page_cap, 1000), "mirror": (mirror_matches, 400), "check": (encounter_check, 11)}


def main(name="", count="", seed="1"):
    for each in [name] if name else MEASURES:
        measure, usual = MEASURES[each]
        measure(random.Random(f"{each} {seed}"), int(count or usual))


if __name__ == "__main__":
    main(*sys.argv[1:])
