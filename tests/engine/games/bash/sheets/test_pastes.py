import io
import json
import re

import pytest

from longbox.engine.sheets.reading import Text, read_characters
from longbox.events.refusal import Refusal
from tests.support.kit import EXAMPLES, longbox

POST = (EXAMPLES / "adding/forum-post.txt").read_text(encoding="utf-8")


def pasted(text, **options):
    return read_characters(Text(text), **options).characters


def one(body, stats="Brawn 2 Agility 3 Mind 2"):
    (read,) = pasted(f"Ace\n{stats}\n{body}")
    return read


def levels(read):
    return [(power.rule or power.name, power.level) for power in read.sheet.powers]


def kept(read):
    return [each.text for each in read.kept]


def test_a_forum_post_gives_each_character_and_names_the_rest():
    heron, rat = pasted(POST)
    assert (heron.sheet.name, heron.sheet.stats) == ("Tin Heron", {"brawn": 2, "agility": 3, "mind": 2})
    assert [power.cost for power in heron.sheet.powers] == [3, 2, 2, 2, 2, 2]
    assert heron.sheet.cost == 14 - 2 + 13
    assert [(skill.name, skill.bonus) for skill in heron.sheet.skills] == [
        ("Pilot", 1),
        ("Athletics", 0),
        ("Technology", 1),
    ]
    assert [(each.rule, each.detail) for each in heron.sheet.disadvantages] == [
        ("arch-enemy", "The Dredger"),
        ("public-id", ""),
    ]
    assert [(str(each.place), each.text) for each in heron.kept if each.unread] == [("line 4", "Wading Stance")]
    assert "owes money" in heron.sheet.notes
    assert heron.notices == ['line 12: "Weather Eye" is not in the rulebook, so the Narrator judges it.']
    assert (rat.sheet.name, rat.sheet.role, rat.sheet.hits) == ("Wharf Rat", "minion", 20)
    assert rat.notices == ["line 18: Wharf Rat is printed at 4 points and comes to 5: 1 more."]


@pytest.mark.parametrize("change", [str.lower, str.upper, lambda text: text.replace("\n", "\r\n\r\n")])
def test_case_and_spacing_change_no_figure(change):
    for before, after in zip(pasted(POST), pasted(change(POST)), strict=True):
        assert (after.sheet.stats, after.sheet.cost) == (before.sheet.stats, before.sheet.cost)
        assert [power.level for power in after.sheet.powers] == [power.level for power in before.sheet.powers]


@pytest.mark.parametrize(
    "stats",
    [
        "B3 A2 M1",
        "B: 3 / A: 2 / M: 1",
        "Mind 1, Brawn 3, Agility 2",
        "Brawn: 3 (6 pts)\nAgility: 2 (4 pts)\nMind: 1 (2 pts)",
        "**Brawn** 3 | **Agility** 2 | **Mind**1",
        "3 Brawn, 2 Agility, 1 Mind",
        "Stats: Brawn 3 6pts Agility 2 4pts Mind 1 2pts",
    ],
)
def test_stats_are_read_however_they_are_set_out(stats):
    read = one("", stats)
    assert read.sheet.stats == {"brawn": 3, "agility": 2, "mind": 1}
    assert (read.kept, read.notices) == ([], [])


