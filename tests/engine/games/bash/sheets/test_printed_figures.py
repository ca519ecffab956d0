"""The catalogue against the figures in the rulebook, which are copied here from its pages."""

import re
import shlex

import pytest

from longbox.engine.games.bash.sheets.catalogue import CATALOGUE
from longbox.engine.reports.rules_lookup import RuleListing, preview
from longbox.engine.sheets.catalogue import find
from tests.support.kit import event, rolled


class Misprint(int):
    """The value that the rules give, where the book prints another."""

    def __new__(cls, printed, right):
        self = super().__new__(cls, right)
        self.printed = printed
        return self


# Points, Brawn Agility Mind, Hits, Soak, Attack, Defend
MINIONS = {
    "Alien Shock Trooper": (10, "221", 20, 25, 14, 14),
    "Alien Squad Leader": (19, "232", 40, 25, 21, 21),
    "Bruisers": (7, "211", 20, 10, 14, 7),
    "Cops": (6, "111", 20, 10, 14, 7),
    "Cultist": (5, "112", 10, 5, 7, 7),
    "Cultist Fanatical Mob": (12, "122", 30, 20, 14, 8),
    "Demons": (19, "331", 50, 15, 21, 21),
    "Eldritch Horror": (18, "320", 40, 15, 21, 14),
    "Hatchet-Men": (1, "111", 10, Misprint(10, 5), 7, 7),
    "Henchmen": (5, "111", 20, 10, 14, 7),
    "Innocent Bystander": (0, "111", 10, 5, 7, 7),
    "Crowd of Bystanders": (7, "121", 30, 20, 14, 8),
    "Soldiers": (8, "111", 20, 10, 14, 7),
    "Swat Team/Special Forces": (Misprint(15, 17), "222", 30, 20, 21, 14),
    "Ghosts": (23, "133", 40, 5, 21, 21),
    "Giant Hunter Robots": (Misprint(27, 25), "322", 50, 35, 14, 8),
    "Headhunters": (6, "121", 10, 5, 14, 14),
    "Minor Security Bots": (14, "132", 10, 5, Misprint(28, 21), Misprint(28, 21)),
    "Major Security Bots": (23, "332", 50, 25, 21, 21),
    "Mobsters/Gangsters": (3, "111", 20, 5, 14, 7),  # no Defend is printed; Agility 1 gives 7
    "Ninja": (12, "222", 30, 10, 14, 14),
    "Pirates": (4, "111", 20, 5, 14, 7),
    "Zombie": (1, "210", 10, 10, 7, 7),
    "Zombie Horde": (6, "210", 30, 25, 7, 4),
    "Guard Dogs/Wolves": (10, "231", 20, 10, 21, 21),
    "Bear": (Misprint(12, 15), "321", 50, 20, Misprint(12, 14), 12),
    "Big Cats": (14, "231", 40, 15, 21, 18),
    "Crocodile": (13, "211", 30, 15, 14, 7),
    "Elephant": (18, "421", 50, 35, 14, 10),
    "Rhino": (14, "321", 40, 25, 14, 12),
    "Snake, Viper": (10, "131", 10, 3, 27, 27),
    "Snake, Constrictor": (11, "321", 30, 15, 14, 14),
    "Pterodactyl": (12, "231", 20, 10, 21, 21),
    "Velociraptor": (15, "231", 40, 10, 21, 21),
    "American G.I.": (7, "111", 20, 5, 14, 7),
    "Wehrmacht Soldier": (6, "111", 20, 5, 14, 7),
    "Waffen SS": (14, "222", 30, 10, 21, 14),
    "Centaur Warrior": (Misprint(12, 13), "221", 40, 10, 14, 14),
    "Dwarven Warrior": (11, "211", 30, 15, 14, 14),
    "Elf Magus": (15, "123", 20, 5, 14, 14),
    "Goblin Archer": (5, "121", 10, 4, 16, 16),
    "Ogre Berserker": (14, "321", 50, 20, 14, 12),
    "Orc Warrior": (Misprint(2, 7), "221", 20, 15, 14, 14),
    "Vampire Vassal": (16, "331", 50, 15, 21, 21),
    "Werewolf": (Misprint(17, 18), "221", 50, 20, 14, 14),
}

