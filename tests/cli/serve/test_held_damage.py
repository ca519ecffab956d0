"""While an offer holds damage back, nothing that any seat can ask for tells what it did."""

import re
import shutil

import pytest

from longbox.cli.serve import pages
from tests.support.kit import Narrator, power
from tests.support.serve_kit import Served

pytestmark = pytest.mark.slow
ATTACK = "attack Vex Bob Wolf --with Blast --dice attack=6,5 --dice defense=2,1 --dice soak=1,2"
PLAYED = ["attack {} Vex", "attack {} Bob", "use {} healing Bob", "contest {} mind Bob mind", "roll {} mind"]
PLAYED += [
    "attack Wolf Vex",
    "move {} --to Bob",
    "next",
    "hold",
    "next {}",
    "spend {} --as recover",
    "push {} healing 1",
]
AMENDED = ["spend {} 99", "spend {} --to-win --on soak", "spend {} 1 --on nothing", "reroll {} --on soak"]
AMENDED += ["spend {} --as bank --on soak", "spend {} --as cancel", "spend Wolf 99", "push {} --to-win --on soak"]
AMENDED += ["interrupt {} --take-hit --for Vex", "spend {} --as recover"]


def heard(game, whose):
    with Served(game.path) as served:
        assert served.client("Bob").view()["offer"]
        client = served.client(whose)
        view = client.view()
        lines = [*PLAYED, *(f"{line} --action {view['action']}" for line in AMENDED)]
        answers = {line: client.do(line.format(whose), lines=True, nonce="same", turn=view["turn"]) for line in lines}
        answers |= {name: client.get(f"/page/menu?menu={name}") for name in pages.MENUS}
        answers |= {path: client.get(path) for path in ("/api/view", "/api/view?page=1")}
        assert served.client("Bob").view()["offer"]
        return {asked: (each.status_code, re.sub(r"\d\d:\d\d", "", each.text)) for asked, each in answers.items()}


@pytest.mark.parametrize("whose", ["Ann", "Bob"])
def test_a_graze_and_a_knock_out_are_answered_alike(fight, whose):
    fight("edit Ann powers+='Healing 1' --force")
    fight('edit Vex \'powers+={power="Special Attack", name="Blast", level=4, damage=3, area="small arc"}\' --force')
    fight.add("Wolf", 1, 1, 1, power("Flight", 1), role="minion", hits=30, side="hero")
    games = [Narrator(shutil.copy(fight.path, fight.path.with_name(f"{nth}.longbox"))) for nth in range(2)]
    for game, dice in zip(games, ("1,2", "6,6,6,6,6,5"), strict=True):
        game(f"{ATTACK} --dice damage={dice}")
    assert games[1].hits("Bob") <= 0 < games[0].hits("Bob")
    graze, knock_out = (heard(game, whose) for game in games)
    assert graze == knock_out
    assert ("Another player is deciding" if whose == "Ann" else "Answer the offer") in graze["next"][1]


def test_another_seat_plays_on_once_the_offer_is_answered(served, fight):
    ann, bob = served.client("Ann"), served.client("Bob")
    bob.view()
    number = fight("attack Vex Bob --dice attack=3,2 --dice defense=2,1")["action"]
    assert ann.do("next").status_code == 409
    bob.post("/api/decline", json={"action": number})
    assert ann.played("next") == number + 1


@pytest.mark.parametrize(
    ("who", "name", "is_refused"),
    [("Bob", "Flight", False), ("Ann", "Force-Field", False), ("Ann", "Mind-Shield", True)],
)
def test_whether_a_power_helps_does_not_rest_on_the_held_dice(fight, who, name, is_refused):
    """Flight changes only a blow that is heavy enough to knock the flyer back."""
    fight(f"edit {who} 'powers+={name.replace('-', ' ')} 2' --force")
    fight(f"award {who} 1 --pool hero_dice")
    for nth, dice in enumerate(("damage=1,2 --dice soak=6,5", "damage=6,6,6,5 --dice soak=1,2")):
        game = Narrator(shutil.copy(fight.path, fight.path.with_name(f"{nth}.longbox")))
        number = game(f"attack Vex Bob --dice attack=3,2 --dice defense=2,1 --dice {dice}")["action"]
        assert game.hits("Bob") == (100, 60)[nth]  # 23 x2 less 3 x2
        with Served(game.path) as served:
            assert served.client("Bob").view()["offer"]
            answer = served.client(who).do(f"interrupt {who} --with {name} --action {number}")
        assert answer.status_code == (409 if is_refused else 200), answer.text
        assert ("would change nothing" in answer.text) == is_refused