@pytest.mark.parametrize(
    "stats",
    [
        "Brawn - weak, so a 1 (2pts).\nAgility - she gets Agility 2 (4pts).\nMind - a 2 (4pts).",
        "Brawn 2pts Agility 4pts Mind 4pts",
        "Brawn 2-4 Agility 2 Mind 2",
    ],
)
def test_stats_that_are_not_plain_are_refused(stats):
    with pytest.raises(Refusal, match="line 2"):
        one("", stats)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Flight 4 [Limitation: Tiring]: 3 points", [("flight", 4)]),
        ("Flight [Limitation: Tiring] 3pts", [("flight", 4)]),
        ("Flight [Enhancement: Usable on Others] (3 pts.)", [("flight", 2)]),
        ("3pts Flight 4 [Tiring]\n1pt Armor 1", [("flight", 4), ("armor", 1)]),
        ("Martial Arts Mastery (three styles) [Limitation: Tiring]: 1 point", [("martial-arts-mastery", 2)]),
        ("Super Senses (Radar, Sonar) [Fragile Gadget] 2pts", [("super-senses", 3)]),
        ("Luck of the Devil: 4 points", [("Luck of the Devil", 1)]),
    ],
)
def test_a_cost_is_never_taken_for_a_level(body, expected):
    read = one(body)
    assert levels(read) == expected
    assert not [notice for notice in read.notices if "the rules give" in notice]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Mind Control 5 Telekinesis 3 Iron Skin: Armor 2", [("mind-control", 5), ("telekinesis", 3), ("armor", 2)]),
        ("Invulnerability: Armor 3; Hover", [("armor", 3), ("hovering", 1)]),
        ("Frost Ray (Special Attack 3, close range)", [("special-attack", 3)]),
        ("Special\nAttack 2 (+1 Hit,\n+1DM) 2pts", [("special-attack", 2)]),
        ("Immunity: Mind Control 1pt", [("immunity", 1)]),
        ("Net: Immobilize 20, Range 5", [("immobilization", 3)]),
        ("Sting: Continual Damage x3", [("continual-damage", 3)]),
        ("Claws +2DM (x4 Dmg)", [("special-attack", 2)]),
        ("Telekenesis 2", [("telekinesis", 2)]),
        ("Fire Mastery 2, Sense Evil", [("x-mastery", 2), ("sense-x", 1)]),
        ("Double Taps Pistol: (x2 Dmg)", [("double-taps", 1)]),
        ('Special Attack 2 "Darts" (+1 Hit, +1DM) - 2 pts', [("special-attack", 2)]),
        ("Invisibility (3)", [("invisibility", 3)]),
        ("Armor 3 was all she ever wanted.", []),
        ("Bio: Born poor.\nArmor 3 was all she wanted.\nFlight 1", [("flight", 1)]),
        ("Wall: Force Field (Damage Shield) Of Many Colours 2", [("damage-shield", 1), ("Of Many Colours", 2)]),
        ("Size -2", [("size", -2)]),
        ("Armor Piercing 2", [("Armor Piercing", 2)]),
        ("She loves swimming, flying, and cake.\nHe has many gifts: Flight, for one.", []),
    ],
)
def test_powers_are_found_by_the_rulebooks_names(body, expected):
    assert levels(one(body)) == expected


def test_groups_and_links_are_priced_as_the_rules_say():
    read = one("Storm Multi-Power 4pts\n- Flight 3\n- Swinging\nArmor 2 LINKED with Immunity 1 (Cold) 4pts\nClinging")
    assert [power.cost for power in read.sheet.powers] == [3, 1, 2 + 2, 0, 1]
    assert (read.kept, read.notices) == ([], [])


def test_ways_to_use_a_variable_power_become_presets():
    read = one("Beam: Special Attack 3 [Variable] 4pts\nJab: x4 Hit, x4 Dmg\nFan: Close Range, Small Burst, x3 Dmg")
    assert read.sheet.powers[0].extra["presets"] == [
        {"name": "Jab", "hit": 1},
        {"name": "Fan", "range": "close", "area": "small burst"},
    ]
    assert read.notices == []


def test_a_creatures_stats_begin_no_new_character():
    read = one("Summoning 3 3pts\nHound: B2 A2 M1, Fleet of Foot, Armor 1\nFlight 1")
    assert levels(read) == [("summoning", 3), ("flight", 1)]
    (hound,) = read.sheet.powers[0].extra["forms"]
    assert [power["rule"] for power in hound["powers"]] == ["fleet-of-foot", "armor"]


def test_an_attack_rests_on_brawn_when_only_that_gives_its_damage():
    read = one("Boulder: Special Attack 3 (Mid Range, x6 Dmg)", "B5 A1 M1")
    assert (read.sheet.powers[0].extra, read.notices) == ({"stat": "brawn"}, [])


def test_a_weapons_printed_damage_includes_its_training():
    read = one("Pike Technique +1DM\nEquipment: Pike (x4+10 Dmg, Reach 2), Two Grenades, Rope")
    assert [gear.extra for gear in read.sheet.equipment] == [{"damage": 3, "reach": 2}, {"ammo": 2}, {}]


@pytest.mark.parametrize(
    ("body", "notice"),
    [
        ("x4 Soak", '"x4 Soak" is printed; the rules give x2'),
        ("Defense x5", "the rules give x3"),
        ("20 Hits/15 Soak", '"15 Soak" is printed; the rules give 10'),
        ("20 Hits Attack 14", "the rules give 21"),
        ("Armor 2 3pts", '"3pts" is printed for Armor; the rules give 2'),
        ("Flight 2 (15 squares)", "the rules give 10 squares"),
        ("Special Attack 1 (x5 Dmg)", "the rules give x3"),
        ("Total: 20 pts", "6 printed points are not accounted for"),
        ("Pistol (x3 Dmg)", "does x3, as printed; the rules give x2"),
        ("Super Jump 1: 1 points", "has no level 1"),
        ("Flight 2 [Limitation: Tireing]", "is read as Tiring"),
    ],
)
def test_a_printed_figure_that_disagrees_gets_a_notice(body, notice):
    (found,) = one(body).notices
    assert found.startswith("line 3: ")
    assert notice in found