# Points, Brawn Agility Mind
OTHERS = {
    "Brontosaurus": (16, "411"),
    "Giant Spider": (26, "231"),
    "Gigantic Gorilla": (Misprint(18, 19), "331"),
    "Triceratops/Stegosaurus/Ankylosaurus": (19, "421"),
    "Tyrannosaurus Rex": (23, "331"),
    "Nazi Officer": (Misprint(20, 21), "222"),
    "Dragon": (30, "422"),
    "Vampire Lord": (Misprint(35, 42), "333"),
    "Adventurous Explorer": (20, "123"),
    "Barbarian Warrior": (Misprint(20, 19), "221"),
    "Jet-Pack Jock": (20, "123"),
    "Masked Detective": (20, "223"),
    "Monster Hunter": (20, "122"),
    "Psychic Avenger": (20, "123"),
    "Pugilist": (20, "221"),
    "Twin Pistoleer": (20, "222"),
    "Renaissance Man": (20, "223"),
    "Stage Magician": (20, "123"),
    "Animal Genius": (28, "334"),
    "Aquatic Adventurer": (25, "431"),
    "Archer": (Misprint(25, 26), "222"),
    "Blaster": (24, "122"),
    "Brawler": (Misprint(25, 26), "222"),
    "Brick": (25, "511"),
    "Chameleon": (23, "123"),
    "Giant": (25, "221"),
    "Living Elemental (Water)": (Misprint(25, 26), "321"),
    "Mentalist": (26, "114"),
    "Stretcher": (28, "231"),
    "Speedster": (25, "151"),
    "Swing Line Skulk": (25, "332"),
    "Tiny": (25, "224"),
    "Weapon Master": (25, "222"),
    "Weather Controller": (25, "123"),
    "Wild Warrior": (Misprint(25, 26), "331"),
    "Amazon": (Misprint(35, 34), "432"),
    "Avenging Spirit": (35, "333"),
    "Behemoth": (37, "521"),
    "Champion of Justice/Evil": (44, "532"),
    "Demi-God": (Misprint(40, 42), "531"),
    "Light Master": (Misprint(38, 40), "123"),
    "Living Elemental (of Flame)": (40, "123"),
    "Mass Shifting Construct": (37, "333"),
    "Master Crime-Fighter/Master Criminal": (36, "223"),
    "Megamorph": (38, "431"),
    "Power Armor": (40, "423"),
    "Sorcerer": (40, "124"),
    "Stellar Sentinel": (Misprint(40, 42), "122"),
}

