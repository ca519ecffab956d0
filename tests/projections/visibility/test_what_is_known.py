"""What the table and each seat know, case by case."""

import io
import json

import pytest

from longbox import Campaign, Refusal
from longbox.engine.core.command import Command
from longbox.engine.core.request import Request
from longbox.engine.verbs.call import Call
from longbox.engine.verbs.verb import VERBS
from longbox.events import vocabulary as v
from longbox.projections.view import Viewer
from tests.support import outside_reader
from tests.support.kit import event, events, longbox, played_once, power, rolled

HIT = "--dice attack=6,5 --dice defense=1,2 --dice damage=6,5 --dice soak=1,2"
RAY = power("Special Attack", 2, hit=0, damage=2) | {"name": "Moon Ray"}
VENOM = power("Continual Damage", 3) | {"name": "Night Venom"}
REPORTS = ("log --all", "status", "replay row:1", "recap", "ledger --all", "audit", "history", "diff 2", "branches")


@pytest.fixture
@played_once
def table(game):
    game.add("Ann", 2, 3, 2)
    weak = [{"kind": "damaging", "to": "silver"}]
    keys = {"notes": "will betray the mayor", "weaknesses": weak, "advantages": ["Alter Ego: Judge Hale"]}
    game.add("Bad", 3, 1, 4, RAY, power("Flight", 2), role="villain", **keys)
    return game


def everything(game, *more, viewer="--players"):
    texts = (game.text(f"{line} {viewer} {form}") for line in (*REPORTS, *more) for form in ("", "--json"))
    return "\n".join(texts).replace(str(game.path.parent), "")


def on_screen(game, monkeypatch, *lines):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    _, out, err = longbox("-c", game.path, "play", "--players")
    return out + err


# Sheets


@pytest.mark.slow
def test_a_villains_sheet_is_closed(table, tmp_path):
    table(f"export {tmp_path / 'e.csv'} --players")
    shown = everything(table, "sheet Bad") + (tmp_path / "e.csv").read_text()
    assert [word for word in ("betray", "silver", "Hale", "Moon Ray", "Flight") if word in shown] == []
    sheet = table("sheet Bad --players")
    assert (sheet["hits"], sheet["stats"], sheet["pools"], sheet["cost"], sheet["soak"]) == (100, {}, {}, None, None)
    assert "not known" in table.refused("sheet Bad --toml --players")


@pytest.mark.parametrize(
    ("what", "opened"),
    [
        ("moon", ["Moon Ray"]),
        ("weakness", ["silver"]),
        ("notes", ["betray"]),
        ("identity", ["Hale"]),
        ("sheet", ["Moon Ray", "Flight", "silver"]),
    ],
)
def test_reveal_opens_one_thing(table, what, opened):
    table(f"reveal Bad --what {what}")
    for line in ("sheet Bad --players", "sheet Bad --seat Ann"):
        shown = table.text(line)
        assert [word for word in ("Moon Ray", "Flight", "silver", "betray", "Hale") if word in shown] == opened
    table("undo")
    assert table("sheet Bad --players")["sections"] == {"Not known": ["the rest of this sheet"]}


def test_reveal_refuses_what_they_do_not_have(table):
    assert "Give a power of theirs" in table.refused("reveal Bad --what teleportation")
    assert "no weakness" in table.refused("reveal Ann --what weakness")
    table.add("Lurker", role="villain", options="--secret")
    assert "still secret" in table.refused("reveal Lurker --what sheet")


@pytest.mark.slow
def test_a_power_is_known_once_it_is_used_in_the_open(table):
    def known():
        return [each["name"] for each in table("sheet Bad --players")["powers"]]

    table(f"attack Bad Ann --with moon {HIT} --secret")
    assert known() == []
    table(f"attack Bad Ann --with moon {HIT}")
    assert known() == ["Moon Ray"]
    table("use Bad flight")
    assert known() == ["Moon Ray", "Flight"]
    table("undo 2")
    assert known() == []
    assert "Moon" not in everything(table)


@pytest.mark.slow
def test_a_foes_edits_are_closed_but_a_new_name_is_seen(table):
    table("edit Bad mind=5 'notes=a new plan'")
    assert table("log --players")[-1]["action"] == 3
    table("edit Bad name=Worse 'notes=another plan'")
    assert "Worse's sheet changes: name" in table.text("log --players")
    assert "plan" not in everything(table)