@pytest.mark.parametrize(
    ("text", "rule", "detail", "hours"),
    [
        ("Damaging Weakness: cold", "damaging", "cold", 0),
        ("Weakness: Iron & Holy weapons do double damage", "damaging", "iron, holy", 0),
        ("Devastating Negating Weakness: moonlight", "devastating-negating", "moonlight", 0),
        ("Weakness: Without tea for 2 days, he is an ordinary man.", "negating", "tea", 48),
    ],
)
def test_a_weakness_is_read_from_its_sentence(text, rule, detail, hours):
    read = one(f"{text}\nArmor 1")
    assert [(each.rule, each.detail, each.level) for each in read.sheet.weaknesses] == [(rule, detail, hours)]
    assert levels(read) == [("armor", 1)]


def test_printed_hero_points_are_compared_with_the_scale():
    text = "Ace 12 Pts, 13 Hero Points\nB2 A2 M2"
    assert pasted(text, scale=25)[0].notices == []
    assert "a scale of 40 gives 28" in pasted(text, scale=40)[0].notices[0]


def test_a_boost_is_for_what_it_names_and_any_more_is_kept():
    read = one(
        "Boost 2 Mind (when using Daze); Boost 1: Agility (for Daze, badly) ; Boost 1 Brawn (at 50 Hits); Daze 2"
    )
    assert [(power.extra, power.to) for power in read.sheet.powers[:3]] == [
        ({"stat": "mind"}, ("daze",)),
        ({"stat": "agility"}, ("daze",)),
        ({"stat": "brawn", "when": "50 hits"}, ()),
    ]
    assert kept(read) == ["Boost Agility: badly"]


def test_a_weakness_of_no_clear_kind_is_left_to_the_reader():
    read = one("Weakness: Kittens")
    assert (read.sheet.weaknesses, kept(read)) == ((), ["Weakness: Kittens"])


def test_characters_need_no_line_between_them():
    text = (
        "Ace 12 pts\nB2 A2 M1\nArmor 2 2pts\nAdvantages: Appeal\n\nPower Armor\n\n14pts\n\nA suit. B3 A2 M1\nFlight 2"
    )
    assert [(each.sheet.name, each.sheet.cost) for each in pasted(text)] == [("Ace", 12), ("Power Armor", 14)]


def test_a_character_may_share_a_name_with_a_disadvantage():
    ace, freak = pasted("Ace\nB1 A1 M1\nDisadvantages:\nOutsider\n\nFreak\nB2 A2 M2")
    assert ([each.name for each in ace.sheet.disadvantages], freak.sheet.name) == (["Outsider"], "Freak")


def test_a_block_with_no_name_asks_for_one():
    text = "A dock hand, who is strong.\n\nBrawn 3, Agility 1, Mind 1"
    with pytest.raises(Refusal) as refused:
        pasted(text)
    assert "It needs a name" in refused.value.details[0]
    assert pasted(text, name="Bo")[0].sheet.name == "Bo"


@pytest.mark.slow
@pytest.mark.parametrize("stray", ["zqxj", "Zqxj:", "(zqxj)"])
def test_a_stray_word_anywhere_shows_in_the_reading_or_is_refused(stray):
    shown = 0
    for gap in re.finditer(r"\s", POST):
        try:
            reading = pasted(f"{POST[: gap.start()]} {stray}{POST[gap.start() :]}")
        except Refusal:
            continue
        assert "zqxj" in str(reading).lower(), POST[: gap.start()][-40:]
        shown += 1
    assert shown > 100


def test_a_paste_comes_from_standard_input(game, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(POST.encode())))
    shown = game.text("add -")
    assert shown.count("Wading Stance") == 1
    assert "Tin Heron joins" in shown
    assert game.sheet("Tin")["soak"] == 4
    assert "standard input" in game.refused(f"run {game.file('script.txt', 'add -')}")


def test_json_names_what_was_kept(game):
    answer = game(f"add {EXAMPLES}/adding/forum-post.txt")
    assert any("Wading Stance" in notice for notice in answer["notices"])
    assert [each["cost"] for each in answer["reading"]] == [25, 5]