# The other figures that a block prints, in the sheet's own words. Each must be on the sheet's line for that thing.
DERIVED = {
    "Alien Shock Trooper": "Blaster Carbine: damage x5, range 20; Energy Grenade: damage x6, range 10, medium burst",
    "Alien Squad Leader": "Blaster Pistol: damage x3, range 10; Energy Sword: damage x3+10",
    "Bruiser": "Unarmed: damage x3; Two-By-Four: damage x2+10; Soak: x4 against unarmed",
    "Cop": "Pistol: damage x2, range 10; Shotgun: damage x3, range 5, small burst; Nightstick: damage x2+5",
    "Cultist": "Thrown Knife: damage x1+5, range 3; Mental Defense: x6",
    "Cultist Mob": "Thrown Knife: damage x1+20, range 3; Mental Defense: x6",
    "Demon": "Claws: damage x4; Soul Drain: damage x3; fly 10",
    "Eldritch Horror": "Claws: damage x4; Horrid Sounds: medium burst",
    "Hatchet-Man": "Hatchet: damage x2+5; Thrown Knife: damage x1+5, range 3",
    "Henchman": "Pistol: damage x2, range 10; Assault Rifle: damage x4, range 20; Unarmed: (7), damage x1",
    "Crowd of Bystanders": "Unarmed: damage x1+15",
    "Soldier": "Assault Rifle: damage x4, range 20; Grenade: damage x5, range 5, medium burst; Unarmed: damage x1",
    "SWAT Officer": "Assault Rifle: damage x5, range 20; Thrown Knife: damage x2+10, range 6; Unarmed: damage x3;"
    "Defense: x4 hand-to-hand",
    "Ghost": "fly 10",
    "Giant Hunter Robot": "Unarmed: reach 3; Soak: x4+15; fly 15",
    "Headhunter": "Poison Spear: damage x3, range 5; Bow: damage x3, range 20",
    "Minor Security Bot": "Laser Beam: damage x4; hover 12; fly 10",
    "Major Security Bot": "Laser Beam: damage x5; run 12",
    "Mobster": "SMG: (14), damage x4, range 20",
    "Ninja": "Unarmed: (21), damage x2; Thrown Shuriken: damage x1+10, range 6; Katana: damage x3+10",
    "Pirate": "Sword: damage x2+5; Flintlock Pistol: damage x2, range 10",
    "Zombie": "Unarmed: damage x2",
    "Zombie Horde": "Unarmed: damage x2+15",
    "Guard Dog": "Bite: damage x3; Athletics+1/Running: x4; run 12",
    "Bear": "Claws: damage x4+5",
    "Big Cat": "Bite: damage x3+5",
    "Cheetah": "run 12",
    "Crocodile": "Bite: damage x3; Athletics+1/Swimming: x2; Stealth+2/Hiding: x3; swim 6",
    "Elephant": "Tusks: damage x5+10, reach 2; Athletics+1/Running: x3; run 8",
    "Rhino": "Athletics+1/Running: x3; run 8",
    "Viper": "Venomous Bite: x4",
    "Constrictor": "Bite: damage x4",
    "Brontosaurus": "Soak: x4+15; Defense: -3x1; Tail: hit x2, reach 3",
    "Giant Spider": "Soak: x2+5; Defense: -1x3; Venom Fangs: damage x4",
    "Gigantic Gorilla": "Soak: x3+15; Defense: -3x3; Unarmed: reach 3",
    "Pterodactyl": "Bite: damage x3; fly 10",
    "Triceratops": "Soak: x5+10; Defense: -2x2; Horns or Tail: damage x5+10, reach 2; run 8",
    "Tyrannosaurus Rex": "Soak: x3+10; Defense: -2x3; Bite: damage x5+10, reach 2; Roar: hit x3; run 12",
    "Velociraptor": "Bite: damage x4",
    "American G.I.": "SMG: damage x5, range 20; Grenade: damage x5, range 5; Unarmed: damage x1; run 4",
    "Wehrmacht Soldier": "Rifle: damage x4, range 40; Bayonet: damage x3+5, reach 2; run 4;Grenade: damage x5, range 5",
    "Waffen SS": "Rifle: damage x5, range 40; Thrown Knife: damage x2+10, range 6; Unarmed: damage x3;"
    "Grenade: range 10; Soak: x4 against unarmed",
    "Nazi Officer": "Soak: x2, x4 against unarmed; Defense: x4 hand-to-hand; Pistol: damage x3, range 10;"
    "Thrown Knife: damage x2+10, range 6; Unarmed: damage x3",
    "Centaur Warrior": "Bow: damage x3, range 20; Athletics+1/Running: x3; Outdoor+2/Tracking: x3; run 12",
    "Dwarven Warrior": "Soak: x3; Crossbow: damage x3, range 20",
    "Elf Magus": "Fireball: damage x4, medium burst",
    "Goblin Archer": "Bow: x3, range 20",
    "Ogre Berserker": "Giant Club: damage x5+20",
    "Orc Warrior": "Greataxe: damage x3+10",
    "Vampire Vassal": "Bite: damage x4",
    "Werewolf": "Claws: damage x3; Mental Defense: x3",
    "Dragon": "Soak: x5+15; Defense: -3x2; Bite: damage x5+15, reach 3; Fire Breath: damage x4+15; fly 15",
    "Vampire Lord": "Bite: damage x5; fly 10",
    "Adventurous Explorer": "Soak: x1, x3 against unarmed; Whip: damage x1+5, reach 2; Pistol: hit x3, damage x2;"
    "run 8; jump 2",
    "Barbarian Warrior": "Soak: x2, x4 against unarmed; Defense: x4 hand-to-hand; Mental Defense: x5;"
    "Two-Handed Sword: hit x3, damage x4+10; run 8; jump 5",
    "Jet-Pack Jock": "Soak: x3; Raygun: damage x4, range 20; fly 20",
    "Masked Detective": "Soak: x2, x4 against unarmed; Defense: x4 hand-to-hand; Gas Gun: range 5, small burst",
    "Monster Hunter": "Defense: x4; Mental Defense: x4; Sacred Weapon: hit x3, damage x3; Crossbow: hit x2, damage x3",
    "Psychic Avenger": "Defense: x4; Daze: range 5, small burst; Pistol: hit x2, damage x2, range 10",
    "Pugilist": "Soak: x2, x4 against unarmed; Defense: x4 hand-to-hand; Unarmed: damage x4",
    "Twin Pistoleer": "Pistol: hit x3, damage x3, range 10; Second Pistol: hit x3, damage x3, range 10",
    "Renaissance Man": "Soak: x2, x4 against unarmed; Defense: x4 hand-to-hand",
    "Animal Genius": "Defense: x5; Claws: damage x4",
    "Aquatic Adventurer": "Soak: x5; Mental Defense: x3",
    "Archer": "Bow: hit x4; Attack Arrows: hit x4; Bolo Arrow: range 10; Flash-Bang Arrow: range 10; swing 8",
    "Blaster": "Defense: x4; Standard Blast: hit x4, damage x5; Short Blast: hit x4, damage x6;"
    "Long Blast: hit x3, damage x5; Wide Angle: damage x7, small burst; Point Blank: hit x5, damage x6;"
    "Haymaker: hit x2, damage x9; Spin Blast: damage x7, medium burst",
    "Brawler": "Soak: x2, x4 against unarmed; Mental Defense: x4; Jab: hit x4, damage x2; Hook: hit x3, damage x3;"
    "Haymaker: hit x2, damage x4; Shoulder Throw: knock-back x8",
    "Brick": "Soak: x8; Heavy Blow: hit x3, damage x6; Shockwave: knock-back x10, range 5; jump 250",
    "Giant": "Soak: x2; Unarmed: hit x4",
    "Living Elemental (Water)": "Soak: x5; Water Jets: knock-back x8, range 5; hover 8",
    "Mentalist": "Defense: x3; Mental Defense: x6; Telekinesis: hit x4, damage x5",
    "Stretcher": "Soak: x4; Body Weaponry: damage x5, reach 10; jump 40; swing 12",
    "Speedster": "Barrage: damage x3; run 40",
    "Swing Line Skulk": "Line Tie: range 5, small burst; swing 12",
    "Weapon Master": "Soak: x4; Defense: x5; Unarmed: hit x3, damage x3; run 8; jump 5",
    "Weather Controller": "Ice Capture: range 5, small burst; fly 5",
    "Wild Warrior": "Outdoor+3/Survival: x4",
    "Amazon": "Defense: x5; Sword: damage x3+15; fly 20",  # the middle of the printed x2 to x4
    "Avenging Spirit": "Soak: x4; Mental Defense: x5; Chain Lash: damage x5",
    "Behemoth": "Soak: x8+5; Defense: -1x2; Mental Defense: x5; Shockwave: knock-back x10+5; jump 250; run 8",
    "Champion of Justice": "Soak: x8; Energy Blast: damage x5; Repulsor Blast: knock-back x10; fly 20",
    "Demi-God": "Soak: x8; Mental Defense: x5; Straight Toss: damage x7; Wide Burst: damage x6; Line Throw: damage x7;"
    "fly 20",
    "Light Master": "Soak: x4; Defense: x4; Laser Bolts: damage x4",
    "Living Elemental (Flame)": "Soak: x2; fly 20",
    "Mass Shifting Construct": "Soak: x3; Phasing Fist: damage x5; Energy Blast: damage x6; fly 15",
    "Master Crime-Fighter": "Soak: x3, x4 against unarmed; Defense: x4; swing 8",
    "Megamorph": "Unarmed: reach 4",
    "Power Armor": "Soak: x6; fly 20",
    "Sorcerer": "fly 20",
    "Stellar Sentinel": "Soak: x3; Mental Defense: x4; fly 20",
}

