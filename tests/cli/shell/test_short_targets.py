"""Whose a short line is, and whom it strikes: groups, ranges, parts of names and commands cut short."""

import random
import shlex

import pytest

from longbox import Campaign, Refusal
from longbox.cli.shell.hints import Hints
from longbox.cli.shell.orders import order_in
from longbox.cli.shell.panels import is_spent, moving_on
from longbox.engine.core.names import everyone
from tests.support.kit import events, power
from tests.support.shell_kit import commands, meant

slow = pytest.mark.slow


def cave(game, *, rolls="generated", warriors=5):
    """Thyra's panel, then Rook's, the Wizard's and the Warriors'."""
    game.add("Thyra", 2, 5, 2, power("Swift Strike", 2), power("Flight", 1), equipment=["Sword"], rolls=rolls)
    game.add("Rook", 2, 4, 2, power("Flight", 1))
    game.add("Mad Wizard", 1, 3, 2, power("Flight", 1), role="villain")
    game.add("Goblin Warrior", 1, 1, 1, role="minion", hits=50, options=f"--count {warriors}")
    game("fight start")
    return game


def played(game, line):
    """The commands that the line comes to at the prompt."""
    with Campaign(game.path) as campaign:
        try:
            return [shlex.join(each.words) for each in moving_on(campaign, line) or [order_in(campaign, line, None)]]
        except Refusal as refusal:
            return f"refused: {refusal}"


def struck(game, line):
    names = {who["id"]: who["name"] for who in game("status")["characters"]}
    targets = [names[each["target"]] for each in events(game(meant(game, line)), "attacked")]
    game("undo")
    return [name.removeprefix("Goblin Warrior ") for name in targets]


def spent(game):
    with Campaign(game.path) as campaign:
        return is_spent(campaign)


@pytest.mark.parametrize("tactic", ["--gang", "--domino", "--called", "--tactic attacks=2"])
def test_an_attack_with_a_tactic_ends_the_panel(game, tactic):
    cave(game)(f"attack Thyra {'war-1' if 'attacks' in tactic else 'war'} --with sword {tactic}")
    assert played(game, "una wiz") == ["next", "attack Rook wiz --with una"]


def test_declared_attacks_keep_the_panel_until_the_last_is_made(game):
    cave(game)("attack Thyra war-1 --with sword --tactic one-of=2")
    assert not spent(game)
    game("attack Thyra war-2 --with sword --tactic one-of=2")
    assert spent(game)


@slow
def test_once_the_prompt_says_done_a_power_that_both_have_is_the_next_ones(game):
    cave(game)
    assert played(game, "fli") == ["use Thyra fli"]
    game("attack Thyra war")
    assert played(game, "fli") == ["next", "use Rook fli"]
    assert played(game, "use thyra flight") == ["use thyra flight"]
    assert played(game, "fli --off") == ["use Thyra fli --off"]
    assert played(game, "release") == ["use Thyra release"]


@pytest.mark.parametrize("line", ["break", "break free", "bre"])
def test_the_next_ones_escape_is_tried_once(game, line):
    cave(game)("effect Rook immobilized")
    game("attack Thyra war")
    with Campaign(game.path) as campaign:
        state = campaign.table()
        rook = everyone(state, "rook")[0]
        assert Hints().line(state, rook) == "Enter moves on and rolls Rook's escape."
    assert played(game, line) == ["next"]
    assert len(events(game("next"), "rolled")) == 1


def test_someone_who_is_grabbed_breaks_free_in_their_own_panel(game):
    cave(game)("attack wizard Rook --with grab --dice attack=6,5 --dice defense=1,2 --force")
    game("attack Thyra war")
    assert played(game, "break") == ["next", "use Rook break-free"]


@slow
@pytest.mark.parametrize("warriors", [2, 5])
def test_a_groups_name_is_one_blow_however_many_they_are_and_however_hurt(game, warriors):
    cave(game, warriors=warriors)("damage war-2 5")
    assert struck(game, "swo war") == struck(game, "attack war with sword") == struck(game, "swo war --called") == ["1"]
    assert struck(game, "swo war wiz") == ["1", "Mad Wizard"]
    assert meant(game, "swo war --gang") == "attack Thyra war --with swo --gang"
    assert meant(game, "swo war*") == "attack Thyra 'war*' --with swo"


@slow
def test_some_of_a_group_go_by_their_numbers(game):
    cave(game, warriors=12)
    for line in ("swo war 1 2", "swo war 1-2", "swo war 1 war 2", "swo goblin warrior 1-2", "swo war-1-2"):
        assert struck(game, line) == ["1", "2"], line
    assert meant(game, "damage war 1 3-4 10") == "damage 'war 1' 'war 3-4' 10"
    assert "no character" in game.refused(meant(game, "swo war 11-13"))


