import io
import json
import tomllib
from contextlib import redirect_stdout

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from longbox.cli.app import run
from longbox.engine.core.games import BUILT_IN, game
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.sheets.reading import Text, read_characters
from longbox.engine.sheets.writing import toml_of
from longbox.events.refusal import Refusal
from tests.support.kit import EXAMPLES

SHEETS = [path for path in sorted(EXAMPLES.glob("*/*.toml")) if path.parent.name != "tables"]
words = st.text(st.characters(exclude_categories=["Cs", "Cc"]), min_size=1, max_size=12).filter(str.strip)


def names_of(kind):
    return st.lists(st.sampled_from([entry.name for _, entry in RULEBOOK.items(kind)]), max_size=2, unique=True)


@st.composite
def powers(draw):
    entry = draw(st.sampled_from([entry for _, entry in RULEBOOK.items("power") if entry.levels]))
    modifiers = [f"{name}: it" for name in draw(names_of("limitation"))]
    return {
        "power": entry.name,
        "name": draw(words),
        "level": draw(st.sampled_from(entry.levels)),
        "range": draw(st.sampled_from(["", "", "close"])),
        "limitations": modifiers,
    }


sheets = st.fixed_dictionaries(
    {"name": words, **dict.fromkeys(("brawn", "agility", "mind"), st.integers(0, 5))},
    optional={
        "role": st.sampled_from(["hero", "anti-hero", "villain", "minion"]),
        "born": st.dates().filter(lambda day: 1000 <= day.year < 9000),
        "size": st.integers(-4, 5),
        "notes": st.text(st.characters(exclude_categories=["Cs"])),
        "traits": names_of("trait"),
        "advantages": names_of("advantage"),
        "equipment": names_of("weapon") | st.lists(words, max_size=2),
        "powers": st.lists(powers(), max_size=3),
    },
)


def assert_reads_back(reading):
    for each in reading.characters:
        text = toml_of(each.sheet)
        assert text.replace("\n", "").isprintable()
        assert read_characters(Text(text), system="case").characters[0].sheet == each.sheet


@pytest.mark.slow
@given(sheets)
def test_any_sheet_reads_back_the_same(written):
    try:
        reading = read_characters(written)
    except Refusal:
        assume(False)
    assert_reads_back(reading)


@pytest.mark.slow
@pytest.mark.parametrize("system", BUILT_IN)
def test_every_catalogue_entry_reads_back_the_same(system):
    for entry in game(system).catalogue.entries():
        assert_reads_back(read_characters(entry=entry, system=system))


@pytest.mark.parametrize("path", [*SHEETS, *sorted(EXAMPLES.glob("adding/*"))], ids=lambda path: path.name)
def test_every_example_reads_back_the_same(path):
    assert_reads_back(read_characters(path))


def test_a_sheet_moves_to_another_campaign(new_game):
    first, second = new_game(), new_game()
    first(f"add {EXAMPLES}/demo/ember.toml")
    path = first.path.with_name("ember.toml")
    first(f"sheet Ember -o {path}")
    assert path.read_text() == first.text("sheet Ember --toml") == first("sheet Ember --toml")["toml"]
    second(f"add {path}")
    assert second.sheet("Ember") == first.sheet("Ember")


def test_a_stream_that_is_not_utf8_loses_no_letter(game):
    game.add("Zo\u00eb")
    with redirect_stdout(io.TextIOWrapper(stream := io.BytesIO(), encoding="ascii")) as out:
        assert run(["-c", str(game.path), "sheet", "Z", "--toml"]) == 0
    assert tomllib.loads(stream.getvalue().decode(out.encoding))["name"] == "Zo\u00eb"


def test_players_get_no_file_of_a_secret_character(game):
    game.add("Lurker", options="--secret")
    assert "no character" in game.refused("sheet Lurker --toml --players")
    assert "no character" in game.refused(f"sheet Lurker -o {game.path.with_suffix('.html')} --players")


def test_a_fault_gives_its_line_past_text_that_looks_like_keys():
    text = '[[characters]]\nname = "A"\nnotes = """\nmind = 1\n[[characters]]\n"""\nbrawn = 1\nagility = 1\nmind = 9\n'
    text += '[[characters]]\nname = "B"\nbrawn = 1\nagility = 1\nskills = [\n  "Drive", # ]\n  "Dive4",\n]\n'
    text += '[[characters.powers]]\npower = "Armor"\nlevl = 1\n'
    with pytest.raises(Refusal) as caught:
        read_characters(Text(text))
    assert sorted(fault.partition(":")[0] for fault in caught.value.details) == [
        "line 10, character 2, mind",
        "line 16, character 2, skills, entry 2",
        "line 20, character 2, powers, entry 1, levl",
        "line 9, character 1, mind",
    ]


def test_a_fault_in_json_gives_its_line():
    sheet = {"name": "A", "brawn": 1, "agility": 1, "mind": 1, "powers": ["Armor 1", {"power": "Flight", "level": "x"}]}
    with pytest.raises(Refusal, match="line 11, powers, entry 2, level"):
        read_characters(Text(json.dumps([sheet], indent=1)))


def test_half_a_surrogate_pair_on_a_sheet_is_refused():
    stats = dict.fromkeys(("brawn", "agility", "reason", "perception", "willpower", "prowess", "accuracy"), 3)
    with pytest.raises(Refusal, match="not valid Unicode"):
        read_characters({"name": "Rocket", "system": "blues", "archetype": "\udc80", **stats})