# What the rules give where the book prints something else, and the printed figure that the entry's note must mention.
CORRECTED = [
    ("Behemoth", "Shockwave: knock-back x10+5", "x10"),
    ("Waffen SS", "Defense: x2", "28"),
    ("Waffen SS", "Grenade: damage x6", "x5"),
    ("Rhino", "Horn: damage x4+5", "x4"),
    ("Viper", "run 5", "8"),
    ("Centaur Warrior", "Sword: damage x4+10", "+10"),
    ("Dwarven Warrior", "Hammer: damage x3+10", "+10"),
    ("Elf Magus", "Rapier: damage x2+5", "+5"),
    ("Goblin Archer", "Sword: x2+5", "+5"),
    ("Mentalist", "Mental Defense: x6", "x8"),
    ("Aquatic Adventurer", "swim 24", "30"),
]

PRIORITIES = {"Ninja": 3, "Monster Hunter": 4, "Psychic Avenger": 4, "Weapon Master": 3, "Master Crime-Fighter": 3}


def shown(name):
    return preview(RuleListing(name, "bash", "", True, "", "", sheet=find("bash", name).written()))


def check_noted(name, figures):
    for figure in figures:
        if isinstance(figure, Misprint):
            assert {figure.printed} <= set(map(int, re.findall(r"\d+", find("bash", name).misprint)))