def test_a_dry_run_writes_nothing_and_refuses_what_adding_would(game):
    before, line = game.path.read_bytes(), f"add {EXAMPLES}/adding/forum-post.txt"
    assert "Riveted Plating: Armor 2" in game.text(f"{line} --dry-run")
    assert game.path.read_bytes() == before
    game(line)
    assert "already at the table" in game.refused(f"{line} --dry-run")


def test_a_dry_run_needs_no_campaign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, out, _ = longbox("add", EXAMPLES / "adding/cast.csv", "--dry-run", "--json")
    assert (code, [each["count"] for each in json.loads(out)["reading"]]) == (0, [1, 1, 4])
    assert list(tmp_path.iterdir()) == []


def test_hits_at_the_end_of_a_list_are_no_part_of_its_last_item():
    read = one("Skills: Driving/Cars Advantage: Appeal, Resources 80 Hits")
    assert ([each.name for each in read.sheet.advantages], read.sheet.hits) == (["Appeal", "Resources"], 80)
    assert [skill.name for skill in read.sheet.skills] == ["Drive"]


@pytest.mark.parametrize("averages", ["Ave Attack 14, Ave Def 14", "Ave. Attack 14 Ave. Defense 14"])
def test_a_minions_averages_may_stand_between_its_name_and_its_stats(averages):
    (read,) = pasted(f"The Bilge Crew {averages} Brawn 1 Agility 2 Mind 1 Disadvantage: Freak (all bones) 10 Hits")
    assert (read.sheet.name, read.sheet.role, read.sheet.hits) == ("The Bilge Crew", "minion", 10)
    assert (kept(read), list(read.notices)) == ([], [])


def test_the_multiplier_of_healing_is_its_level():
    read = one("Healing x3 3pts")
    assert (levels(read), kept(read), list(read.notices)) == ([("healing", 3)], [], [])


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("Bog Ogre DL 12\nB4 A1 M1\n40 Hits", "DL 12"),
        ("Bog Ogre\nB4 A1 M1 DL12", "DL12"),
        ("Bog Ogre Ave Atk 7 B4 A1 M1 40 Hits", "Ave Atk"),
        ("Bog Ogre\nB4 A1 M1\nHealing x2 EC2", "EC2"),
        ("Bog Ogre\nB4 A1 M1\nMud (15pt Soak)\n40 Hits", "15pt Soak"),
        ("Bog Ogre\nB4 A1 M1\nMud armor (15 Soak)\n100 Hits", "15 Soak"),
        ("Bog Ogre\nB4 A1 M1\nFlying x2 (2 squares) 2pts", "Flying x2"),
        ("Ace\nB2 A2 M2\nArmor 1\n---\nGoblin Cook DL 1\nB2 A2 M1", "DL 1"),
    ],
)
def test_a_first_edition_block_is_refused_by_its_mark(text, mark):
    with pytest.raises(Refusal, match=f'first-edition stat block .* "{mark}"') as refused:
        pasted(text)
    assert [(step.verb, step.words) for step in refused.value.steps] == [("rules", ("first-edition",))]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("Goblins DL 3 B2 A2 M1 10 Hits", "Cavern Goblin"),
        ("Goblins DL 3 B2 A2 M1 30 Hits", "Goblin Warrior"),
        ("Mold, Green\nDL 3\nB3 A1 M1", "Green Mold"),
        ("Basilisk Young DL 3 B2 A2 M1", "Basilisk Young"),
    ],
)
def test_the_refusal_of_a_first_edition_block_names_its_catalogue_entry(text, entry):
    with pytest.raises(Refusal) as refused:
        pasted(text)
    assert [(step.verb, step.options) for step in refused.value.steps] == [("add", {"from": entry})]


@pytest.mark.parametrize(
    "body",
    [
        "Background: She drives a DL 6 and lives in EC1.",
        "Armor 1\nBody armor (15 Soak)\n20 Hits",
        "Armor 2 Soak x4",
        "Skills: Pilot/Flying x3",
    ],
)
def test_what_only_looks_like_a_first_edition_mark_is_read(body):
    assert one(body).sheet.name == "Ace"


@pytest.mark.parametrize("body", ["Armor 30", "Armor: 30", "Flight 20"])
def test_an_impossible_level_is_left_off_and_listed(body):
    read = one(body)
    assert (levels(read), read.sheet.cost, kept(read)) == ([], 14, [body])
    assert "has no level" in str(read.kept[0].why)
