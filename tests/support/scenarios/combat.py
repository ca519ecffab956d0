from tests.support.kit import power
from tests.support.scenario import Scenario, sheet

KINDS = (
    "power", "limitation", "enhancement", "special limitation", "special enhancement", "quality", "weakness", "style",
    "trait", "condition", "move", "tactic", "weapon",
)  # fmt: skip

HIT = "--dice attack=6,5 --dice defense=1,2"
HARD = f"{HIT} --dice damage=6,6,6,5 --dice soak=1,2"
WON = "--dice check=6,6,6,5 --dice check=1,2"
FIGHT = "fight start --dice priority:Ace=6 --dice priority:Vex=1"
PAGE = ["next", "next"]
LOOK, PUNCH, PUNCHED = "sheet Ace", f"attack Ace Vex {HARD}", f"attack Vex Ace {HARD}"
GRAB = f"attack Ace Vex --with grab {HIT}"
MOOKS = [sheet("Ace", stats=(4, 3, 2)), *(sheet(name, stats=(1, 1, 1), role="minion") for name in ("Al", "Bo"))]


def duel(powers, *commands, vex=(), theirs=None, **keys):
    """Ace has `powers` and `keys`, and Vex has `vex` and `theirs`."""
    powers = powers if isinstance(powers, list) else [powers]
    return Scenario([sheet("Ace", *powers, **keys), sheet("Vex", *vex, role="villain", **theirs or {})], list(commands))


def using(name, level, options="", **keys):
    return duel(power(name, level, **keys), f'use Ace "{name}" {options}', LOOK)


def striking(name, level, options=HARD, *after, vex=(), **keys):
    return duel(power(name, level, **keys), f'attack Ace Vex --with "{name}" {options}', *after, vex=vex)


def limited(limitation, *commands, name="Special Attack", level=3, **keys):
    return duel(power(name, level, limitations=[limitation], **keys), *commands)


def enhanced(enhancement, name, level, *commands, vex=(), theirs=None, **keys):
    return duel(power(name, level, enhancements=[enhancement], **keys), *commands, vex=vex, theirs=theirs)


def styled(style, *commands):
    return duel(power("Martial Arts Mastery", 1, styles=[style]), *commands)


def weak(kind, *commands):
    return duel("Armor 1", *commands, weaknesses=[{"kind": kind, "to": "fire"}])


def under(condition, *commands, **keys):
    return duel("Flight 2", f'effect Ace "{condition}"', *commands, **keys)


def armed(weapon, options=""):
    return duel([], f'attack Ace Vex --with "{weapon}" {HARD} {options}', equipment=[weapon])


def holding(move, options=HIT):
    return duel([], GRAB, f"attack Ace Vex --with {move} {options}", theirs={"equipment": ["Pistol"]})


BLAST = f"attack Ace Vex --with special {HIT} --dice damage=1,2"
GADGET = [power("Armor", 2, limitations=["Gadget"])]
SHRUNK = "use Ace shrinking"
IMP = {"name": "Imp", "brawn": 1}

