"""Random characters doing random things: whatever is not refused leaves a sound table that replays exactly."""

import random
from contextlib import suppress

import pytest

from longbox import Campaign, Refusal
from longbox.engine.games.bash import RULEBOOK
from longbox.projections.replay import replay

POWERS = [entry for _, entry in RULEBOOK.items("power") if entry.category != "cosmic"]
MOVES = [key for key, _ in RULEBOOK.items("move")] + ["disarm", "break", "trip"]
WEAPONS = [entry.name for _, entry in RULEBOOK.items("weapon")]
CONDITIONS = [key for key, _ in RULEBOOK.items("condition")]
LIMITATIONS = [
    "Activation", "Always On", "Burn-Out", "Charges", "Charges: day", "Concentration", "Disorienting", "Energy Cost",
    "Fading", "Finite", "Gadget", "Easily Taken", "Fragile", "Ammo Gadget", "Gradual", "Gradual: damage", "Immobile",
    "Only Affects Others", "Only Affects Robots", "Personal", "Single Use", "Situational: unless night", "Tiring",
]  # fmt: skip
ENHANCEMENTS = [
    "Affects Others", "Affects Gadgets", "Extended Duration", "Extra Effect vs. Armor", "Multi-Power: kit", "Recharge",
    "Second Nature", "Variable", "Range: close", "Area: small burst", "Area: small arc",
]  # fmt: skip
TACTICS = [
    "called", "cover", "cover=wood", "wall", "wall=glass", "moved=20", "range=4", "range=70", "gang", "domino",
    "attacks=2", "one-of=2", "barrier", "disarm", "break", "trip", "staple", "opening", "weak-point", "full-auto",
    "lethal", "scope", "react",
    "applies", "brace", "then=throw", "then=wield", "material=wood", "count=2", "level=1", "hit=1", "area=small burst",
    "power=Flight 1", "skill=Stealth", "far", "enter", "split=1,1", "using=Telekinesis", "crush", "to=fire", "vs=x",
]  # fmt: skip


def some(chance, options, share):
    return chance.sample(options, chance.choice([1, 1, 2])) if chance.random() < share else []


def random_sheet(chance, name, role):
    entries = chance.sample(POWERS, 5)
    powers = [
        {
            "power": entry.name,
            "level": chance.choice(entry.levels),
            "limitations": some(chance, LIMITATIONS, 0.3),
            "enhancements": some(chance, ENHANCEMENTS, 0.3),
        }
        for entry in entries
    ]
    if chance.random() < 0.4:
        powers[0]["enhancements"].append(f"Linked: {entries[1].name}")
    stats = {stat: chance.randint(0, 5) for stat in ("brawn", "agility", "mind")}
    weaknesses = [{"kind": chance.choice(["negating", "devastating negating", "damaging"]), "to": "fire"}]
    return {"name": name, "role": role, **stats, "powers": powers, "weaknesses": weaknesses} | {
        "equipment": chance.sample(WEAPONS, 2)
    }


def move_on(campaign):
    """Whatever falls due, a fight can always go on."""
    if campaign.table().fight and campaign.table().fight.priority:
        try:
            campaign.next()
        except Refusal as refusal:
            pytest.fail(f"`next` was refused: {refusal}")


def act_at_random(campaign, chance):
    cast = list(campaign.table().characters.values())
    who = chance.choice(cast)
    name = who.group if who.group and chance.random() < 0.3 else who.name
    targets = [each.name for each in chance.sample(cast, chance.choice([0, 1, 1, 1, 1, 2, 3]))]
    own = [each.name for each in (*who.sheet.powers, *who.sheet.powers, *who.sheet.equipment)]
    using = chance.choice(chance.choice([own, own, MOVES, ["unarmed", "grab"]]) or ["unarmed"])
    options = {"tactics": some(chance, TACTICS, 0.3), "force": chance.random() < 0.3}
    chance.choice(
        [
            *[lambda: campaign.attack(name, *targets, using=using, **options)] * 8,
            *[lambda: campaign.use(name, using, *targets[: chance.randint(0, 2)], **options)] * 8,
            *[lambda: move_on(campaign)] * 4,
            lambda: campaign.use(name, using, off=True),
            lambda: campaign.effect(name, what=chance.choice(CONDITIONS), off=chance.random() < 0.5),
            lambda: campaign.heal(*(each.name for each in cast), amount=60, force=True),
            lambda: campaign.expose(name, thing="fire", off=chance.random() < 0.7),
            lambda: campaign.sheet(who.name),
            lambda: (
                chance.random() < 0.3 and (campaign.fight_end() if campaign.table().fight else campaign.fight_start())
            ),
        ]
    )()


def brawl(path, seed, steps=250):
    chance = random.Random(seed)
    with Campaign.create(path, seed=seed) as campaign:
        with campaign.transaction():
            for name, role in {"Ace": "hero", "Kit": "hero", "Vex": "villain", "Mook": "minion"}.items():
                while not any(each.name.startswith(name) for each in campaign.table().characters.values()):
                    with suppress(Refusal):
                        campaign.add(random_sheet(chance, name, role), count=3 if role == "minion" else None)
            campaign.fight_start()
            for _ in range(steps):
                with suppress(Refusal):
                    act_at_random(campaign, chance)
        table = campaign.table()
        assert all(amount >= 0 for who in table.characters.values() for amount in who.pools.values())
        assert replay(campaign.journal.log, campaign.head()).state == table
        assert campaign.verify()["ok"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_random_brawl_never_crashes_and_replays_exactly(tmp_path, seed):
    brawl(tmp_path / "brawl.longbox", seed)
