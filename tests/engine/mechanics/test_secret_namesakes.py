"""A secret has no say in a public name or number."""

import random
import shlex

import pytest

from tests.support.kit import Narrator, longbox


def names(game, *, secret):
    return [who["name"] for who in game("status")["characters"] if who["secret"] == secret]


def test_public_copies_are_numbered_as_if_there_were_no_secret_ones(game):
    game("add --from thug --count 3 --secret")
    answer = game("add --from thug --count 2")
    assert (names(game, secret=False), names(game, secret=True)) == (
        ["Thug 1", "Thug 2"],
        ["Thug 4", "Thug 5", "Thug 3"],
    )
    assert "The secret Thug 1 is now called Thug 4." in answer["notices"]


def test_the_numbers_of_revealed_copies_are_not_used_again(game):
    for line in ("add --from thug --count 3 --secret", "reveal thug", "remove thug", "add --from thug"):
        game(line)
    assert names(game, secret=False) == ["Thug 4"]


def test_a_secret_character_takes_nobodys_name(game):
    game.add("Ann")
    game.add("Shade", role="villain", options="--secret")
    for line in ("add --from Shade --name Ann --secret", "add --from Shade --secret", "edit Shade name=Ann"):
        assert "already at the table" in game.refused(line)


def test_a_secret_task_gives_up_its_title_and_keeps_its_progress(game):
    game.add("Ann")
    game.add("Cy")
    game("task start Vault Ann Cy --goal 500 --skill mind --secret")
    game("task roll --secret")
    (before,) = game("task list")
    game("task start Vault Ann --goal 50 --skill mind")
    tasks = {each["title"]: each for each in game("task list")}
    assert tasks["Vault 2"] == before | {"title": "Vault 2"}
    assert tasks["Vault"]["progress"] == {"Ann": 0}
    assert game("task list --players") == [tasks["Vault"]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_public_names_are_those_of_a_campaign_with_no_secrets(tmp_path, seed):
    chance = random.Random(seed)
    games = [Narrator(tmp_path / f"{name}.longbox") for name in ("with", "without")]
    for game in games:
        game.add("Ann")
    for _ in range(30):
        name = chance.choice(("Thug", "Thug 2", "Wolf", "Wolf 3"))
        add = f"add --from thug --name '{name}' " + chance.choice(("", "--count 2", "--role villain"))
        line = chance.choice((add, add, f"{add} --secret", f"{add} --secret", f"edit Ann name='{name}'"))
        codes = [longbox("-c", game.path, *shlex.split(line))[0] for game in games[: 1 if "--secret" in line else 2]]
        assert len(set(codes)) == 1
        if line.startswith("edit") and not codes[0]:
            for game in games:
                game(f"edit '{name}' name=Ann")
        assert names(games[0], secret=False) == names(games[1], secret=False)
        everyone = names(games[0], secret=False) + names(games[0], secret=True)
        assert len(set(everyone)) == len(everyone)
    assert names(games[0], secret=True)