POWERS = {
    **{
        name.lower().replace(" ", "-"): duel(f"{name} {level}", LOOK)
        for name, level in {
            "Clinging": 1, "Flight": 2, "Gliding": 1, "Hovering": 1, "Super Jump": 2, "Super Running": 2,
            "Super Swimming": 2, "Burrowing": 2, "Swinging": 2, "Teleportation": 2, "Danger Sense": 2, "Deflect": 1,
            "Mind Shield": 1, "Fleet of Foot": 1, "Stretching": 2, "Size": 2,
        }.items()
    },
    **{
        name.lower().replace(" ", "-"): using(name, level, WON)
        for name, level in {
            "Gateway": 1, "Force Field": 2, "Damage Shield": 2, "Scan": 1, "Clairvoyance": 1, "Sense X": 1,
            "Illusion": 1, "Conjuring": 1, "Transmutation": 1, "X Mastery": 1, "Summoning": 1, "Animation": 1,
            "Duplication": 1, "Growing": 2, "Density Increase": 2, "Shrinking": 2, "Boost": 1, "Super Speed": 3,
        }.items()
    },
    **{
        name.lower().replace(" ", "-"): striking(name, level, f"{HARD} {WON}", vex=["Armor 1"])
        for name, level in {
            "Special Attack": 2, "Push": 2, "Continual Damage": 2, "Immobilization": 2, "Nullify": 2, "Slow": 1,
            "Weaken": 2, "Damage Field": 2, "Telekinesis": 3, "Confusion": 1, "Daze": 2, "Memory Tampering": 4,
            "Mind Control": 5, "Suggestion": 1, "Telepath": 2, "Copycat": 4,
        }.items()
    },
    "dimensional-teleportation": duel(power("Dimensional Teleportation", 1, to=["Limbo"]), "use Ace dim -t to=Hades"),
    "armor": duel("Armor 2", PUNCHED),
    "immunity": duel(power("Immunity", 1, to=["fire"]), "damage Ace x9 --type fire"),
    "resistance": duel(power("Resistance", 1, to=["fire"]), "damage Ace x9 --type fire"),
    "damage-aura": duel("Damage Aura 2", "use Ace damage", PUNCHED),
    "keen-senses": duel("Keen Smell", "roll Ace mind -t sense=smell"),
    "super-senses": duel(power("Super Senses", 2, to=["sonar"]), "use Vex invis", PUNCH, vex=["Invisibility 5"]),
    "x-ray-vision": duel("X-Ray Vision", "use Ace x-ray -t through=lead"),
    "invisibility": duel("Invisibility 3", "use Ace invis", PUNCHED),
    "mind-spikes": duel("Mind Spikes 3", "attack Vex Ace --with daze", vex=["Daze 2"]),
    "restore": duel("Restore 2", "effect Vex dazed", "use Ace restore Vex"),
    "attack-weak-point": duel("Attack Weak Point", f"{PUNCH} --mod attack=4"),
    "double-taps": duel("Double Taps", "attack Ace Vex --with pistol -t attacks=2", equipment=["Pistol"]),
    "offhand-shooting": duel("Offhand Shooting", "attack Ace Vex --with pistol -t attacks=2", equipment=["Pistol"]),
    "paired-weapons": duel("Paired Weapons", "attack Ace Vex -t attacks=2"),
    "swift-strike": duel("Swift Strike", "attack Ace Vex -t attacks=2"),
    "disarm-expert": duel("Disarm Expert", "attack Ace Vex --with disarm", theirs={"equipment": ["Pistol"]}),
    "martial-arts-mastery": duel("Martial Arts Mastery 3")._replace(on_reading=True),
    "skillful": duel("Skillful 1", skills=["Stealth+4"])._replace(on_reading=True),
    "weapon-technique": duel("Unarmed Technique 2", PUNCH),
    "healing": duel("Healing 2", "damage Ace 50", "use Ace healing"),
    "extra-limbs": duel("Extra Limbs 2", GRAB),
    "ghost-form": duel("Ghost Form 2", "use Ace ghost", PUNCHED),
    "astral-projection": duel("Astral Projection", "use Ace astral", PUNCHED),
    "skill-mimic": duel("Skill Mimic 4", "use Ace skill -t skill=Stealth", "roll Ace stealth"),
    "mimic": duel("Mimic 3", "use Ace mimic -t size=2"),
    "shape-shifting": using("Shape-Shifting", 4, "-t brawn=3 -t agility=1"),
}  # fmt: skip