@slow
def test_numbers_that_may_be_a_players_dice_are_never_guessed(game):
    cave(game, rolls="own")
    assert "`swo war 1 2 /`" in meant(game, "swo war 1 2")
    assert "a name and a die" in meant(game, "swo war 1-2 3 4")
    for line in ("swo war 1 2 /", "swo war 1 2 / 5 1 4 6"):
        assert meant(game, line) == "attack Thyra 'war 1' 'war 2' --with swo"
    game("edit Thyra rolls=generated")
    game("edit Rook rolls=own")
    game("attack Thyra wiz")
    assert "a name and a die" in played(game, "una war 1 2")  # Rook's line, though Thyra could play it


def test_a_range_is_just_the_copies_that_it_spans(game):
    cave(game, warriors=23).add("Unit 7-11", 1, 1, 1)
    chance = random.Random(16)
    with Campaign(game.path) as campaign:
        state = campaign.table()
    for first, last in (sorted(chance.choices(range(1, 24), k=2)) for _ in range(30)):
        names = [who.name for who in everyone(state, f"Goblin Warrior {first}-{last}")]
        assert names == [f"Goblin Warrior {number}" for number in range(first, last + 1)]
    assert [who.name for who in everyone(state, "unit 7-11")] == ["Unit 7-11"]


def test_the_names_after_a_weapon_or_move_are_its_targets(game):
    cave(game)("next")
    game("attack Rook war")
    assert played(game, "una thy roo") == ["next", "attack 'Mad Wizard' thy roo --with una"]
    game("next")
    assert meant(game, "una thy roo") == "attack 'Mad Wizard' thy roo --with una"
    assert "could be whoever acts" in meant(game, "attack thy roo")


@slow
def test_part_of_a_name_must_fit_one_foe_who_is_still_fighting(game):
    game.add("Ann", 1, 5, 1)
    game.add("Basilisk", 1, 1, 1, role="villain")
    game.add("Cloaked Lurker", 1, 1, 1, role="villain")
    for name in ("Basilisk Young", "Lurker Tentacle"):
        game.add(name, 1, 1, 1, role="minion", hits=20, options="--count 2")
    game("fight start")
    assert "Type more" in game.refused(meant(game, "una bas"))
    assert "Lurker Tentacle or Cloaked Lurker" in meant(game, "una lur")
    game("damage young tentacle 20")
    assert (struck(game, "una bas"), struck(game, "una lur")) == (["Basilisk"], ["Cloaked Lurker"])
    assert "Type more" in game.refused("heal bas 5")


@slow
def test_three_letters_of_a_command_will_do_unless_they_begin_something_else(game):
    cave(game).add("Hoplite", 1, 1, 1, power("Super Speed", 3))
    said = {
        "enc start 3": "encounter start 3",
        "enc sta 3": "encounter start 3",
        "fig end": "fight end",
        "dam war 2 10": "damage 'war 2' 10",
        "att wiz / 4 3": "attack Thyra wiz",
        "award heroes 3 xp": "award heroes 3 --pool xp",
        "award thyra 3 hero dice": "award thyra 3 --pool 'hero dice'",
        "award war 2 3": "award 'war 2' 3",
    }
    assert {line: meant(game, line) for line in said} == said
    assert "spend, Super Speed or" in meant(game, "spe 3")
    assert "stage or status" in meant(game, "sta")
    assert "no command" in meant(game, "longbox enc list")


@slow
def test_the_next_encounter_ends_a_fight_with_no_foe_standing(game, screen):
    cave(game)("encounter new Den thug:2")
    assert played(game, "encounter start den") == ["encounter start den"]
    game("damage wizard warrior 100")
    assert played(game, "encounter start --help") == ["encounter start --help"]
    play = screen(game)
    for mistyped in ("enc start dem", "fight start Thyra wombat"):
        play.enter(mistyped)
        assert commands(game, 1) == ["damage wizard warrior 100"]
    play.enter("enc start den")
    play.leave()
    assert commands(game, 2) == ["fight end", "encounter start"]


@slow
def test_an_escape_that_moving_on_rolls_is_not_tried_again(game, screen):
    cave(game)("effect Rook immobilized")
    game("attack Thyra war")
    play = screen(game, "--no-pause")
    assert "rolls Rook's escape" in play.prompt
    assert play.enter("break free").count("Rook Brawn") == 1
    play.leave()
    assert commands(game, 1) == ["next"]


@slow
def test_a_panel_that_went_on_a_struggle_is_done(game):
    cave(game)("effect Thyra immobilized")
    assert not spent(game)
    game("use Thyra break-free --dice check=1,2")
    assert spent(game)
    assert played(game, "una wiz") == ["next", "attack Rook wiz --with una"]