def check_claims(sheet, claims):
    sections = sheet["sections"]
    lines = [*sections["Defenses"], *sections["Attacks"], *sections.get("Skills", ())]
    for claim in claims.split(";"):
        title, colon, figures = claim.strip().partition(": ")
        if not colon:
            mode, squares = title.split()
            assert sheet["movement"][mode] == int(squares), claim
            continue
        (line,) = [each for each in lines if re.match(rf"{re.escape(title)}(:| [-+x])", each)]
        for figure in figures.split(", "):
            dice = r"(?<![0-9])" if re.match(r"[a-wyz(]", figure) else r"(?<![-+])"
            assert re.search(dice + re.escape(figure) + r"(?![0-9+])", line.removeprefix(title)), (figure, line)


def stats_of(sheet):
    return "".join(str(sheet["stats"][stat]) for stat in ("brawn", "agility", "mind"))


@pytest.mark.parametrize("name", MINIONS)
def test_a_minion_has_its_printed_figures(name):
    sheet = shown(name)
    static = (sheet["static"][key] for key in ("soak", "attack", "defense"))
    assert (sheet["cost"], stats_of(sheet), sheet["hits"], *static) == MINIONS[name]
    check_noted(name, MINIONS[name])


@pytest.mark.parametrize("name", OTHERS)
def test_an_archetype_or_villain_has_its_printed_cost(name):
    sheet = shown(name)
    assert (sheet["cost"], stats_of(sheet), sheet["hits"]) == (*OTHERS[name], 100)
    check_noted(name, OTHERS[name])


@pytest.mark.parametrize("name", DERIVED)
def test_the_sheet_works_out_the_figures_that_the_block_prints(name):
    check_claims(shown(name), DERIVED[name])


@pytest.mark.parametrize(("name", "right", "printed"), CORRECTED)
def test_a_misprinted_figure_follows_the_rules_and_is_noted(name, right, printed):
    check_claims(shown(name), right)
    assert printed in CATALOGUE[name].misprint


def test_printed_priorities():
    assert {name: shown(name)["priority"] for name in PRIORITIES} == PRIORITIES


# Figures that show only in play: the entry, what is done, and the multiplier of one of the last command's rolls.
IN_PLAY = [
    ("Alien Squad Leader", "edit Foe powers+='Armor 1'; attack It Foe --with 'Energy Sword'", "damage", 5),
    ("Monster Hunter", "edit Foe nature=supernatural; attack It Foe --with 'Sacred Weapon'", "damage", 5),
    ("Monster Hunter", "edit Foe nature=supernatural; attack It Foe --with 'Sacred Talisman'", "attack", 4),
    ("Mass Shifting Construct", "edit Foe powers+='Armor 1'; attack It Foe --with Phasing", "damage", 7),
    ("Barbarian Warrior", "damage It 50; damage It x1", "soak", 3),
    ("Barbarian Warrior", "damage It 50; attack Foe It --mod attack=50", "soak", 5),
    ("Living Elemental (Flame)", "damage It x1 --type bullet", "soak", 4),
    ("Megamorph", "use It Lead; attack It Foe --with Push", "damage", 10),
    ("Barbarian Warrior", "roll It mind --tactic sense=hearing", "check", 4),
    ("Animal Genius", "roll It mind --tactic sense=smell", "check", 7),
    ("Dragon", "roll It mind --tactic sense=smell", "check", 5),
    ("Champion of Justice", "roll It mind --tactic sense=vision", "check", 5),
    ("Wild Warrior", "roll It Outdoor/Survival --tactic sense=smell", "check", 7),
]