@pytest.mark.slow
def test_revealing_does_not_reach_back(table):
    table.add("Mayor Quill", role="villain", options="--secret")
    for line in (
        "edit Mayor notes=reservoir",
        "edit Mayor name=Mask notes=",
        "reveal Mask",
        "reveal Mask --what notes",
    ):
        table(line)
    shown = everything(table, "sheet Mask")
    assert "Mask is revealed" in shown
    assert [word for word in ("Quill", "Mayor", "reservoir") if word in shown] == []
    assert "Mask" not in table.text("status --players --at 6") + table.text("log --all --players --at 6")


@pytest.mark.slow
def test_a_heros_notes_and_secret_are_for_their_own_seat(table):
    table.add("Cy", disadvantages=["Secret: is the mayor's son"], notes="owes the mob", real_name="Cyrus Vane")
    table("edit Cy 'notes=owes the mob twice' brawn=3")
    words = ("mayor's son", "owes the mob", "Vane")
    for viewer in ("--players", "--seat Ann"):
        shown = everything(table, "sheet Cy", "sheet Cy --toml", viewer=viewer)
        assert [word for word in (*words, "Secret") if word in shown] == []
    assert table("sheet Cy --players")["stats"]["brawn"] == 3
    assert all(word in table.text("sheet Cy --toml --seat Cy") for word in words)
    assert "not a Hero" in table.refused("status --seat Bad")
    with Campaign(table.path) as campaign:
        assert campaign.sheet("Cy", seat="Cy")["sections"]["Notes"] == ["owes the mob twice"]


def test_a_heros_page_is_their_seats_view(table, tmp_path):
    for line in ("subplot add Ann personal 'lost twin' --secret", "effect Ann curse --secret", "edit Ann notes=diary"):
        table(line)

    def on_the_page(options=""):
        table(f"sheet Ann -o {tmp_path / 'a.html'} {options}")
        return [word for word in ("lost twin", "curse", "diary") if word in (tmp_path / "a.html").read_text()]

    assert on_the_page() == ["diary"]
    assert on_the_page("--players") == []
    assert on_the_page("--secrets") == ["lost twin", "curse", "diary"]


@pytest.mark.parametrize("claim", ["equipment=Bike", "'advantages=Super Vehicle: Bike'"])
def test_a_heros_own_vehicle_is_open(table, claim):
    table("add --from motorcycle --name Bike")
    table("edit Bad equipment=Bike")
    assert table("sheet Bike --players")["closed"]
    table(f"edit Ann {claim}")
    assert table("sheet Bike --players")["stats"] == table.sheet("Bike")["stats"]


@pytest.mark.slow
def test_an_ally_is_open_but_for_their_notes_and_their_past(table):
    table("add --from thug --name Pal")
    table("edit Pal brawn=4 notes=turncoat")
    assert table("sheet Pal --players")["closed"]
    table("edit Pal side=hero brawn=3")
    assert table("sheet Pal --players")["stats"]["brawn"] == 3
    shown = everything(table, "sheet Pal")
    assert [word for word in ("turncoat", "brawn=4") if word in shown] == []


@pytest.mark.slow
@pytest.mark.parametrize("holder", ["Ann", "Narrator"])
def test_a_secret_purse_is_not_named_until_it_is_used_in_the_open(table, holder):
    table(f"purse add doom {holder} 5 --secret")
    table(f"purse take doom {holder} 1 --secret")
    table(f"purse add doom {holder} 9")
    table("undo")
    assert "doom" not in everything(table, "sheet Ann").lower()
    table(f"purse add doom {holder} 2")
    table(f"purse take doom {holder} 3 --secret")
    rows = table(f"ledger {holder} --pool doom --players")
    assert [(each["change"], each["balance"]) for each in rows] == [(2, 6), (-3, 3)]
    assert "3 Doom" in table.text("status --players")


def test_no_number_opens_another_branch(table):
    table("branch plan")
    number = table("add --from brick --name Boss --role villain")["action"]
    table("switch main")
    for line in ("status --at {}", "status --at row:{}", "recap row:{}", "replay --at row:{}", "diff row:{}"):
        assert "not part of what the players have seen" in table.refused(f"{line.format(number)} --players")
    assert "Boss" in table.text("replay row:1 --at plan --players")


def test_diff_has_the_lore_items_and_fates_that_its_viewer_knows(table):
    for line in ("lore Lamp brass --kind item", "mark then", "give Ann Lamp", "record Bad jailed"):
        table(line)
    table("lore Lamp cursed --secret")
    table("lore Cult --secret")

    def changes(options=""):
        return {each["what"]: each["second"] for each in table(f"diff then {options}")["table"]}

    known = {"carrier.Lamp": "Ann", "fate.Bad": "jailed"}
    assert changes("--players") == known
    assert changes().keys() - known.keys() == {"lore.Lamp.secret text", "lore.Cult"}


