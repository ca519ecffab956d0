"""`play` through a real pseudo-terminal."""

import stat

import pytest

from tests.support.kit import events, rolled
from tests.support.shell_kit import CTRL_C, CTRL_D, ENTER, UP, commands, harbor

pytestmark = pytest.mark.slow

# Ember's 6 x3 = 18 against Undertow's 11 x2 = 22, or against 7 x2 = 14.
MISS = "attack undertow -w flame --dice defense=6,5"
NARROW_HIT = "attack ember --dice attack=6,5 --dice damage=6,5"  # Undertow's 22, against Ember's x3


def last(game):
    return game("log -n 1")[0]


def test_tab_completes_commands_names_powers_weapons_skills_and_options(game, screen):
    play = screen(harbor(game), "--no-pause")
    for begun, rest in [("atta", "ck"), ("und", "Undertow"), ("--wit", "h"), ("fla", '"Flame Jet"')]:
        play.complete(begun, rest)
    play.enter()
    assert last(game)["command"] == "attack Ember Undertow --with 'Flame Jet'"
    play.complete("attack und -w pi", "Pistol")
    play.enter(key=CTRL_C)
    play.complete("roll athletics/a", "Athletics/Acrobatics")
    play.enter()
    assert last(game)["command"] == "roll Ember Athletics/Acrobatics"
    play.complete("fight le", "ave")
    play.complete('"thug 2', '"Thug 2"')
    assert "Thug 2 leaves the fight" in play.enter()
    play.leave()


def test_the_bar_follows_the_fight_and_shows_no_secret_character(game, screen):
    harbor(game).add("Nightjar", 1, 1, 1, role="villain", options="--secret")
    game("fight join Nightjar")
    game("damage Ember 9")
    play = screen(game)
    assert "Page 1 | Ember to act | 91/100 Hits" in play.prompt
    assert f"{game.pools('Ember')['personal_hero_points']} Hero Points" in play.prompt
    assert "Undertow 100 | Thug 20,20" in play.prompt
    prompts = []
    for _ in range(4):
        play.enter()
        prompts.append(play.prompt)
    assert "Undertow>" in prompts[0]
    assert "Page 2 | Ember to act" in prompts[3]
    assert "Nightjar" not in "".join(prompts)
    play.leave()


def test_real_dice_are_asked_for_in_turn_and_impossible_faces_again(game, screen):
    play = screen(harbor(game, "own"))
    before = len(game("log --all"))
    play.enter("attack thug-1 -w flame")
    assert "Ember attack, 2d6 x3 against Thug 1's 7" in play.prompt
    assert "1 to 6" in play.enter("7")
    assert "too many" in play.enter("3 4 5")
    assert "face" in play.enter("four")
    play.enter("4")
    play.enter("4")
    assert "explodes" in play.prompt
    assert "Ember hits Thug 1" in play.enter("2")
    assert "Ember damage" in play.prompt
    assert len(game("log --all")) == before
    play.enter("2, 1")
    assert (rolled(last(game), "attack")["result"], rolled(last(game), "damage")["faces"]) == (30, [2, 1])
    assert {each["source"] for each in events(last(game), "rolled")} == {"entered"}
    assert len(game("log --all")) == before + 1
    play.leave()


def test_enter_leaves_one_roll_to_the_engine_and_no_unlogged_figure_is_shown(game, screen):
    play = screen(harbor(game, "own"), "--no-pause")
    play.enter("attack undertow")
    assert "Ember attack, 2d6 x3 against Undertow (" in play.prompt
    play.enter(key=CTRL_C)
    play.enter("attack thug-1")
    play.enter()
    play.enter("6 5")
    assert (rolled(last(game), "attack")["source"], rolled(last(game), "damage")["source"]) == ("generated", "entered")
    play.enter("roll agility --vs 10,20")
    assert "against 10/20" in play.prompt
    play.leave()
    assert game("verify")["ok"]


def test_a_spend_at_the_pause_turns_a_miss_and_then_damage_is_asked_for(game, screen):
    play = screen(harbor(game, "own"))
    points = game.pools("Ember")["personal_hero_points"]
    play.enter(MISS)
    assert "against Undertow's 22" in play.prompt
    told = play.enter("4 2")
    assert "18 against 22" in told
    assert "Spend?" in play.prompt
    assert rolled(last(game), "attack")["faces"] == [4, 2]
    assert "Did you mean spend" in play.enter("spnd 4")
    assert "needed" in play.enter("99")
    assert "Spend?" in play.prompt
    play.enter("y")
    assert "Ember damage" in play.prompt
    assert "22 against 22" in play.enter("6 5")
    assert rolled(last(game), "damage")["faces"] == [6, 5]
    assert game.pools("Ember")["personal_hero_points"] == points - 4
    play.leave()


def test_the_pause_comes_before_the_damage_and_holds_no_lock(game, screen):
    harbor(game)("next")
    play = screen(game)
    told = play.enter(f"{NARROW_HIT} --dice defense=4,3 --dice soak=1,2")
    assert "22 against 21" in told
    assert "damage:" not in told
    assert "Ember 100" in play.prompt
    assert game.hits("Ember") == 73  # 11 x3 less 3 x2
    game("award Undertow 1 --pool xp")
    play.wait_for("Another terminal wrote", "Spend?")
    told = play.enter("spend 1")
    assert "misses Ember" in told
    assert "loses" not in told
    assert game.hits("Ember") == 100
    play.leave()