def played(game, name, commands):
    game(f"add --from {shlex.quote(name)} --name It")
    game.add("Foe", 1, 0, 0, role="villain" if CATALOGUE[name].kind == "archetype" else "hero")
    return [game(command) for command in commands.split(";")][-1]


@pytest.mark.parametrize(("name", "commands", "label", "multiplier"), IN_PLAY)
def test_a_printed_multiplier_is_the_one_rolled(game, name, commands, label, multiplier):
    assert rolled(played(game, name, commands), label)["multiplier"] == multiplier


@pytest.mark.parametrize(
    ("name", "commands", "claims"),
    [
        ("Elf Magus", "use It Conjured", "Soak: x3"),
        ("Giant", "use It Growing", "Soak: x2+25; Defense: -5x2; Unarmed: reach 5; run 15; jump 40"),
        ("Tiny", "use It Shrinking --tactic level=4", "Soak: -4x2; Defense: +4x2"),
        ("Mass Shifting Construct", "use It Density", "Soak: x3+25; Defense: -5x3"),
        ("Vampire Lord", "use It Wolf", "Wolf Bite: damage x3; run 12"),
        ("Megamorph", "use It Smoke", "fly 10"),
    ],
)
def test_a_power_that_is_switched_on_gives_the_printed_figures(game, name, commands, claims):
    played(game, name, commands)
    check_claims(game.sheet("It"), claims)


@pytest.mark.parametrize(
    ("name", "power", "brawn"),
    [
        ("Adventurous Explorer", "Whip Bind", 10),
        ("Masked Detective", "Gas Gun", 20),
        ("Archer", "Bolo Arrow", 20),
        ("Stretcher", "Constriction", 20),
        ("Swing Line Skulk", "Line Tie", 20),
        ("Weather Controller", "Ice Capture", 20),
        ("Amazon", "Whip Wrap", 30),
        ("Avenging Spirit", "Chain Bind", 30),
        ("Giant Spider", "Webbing", 20),
    ],
)
def test_bonds_have_their_printed_strength(game, name, power, brawn):
    played(game, name, f"attack It Foe --with '{power}'")
    assert {each["name"]: each["level"] for each in game.sheet("Foe")["effects"]}["immobilized"] == brawn


@pytest.mark.parametrize(
    ("name", "commands", "figure"),
    [
        ("Zombie", "attack It Foe --with grab", 14),
        ("Zombie Horde", "attack It Foe --with grab", 29),
        ("Cultist Mob", "attack It Foe --with grab", 22),
        ("Werewolf", "attack It Foe --with Claws --tactic attacks=2", 12),
        ("Vampire Vassal", "expose It 'holy ground'; damage It x1", 6),
    ],
)
def test_a_minions_other_printed_averages_are_used(game, name, commands, figure):
    assert figure in [each["result"] for each in played(game, name, commands)["events"] if each["type"] == "static"]


@pytest.mark.parametrize(
    ("name", "power", "hits"), [("Sorcerer", "Force", 160), ("Flame Elemental", "Fire Shield", 30)]
)
def test_a_field_has_its_printed_hits(game, name, power, hits):
    played(game, name, f"use It '{power}'")
    assert f"{hits} Hits" in game.text("sheet It")


@pytest.mark.parametrize("kind", ["fire", "cold"])
def test_power_armor_is_immune_to_temperatures(game, kind):
    played(game, "Power Armor", f"damage It --incoming 500 --type {kind}")
    assert game.hits("It") == 100


def test_the_aquatic_adventurer_is_pushed_half_as_far(game):
    game("add --from brick")
    pushed = played(game, "Aquatic Adventurer", "attack Brick It --with Shockwave --dice damage=6,4 --dice defense=1,2")
    assert event(pushed, "knocked_back")["feet"] == (10 * 10 - 10 * 4) // 2