@pytest.mark.slow
def test_a_word_can_stand_for_a_foes_hits(table):
    for line in ("rule on hidden-hits", "edit Bad hits=173", "fight start", "damage Bad 20", "damage Ann 9", "next"):
        table(line)
    shown = everything(table, "sheet Bad", "odds Ann Bad")
    assert [figure for figure in (" 173", " 153", ":173", "173/", "153/") if figure in shown] == []
    assert "Bad is harmed, and is now hurt" in shown
    ann, bad = table("status --players")["characters"]
    assert (ann["hits"], bad["hits"], bad["max_hits"], bad["health"]) == (91, None, None, "hurt")
    healths = []
    for lost in (66, 1, 85, 1):  # leaving 87 and 86 of 173, then 1 and 0
        table(f"damage Bad {lost}")
        healths.append(table("sheet Bad --players")["health"])
    assert healths == ["hurt", "badly hurt", "badly hurt", "down"]
    assert table("sheet Bad --players --at 3")["hits"] is None


# Secrets at work in public play


@pytest.mark.slow
def test_secret_damage_gives_true_hits_and_no_cause(table):
    for line in ("fight start", "damage Ann 30 --secret --type acid", "next", "fight end"):
        table(line)
    assert [each["hits"]["Ann"] for each in table("replay --players")] == [100, 70, 70, 70]
    assert "acid" not in everything(table)
    assert table("log --players --kind damage") == []


@pytest.mark.slow
def test_a_secret_hazard_is_not_named_as_it_works(table):
    table("hazard Ann radiation --secret")
    table("time 8d")
    assert "radiation" in table.text("log --last 1")
    assert "radiation" not in everything(table, "sheet Ann").lower()
    assert table("sheet Ann --players")["hits"] == table.hits("Ann")


@pytest.mark.slow
def test_a_secret_attacker_is_someone_and_their_power_is_not_named(table):
    table.add("Lurker", 2, 5, 2, VENOM, role="villain", options="--secret")
    table("fight start Ann Lurker")
    table(f"attack Lurker Ann --with night {HIT}")
    assert "Night Venom" in table.text("sheet Ann")
    assert table("sheet Ann --players")["conditions"] == table.conditions("Ann")
    shown = everything(table, "sheet Ann")
    for _ in range(4):
        table("next")
    shown += everything(table, "sheet Ann")
    assert "someone hits Ann" in shown
    assert [word for word in ("Lurker", "Venom", "venom") if word in shown] == []


@pytest.mark.slow
def test_a_secret_vehicle_is_a_vehicle(table):
    table("add --from Car --name Ghostmobile --secret")
    table("board Ann Ghostmobile")
    assert "Ann boards a vehicle" in table.text("log --players")
    assert "Ghost" not in everything(table, "sheet Ann")


def test_a_secret_target_leaves_no_gap_among_the_rolls(table):
    table.add("Lurker", role="villain", options="--secret")
    table.add("Cy", 2, 2, 2, power("Special Attack", 4, damage=1, range="mid", area="small burst"))
    table("attack Cy Lurker Bad --with special --force")
    true, seen = (rolled(table(f"log --last 1 {viewer}")[0], "defense", name="Bad") for viewer in ("", "--players"))
    assert (true["slot"], seen["slot"]) == (1, 0)
    numbers = [each["id"] for each in events(table("log --last 1 --players")[0], "rolled")]
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_secret_subplot_leaves_no_sign_on_a_public_roll(table):
    before = table.text("roll Ann agility --dice check=4,3").splitlines()[1:]
    table("subplot add Ann personal twin --secret")
    table("roll Ann agility --dice check=4,3")
    assert table.text("log --players --last 1").splitlines()[1:] == before


@pytest.mark.parametrize("agility", [5, 2, 0], ids=["first", "between", "last"])
def test_a_secret_fighter_leaves_no_trace_in_the_order_of_play(table, agility):
    def turns(game, presses):
        seen = []
        for _ in range(presses):
            status = game("status --players")
            if status["turn"] and (now := (status["page"], status["turn"], status["order"])) not in seen[-1:]:
                seen.append(now)
            game("next")
        return seen

    table.add("Lurker", 1, agility, 1, role="villain", options="--secret")
    table("fight start Ann Bad Lurker")
    order = ["Ann", "Bad"]
    assert turns(table, 6) == [(1, "Ann", order), (1, "Bad", order), (2, "Ann", order), (2, "Bad", order)]
    told = [line.strip() for line in table.text("log --players").splitlines()]
    assert "#5 fight start Ann Bad" in told
    panels = [line for line in told if line.startswith("Page") or line.endswith("to act")]
    assert panels[:6] == ["Page 1", "Ann to act", "Bad to act", "Page 2", "Ann to act", "Bad to act"]
    assert panels[-1].endswith("to act")