MODIFIERS = {
    "activation": limited("Activation", f"{BLAST} --dice activation=1"),
    "always-on": limited("Always On", PUNCHED, name="Growing"),
    "burn-out": limited("Burn-Out", f"{BLAST} --dice drain=1", BLAST),
    "charges": limited("Charges", *[BLAST] * 4),
    "concentration": limited("Concentration", FIGHT, BLAST, PUNCH),
    "disorienting": limited("Disorienting", FIGHT, BLAST, *PAGE, PUNCH),
    "energy-cost": limited("Energy Cost", *[BLAST] * 3, level=5),
    "fading": limited("Fading", BLAST, BLAST),
    "finite": limited("Finite", *[f"{BLAST} --dice drain=1"] * 4),
    "gadget": limited("Gadget", 'effect Ace "broken: armor"', PUNCHED, name="Armor"),
    "gradual": limited("Gradual", BLAST),
    "immobile": limited("Immobile", f"{BLAST} --moved 2"),
    "only-affects-others": limited("Only Affects Others", "use Ace healing", name="Healing"),
    "only-affects-x": limited("Only Affects Robots", BLAST),
    "personal": limited("Personal", "use Ace force Vex", name="Force Field"),
    "same-source": duel(
        [
            power("Swinging", 2, limitations=["Burn-Out"]),
            power("Special Attack", 3, limitations=["Same Source: Swinging"]),
        ],
        "use Ace swinging --dice drain=1",
        BLAST,
    ),
    "single-use": limited("Single Use", BLAST, BLAST),
    "situational": limited("Situational: while night", BLAST),
    "time-taking": limited("Time", FIGHT, BLAST),
    "tiring": limited("Tiring", FIGHT, BLAST, *PAGE, BLAST, *PAGE, BLAST),
    "ammunition": limited("Ammo Gadget", *[BLAST] * 5),
    "easily-taken": limited("Easily Taken", f"attack Vex Ace --with disarm {HIT}"),
    "fragile": limited("Fragile", f"attack Vex Ace --with break {HARD}"),
    "brachiating": limited("Brachiating", "use Ace swinging -t catch", name="Swinging", level=2),
    "movement-only": limited("Movement Only", FIGHT, "use Ace super", "next", PUNCH, name="Super Speed"),
    "partial-coverage": limited("Partial Coverage", f"{PUNCHED} --called", name="Armor"),
    "field-weakness": limited("Weakness vs. fire", "use Ace force", "damage Ace x3 --type fire", name="Force Field"),
    "affects-others": enhanced("Affects Others", "Flight", 1, "use Ace flight Vex"),
    "affects-x": enhanced("Affects Ghost Form", "Special Attack", 2, "use Vex ghost", BLAST, vex=["Ghost Form 3"]),
    "added-area": duel(
        power("Healing", 1, area="small burst", enhancements=["Affects Others"]), "use Ace healing Ace Vex"
    )._replace(without=duel(power("Healing", 1, enhancements=["Affects Others"])).sheets),
    "added-range": duel(
        power("Healing", 1, range="close", enhancements=["Affects Others"]), "use Ace heal Vex --range 4"
    )._replace(without=duel(power("Healing", 1, enhancements=["Affects Others"])).sheets),
    "extended-duration": enhanced("Extended Duration: hours", "Slow", 1, f"attack Ace Vex --with slow {HIT}"),
    "extra-effect": enhanced("Extra Effect vs. Armor", "Special Attack", 2, BLAST, vex=["Armor 1"]),
    "linked": duel([power("Special Attack", 2, enhancements=["Linked: Slow"]), "Slow 1"], BLAST),
    "multi-power": duel(
        [power("Flight", 2, enhancements=["Multi-Power: Armor"]), "Armor 2"], "use Ace flight", PUNCHED
    ),
    "recharge": duel(
        power("Special Attack", 2, limitations=["Burn-Out"], enhancements=["Recharge"]),
        FIGHT,
        f"{BLAST} --dice drain=1",
        "next",
        "next --dice recharge=6",
        BLAST,
    ),
    "second-nature": enhanced("Second Nature", "Flight", 1, "use Ace flight", "damage Ace 5"),
    "variable": enhanced("Variable", "Special Attack", 3, f"{BLAST} -t hit=2"),
    "lingering": enhanced("Lingering", "Confusion", 2, "attack Ace Vex --with confusion", area="small burst"),
    "warding": enhanced("Warding", "Confusion", 1, "use Ace confusion"),
    "all-hand-to-hand": duel(
        power("Weapon Technique", 1, enhancements=["All Hand-to-Hand"]), LOOK, equipment=["Sword"]
    ),
    "all-ranged": duel(power("Weapon Technique", 1, enhancements=["All Ranged"]), LOOK, equipment=["Bow"]),
    "all-weapons": duel(power("Weapon Technique", 1, enhancements=["All Weapons"]), LOOK, equipment=["Bow"]),
    "three-types": enhanced("Three Types", "Summoning", 1, "edit Ace 'powers.Summoning.forms+=Bat'", forms=[IMP]),
    "any-creature": enhanced("Any Creature", "Summoning", 2, "use Ace summoning -t brawn=2", forms=[IMP]),
    "menagerie": enhanced("Menagerie", "Summoning", 1, "use Ace summoning", forms=[{"name": "Tattoo Demon"}]),
    "full-strength": enhanced("Full Strength", "Shrinking", 2, SHRUNK, "roll Ace brawn"),
    "full-speed": enhanced("Full Speed", "Shrinking", 2, SHRUNK, LOOK),
    "reactive": enhanced("Reactive", "Shrinking", 2, "attack Vex Ace -t react"),
    "lasts-an-issue": enhanced("Lasts an Issue", "Copycat", 2, f"attack Ace Vex --with copy {HIT}", vex=["Armor 1"]),
    "permanent": enhanced("Permanent", "Copycat", 2, f"attack Ace Vex --with copy {HIT}", vex=["Armor 1"]),
    "maintained": duel("Flight 1", "use Ace flight", "damage Ace 5"),
    "sustained": duel("Growing 1", "use Ace growing", "damage Ace 100"),
    "loaded": duel([], *["attack Ace Vex --with bazooka"] * 2, equipment=["Bazooka"]),
    "sniping": armed("Sniper Rifle", "--range 63"),
}

