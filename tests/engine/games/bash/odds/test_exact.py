"""BASH!'s odds against two witnesses: `icepool`, and the real attack."""

import random
from dataclasses import replace

import icepool
import pytest

from longbox import Campaign
from longbox.engine.commands.play.attack import attack_of
from longbox.engine.games.bash.odds import rolls
from longbox.engine.games.bash.rolls.standard_dice import TWO_DICE, RollTerms
from scripts.real_attacks import catalogue_names, compare, disagreements, really, sweep
from tests.support.kit import power
from tests.support.odds_oracle import FAILS, MATCH_UPS, Roll, answer, ray, set_up


def close(value):
    return pytest.approx(float(value), abs=1e-9, rel=0)


def odds_of(game, *words, **options):
    with Campaign(game.path) as campaign:
        return campaign.odds(*words, **options)


def table_of(game):
    with Campaign(game.path) as campaign:
        return campaign.table()


def figures(case):
    hit, lost = answer(case)
    return close(hit), close(lost.mean()), close(lost.probability(">=", case.hits))


@pytest.mark.parametrize("name", MATCH_UPS)
def test_attack_odds_agree_with_icepool(game, name):
    case = MATCH_UPS[name]
    odds, lost = odds_of(game, "Ace", "Foe", **set_up(game, case)), answer(case)[1]
    assert odds.exact
    assert (odds.hit, odds.mean_hits_lost, odds.knock_out) == figures(case)
    for amount in {*lost.outcomes(), *odds.hits_lost}:
        assert odds.hits_lost.get(amount, 0) == close(lost.probability(amount))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    ["a weak point", "a Villain loses ties", "x0 to hit and to soak", "penalties that can fail outright",
     "a gang of five", "a Burst at an acrobat", "a dazed and wounded target", "Activation"],
)  # fmt: skip
def test_what_each_spend_adds_agrees_with_icepool(game, name):
    case = MATCH_UPS[name]
    spends = odds_of(game, "Ace", "Foe", **set_up(game, case)).spends
    assert {spend.what for spend in spends} >= {"Hero Points", "Hero Die"}
    for spend in (each for each in spends if each.amount in (1, 2, 7)):
        roll = getattr(case, spend.on)
        spent = replace(roll, hero_die=True) if "Die" in spend.what else replace(roll, plus=roll.plus + spend.amount)
        assert (spend.hit, spend.mean_hits_lost, spend.knock_out) == figures(replace(case, **{spend.on: spent}))


@pytest.mark.parametrize(
    ("words", "mods", "roll"),
    [
        ("Ace agility", (), Roll(3)), ("Ace Athletics/Acrobatics", (), Roll(4, twice=True)),
        ("Ace Athletics/Climbing", ("check=-5",), Roll(4, -5)), ("Ace Science", (), Roll(0)),
        ("(2d6-2)x12+5", (), Roll(12, -2, 5)), ("Thug brawn", (), Roll(2, minion=True)),
    ],
)  # fmt: skip
def test_check_odds_agree_with_icepool(game, words, mods, roll):
    game.add("Ace", 2, 3, 1, skills=["Athletics+1/Acrobatics"])
    game.add("Thug", role="minion", hits=10)
    tiers = [0, 10, 21, 40, 100]
    odds = odds_of(game, *words.split(), vs=tiers, mods=mods)
    assert [tier.chance for tier in odds.tiers] == [close(roll.die().probability(">=", tier)) for tier in tiers]
    assert bool(odds.spends) == words.startswith("Ace")
    for spend in odds.spends:
        spent = replace(roll, hero_die=True) if "Die" in spend.what else replace(roll, plus=spend.amount)
        assert list(spend.tiers) == [close(spent.die().probability(">=", tier)) for tier in tiers]


def test_a_contest_agrees_with_icepool_from_both_sides(game):
    game.add("Ace", 2, 3, 1, skills=["Athletics/Acrobatics"])
    game.add("Foe", 4, role="villain")
    mine, theirs = Roll(3, -4, twice=True).die(), Roll(4, -4).die()
    hero = icepool.map(lambda ace, foe: ace != FAILS and ace >= foe, mine, theirs).probability(True)
    assert odds_of(game, "Ace", "acrobatics", "Foe", "brawn", mods=["check=-4"]).hit == close(hero)
    assert odds_of(game, "Foe", "brawn", "Ace", "acrobatics", mods=["check=-4"]).hit == close((theirs > mine).mean())


def test_plain_free_dice_agree_with_icepool(game):
    odds = odds_of(game, "4d6kh3+2", vs=[10, 15, 21])
    expected = icepool.d6.highest(4, 3) + 2
    assert [tier.chance for tier in odds.tiers] == [close(expected.probability(">=", tier)) for tier in (10, 15, 21)]


@pytest.mark.slow
def test_the_odds_agree_with_100_000_real_attacks(game):
    game.add("Ace", 1, 4, 2, ray(2), power("Attack Weak Point", 2))
    game.add("Foe", 2, 3, 1, power("Armor", 1), role="villain", weaknesses=[{"kind": "damaging", "to": "fire"}])
    table = table_of(game)
    odds = odds_of(game, "Ace", "Foe", using="Ray")
    assert odds.exact
    assert not list(disagreements(odds, really(table, attack_of(table, "Ace", ["Foe"], "Ray", ()), 100_000)))


@pytest.mark.slow
def test_the_comparison_with_real_attacks_notices_a_missed_rule(game):
    game.add("Ace", 5, 4)
    game.add("Foe", role="villain")
    odds, table = odds_of(game, "Ace", "Foe"), table_of(game)
    assert list(disagreements(odds, really(table, attack_of(table, "Ace", ["Foe"], "", ["wall"]), 3000)))


@pytest.mark.slow
@pytest.mark.parametrize("area", ["", "small burst"])
def test_a_power_that_can_misfire_agrees_with_real_attacks(game, area):
    game.add("Ace", 1, 4, 2, ray(2, area=area), disadvantages=["Uncontrollable Powers"])
    game.add("Foe", 1, 1, 1, role="villain")
    assert compare(table_of(game), "Ace", "Foe", "Ray", (), (), 3000) == (True, [])


@pytest.mark.slow
def test_a_short_sweep_of_the_catalogue_finds_nothing_missed(tmp_path):
    swept = list(sweep(tmp_path, catalogue_names()[::12], 2, 500))
    assert sum(summed for _, summed, _ in swept) > 15
    assert [(attack, faults) for attack, _, faults in swept if faults] == []


@pytest.mark.parametrize("seed", range(20))
def test_the_chance_to_meet_a_difficulty_agrees_with_icepool(seed):
    chance = random.Random(seed)
    times, dice, plus = chance.randint(1, 6), chance.randint(-8, 3), chance.randint(-20, 10)
    marks, die = [0, 1, *chance.sample(range(2, 80), 4)], Roll(times, dice, plus).die()
    found = rolls.chances_to_meet(rolls.Roll("check", RollTerms(times, dice, plus), 0, TWO_DICE), marks)
    assert found == [close(die.probability(">=", mark)) for mark in marks]