def test_during_a_hidden_panel_the_last_public_one_is_still_shown(table):
    table.add("Lurker", 1, 5, 1, role="villain", options="--secret")
    for line in ("fight start Ann Bad Lurker", "next", "next", "next"):
        table(line)
    true, seen = table("status"), table("status --players")
    assert [(each["page"], each["turn"]) for each in (true, seen)] == [(2, "Lurker"), (1, "Bad")]
    table("reveal Lurker")
    assert table("status --players")["turn"] == "Lurker"
    assert len(table("history --players")[0]["fights"][0]["fighters"]) == 3


def test_players_can_simulate_while_a_secret_fighter_opens_the_page(table):
    table.add("Lurker", 1, 5, 1, role="villain", options="--secret")
    for line in ("fight start Ann Bad Lurker", *["next"] * 5):
        table(line)
    before = table("simulate --players --fights 5 --seed 1")
    table("next")
    assert table("status")["turn"] == "Lurker"
    assert table("simulate --players --fights 5 --seed 1") == before


def test_players_odds_use_only_what_they_know(table):
    first = table("odds Ann Bad --players")
    assert "only what the players know" in first["notices"][0]
    table("edit Bad agility=5 brawn=5")
    assert table("odds Ann Bad --players") == first
    assert first["hit"] != table("odds Ann Bad")["hit"]
    table(f"attack Ann Bad {HIT}")  # the defense roll shows their Agility
    assert table("odds Ann Bad --players")["hit"] == table("odds Ann Bad")["hit"]
    table("fight start")
    assert "only what the players know" in table.text("simulate --fights 2 --cores 1 --players")


# History


@pytest.mark.slow
def test_what_was_undone_or_prepared_on_a_branch_is_not_known(table):
    table.add("Mordant", role="villain")
    for line in ("undo", "note 'the mayor did it'", "undo", "branch prep"):
        table(line)
    table.add("Boss", role="villain")
    table("attack Boss Ann")
    table("switch main")
    shown = everything(table)
    assert [word for word in ("Mordant", "mayor", "Boss", "prep") if word in shown] == []
    assert [each["command"] for each in table("audit --players")["findings"] if each["kind"] == "undo"] == [
        "add",
        "note",
    ]
    for number in (4, 6, 9, 10):
        assert "not part of what the players have seen" in table.refused(f"status --players --at {number}")
    assert table.refused("status --seat Ann --at prep") == table.refused("status --seat Ann --at prop").replace(
        "prop", "prep"
    )


def test_a_what_if_changes_nothing_on_main(table):
    table(f"attack Bad Ann {HIT}")
    table.add("Mordant", role="villain", options="--secret")
    table("attack Mordant Ann")
    before = table.text("recap")
    for line in ("branch w", "reveal Mordant", "retcon 4 --to 'attack Bad Ann --secret' --skip"):
        table(line)
    assert table.text("recap main") == before
    table("switch main")
    assert table.text("recap") == before


@pytest.mark.slow
def test_the_audit_lists_a_public_roll_that_a_secret_retcon_erased(table):
    table(f"attack Bad Ann {HIT}")
    table("retcon 4 --to 'note xyzzy --secret'")
    found = table("audit --players")["findings"]
    assert [each["event"]["action"] for each in found if each["kind"] == "retcon"] == [4]
    assert [each["event"]["faces"] for each in found if each["kind"] == "discarded"] == [[6, 5], [1, 2], [6, 5], [1, 2]]
    assert "xyzzy" not in everything(table)


def test_the_audit_lists_a_secret_retcon_only_if_public_play_changed(table):
    def retcons():
        return sum(each["kind"] == "retcon" for each in table("audit --players")["findings"])

    table("roll Ann agility --dice check=4,3")
    table("retcon 4 --insert 'note xyzzy --secret'")
    assert retcons() == 0
    table("retcon 4 --insert 'effect Ann agility-1 --secret'")
    assert retcons() == 1


def test_a_foes_points_are_seen_only_as_they_are_spent(table):
    table("award Bad 7 --pool setbacks")
    table("roll Bad mind --vs 99 --dice check=1,2")
    table("setback Bad 2 --from Bad")
    assert [(each["change"], each["balance"]) for each in table("ledger Bad --players")] == [(-2, None)]