def test_a_shared_screen_pauses_for_a_hero_and_shows_nothing_of_a_foes_sheet(game, screen):
    harbor(game)("next")
    game("rule on hidden-hits")
    play = screen(game, "--players")
    assert "Undertow to act | unhurt" in play.prompt
    assert "Setback" not in play.prompt
    told = play.enter(f"{NARROW_HIT} --dice defense=4,3 --dice soak=1,2")
    assert "22 against 21" in told
    assert "damage:" not in told
    assert "Spend?" in play.prompt
    assert "misses Ember" in play.enter("y")
    assert "Not known" in play.enter("sheet Undertow")
    play.leave()


def test_soak_is_thrown_after_a_declined_pause_and_one_undo_takes_back_the_attack(game, screen):
    harbor(game, "own")("next")
    play = screen(game)
    play.enter(NARROW_HIT)
    assert "22 against 21" in play.enter("4 3")
    assert "Spend?" in play.prompt
    play.enter()
    assert "Ember soak, 2d6 x2 against 33" in play.prompt
    told = play.enter("1 2")
    assert "Ember loses 27 Hits" in told
    assert "attack:" not in told
    assert "Ember 73" in play.prompt
    assert [each["standing"] for each in game("log --all")[-2:]] == ["replaced", ""]
    assert "Undid" in play.enter("undo")
    assert (last(game)["command"], game.hits("Ember")) == ("next", 100)
    play.enter("redo")
    assert game.hits("Ember") == 73
    play.leave()
    assert game("verify")["ok"]


def test_another_command_or_the_end_of_input_finishes_a_paused_action(game, screen):
    harbor(game)("next")
    play = screen(game)
    attack = f"{NARROW_HIT} --dice defense=4,3 --dice soak=1,2 --force"
    play.enter(attack)
    told = play.enter("note ouch")
    assert told.index("Ember loses 27 Hits") < told.index('Note: "ouch"')
    play.enter(attack.replace("attack ", "attack undertow ", 1))
    assert "46 left" in play.leave()


def test_ctrl_c_and_typos_never_end_it_or_lose_a_thrown_die(game, screen):
    play = screen(harbor(game, "own"))
    before = game("log --all")
    assert "Ctrl-D" in play.enter(key=CTRL_C)
    play.enter("damage Ember 50", key=CTRL_C)
    assert "Did you mean attack" in play.enter("atack thug")
    assert "quote" in play.enter('note "open')
    assert "cannot be used" in play.enter("--install-completion")
    play.enter("attack thug-1")
    assert "Nothing was played" in play.enter(key=CTRL_C)
    assert game("log --all") == before
    play.enter("attack thug-1")
    play.enter("6 5")
    assert "engine rolls the rest" in play.enter(key=CTRL_C)
    assert rolled(last(game), "attack")["faces"] == [6, 5]
    play.leave(f"quit{ENTER}")


def test_ctrl_c_stops_a_command_that_is_waiting_and_not_the_shell(game, screen):
    harbor(game)("next")
    play = screen(game)
    play.child.send(f"replay --step{ENTER}")
    play.wait_for("Hits: ")
    play.child.sendintr()
    play.wait_for("Stopped.", "Undertow>")
    assert "Note:" in play.enter("note still here")
    assert commands(game, 1) == ["note still here"]
    play.leave()


def test_typing_ahead_and_pasting_play_each_line_in_order(game, screen):
    play = screen(harbor(game))
    play.child.send(f"note one{ENTER}note two{ENTER}\x1b[200~note three\n\nnote four\x1b[201~{ENTER}quit{ENTER}")
    play.leave("")
    assert commands(game, 4) == [f"note {n}" for n in ("one", "two", "three", "four")]


def test_it_says_what_another_terminal_wrote_but_not_its_secrets(game, screen):
    play = screen(harbor(game))
    game("note --secret the butler")
    assert "butler" not in play.wait_for("1 not shown here")
    game("next")
    play.wait_for("Another terminal wrote 1 action.", "Undertow to act", "Undertow>")
    play.enter("roll mind")
    assert last(game)["command"] == "roll Undertow mind"
    play.leave(CTRL_D)


def test_dice_thrown_while_another_terminal_writes_are_kept(game, screen):
    play = screen(harbor(game, "own"))
    play.enter("attack thug-1")
    play.enter("6 5")
    game("note meanwhile")
    play.wait_for("Another terminal wrote", "Ember damage")
    play.enter("1 2")
    assert [each["faces"] for each in events(last(game), "rolled")] == [[6, 5], [1, 2]]
    play.leave()


def test_history_lasts_between_evenings_privately_and_keeps_no_secret(game, screen):
    harbor(game).file("spy.toml", 'name = "Doctor Nightjar"\nrole = "villain"\nbrawn = 1\nagility = 1\nmind = 1\n')
    play = screen(game)
    for line in (
        "note Nightjar is a rumour",
        "note kept",
        "add spy.toml --secret",
        "note --secret the butler",
        "note --secrt the butler",
        "sheet doc",
        "sheet nightjra",
        "init other --seed 4242",
        "edit doc name=Owl",
        "note also kept",
        "roll d6 --secret",
    ):
        play.enter(line)
    play.enter(UP)
    assert commands(game, 1) == ["note also kept"]
    play.enter("atack")
    play.leave()
    (file,) = game.path.parent.glob("**/history/*")
    assert file.read_text().splitlines() == ["note kept", "note also kept"]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    play = screen(game)
    play.enter(UP * 2)
    assert commands(game, 1) == ["note kept"]
    play.leave()
