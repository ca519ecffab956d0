"""`odds` as a Narrator types it, in all four games."""

import shlex
from collections import Counter

import attrs
import pytest

from longbox import Campaign
from longbox.engine.analysis.odds_types import attack_odds_of
from longbox.engine.commands.play.attack import attack_of
from longbox.engine.mechanics.rehearsal import rehearse, scratch
from longbox.engine.mechanics.stored_commands import Contest
from longbox.events.vocabulary import Judged
from longbox.projections.state import Character, Fight, GameState
from scripts.real_attacks import compare, disagreements, really
from tests.support.kit import EXAMPLES, played_once, power
from tests.support.odds_oracle import ray

CASE = dict.fromkeys(("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"), 20)


@pytest.fixture
@played_once
def pair(game):
    game.add("Ace", 4, 4, 2, ray(2))
    game.add("Foe", role="villain")
    return game


def table_of(game):
    with Campaign(game.path) as campaign:
        return campaign.table()


def test_it_writes_nothing(pair):
    before = pair.path.read_bytes()
    for question in ("Ace Foe", "Ace Foe --with grab", "Ace mind --vs 10", "Ace mind Foe", "d6 --vs 3"):
        assert 0 < pair(f"odds {question}")["hit"] < 1
    assert pair.path.read_bytes() == before


def test_the_text_has_the_figures_a_chart_and_the_spends_in_80_columns(pair):
    text, odds = pair.text("odds Ace Foe --with ray"), pair("odds Ace Foe --with ray")
    assert f"Hit: {odds['hit']:.1%}" in text
    assert f"{odds['mean_hits_lost']:.1f} on average" in text
    assert all(
        words in text for words in ("\u2588", "1 Hero Point ", "2 Hero Points", "1 Hero Die", "On Foe's defense")
    )
    assert max(map(len, text.splitlines())) <= 80
    charted = [float(line.split()[1].strip("<%")) for line in text.split("\n\n")[1].splitlines()[1:]]
    assert sum(charted) == pytest.approx(100, abs=0.6)


def test_there_is_a_row_for_each_point_that_can_be_spent(game):
    game.add("Ace", 4, 4, 2)
    game.add("Grim", 4, 4, 2, role="anti-hero")
    game.add("Thug", role="minion", hits=10)
    for name, surcharge in (("Ace", 0), ("Grim", 1)):
        game(f"award {name} 3")
        held = sum(game.pools(name)[pool] for pool in ("personal_hero_points", "earned_hero_points"))
        spends = game(f"odds {name} Thug")["spends"]
        assert [each["amount"] for each in spends if each["what"] == "Hero Points"] == [*range(1, held - surcharge + 1)]
        assert {each["name"] for each in spends} == {name}


def test_an_earlier_point_and_the_players_view(pair):
    fresh = pair("odds Ace Foe")
    pair("reveal Foe --what sheet")
    pair("mark before")
    pair("effect Foe dazed --secret")
    pair.add("Lurker", role="villain", options="--secret")
    assert pair("odds Ace Foe")["hit"] == 1
    assert pair("odds Ace Foe --at before") == pair("odds Ace Foe --players") == fresh
    assert "no character" in pair.refused("odds Ace Lurker --players")


@pytest.mark.parametrize(
    "words", ["Ace Ace", "Ace Foe --with ray --range 900", "Ace Foe -t nonsense", "Ace Foe --mod atack=1"]
)
def test_it_is_refused_as_the_attack_would_be(pair, words):
    assert pair.refused(f"odds {words}") == pair.refused(f"attack {words}")


def test_force_gives_the_odds_of_what_a_rule_refuses(pair):
    assert pair("odds Ace Foe -w ray --range 900 --force")["hit"] == pair("odds Ace Foe -w ray")["hit"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("Ace", "who attacks whom"), ("Ace mind --with ray --vs 10", "--with is for an attack"),
        ("Ace Foe mind --vs 10", "one roller"), ("Ace mind --called", "called"), ("d20", "--vs"),
        ("Ace Foe --vs 10", "no stat or skill"), ("Ace Foe --assistants 2", "assistants"),
    ],
)  # fmt: skip
def test_no_option_is_ignored(pair, words, said):
    assert said in pair.refused(f"odds {words}")


def test_a_modifier_for_a_roll_that_is_not_made_draws_a_notice(pair):
    assert pair("odds Ace Foe --mod check=2")["notices"] == ["No check roll came up to modify."]
    assert pair("odds Ace Foe --mod soak=2")["notices"] == []


def test_a_whole_stat_outranks_the_start_of_a_name(pair):
    pair.add("Mindbender", role="villain")
    assert "tiers" in pair("odds Ace mind")
    assert "hits_lost" in pair("odds Ace min")