# Format 1


def test_an_old_sentence_is_withheld_where_a_secret_could_be_in_it(table):
    class AsReleased(Command, frozen=True, tag="as_released"):
        def decide(self, play):
            play.events.append(  # unnumbered, as in format 1
                v.Rolled("2.1", "check", (1, 2), 6, 2, why=(v.Part("Agility", 3), v.Part("the hex", -1)), of="a hex")
            )
            play.emit(v.Damaged("2.1", 5, 95, why=("from the hex",)))
            play.emit(v.Happened("2.1", "winces", "winces at the hex"))

    def play():
        with Campaign(table.path) as campaign:
            call = Call(campaign, Request(words="next"))
            call.play(call.plan(lambda _: AsReleased()))
        return table("log --players --last 1")[0]

    assert "the hex" in json.dumps(play())
    table("effect Ann agility-1 --secret")
    shown = play()
    assert "hex" not in json.dumps(shown)
    assert (rolled(shown)["result"], event(shown, "damaged")["hits"], events(shown, "happened")) == (6, 95, [])


# Scripts and transactions that fail


def first_faces(campaign):
    campaign.note("first")
    return campaign.roll("10d100").events[0].faces


def test_a_failed_script_is_in_the_audit_and_previews_nothing(table):
    table("note kept")
    table("undo")
    state, script = table("status"), table.file("peek.txt", "note first\nroll Ann mind --vs 900\nspend Ann --to-win\n")
    code, _, err = longbox("-c", table.path, "run", script)
    assert code == 1
    assert "Hero Points needed" in err
    assert "?" not in err
    assert "audit" in err
    assert table("status") == state
    (tried,) = (each for each in table("audit --players")["findings"] if each["kind"] == "discarded")
    assert (tried["standing"], tried["event"]["actions"]) == ("abandoned", 1)
    assert "threw dice in 1 action" in table.text("audit --players")
    table("redo")
    table("roll Ann mind")
    table("spend Ann 1")
    assert table("verify")["ok"]
    assert outside_reader.verify(*outside_reader.read_file(table.path)) >= 2


@pytest.mark.parametrize("depth", [0, 1])
def test_dice_differ_after_a_transaction_that_failed(table, depth):
    def peek():
        with pytest.raises(KeyError), campaign.transaction():
            seen.append(first_faces(campaign))
            raise KeyError

    seen = []
    with Campaign(table.path) as campaign:
        if depth:
            with pytest.raises(KeyError), campaign.transaction():
                peek()
                raise KeyError
        else:
            peek()
        assert (campaign.tip.number, campaign.head()) == (4, 3)
        assert seen[0] not in (campaign.roll("10d100").events[0].faces, first_faces(campaign))
        assert campaign.verify()["ok"]


def test_a_failure_that_threw_no_dice_in_the_open_is_not_in_the_players_audit(table):
    table.refused("run " + table.file("a.txt", "roll Ann mind --dice check=1,2\nbogus"))
    assert longbox("-c", table.path, "run", table.file("b.txt", "roll Ann mind --secret\nbogus"))[0] == 1
    assert [len(table(line)["findings"]) for line in ("audit", "audit --players")] == [1, 0]


# A shared screen


def test_play_for_players_tells_only_what_they_know(table, monkeypatch):
    table.add("Badger", role="villain", options="--secret")
    table("effect Ann paralyzed --secret")
    lines = ["fight start Ann Bad", "sheet Bad", "attack Bad Ann --with mooon", "damage Ba 1", "attack Ann Bad", "log"]
    lines += ["sheet Ann --seat Ann", "recap --secrets", "verify", "retcon 5 --drop --dry-run", "undo 3", "status"]
    shown = on_screen(table, monkeypatch, *lines)
    assert "Ann to act" in shown
    assert "could give a secret away" in shown
    assert [word for word in ("Badger", "paraly", "Moon Ray", "betray", "went wrong") if word in shown] == []


def test_a_players_request_gets_no_more_than_their_view(table):
    with Campaign(table.path) as campaign:
        asking = Request(viewer=Viewer.of(seat="Ann"))
        assert campaign.perform(VERBS.get("sheet"), {"name": "Bad"}, asking)["closed"]
        for name, values in (("sheet", {"name": "Bad", "seat": "Cy"}), ("verify", {})):
            with pytest.raises(Refusal):
                campaign.perform(VERBS.get(name), values, asking)
