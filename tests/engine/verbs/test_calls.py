import inspect

import pytest

from longbox import Campaign, Refusal
from longbox.engine.core.command import STORED_COMMANDS, decode_command
from longbox.engine.core.request import Request
from longbox.engine.verbs.verb import VERBS
from scripts import index_commands
from tests.support.kit import Narrator


def harbor(path):
    campaign = Campaign.create(path, seed=1, date="2027-01-04")
    campaign.add({"name": "Ember", "role": "hero", "brawn": 2, "agility": 3, "mind": 2})
    campaign.add({"name": "Big Thug", "role": "villain", "brawn": 2, "agility": 2, "mind": 1})
    campaign.award("Ember", amount=5)
    campaign.roll("Ember", "mind", vs=30, dice="check=1,2")
    return campaign


@pytest.fixture
def campaign(tmp_path):
    with harbor(tmp_path / "python.longbox") as campaign:
        yield campaign


def test_the_indexes_and_the_stub_are_fresh():
    stale = [path.name for path, text in index_commands.generated().items() if path.read_text("utf-8") != text]
    assert not stale, "Regenerate them with: python -m scripts.index_commands"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda c: c.damage("Ember", "Big Thug", amount=10), "damage Ember 'Big Thug' 10"),
        (lambda c: c.damage("Ember", amount=9, incoming=True, type="fire"), "damage Ember --incoming 9 --type fire"),
        (lambda c: c.roll("Ember", "mind", vs=[10, 20], secret=True), "roll Ember mind --vs 10,20 --secret"),
        (lambda c: c.effect("Ember", what=["brawn-1", "mind-1"], lasting="2h"), "effect Ember brawn-1 mind-1 --for 2h"),
        (lambda c: c.award("Ember", amount=2, reason="a cat's life"), 'award Ember 2 --for "a cat\'s life"'),
        (lambda c: c.add(entry="brick", name="Wall"), "add --from brick --name Wall"),
        (lambda c: c.fight_start(), "fight start"),
        (lambda c: c.spend("Ember", 2), "spend Ember 2"),
        (
            lambda c: c.attack("Ember", "Big", tactics="called", dice=["attack=4,3", "defense=1,2"]),
            "attack Ember Big --tactic called --dice attack=4,3 --dice defense=1,2",
        ),
    ],
)
def test_a_python_call_is_logged_with_the_command_that_does_the_same(campaign, tmp_path, call, words):
    outcome = call(campaign)
    assert outcome.action.words.split("; ")[-1] == words
    with harbor(tmp_path / "typed.longbox") as typed:
        Narrator(typed.path)(words)
        assert list(list(typed.log())[-1].events) == list(outcome.events)


def test_a_note_is_not_repeated_in_its_words(campaign):
    assert campaign.note("The butler did it", secret=True).action.words == "note"


def test_an_action_records_who_asked_and_the_narrator_is_left_out(campaign):
    ember = next(iter(campaign.table().characters))
    seat = Request(asker=ember)
    campaign.roll("Ember", "mind")
    campaign.perform(VERBS.get("spend"), {"name": "Ember", "amount": 1}, seat)
    campaign.perform(VERBS.get("roll"), {"words": ["Ember", "mind"]}, seat)
    campaign.retcon(4, insert=lambda past: past.heal("Ember", amount=1))
    *earlier, spent, rolled, retcon = [action.command for action in campaign.log()]
    assert not any("asker" in command for command in (*earlier, retcon))
    assert (decode_command(spent).asker, decode_command(spent).amendments[0].asker) == ("", ember)
    assert decode_command(rolled).asker == ember


@pytest.mark.parametrize(
    ("quoted", "code"),
    [
        (lambda past: past.undo(), "quoted.cannot-stand-in"),
        (lambda past: past.spend("Ember", 1), "quoted.cannot-stand-in"),
        (lambda past: past.status(), "quoted.plays-nothing"),
        (lambda past: (past.heal("Ember", amount=1), past.heal("Ember", amount=2)), "quoted.plays-several"),
    ],
)
def test_only_one_playing_command_can_be_quoted(campaign, quoted, code):
    before = campaign.tip
    with pytest.raises(Refusal) as refused:
        campaign.retcon(4, to=quoted)
    assert (refused.value.code, campaign.tip) == (code, before)


def test_a_quoted_function_can_read_before_it_plays(campaign):
    outcome = campaign.retcon(4, insert=lambda past: past.damage("Ember", amount=past.sheet("Ember")["stats"]["mind"]))
    assert outcome.action.words == "damage Ember 2"


def test_a_wrong_python_call_is_a_type_error(campaign):
    with pytest.raises(TypeError):
        campaign.heal("Ember")
    with pytest.raises(TypeError):
        campaign.remove("Ember", dice=["check=1,2"])


def test_the_registry_says_which_verbs_write_and_take_a_path():
    verbs = {name: VERBS.get(name) for name in ("attack", "undo", "status", "add", "table")}
    assert [name for name, verb in verbs.items() if verb.writes] == ["attack", "undo", "add", "table"]
    assert [name for name, verb in verbs.items() if verb.takes_path] == ["add", "table"]
    assert all(STORED_COMMANDS.get(tag).__struct_config__.tag == tag for tag in STORED_COMMANDS.built_in)


def test_help_shows_a_methods_parameters():
    assert list(inspect.signature(Campaign.heal).parameters)[:4] == ["self", "names", "amount", "lethal"]
    assert "using: A power, weapon or move" in Campaign.attack.__doc__


def test_calls_of_the_same_shape_each_bind_their_own_values():
    bind = VERBS.get("attack").signature.bind
    for name, targets, tactic in ("Ember", ("Vex", "Thug"), "cover"), ("Vex", ("Ace", "Ember"), "called"):
        assert bind((name, *targets), {"tactics": tactic}) == {"name": name, "targets": targets, "tactics": [tactic]}
        with pytest.raises(TypeError, match="multiple values"):
            bind((name,), {"name": name})