@pytest.mark.slow
def test_what_cannot_be_summed_is_played_out_and_called_an_estimate(pair):
    question = "odds Ace Foe --with 'body slam'"
    usual, odds, table = pair(question), pair(f"{question} --trials 5000"), table_of(pair)
    assert (usual["exact"], odds["exact"], odds["samples"]) == (False, False, 5000)
    assert 1000 <= usual["samples"] < 5000
    assert "An estimate from 400 trials, good to 4.9% either way" in pair.text(f"{question} --trials 400")
    lost = {int(amount): chance for amount, chance in odds["hits_lost"].items()}
    outcomes = really(table, attack_of(table, "Ace", ["Foe"], "body slam", []), 1500)
    assert not list(disagreements(attack_odds_of("Foe", odds["hit"], lost, odds["knock_out"]), outcomes))


@pytest.mark.parametrize("trials", ["0", "99", "1000001"])
def test_the_trials_have_limits(pair, trials):
    assert "number of trials" in pair.refused(f"odds Ace Foe --trials {trials}")


@pytest.mark.parametrize(
    ("using", "tactics"),
    [("", ["attacks=2", "wall"]), ("body slam", []), ("", ["weak-point"]), ("grab", ["then=crush"])],
)
def test_the_sums_stand_aside_for_a_rule_that_they_do_not_cover(game, using, tactics):
    game.add("Ace", 3, 3, 1, power("Swift Strike", 2), power("Attack Weak Point", 2))
    game.add("Foe", role="villain")
    game("damage Foe 99")
    assert compare(table_of(game), "Ace", "Foe", using, tactics, (), 1) == (False, [])


def test_several_targets_each_have_their_figures(game):
    game.add("Ace", 1, 2, 2, ray(2, area="small burst"))
    game.add("Thug", role="minion", hits=20, options="--count 2")
    one, both = game("odds Ace 'Thug 1' -w ray"), game("odds Ace thug -w ray")
    assert "Thug 1-2" in game.text("odds Ace thug -w ray")
    assert [each["name"] for each in both["targets"]] == ["Thug 1", "Thug 2"]
    assert both["targets"][1]["knock_out"] == pytest.approx(one["knock_out"], abs=1e-9)
    assert both["mean_hits_lost"] == pytest.approx(2 * one["mean_hits_lost"], abs=1e-9)


def test_a_duel_of_equal_minions_is_won_15_times_in_36(game):
    game.add("Cop", role="minion", hits=10)
    game.add("Thug", role="minion", hits=10)
    odds = game("odds Cop Thug")
    assert (odds["exact"], odds["knock_out"]) == (True, pytest.approx(15 / 36))
    assert odds["left_out"] == ["any Hits that Cop loses"]


def test_it_says_what_it_leaves_out(game):
    game.add("Ace", 1, 3, 2, ray(2), power("Continual Damage", 2))
    game.add("Foe", 2, 2, 2, power("Deflect", 1), role="villain")
    assert "Left out: any Hits that Ace loses." in game.text("odds Ace Foe -w ray")
    assert game("odds Ace Foe -w continual")["left_out"] == ['what "suffering" does later']
    assert game("odds Ace Foe")["left_out"] == []


def test_a_named_difficulty_is_its_number(pair):
    assert pair("odds Ace mind --vs tough") == pair("odds Ace mind --vs 20")
    assert [tier["vs"] for tier in pair("odds Ace mind")["tiers"]] == [10, 20, 30, 40, 50]


@pytest.mark.slow
def test_other_dice_are_played_out(pair):
    pair("rule on d6-pool")  # each of two dice has no success on 1 to 3, and two on a 6
    assert [tier["chance"] for tier in pair("odds Ace mind --vs 1,4")["tiers"]] == pytest.approx([3 / 4, 1 / 36])
    assert pair("odds 2d6x3 --vs 10")["hit"] == pytest.approx(34 / 36)
    pair("rule on playing-cards")  # the better of two, with one Joker in 27
    odds = pair("odds Ace mind --vs 15,40")
    assert [tier["chance"] for tier in odds["tiers"]] == pytest.approx([1 - (26 / 27) ** 2] * 2)
    assert not pair("odds Ace Foe")["exact"]


def test_fixed_figures_in_place_of_rolls_are_summed(pair):
    pair("rule on static-defense")
    odds = pair("odds Ace Foe")  # x4 against 14 misses only on a 3
    assert (odds["exact"], odds["hit"]) == (True, pytest.approx(34 / 36))


