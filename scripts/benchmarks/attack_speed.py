"""An attack between World Class archetypes, decided and folded in memory, beside four bare rolls by `d20`.

It times one attack made over and over, and then attacks as they come in whole fights between random characters, where
effects come and go and much is worked out for the first time.

python -m scripts.benchmarks.attack_speed [ROUNDS]
"""

import random
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import d20

from longbox import Campaign, Refusal
from longbox.engine.commands.play.attack import attack_of
from longbox.engine.core.play import Play
from longbox.engine.games.bash.sheets.catalogue import CATALOGUE
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.stored_commands import Attack, Next
from longbox.events.vocabulary import Damaged, EffectEnded
from scripts.benchmarks.measure import seconds

ATTACKS_A_ROUND = 200
FIGHTS_A_ROUND, PARTY, MOST_PAGES = 4, 3, 10
PAIRS = [
    ("Champion of Justice", "Energy Blast", "Behemoth"),
    ("Amazon", "Sword", "Demi-God"),
    ("Power Armor", "Energy Blast", "Light Master"),
    ("Demi-God", "Straight Toss", "Master Crime-Fighter"),
    ("Sorcerer", "Elemental Blast", "Megamorph"),
    ("Mass Shifting Construct", "Phasing Fist", "Avenging Spirit"),
    ("Behemoth", "Unarmed", "Living Elemental (Flame)"),
    ("Stellar Sentinel", "Energy Attack", "Champion of Justice"),
]


def four_rolls():
    for _ in range(4):
        d20.roll("2d6+3")


class Bout:
    """One attack made over and over in a fight, with new dice each time."""

    def __init__(self, path, attacker, using, target):
        with Campaign.create(path, scale=40, seed=1) as campaign:
            campaign.add(entry=attacker)
            campaign.add(entry=target, role="villain")
            campaign.fight_start()
            while campaign.table().characters[campaign.table().fight.panel[0]].name != attacker:
                campaign.next()
            self.state, self.seed = campaign.table(), campaign.journal.log.seed()
        self.command = attack_of(self.state, attacker, [target], using, ())
        self.began_with = {who.id: set(who.effects) for who in self.state.characters.values()}
        self.origins = count(100)
        self.play = None

    def attack(self):
        self.play = Play(self.state, self.command, self.seed, next(self.origins))
        self.play.decide()

    def timed(self):
        """Its seconds, and whether it went on to damage and soak. Afterwards both are as they were, untimed."""
        took = seconds(self.attack)
        landed = any(isinstance(event, Damaged) and event.who in self.command.targets for event in self.play.events)
        self.state.tallies.clear()
        for who in self.state.characters.values():
            who.hits = who.sheet.hits
            for key in [
                key for key, effect in who.effects.items() if not effect.quiet and key not in self.began_with[who.id]
            ]:
                self.play.emit(EffectEnded(who.id, key))
        return took, landed


def ratios(bout, rounds):
    """The median over rounds of each round's means, in which the rivals take turns."""
    hits, every, theirs = [], [], []
    for _ in range(rounds):
        turns = [(*bout.timed(), seconds(four_rolls)) for _ in range(ATTACKS_A_ROUND)]
        hits.append(fmean(took for took, landed, _ in turns if landed))
        every.append(fmean(took for took, _, _ in turns))
        theirs.append(fmean(peer for _, _, peer in turns))
    return median(hits), median(every), median(theirs)


def opening(path, chance):
    """A fight between two random parties, and the strongest attack of each fighter."""
    names = sorted({entry.name for entry in CATALOGUE.values() if entry.kind == "archetype"})
    with Campaign.create(path, scale=40, seed=1) as campaign, campaign.transaction():
        for name, role in zip(chance.sample(names, 2 * PARTY), ("hero", "villain") * PARTY, strict=True):
            campaign.add(entry=name, role=role, force=True)
        campaign.fight_start()
        state = campaign.table()
        sheets = {who.id: campaign.sheet(who.name) for who in state.characters.values()}
    return state, {
        who: max(sheet["attacks"], key=lambda each: each["hit"] * (7 * each["damage"] + each["damage_bonus"]))["name"]
        for who, sheet in sheets.items()
    }


def hits_in_a_fight(state, strongest, chance):
    """The seconds of each attack that hit, and of four rolls after it."""
    for origin in count(100, 2):
        up = [who for who in state.characters.values() if standing(who)]
        if state.fight.page > MOST_PAGES or len({who.sheet.role for who in up}) < 2:
            return
        for who in (who for who in up if who.id in state.fight.panel):
            foe = chance.choice([each for each in up if each.sheet.role != who.sheet.role])
            command, plays = Attack((who.id,), (foe.id,), strongest[who.id]), []

            def attack(command=command, origin=origin, plays=plays):
                plays.append(Play(state, command, b"fights", origin))
                plays[0].decide()

            with suppress(Refusal):
                took = seconds(attack)
                if any(isinstance(event, Damaged) for event in plays[0].events):
                    yield took, seconds(four_rolls)
        Play(state, Next(), b"fights", origin + 1).decide()


def in_fights(folder, rounds):
    """The median over rounds of each round's figures. A first pass loads the rules, and is not counted."""
    for attempt in ("loading", "timed"):
        chance, means = random.Random(1), []
        for number in range(rounds):
            paths = (Path(folder, f"{attempt}-{number}-{fight}.longbox") for fight in range(FIGHTS_A_ROUND))
            turns = [turn for path in paths for turn in hits_in_a_fight(*opening(path, chance), chance)]
            ours, theirs = zip(*turns, strict=True)
            means.append((fmean(ours), median(theirs)))  # collecting the fight's garbage must not count against d20
    return map(median, zip(*means, strict=True))


def main(rounds):
    results = []
    with TemporaryDirectory() as folder:
        for number, (attacker, using, target) in enumerate(PAIRS):
            hit, every, peer = ratios(Bout(Path(folder, f"{number}.longbox"), attacker, using, target), rounds)
            results.append(hit / peer)
            print(f"{attacker} ({using}) on {target}")
            print(f"  a hit: {hit * 1e6:.0f} us, {hit / peer:.2f}x; with misses: {every / peer:.2f}x", end="; ")
            print(f"d20: {peer * 1e6:.0f} us")
        print(f"a hit costs {fmean(results):.2f}x four d20 rolls on average, and {max(results):.2f}x at worst")
        hit, peer = in_fights(folder, rounds)
        print(f"a hit in a new fight of {PARTY} against {PARTY}: {hit * 1e6:.0f} us, {hit / peer:.2f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 15)
