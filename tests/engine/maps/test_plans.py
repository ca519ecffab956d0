"""Loading text plans and Universal VTT files, and drawing what was loaded."""

import json
from random import Random
from xml.etree import ElementTree

import pytest

from longbox.engine.core import limits

ROOM = """
#####
#.a.+
#.n.#
#####

a = altar
n = wall wood 1
"""


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def vtt(**fields):
    """A wall off the grid, with a closed door below it, in a map whose origin is 46,41."""
    resolution = {"map_origin": {"x": 46, "y": 41}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 256}
    door = {"position": {"x": 50, "y": 43.5}, "bounds": points((50, 43), (50, 44)), "rotation": 1.57, "closed": True}
    return json.dumps(
        {
            "format": 0.3,
            "resolution": resolution,
            "line_of_sight": [points((50.25, -20), (50, 43)), points((50, 44), (50, 44), (50, 99))],
            "portals": [door | {"freestanding": False}],
            "lights": [],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "image": "UklGRg" + "PICTURE" * 200_000,
        }
        | fields
    )


def test_a_text_plan_gives_walls_doors_and_spots(game):
    game.add("Ann")
    game(f"map load {game.file('room.txt', ROOM)}")
    game("place Ann altar")
    assert game.sheet("Ann")["position"] == [2, 1, 0]
    assert "no way to get there" in game.refused("move Ann 6,1")
    assert "there is a wall" in game.refused("place Ann A1")
    game("door 3,1")
    assert game("move Ann 6,1")["events"][-1]["squares"] == 4
    assert game.text("map").splitlines()[:8] == [
        "room: 0,-1 to 8,3",
        "    0  1  2  3  4  5  6  7  8",
        "-1  .  .  .  .  .  .  .  .  .",
        " 0 ##############  .  .  .  .  1",
        " 1 ##  . @a  . //  . An  .  .  2",
        " 2 ##  . nn  . ##  .  .  .  .  3",
        " 3 ##############  .  .  .  .  4",
        "    A  B  C  D  E  F  G  H  I",
    ]


def test_every_fault_of_a_plan_is_named_with_its_place(game):
    said = game.refused(f"map load {game.file('bad.txt', '#?#' + chr(10) + 'a.a%')}")
    assert all(text in said for text in ('Row 1, column 2: "?"', 'Row 2, column 4: "%"', '"a" names a spot'))
    assert "cheese" in game.refused(f"map load {game.file('bad.txt', 'x' + chr(10) + 'x = wall cheese')}")
    assert "no squares" in game.refused(f"map load {game.file('bad.txt', '')}")