@pytest.mark.slow
def test_a_helper_who_must_qualify_is_counted(game):
    game.add("Ace", 1, 1, 2, skills=["Science/Physics"])
    game.add("Pal", 1, 1, 1, skills=["Science/Physics"])
    qualifies = game("odds Pal Science --vs 10")["hit"]
    alone, helped = (game(f"odds Ace Science --vs 16 --assistants {number}")["hit"] for number in (0, 1))
    expected = alone + qualifies * (helped - alone)
    assert game("odds Ace Science --vs 16 --helper Pal --trials 10000")["hit"] == pytest.approx(expected, abs=0.015)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "tactics", "hurt"),
    [("Blunt", [], 0), ("Edged", [], 0), ("Shooting", ["dodge"], 0), ("Blunt", ["daze"], 0), ("Edged", [], 65)],
)
def test_case_knock_outs_agree_with_real_attacks(new_game, form, tactics, hurt):
    game = new_game("--system case")
    arm = {"power": form, "name": "Arm", "rank": 20}
    game.add_sheet({"name": "Ann", **CASE, "fighting": 100, "agility": 100, "powers": [arm]})
    game.add_sheet({"name": "Bo", **CASE, "role": "villain"})
    if hurt:
        game(f"damage Bo {hurt}")
    assert game("odds Ann Bo -w Arm " + " ".join(f"-t {each}" for each in tactics))["knock_out"] > 0.01
    assert compare(table_of(game), "Ann", "Bo", "Arm", tactics, (), 2500) == (True, [])


@pytest.mark.slow
@pytest.mark.parametrize("tactics", [[], ["called=head"]])
def test_men_and_supermen_knock_outs_agree_with_real_attacks(new_game, tactics):
    game = new_game("--system supermen")
    for name in ("Ann", "Bo"):
        game(f"add {shlex.quote(str(EXAMPLES / 'supermen/wren.toml'))} --name {name}")
        game(f"edit {name} born=2000-01-01 agility=18")
    game(f"damage Bo {game.hits('Bo') - 4 if not tactics else 0}")
    assert game("odds Ann Bo " + " ".join(f"-t {each}" for each in tactics))["knock_out"] > 0.01
    assert compare(table_of(game), "Ann", "Bo", "", tactics, (), 2500) == (True, [])
    table = table_of(game)
    contest = Contest(*(word for who in table.characters for word in (who, "agility")))
    verdicts = (each for take in range(3000) for each in rehearse(table, contest, take).events if type(each) is Judged)
    assert game("odds Ann agility Bo")["hit"] == pytest.approx(
        Counter(each.won for each in verdicts)[True] / 3000, abs=0.035
    )


def test_blues_odds_worked_by_hand(new_game):
    game = new_game("--system blues")
    ranks = dict.fromkeys(("brawn", "agility", "reason", "perception", "willpower", "prowess", "accuracy"), 4)
    for name in ("Ann", "Bo"):
        game.add_sheet({"name": name, **ranks, "endurance": 3})
    odds = game("odds Ann Bo")  # 2d6 + 4 against 8 + 4, for 4 Endurance
    assert (odds["hit"], odds["knock_out"], odds["mean_hits_lost"]) == pytest.approx((15 / 36, 15 / 36, 4 * 15 / 36))
    assert game("odds Ann brawn Bo")["hit"] == pytest.approx(15 / 36)
    assert game("odds Ann brawn --vs 11")["hit"] == pytest.approx(21 / 36)


def test_case_checks_and_contests_worked_by_hand(new_game):
    game = new_game("--system case")
    for name in ("Ann", "Bo"):
        game.add_sheet({"name": name, **CASE})
    assert game("odds Ann agility")["tiers"] == [{"vs": "green", "chance": 0.6}]
    assert [tier["vs"] for tier in game("odds Ann agility --vs remarkable,good")["tiers"]] == ["good", "remarkable"]
    assert game("odds Ann agility Bo")["hit"] == pytest.approx(0.495)  # the higher of two d100, and a tie loses


def test_a_scratch_table_is_equal_and_shares_nothing_that_changes(pair):
    def changeable(value):
        if attrs.has(type(value)):
            parts = [getattr(value, each.name) for each in attrs.fields(type(value)) if each.name != "_memos"]
        elif isinstance(value, dict | list | set):
            parts = value.values() if isinstance(value, dict) else value
        else:
            return set()
        return {id(value)}.union(*map(changeable, parts))

    for line in ("fight start", "attack Ace Foe", "effect Foe prone"):
        pair(line)
    table = table_of(pair)
    copy = scratch(table)
    assert copy == table
    assert changeable(copy).isdisjoint(changeable(table))


def test_a_scratch_table_leaves_out_no_field():
    def filled(kind, **given):
        """Every field has a value of its own, which is not its default."""
        return kind(**{each.alias: [each.name] for each in attrs.fields(kind)} | given)

    who = filled(Character)
    table = filled(GameState, fight=filled(Fight), narrator=who, characters={"1": who}, tallies={"page": {"1": {}}})
    assert attrs.asdict(scratch(table)) == attrs.asdict(table)
