"""A roll that was worked out before is the one that would be worked out now."""

import random
import runpy
import shlex

import pytest
from attrs import evolve
from msgspec.structs import replace

from longbox.engine.core.play import Play
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.rolls.roll import FORMULAS_KEPT
from longbox.engine.games.bash.traits.gather import held_by, traits_of
from longbox.engine.games.bash.traits.hooks import AGAINST, FIGURE, ROLL, STANDS
from longbox.engine.mechanics.stored_commands import Attack, Check
from longbox.engine.rulebook.hooks import TopicHook
from longbox.events.sheet import Effect
from longbox.events.vocabulary import NARRATOR, EffectBegan, EffectEnded, Rewritten, Rolled, Stood
from longbox.projections.replay import copy_of
from tests.support.decision_kit import SEED, Given
from tests.support.kit import SCENARIO_FILES, longbox
from tests.support.scenario import sheet

CACHED = (ROLL, AGAINST, STANDS, FIGURE)
SCENARIOS = {key: each for path in SCENARIO_FILES for key, each in runpy.run_path(str(path))["SCENARIOS"].items()}


def without(whole, *names):
    """A copy on which reading any of these raises AttributeError."""
    copy = evolve(whole)
    for name in names:
        delattr(copy, name)
    return copy


def steady_part_of(question):
    def fighter(who):
        return who and without(who, "hits", "lethal", "pools", "injuries", "position", "zones")

    state = without(question.state, "characters", "fight", "tallies", "now", "map", "ended", "sessions", "in_session")
    foe = {"foe": fighter(question.foe)} if hasattr(question, "foe") else {}
    return replace(question, state=state, who=fighter(question.who), **foe)


@pytest.mark.parametrize("key", SCENARIOS)
def test_a_steady_answer_reads_only_sheets_effects_and_rules(key, new_game, monkeypatch):
    scenario, unwatched, faults = SCENARIOS[key], TopicHook.ask, []

    def ask(hook, traits, question, on=""):
        found = unwatched(hook, traits, question, on)
        for answer, trait in hook.answers(traits, on) if hook in CACHED else ():
            if any(plug.answer is answer and plug.steady for plug in RULEBOOK.plugs(trait.rule)):
                expected = answer(trait, question)
                try:
                    assert answer(trait, steady_part_of(question)) == expected
                except (AttributeError, AssertionError) as fault:
                    faults.append((trait.rule, answer.__name__, fault))
        return found

    monkeypatch.setattr(TopicHook, "ask", ask)
    game = new_game(scenario.options)
    game.add_sheet(scenario.sheets)
    for command in scenario.commands:
        longbox("-c", game.path, *shlex.split(command))
    assert faults == []


def attack(state, target="Vex", origin=2):
    play = Play(state, Attack(("Ace",), (target,), "Unarmed"), SEED, origin)
    play.decide()
    return play


def duel():
    return Given(sheet("Ace", stats=(3, 5, 2)), sheet("Vex", "Armor 1", stats=(5, 1, 2), role="villain")).state


CHANGES = {
    "own effect": lambda state: EffectBegan("Ace", Effect("confused", level=2)),
    "foe's effect": lambda state: EffectBegan("Vex", Effect("weakened", "brawn", 2)),
    "foe's effect on their roll": lambda state: EffectBegan("Vex", Effect("warded", level=2)),
    "scene": lambda state: EffectBegan(NARRATOR, Effect("underwater")),
    "sheet": lambda state: Rewritten("Vex", replace(state.characters["Vex"].sheet, powers=()), 100, ""),
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_attack_after_a_change_is_as_if_none_had_gone_before(change):
    state = duel()
    before = [each.why for each in attack(state).events if isinstance(each, Rolled)]
    Play(state, Attack((), (), ""), SEED, 3).emit(CHANGES[change](state))
    fresh = copy_of(state)
    fresh.memos.clear()
    after = attack(state).events
    assert after == attack(fresh).events
    assert [each.why for each in after if isinstance(each, Rolled | Stood)] != before


def test_checks_among_effects_that_come_and_go_are_as_if_nothing_were_kept():
    state, chance, seen = duel(), random.Random(1), set()
    effects = [Effect("confused", level=2), Effect("weakened", "brawn", 2), Effect("nullified", "Armor")]
    for origin in range(2, 42):
        effect = chance.choice(effects)
        is_held = effect.key in state.characters["Vex"].effects
        Play(state, Attack((), (), ""), SEED, 1).emit(
            EffectEnded("Vex", effect.key) if is_held else EffectBegan("Vex", effect)
        )
        fresh = copy_of(state)
        fresh.memos.clear()
        command = Check(("Vex",), chance.choice(["Brawn", "Mind", "Athletics"]), (20,))
        kept, unkept = (Play(each, command, SEED, origin) for each in (state, fresh))
        kept.decide()
        unkept.decide()
        assert kept.events == unkept.events
        assert held_by(state, state.characters["Vex"]).keys() == held_by(fresh, fresh.characters["Vex"]).keys()
        seen |= {(each.of, each.why) for each in kept.events if isinstance(each, Rolled)}
    assert len(seen) > 3  # the effects did change the rolls


def test_what_is_kept_does_not_grow_with_the_foes_met():
    state = duel()
    for number in range(2 * FORMULAS_KEPT):
        play = attack(state)
        state.characters["Vex"].hits = 100
        play.emit(EffectBegan("Vex", Effect("marked", str(number))))
        if number:
            play.emit(EffectEnded("Vex", f"marked:{number - 1}"))
    assert len(traits_of(state, state.characters["Ace"]).memo) < FORMULAS_KEPT + 20