def test_a_vtt_file_gives_walls_from_its_origin_and_doors_that_open_and_leaves_its_picture_out(game):
    game.add("Ann")
    game(f"map load {game.file('tower.dd2vtt', vtt())} --material concrete")
    assert b"PICTURE" not in game.path.read_bytes()
    walls = game("map")["walls"]
    assert [(each["kind"], each["start"], each["end"], each["material"]) for each in walls] == [
        ("wall", [4.25, -61], [4, 2], "concrete"),
        ("wall", [4, 3], [4, 58], "concrete"),
        ("door", [4, 2], [4, 3], ""),
    ]
    game("place Ann 3,2")
    assert "shortest way is" in game.refused("move Ann 4,2")
    game("door Ann")
    assert game("move Ann 4,2")["events"][-1]["squares"] == 1
    game("door Ann")
    game.refused("move Ann 3,2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1, 2", "not a Universal VTT file"),
        ('{"line_of_sight": []}', "resolution"),
        (vtt(line_of_sight=[[{"x": "a", "y": 1}]], image=""), "line_of_sight[0][0].x"),
        (vtt(line_of_sight=[points((0, 0), (1e12, 0))], image=""), "10,000 squares"),
        (vtt(line_of_sight=[points(*((n % 2, 0) for n in range(limits.WALLS + 2)))], image=""), "50,000 walls"),
        (vtt(line_of_sight=[points(*((n % 2 * 9000, 0) for n in range(99)))], image=""), "500,000 squares"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_or_vast_vtt_file_is_refused_with_its_cause(game, text, cause):
    assert cause in game.refused(f"map load {game.file('bad.uvtt', text)}")


def test_a_doorway_that_is_off_the_grid_can_be_walked_through(game):
    game.add("Ann")
    walls = [points((50, -20), (50, 43.62)), points((50, 44.38), (50, 99))]
    door = {"bounds": points((50, 43.62), (50, 44.38)), "closed": False}
    game(f"map load {game.file('hut.dd2vtt', vtt(line_of_sight=walls, portals=[door], image=''))}")
    game("place Ann 3,2")
    assert game("move Ann 4,2")["events"][-1]["squares"] == 2


@pytest.mark.parametrize("seed", range(4))
def test_a_door_is_drawn_however_narrow_and_wherever_it_lies_in_its_wall(game, seed):
    random = Random(seed)
    for middle, half in [(44, 0.38), *((random.uniform(42, 45), random.uniform(0.1, 0.5)) for _ in range(3))]:
        ends = [(50, y) if seed % 2 else (y + 6, 43) for y in (41, middle - half, middle + half, 46)]
        door = {"bounds": points(*ends[1:3]), "closed": False}
        walls = [points(*ends[:2]), points(*ends[2:])]
        game(f"map load {game.file('hut.dd2vtt', vtt(line_of_sight=walls, portals=[door], image=''))}")
        assert "/" in "".join(game.text("map").splitlines()[:-1])


def test_a_map_with_nothing_but_one_spot_is_drawn_around_it(game):
    game("map spot altar 3,4")
    assert game("map")["window"] == {"x": 3, "y": 4, "wide": 1, "tall": 1}


def test_a_vtt_file_may_have_no_walls(game):
    game(f"map load {game.file('field.df2vtt', vtt(line_of_sight=[], portals=[], image=''))}")
    assert game("map")["window"] == {"x": 0, "y": 0, "wide": 8, "tall": 6}


@pytest.mark.parametrize(("text", "position"), [("C7", [2, 6, 0]), ("aa1", [26, 0, 0]), ("-3,4,2", [-3, 4, 2])])
def test_squares_are_named_by_numbers_or_as_on_a_mat(game, text, position):
    game.add("Ann")
    assert game.sheet("Ann")["position"] is None
    game(f"place Ann {text}")
    assert game.sheet("Ann")["position"] == position


@pytest.mark.parametrize("text", ["3", "3,4,5,6", "3.5,4", "1,2,-1", "99999,0", "nowhere"])
def test_what_is_no_square_is_refused(game, text):
    game.add("Ann")
    game.refused(f"place Ann {text}")


def test_walls_on_edges_are_drawn_between_squares_and_can_be_taken_away(game):
    for line in ("wall 1,0 1,2", "wall 1,2 3,2", "wall 3,2 4,2 --door", "wall 1,0 1,1 --remove"):
        game(line)
    assert game.text("map").splitlines()[3:7] == [
        " 0  .  .  .  .  .  1",
        " 1  .| .  .  .  .  2",
        "      ------++",
        " 2  .  .  .  .  .  3",
    ]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
def test_any_scene_fits_80_columns_and_names_everyone(game, seed):
    random, far = Random(seed), (9000, 30, 12)[seed % 3]
    names = ["A" * 80, "<b>&", "影", "Ann", "Anne"]
    for name in names:
        game.add(name)
        game(f"place '{name}' {random.randint(-far, far)},{random.randint(-far, far)},{random.choice((0, 300))}")
    game(f"wall {-far},{-far} {far},{far - 1} --force")
    for options in ("", "--reach Ann", "--around Anne"):
        lines = game.text(f"map {options}").splitlines()
        assert max(map(len, lines)) <= 80
        assert all(name[:40] in "".join(lines) for name in names)
    assert len({token["label"] for token in game("map")["tokens"]}) == len(names)
    game(f"map -o {game.path.with_name('map.svg')}")
    titles = ElementTree.parse(game.path.with_name("map.svg")).iterfind(".//{*}title")
    assert sorted(title.text for title in titles) == sorted(names)


def test_those_who_share_a_square_are_drawn_apart(game):
    for name, square in (("Ann", "1,1"), ("Kit", "1,1,3"), ("Vex", "1,1"), ("Wex", "2,1")):
        game.add(name)
        game(f"place {name} {square}")
    assert [token["shift"] for token in game("map")["tokens"]] == [-1, 0, 1, None]
    game(f"map -o {game.path.with_name('map.svg')}")
    tokens = ElementTree.parse(game.path.with_name("map.svg")).iterfind(".//*[@class='token']")
    assert len({token.get("transform") for token in tokens}) == 4
