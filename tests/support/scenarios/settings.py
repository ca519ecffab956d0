from tests.support.kit import power
from tests.support.scenario import Scenario, sheet

KINDS = ()
VEX = sheet("Vex", role="villain")
HIT = "--dice attack=6,5 --dice defense=1,2 --dice damage=6,5 --dice soak=1,2"
HUNGRY = "--rule starvation-and-thirst"


def ace(*powers, commands=("sheet Ace",), options="", **keys):
    return Scenario([sheet("Ace", *powers, **keys), VEX], list(commands), options)


def born(species, **keys):
    return ace(traits=[species], stats=(3, 3, 2), **keys)._replace(on_reading=True)


def armed(weapon):
    return ace(equipment=[weapon], commands=[f"attack Ace Vex --with {weapon.split()[0]} {HIT}"])


def flawed(name, *commands):
    return ace(disadvantages=[name], commands=commands)


BLAST = {"power": "Special Attack", "level": 2, "name": "Blast", "enhancements": ["Lethal"]}
SCENARIOS = {
    "declared-lethal": ace(BLAST, commands=[f"attack Ace Vex --with Blast {HIT}"], options="--setting iron"),
    "stun": ace(equipment=["Pistol"], commands=["attack Ace Vex --with Pistol -t stun --lethal"]),
    **{word: ace(commands=[f"attack Ace Vex -t {word}"]) for word in ("crowded", "sparse", "careful")},
    "lethal-weapons": ace(
        advantages=["Lethal Weapons"], commands=["attack Ace Vex --lethal"], options="--setting iron"
    ),
    "addict": flawed("Addict", "invoke Ace addict", "time 4d", "roll Ace mind"),
    "withdrawal": ace(commands=["effect Ace withdrawal", "roll Ace mind"]),
    "grimoire": ace("Armor 2", advantages=["Grimoire"], commands=["invoke Ace grimoire armor flight"]),
    "royalty": ace(advantages=["Royalty"], commands=["fame start Ace"], options="--rule fame"),
    "cursed": flawed("Cursed", "roll Ace mind", "reroll Ace --by Narrator"),
    "honor-bound": flawed("Honor Bound", "invoke Ace honor"),
    "dishonored": ace(commands=["effect Ace dishonored", "roll Ace mind"]),
    "elephant-gun": armed("Elephant Gun"),
    "tommy-gun": armed("Tommy Gun"),
    "bayonet": armed("Bayonet"),
    "flame-thrower": armed("Flame-Thrower"),
    "energy-reserve": ace(
        "Energy Reserve 2", power("Flight", 2, limitations=["Energy Cost"]), commands=["use Ace flight", "scene"]
    ),
    "thirst": ace(commands=["hazard Ace thirst", "time 2d"], options=HUNGRY),
    "hunger": ace(commands=["hazard Ace hunger", "time 12d"], options=HUNGRY),
    "amphibious": ace("Amphibious", commands=["hazard Ace underwater", "fight start Ace", "next"]),
    "alien-aquatic": ace("Alien Aquatic 2"),
    "alien-clinging": ace("Alien Clinging"),
    "extra-arms": ace("Extra Arms", commands=["attack Ace Vex -t attacks=2"]),
    "alien-flight": ace("Alien Flight"),
    "alien-glide": ace("Alien Glide"),
    "alien-leap": ace("Alien Leap"),
    "leaping": ace("Alien Leap", commands=[f"attack Ace Vex -t leaping {HIT}"]),
    "natural-weapons": ace("Natural Weapons"),
    "alien-regeneration": ace("Alien Regeneration 2", commands=["damage Ace 50", "time 1h"]),
    "alien-stretching": ace("Alien Stretching 2"),
    "alien-senses": Scenario(
        [sheet("Ace", power("Alien Senses", 2, to=["infrared"])), sheet("Vex", "Invisibility 3", role="villain")],
        ["use Vex invisibility", "attack Ace Vex"],
    ),
    "tough-hide": ace("Tough Hide", commands=["damage Ace x3"]),
    "venomous": ace("Venomous 3", commands=[f"attack Ace Vex --with Venomous {HIT}"]),
    **{name.lower(): born(name) for name in ("Avinoid", "Catulian", "Durg", "Eldaru", "Saran", "Simbasa", "Wokana")},
    "ifurian": ace(traits=["Ifurian"], commands=["roll Ace agility"]),
    "human": ace(traits=["Human"], commands=["edit Ace agility=5"]),
    "half-breed": ace(traits=["Human", "Saran", "Half-Breed"], commands=["edit Ace traits=Half-Breed"]),
    "alternate-respiration": flawed("Alternate Respiration", "invoke Ace alternate"),
    "chemical-dependence": flawed("Chemical Dependence", "invoke Ace chemical", "time 2d"),
    "primitive": flawed("Primitive", "roll Ace computers"),
    "small-species": flawed("Small", "roll Ace agility"),
    "star-born": flawed("Star-Born", "roll Ace outdoor"),
    "first-edition": ace(advantages=["First Edition: soak 15"], commands=["damage Ace x3"]),
    "flat-armor": ace("Flat Armor 2", commands=["damage Ace x3"]),
    "tentacle": ace(
        "Immobilization 3",
        advantages=["Tentacle"],
        commands=["attack Ace Vex --with Immobilization --mod attack=30", "attack Vex Ace --force"],
    ),
    "maw": Scenario(
        [
            sheet("Ace", {"power": "Special Attack", "level": 1, "name": "Bite", "enhancements": ["Maw"]}),
            sheet("Arm", "Immobilization 3", advantages=["Tentacle"]),
            sheet("Vex", role="villain"),
        ],
        ["attack Arm Vex --with Immobilization --mod attack=30", "attack Ace Vex --with Bite"],
    ),
    "cloud": Scenario(
        [
            sheet("Ace", {"power": "Special Attack", "level": 1, "name": "Spores", "enhancements": ["Cloud"]}),
            sheet("Vex", "Deflect 2", role="villain"),
        ],
        ["attack Ace Vex --with Spores"],
    ),
    "enchanted": ace(
        {"power": "Special Attack", "level": 1, "name": "Staff", "enhancements": ["Enchanted"]},
        commands=["attack Ace Vex --with Staff"],
    ),
}