@slow
def test_a_speedster_who_lost_one_panel_has_the_next(game):
    game.add("Zip", 1, 5, 1, power("Super Speed", 3))
    game.add("Vex", 1, 1, 1, role="villain")
    game("fight start")
    game("use Zip speed")
    game("effect Zip immobilized")
    game("use Zip break-free --dice check=1,2")
    assert spent(game)
    game("effect Zip immobilized --off")
    assert not events(game("next"), "page_began")
    assert played(game, "una vex") == ["attack Zip vex --with una"]
    assert not spent(game)


@slow
def test_session_end_ends_a_fight_only_if_it_is_won_and_a_game_session_is_on(game):
    cave(game)("damage foes 500")
    assert played(game, "session end") == ["session end"]
    game("undo")
    game("session start")
    assert played(game, "session end") == ["session end"]
    game("damage foes 500")
    assert played(game, "ses end") == ["fight end", "session end"]
    assert played(game, "session start") == ["session start"]


@slow
def test_foes_are_those_in_the_fight_whom_the_players_know(game):
    game.add("Shade", 1, 1, 1, role="villain", options="--secret")
    cave(game, warriors=2)("fight leave war-2")
    with Campaign(game.path) as campaign:
        named = {who.name for who in everyone(campaign.table(), "foes")}
    assert named == {"Mad Wizard", "Goblin Warrior 1"}
    game("attack Thyra wiz")
    assert played(game, "una foes") == ["next", "attack Rook foes --with una"]
    assert "either side" in game.refused("attack wiz foes")
    game("next")
    game("next")
    assert "either side" in played(game, "una foes")


@slow
@pytest.mark.parametrize("line", ["swo xyz", "grab xyz", "swo xyz / 4 3 6 5", "swift strike xyz"])
def test_an_unknown_target_is_blamed_whoever_has_the_weapon(game, line):
    assert 'no character called "xyz"' in played(cave(game), line)
    game("attack Thyra wiz")
    assert 'no character called "xyz"' in played(game, line)
    game("next")
    assert 'no character called "xyz"' in played(game, line)
    assert "belongs to Thyra" in played(game, "swo wiz")


@slow
def test_a_number_alone_is_the_only_standing_foe_who_has_it(game):
    game.add("Rat", 1, 1, 1, role="minion", hits=10, options="--count 2")
    cave(game)
    assert struck(game, "swo 3") == struck(game, "attack 3") == ["3"]
    assert struck(game, "swo 3-4") == struck(game, "swo 3 4") == ["3", "4"]
    assert 'no character called "9"' in played(game, "swo 9")
    assert "Rat 2" in played(game, "swo 2")
    assert "Goblin Warrior 2" in played(game, "swo 2")
    game("attack Thyra wiz")
    assert played(game, "una 3") == ["next", "attack Rook 'Goblin Warrior 3' --with una"]
    assert "Rat 2" in played(game, "una 2")
    game("damage rat 100")
    assert played(game, "una 2 / 4 3") == ["next", "attack Rook 'Goblin Warrior 2' --with una"]


def duel(game):
    blast = power("Special Attack", 2, damage=1, range="close") | {"name": "Blast"}
    game.add("Ann", 1, 4, 1, blast, power("Flight", 1), equipment=["Sword"])
    game.add("Vex", 1, 3, 1, blast, role="villain")
    game.add("Rat", 1, 1, 1, role="minion", hits=10)
    game("fight start")
    return game


@slow
def test_an_attack_that_names_nobody_is_on_the_only_foe_standing(game):
    assert played(duel(game), "bla") == ["use Ann bla"]
    game("damage rat 100")
    for means in ("bla", "swo", "grab"):
        assert played(game, means) == played(game, f"{means} / 4 3") == [f"attack Ann Vex --with {means}"]
    assert played(game, "fli") == ["use Ann fli"]
    assert played(game, "bla --off") == ["use Ann bla --off"]
    game("use Ann flight")
    assert played(game, "bla") == ["attack Ann Vex --with bla"]  # though Vex has a Blast too, and only Ann to aim it at
    game("attack Ann Vex --dice attack=1,2")
    assert played(game, "bla") == ["next", "attack Vex Ann --with bla"]


@slow
def test_instead_takes_three_letters_of_other_and_the_weapon_first(game):
    duel(game).add("Swordfish", 1, 1, 1, role="villain")
    game("stage off Swordfish")
    game("attack Ann Vex")
    assert meant(game, "ins bla rat") == meant(game, "ins with bla rat") == "instead rat --with bla"
    assert meant(game, "ins bla oth") == meant(game, "ins oth bla") == "instead oth --with bla"
    assert "Swordfish or Sword" in meant(game, "ins swo rat")
    assert [each["target"] for each in events(game(meant(game, "ins oth")), "attacked")] == [
        who["id"] for who in game("status")["characters"] if who["name"] == "Rat"
    ]