TRAITS = {
    "damaging": weak("damaging", "damage Ace x3 --type fire"),
    "devastating-damaging": weak("devastating damaging", "damage Ace x3 --type fire"),
    "negating": weak("negating", "expose Ace fire", LOOK),
    "devastating-negating": weak("devastating negating", "expose Ace fire", LOOK),
    "fast-style": styled("Fast", LOOK),
    "tough-style": styled("Tough", PUNCHED),
    "defensive-style": styled("Defensive", PUNCHED),
    "grappling-style": styled("Grappling", GRAB),
    "tricky-style": styled("Tricky", "attack Vex Ace --dice attack=1,2 --dice defense=5,5,1"),
    **{
        key: duel([], role="minion", traits=[name])._replace(on_reading=True)
        for key, name in {"mob": "Mob", "defenseless": "Unarmed", "advanced-gear": "Advanced Gear"}.items()
    },
}

CONDITIONS = {
    "unconscious": under("unconscious", PUNCH),
    "prone": under("prone", LOOK),
    "helpless": under("helpless", PUNCHED),
    "suffering": under("suffering 3", FIGHT),
    "immobilized": under("immobilized 30", FIGHT),
    "nullified": under("nullified: flight", LOOK),
    "slowed": under("slowed", LOOK),
    "weakened": under("weakened: brawn 2", "roll Ace brawn"),
    "shielded": under("shielded 60", PUNCHED),
    "in-damage-field": under("in damage field 2", FIGHT),
    "confused": under("confused", "roll Ace agility"),
    "warded": under("warded", PUNCHED),
    "dazed": under("dazed", PUNCHED),
    "controlled": duel("Mind Control", f"attack Ace Vex --with mind {HIT}", PUNCHED),
    "disoriented": under("disoriented", PUNCH),
    "disarmed": under("disarmed: pistol", "attack Ace Vex --with pistol", equipment=["Pistol"]),
    "broken": under("broken: pistol", "attack Ace Vex --with pistol", equipment=["Pistol"]),
    "behind-cover": under("cover 30", "attack Vex Ace --dice attack=4,3 --dice defense=4,2"),
    "stapled": under("stapled", FIGHT),
    "grabbed": duel([], GRAB, PUNCH),
    "restrained": under("restrained", PUNCH),
}

