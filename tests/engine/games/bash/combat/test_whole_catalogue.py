"""What must hold of every ready-made character and every power, on seeded dice."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from longbox.engine.core.command import Amendment, Modifier
from longbox.engine.core.play import Play
from longbox.engine.games import bash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.damage import scales_of, strike
from longbox.engine.games.bash.combat.means import attack_names, prepare, type_tags
from longbox.engine.games.bash.combat.own_words import things_in
from longbox.engine.games.bash.commands.teamwork import Teamwork
from longbox.engine.games.bash.sheets import views
from longbox.engine.games.bash.sheets.catalogue import CATALOGUE
from longbox.engine.games.bash.sheets.idle_details import details_in
from longbox.engine.games.bash.traits.gather import held_by
from longbox.engine.games.bash.traits.questions import Blow
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics.stored_commands import Attack, Check, Use
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Attacked, Damaged, Gained, Part, Rolled, Spent, Stood
from longbox.projections.replay import copy_of
from tests.support.decision_kit import Given
from tests.support.kit import events
from tests.support.scenario import sheet

CAST = [name for name, entry in CATALOGUE.items() if name == entry.written()["name"]]
PEOPLE = [name for name in CAST if CATALOGUE[name].kind in ("archetype", "minion", "villain")]
POWERS = [key for key, entry in RULEBOOK.items("power") if entry.category != "cosmic"]
DUMMY = sheet("Foe", stats=(1, 1, 1), role="villain", hits=900)
NEEDS = {"damage-field": {"area": "small burst"}, "damage-shield": {"damage": 3}}
NEEDS |= {key: {"to": ["physical"]} for key in ("immunity", "resistance")}
SURE = (Modifier("attack", 90),)

each_person = pytest.mark.parametrize("name", PEOPLE)
each_power = pytest.mark.parametrize("key", POWERS)


def ready_made(name, role="hero", called="It"):
    return CATALOGUE[name].written(role) | {"name": called, "role": role}


def played(state, command, seed=0):
    """None if it is refused."""
    play = Play(copy_of(state), command, bytes([seed]) * 16, 50)
    with suppress(Refusal):
        play.decide()
        return play


def switched_on(state, who):
    """With every power that they can use on themself in use."""
    for name, held in held_by(state, state.characters[who]).items():
        if not held.qualities.isdisjoint(("switched", "two-effects")) and held.power.rule != "shape-shifting":
            state = getattr(played(state, Use(who, name)), "state", state)
    return state


def rolls(play, who, label):
    made = (each for each in play.events if isinstance(each, Rolled | Stood))
    return [each for each in made if (each.who, each.label) == (who, label) and getattr(each, "kept", True)]


def terms(roll):
    return roll.multiplier, roll.dice_bonus, roll.result_bonus


def notation(roll):
    halving = [part.result for part in roll.why if part.rule == "halved"]
    dice, bonus = (f"{number:+}" if number else "" for number in (roll.dice_bonus, roll.result_bonus - sum(halving)))
    return f"{dice}x{roll.multiplier}{bonus}" + " halved" * bool(halving)


# Every damage roll has its power's modifiers


def damage_caused_by(key, *enhancements):
    """The multiplier of each damage roll that the power makes, as it attacks, lingers and is attacked."""
    entry = RULEBOOK[key]
    own = {"power": key, "name": "It", "level": entry.levels[-1], "enhancements": list(enhancements)}
    own |= NEEDS.get(key, {})
    foe = sheet("Foe", "Daze 2", stats=(0, 1, 1), role="villain", hits=900, nature=["undead"])
    state = Given(sheet("Ace", own, hits=900), foe).state
    made = []
    if play := played(state, Attack(("Ace",), ("Foe",), "It", mods=(*SURE, Modifier("soak", -20)))):
        due(play, play.state.characters["Foe"], "panel")
        made += rolls(play, "Ace", "damage")
    for using in ("Unarmed", "Daze", "grab"):
        if play := played(switched_on(state, "Ace"), Attack(("Foe",), ("Ace",), using, mods=SURE)):
            due(play, play.state.characters["Ace"], "panel")
            made += rolls(play, "Ace", "damage")
    return [each.multiplier for each in made]


@each_power
def test_extra_effect_is_on_every_damage_roll_that_a_power_causes(key):
    assert damage_caused_by(key, "Extra Effect vs. Undead") == [each + 2 for each in damage_caused_by(key)]


def test_those_rolls_include_the_later_ones_and_the_reactions():
    counts = {"continual-damage": 2, "venomous": 2, "damage-field": 1, "damage-aura": 4, "mind-spikes": 1}
    assert {key: len(damage_caused_by(key)) for key in counts} == counts
    assert damage_caused_by("damage-shield")


def test_an_attackers_damage_cannot_be_rolled_without_a_means():
    play = played(Given(sheet("Ace"), DUMMY).state, Check(("Ace",), "mind"))
    ace, foe = play.state.characters.values()
    with pytest.raises(ValueError, match="modifiers"):
        strike(play, Blow(play.state, foe, frozenset(), ace), [Part("It", 3)])


def test_no_rule_rolls_damage_from_bare_parts():
    rules = (Path(bash.__file__).parent / "rules").rglob("*.py")
    assert [path.name for path in rules if re.search(r'roll_parts\([^)]*"damage"', path.read_text())] == []


# A gang's hits are single hits


@each_person
def test_a_gang_fares_as_its_members_would_one_by_one_on_the_same_counts(name):
    thugs = [sheet(f"T{n}", stats=(0, 4, 1), role="minion", hits=50) for n in range(4)]
    state = switched_on(Given(ready_made(name) | {"hits": 900}, *thugs).state, "It")
    for seed, tactics in enumerate([{}, {"cover": ""}] * 3):
        attack = Attack(tuple(each["name"] for each in thugs), ("It",), "Unarmed", tactics=tactics)
        if not (together := played(state, attack, seed)) or not (dodges := rolls(together, "It", "defense")):
            continue
        verdict = next(each for each in together.events if isinstance(each, Attacked))
        hits = sum(verdict.result - 5 * place - verdict.against >= (10 if tactics else 1) for place in range(4))
        if hits:
            assert rolls(together, "T0", "damage")[0].dice_bonus == hits - 1
        alone = played(state, replace(attack, who=("T0",), mods=SURE), seed)
        if len(set(dodges[0].faces)) == len(dodges[0].faces):  # doubles bring on replies to a miss
            hurt = [each.who for each in together.events if isinstance(each, Damaged) and each.who != "It"]
            each_hit = sum(isinstance(each, Damaged) and each.who == "T0" for each in alone.events)
            assert hurt == [who for who in attack.who[:hits] for _ in range(each_hit)]


# Cover


@each_person
def test_cover_is_10_on_the_dodge_of_a_burst_and_a_lead_of_10_against_anything_else(name):
    state = Given(ready_made(name), DUMMY).state
    for using in [*attack_names(state, state.characters["It"]), "body-slam", "grab"]:
        for seed in range(4):
            attack = Attack(("It",), ("Foe",), using)
            bare, covered = played(state, attack, seed), played(state, replace(attack, tactics={"cover": ""}), seed)
            if not (bare and covered and rolls(bare, "Foe", "defense")):
                continue
            gain = rolls(covered, "Foe", "defense")[0].result_bonus - rolls(bare, "Foe", "defense")[0].result_bonus
            if "burst" in prepare(state, state.characters["It"], using).means.tags:
                assert gain == 10
            else:
                verdict = next(each for each in covered.events if isinstance(each, Attacked))
                assert (gain, verdict.won) == (0, verdict.result - verdict.against >= 10)


# A borrowed stat


@each_person
def test_a_partners_stat_is_rolled_exactly_as_they_would_roll_it(name):
    weakling = sheet("Ace", stats=(0, 0, 1))
    state = switched_on(Given(weakling, ready_made(name), DUMMY).state, "It")
    # Training shapes their own punch, and is not part of the stat.
    trained = {"weapon-technique", "ghost-form", "astral-projection"}
    if not trained.isdisjoint(held.power.rule for held in held_by(state, state.characters["It"]).values()):
        state = Given(weakling, ready_made(name) | {"powers": []}, DUMMY).state
    punch = Attack(("It",), ("Foe",), "Unarmed", mods=SURE)
    own, team = played(state, punch), played(played(state, Teamwork(("Ace", "It"))).state, replace(punch, who=("Ace",)))
    alone = played(state, replace(punch, who=("Ace",)))
    for label in ("attack", "damage") if own else ():
        for theirs in rolls(own, "It", label)[:1]:
            best = max(rolls(alone, "Ace", label)[0], theirs, key=average)
            assert terms(rolls(team, "Ace", label)[0]) == terms(best)


def average(roll):
    return (7 + roll.dice_bonus) * (roll.multiplier or 1) + roll.result_bonus


# Sheets


@each_person
def test_every_figure_on_a_sheet_is_the_one_that_is_rolled(name):
    written = CATALOGUE[name].written() | {"name": "It"}
    written["skills"] = written.get("skills") or ["Perform/Singing", "Athletics/Acrobatics"]
    gunman = DUMMY | {"equipment": ["Pistol"], "role": "villain" if written["role"] == "hero" else "hero"}
    state = switched_on(Given(written, gunman).state, "It")
    it = state.characters["It"]
    figures = views.figures(state, it)
    lines = {str(heading): list(map(str, lines)) for heading, lines in views.sections(state, it)}
    for shown, line in zip(figures["attacks"], lines["Attacks"], strict=True):
        attack = Attack(("It",), ("Foe",), shown["name"], mods=(Modifier("defense", -90),))
        if play := played(state, attack):
            for roll in rolls(play, "It", "attack")[:1]:
                assert roll.multiplier == shown["hit"] and f"hit {notation(roll)}" in line
                assert not isinstance(roll, Stood) or roll.result == shown["static"]
            for roll in rolls(play, "It", "damage")[: bool(shown["damage"])]:
                assert roll.multiplier == shown["damage"] and notation(roll) in line
    if shot := played(state, Attack(("Foe",), ("It",), "Pistol", mods=SURE)):
        for label in ("defense", "soak"):
            for roll in rolls(shot, "It", label)[:1]:
                assert roll.multiplier == figures[label]
                is_flat = label in figures["fixed"] and roll.multiplier == 1
                assert f"{label.title()} {roll.result if is_flat else notation(roll)}" in " ".join(lines["Defenses"])
                assert not isinstance(roll, Stood) or roll.result == (figures.get("static") or figures["fixed"])[label]
    for roll in rolls(played(state, Check(("It",), "Mental Defense")), "It", "check"):
        assert roll.multiplier == figures["mental_defense"]
    for skill, line in zip(it.sheet.skills, lines["Skills"], strict=True):
        for roll in rolls(played(state, Check(("It",), "/".join((skill.name, *skill.specialties[:1])))), "It", "check"):
            assert line.partition(" (")[0].endswith(f" {notation(roll)}")


# What is paid for


@each_person
def test_points_and_a_die_add_to_any_roll_just_what_they_should(name):
    purse = (Gained("It", "earned_hero_points", 9), Gained("It", "hero_dice", 1))
    state = Given(ready_made(name), DUMMY, *purse).state
    attacks = [Attack(("It",), ("Foe",), using, mods=SURE) for using in attack_names(state, state.characters["It"])]
    for seed, attack in enumerate([*attacks, Attack(("Foe",), ("It",), "Unarmed", mods=(Modifier("attack", 900),))]):
        before = played(state, attack, seed)
        for label in ("attack", "damage", "defense", "soak") if before else ():
            for roll in [each for each in rolls(before, "It", label)[:1] if isinstance(each, Rolled) and each.result]:
                for kind, amount, paid in (("points", 3, 3), ("die", 0, 1)):
                    after = played(
                        state, replace(attack, amendments=(Amendment(kind, "It", label, 0, 0, amount),)), seed
                    )
                    spent = [each for each in after.events if isinstance(each, Spent) and each.label == label]
                    added = amount or rolls(after, "It", "hero")[0].result * (roll.multiplier or 1)
                    assert sum(each.amount for each in spent) == paid
                    assert rolls(after, "It", label)[0].result == roll.result + added


@each_power
@pytest.mark.parametrize("target", ["Ann", "Cy"])
def test_a_die_is_paid_for_an_interrupt_only_if_it_rolls_or_the_attack_goes_differently(game, key, target):
    game.add("Ann"), game.add("Bad", role="villain")
    game.add("Cy", 2, 2, 2, {"power": key, "name": "It", "level": RULEBOOK[key].levels[-1], **NEEDS.get(key, {})})
    before = game(f"attack Bad {target} --dice attack=6,5 --dice defense=1,2 --dice damage=6,5 --dice soak=1,2")
    with suppress(AssertionError):  # refused
        game("interrupt Cy --with It")
    *_, interrupt, last = game("log")

    def blow(answer):
        kinds = ("rolled", "damaged", "knocked_back")
        return [[each.get(field) for field in ("result", "hits", "feet")] for k in kinds for each in events(answer, k)]

    assert game.pools("Cy")["hero_dice"] == (blow(last) == blow(before) and not blow(interrupt))


# Nothing that is accepted is idle


@each_person
def test_every_detail_of_a_ready_made_sheet_can_apply(name):
    state = switched_on(Given(ready_made(name)).state, "It")
    who = state.characters["It"]
    assert list(details_in(who.sheet)) == []
    covers = [held.power for held in held_by(state, who).values() if held.on]
    named = [(each.rule, thing) for each in covers if each.rule in ("immunity", "resistance") for thing in each.to]
    named += [(each.rule, each.detail) for each in who.sheet.weaknesses if each.rule.endswith("damaging")]
    for rule, thing in named:
        for kind in things_in(thing):
            assert rule in [each.rule for each in scales_of(Blow(state, who, type_tags(state, kind)))], thing