MOVES = {
    "snap-out": duel([], "effect Vex controlled", "use Ace snap Vex"),
    "second-wind": limited("Energy Cost", BLAST, "use Ace second"),
    "build-up": limited("Gradual: anger", "use Ace build", BLAST),
    "rest": limited("Fading", BLAST, "use Ace rest", BLAST),
    "take": duel([], "effect Vex helpless", "use Ace take Vex", vex=GADGET),
    "pick-up": duel(GADGET, 'effect Ace "disarmed: armor"', "use Ace pick", PUNCHED),
    "body-slam": duel([], f"attack Ace Vex --with body {HIT}"),
    "alley-oop": Scenario([sheet("Ace"), sheet("Kit")], ["use Ace alley Kit"]),
    "improvise-cover": duel([], f"use Ace improvise-cover -t material=wood {WON}"),
    "lift": duel([], "use Ace lift -t pounds=300"),
    "creep": duel([], "use Ace creep"),
    "top-speed": duel("Flight 2", 'use Ace "top speed"'),
    "smash": duel([], "use Ace smash -t material=wood"),
    "light-improvised": duel([], f"attack Ace Vex --with light {HARD}"),
    "heavy-improvised": duel([], f"attack Ace Vex --with heavy {HARD}"),
    "grab": duel([], GRAB),
    "break-free": duel([], GRAB, f"use Vex break-free {HIT}"),
    "release": duel([], GRAB, "use Ace release"),
    **{move: holding(move, HARD) for move in ("carry", "throw", "crush", "wrest", "restrain", "block")},
    "wield": Scenario(MOOKS, [f"attack Ace Al --with grab {HIT}", f"attack Ace Bo --with wield {HARD}"]),
    "heads-together": Scenario(MOOKS, [f"attack Ace Al Bo --with heads {HIT}"]),
    "pull-off": duel([], f"attack Ace Vex --with pull {HIT}", vex=["Clinging"]),
    "reload": duel([], "attack Ace Vex --with bazooka", "use Ace reload", equipment=["Bazooka"]),
}

TACTICS = {
    **{word: duel([], f"{PUNCH} -t {word}") for word in ("called", "wall", "no-knock-back", "lethal", "trip")},
    **{word: duel([], f"{PUNCH} -t {word}", vex=GADGET) for word in ("disarm", "break")},
    "cover": duel([], "attack Ace Vex --cover --dice attack=4,3 --dice defense=4,2"),
    "barrier": duel([], "use Vex force", f"{PUNCH} -t barrier", vex=["Force Field 2"]),
    "moved": duel("Flight 4", f"{PUNCH} --moved 20"),
    "distance": duel([], f"{PUNCH} --range 3"),
    "taken": Scenario([*duel([]).sheets, sheet("Pal")], [PUNCHED, "interrupt Pal --take-hit"]),
    "applies": enhanced("Extra Effect vs. Robots", "Special Attack", 2, f"{BLAST} -t applies"),
    "staple": armed("Bow", "-t staple"),
    "weak-point": duel("Attack Weak Point", f"{PUNCH} -t weak-point"),
    "opening": duel("Disarm Expert", f"{PUNCH} -t opening", vex=GADGET),
    "react": enhanced("Reactive", "Shrinking", 2, "attack Vex Ace -t react"),
    "full-auto": armed("Assault Rifle", "-t full-auto"),
    "scope": armed("Sniper Rifle", "--range 63 -t scope"),
}

WEAPONS = {
    name.lower().replace(" ", "-"): armed(name)
    for name in (
        "Pistol", "Shotgun", "Assault Rifle", "Tripod Machinegun", "Rifle", "Sniper Rifle", "Bow", "Grenade",
        "Molotov Cocktail", "Bazooka", "C4", "Knife", "Brass Knuckles", "Whip", "Sword", "Club", "Two-Handed Sword",
        "Sledgehammer",
    )
}  # fmt: skip

SCENARIOS = POWERS | MODIFIERS | TRAITS | CONDITIONS | MOVES | TACTICS | WEAPONS
