"""`roll` and `contest`: stat and skill checks, specialties, untrained skills, difficulties and assistants."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import chain

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.core.names import candidates, matching, mentions, pick, pick_by_word, squash
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.combat.act_steps import ask_leave, pay_costs
from longbox.engine.games.bash.part_rules import part
from longbox.engine.games.bash.rolls.roll import (
    formula_of,
    meets,
    oppose,
    other_dice,
    recalled,
    roll,
    roll_by,
    stat_part,
    terms_of,
)
from longbox.engine.games.bash.rolls.standard_dice import Formula
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.games.bash.traits.answers import Means, Result
from longbox.engine.games.bash.traits.gather import skills_of, stat, traits_of
from longbox.engine.games.bash.traits.hooks import PARTNERS
from longbox.engine.games.bash.traits.questions import Act, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics.difficulties import judge
from longbox.engine.mechanics.stored_commands import Check, Contest
from longbox.engine.toolkit import Character, GameState, Part, Play, Refusal, say

MENTAL_DEFENSE, NOTICE = "Mental Defense", "Notice"
ACROBATICS = "Athletics/Acrobatics"
_MIND_TAGS = {MENTAL_DEFENSE: "mental-defense", NOTICE: "senses"}
PURPOSES = {
    "persuade": "persuade",
    "charm": "persuade",
    "frighten": "frighten",
    "intimidate": "frighten",
    "remember": "remember",
}
LIKELY_SLIP = 15  # with dice that never get so high, a difficulty that was probably meant for 2d6
OPTIONS = ("assistants", "helpers", "to", "kindred", "sense", "limbs")


@cache
def skill_stats() -> dict[str, str]:
    """Each skill, with the stat that it rests on."""
    return {skill: base for base, skills in RULEBOOK["skills"].values.items() for skill in skills}


def ability_named(state: GameState, who: Character, text: str) -> str:
    """A stat, a skill, `Skill/Specialty`, or a specialty alone: their own, or else one that the book lists."""
    name, _, specialty = (piece.strip() for piece in text.partition("/"))
    abilities = {each: each for each in (*map(str.title, STATS), *skill_stats(), *_MIND_TAGS)}
    if not specialty and not matching(name, abilities):
        theirs = {each: f"{skill.name}/{each}" for skill in skills_of(state, who) for each in skill.specialties}
        if any(mentions(name, each) for each in theirs):
            abilities = theirs
        elif matching(name, theirs) or any(mentions(name, each) for each in abilities) or candidates(state, name):
            abilities |= theirs  # the book's list comes last, even after a name such as Crime Boss
        else:
            abilities = _listed_specialties(name) or abilities | theirs
    ability = pick_by_word(name, abilities, say("bash.checks.ability"), say("bash.checks.ability-hint"))
    own = {each: each for skill in skills_of(state, who) if skill.name == ability for each in skill.specialties}
    found = (*matching(specialty, own), *(each for each in own if mentions(specialty, each)), specialty.title())
    return f"{ability}/{found[0]}" if specialty else ability


def _listed_specialties(text: str) -> dict[str, str]:
    """Those that `text` could mean, as `Skill/Specialty`. Several skills may list the same one."""
    listed = [(skill, each) for skill, names in RULEBOOK["specialties"].values.items() for each in names]
    found = [pair for pair in listed if squash(pair[1]) == squash(text)]
    found = found or [pair for pair in listed if mentions(text, pair[1]) or matching(text, {pair[1]: pair})]
    if len(found) > 1:
        raise Refusal("names.ambiguous", text=text, names=tuple(map("/".join, found)))
    return {text: "/".join(found[0])} if found else {}


def check(play: Play, command: Check) -> None:
    options, mechanic = dict(command.tactics), other_dice(play.state)
    named = named_difficulties(play.state, options.pop("vs", ""))
    tiers = sorted({*command.vs, *named})
    if named and named_difficulties(play.state, "impossible")[0] in named:
        play.note("bash.checks.impossible")
    if mechanic and command.vs and max(command.vs) >= LIKELY_SLIP > mechanic.marks[-1]:
        play.note("bash.checks.other-units", mechanic=mechanic.name, marks=tuple(mechanic.marks[1:]))
    for who in play.characters(command.who):
        team = [who]
        if len(command.who) == 1:  # where several are named, each has a verdict of their own
            team += chain(*PARTNERS.ask(traits_of(play.state, who), Subject(play.state, who)))
        results = [roll_ability(play, each, command.ability, options) for each in team]
        best = max(results, key=lambda result: result.result)
        result, marks = mechanic.against(best, tiers) if mechanic else (best.result, tiers)
        judge(play, team[results.index(best)], result, marks, command.ability, hopeless=best.hopeless)


def named_difficulties(state: GameState, text: str) -> list[int]:
    """Such as "tough,epic", or with cards "queen", in the units of the campaign's dice."""
    if not text:
        return []
    named: dict[str, int] = RULEBOOK.values(state, "named-difficulties") | RULEBOOK.values(state, "cosmic-difficulties")
    if mechanic := other_dice(state):
        named = {name: mechanic.needed(difficulty) for name, difficulty in named.items()} | mechanic.names
    hint = say("bash.checks.difficulty-hint")
    return [pick(name, named, say("bash.checks.difficulty"), hint) for name in text.split(",")]


def contest(play: Play, command: Contest) -> None:
    who, foe = play.characters((command.who, command.target))
    mine = roll_ability(play, who, command.ability, command.tactics, foe)
    oppose(play, who, mine, foe, roll_ability(play, foe, command.against, {}, who), command.ability)


def passes(play: Play, who: Character, ability: str, difficulty: int, options: Mapping[str, str] | None = None) -> bool:
    result = roll_ability(play, who, ability, options or {})
    return meets(play, who, result, [difficulty], ability)


def roll_ability(
    play: Play,
    who: Character,
    ability: str,
    options: Mapping[str, str],
    foe: Character | None = None,
    *,
    tags: Collection[str] = (),
    parts: Sequence[Part] = (),
) -> Result:
    """The option "helpers" lists the ids of assistants who must first qualify."""
    act = Act(play.state, who)
    ask_leave(play, act, "check")
    if "helpers" in options:
        options = _with_helpers(play, who, ability, options)
    means, twice = _ability(play.state, who, ability, options)
    if _cannot_default(means):
        play.forbid(who, "bash.checks.untrained", ability=ability, stat=means.hit[0].source)
    pay_costs(play, act, "check")
    if tags or parts:
        means = replace(means, tags=means.tags.union(tags), hit=(*means.hit, *parts))
    return roll_by(play, who, recalled(_check, play.state, who, foe, means), 0, ability, twice)


def _check(state: GameState, who: Character, foe: Character | None, ability: Means) -> Formula:
    return formula_of(Test(state, who, "check", ability.tags, ability.hit, foe))


def can_try(state: GameState, who: Character, ability: str, options: Mapping[str, str]) -> bool:
    return not _cannot_default(_ability(state, who, ability, options)[0])


def _cannot_default(ability: Means) -> bool:
    return Tag.UNTRAINED in ability.tags and not ability.hit[0].multiplier


def skill_multiplier(state: GameState, who: Character, ability: str) -> int:
    return terms_of(ability_test(state, who, ability, {})[0]).multiplier


def languages(state: GameState, who: Character) -> int:
    skill = next((each for each in skills_of(state, who) if each.name == "Humanities"), None)
    if skill is None:
        return max(1, stat(state, who, "mind"))
    expert = "foreigncultures" in map(squash, skill.specialties)
    times = RULEBOOK.values(state, "languages")["foreign_cultures" if expert else "humanities"]
    return max(1, times * (stat(state, who, "mind") + skill.bonus))


def ability_test(
    state: GameState, who: Character, ability: str, options: Mapping[str, str], foe: Character | None = None
) -> tuple[Test, bool]:
    """The test, and whether it is a specialty, which is rolled twice."""
    means, twice = _ability(state, who, ability, options)
    return Test(state, who, "check", means.tags, means.hit, foe), twice


def _ability(state: GameState, who: Character, ability: str, options: Mapping[str, str]) -> tuple[Means, bool]:
    """With no options it rests on their traits alone, and is kept with those."""
    if options:
        return _as_means(state, who, ability, options)
    memo, key = traits_of(state, who).memo, (_ability, ability)
    if key not in memo:
        memo[key] = _as_means(state, who, ability, options)
    return memo[key]


def _as_means(state: GameState, who: Character, ability: str, options: Mapping[str, str]) -> tuple[Means, bool]:
    if "vs" in options:
        raise Refusal("bash.checks.not-a-difficulty", vs=options["vs"])
    tactics.allow(options, OPTIONS)
    name, _, specialty = ability.partition("/")
    base = "mind" if name in _MIND_TAGS else skill_stats().get(name, name.lower())
    if name == "Pilot" and stat(state, who, "mind") > stat(state, who, base):
        base = "mind"  # a pilot may use either
    parts, tags = [stat_part(state, who, base)], {base, _MIND_TAGS.get(name, base), specialty.lower() or base}
    skill = next((each for each in skills_of(state, who) if each.name == name), None)
    if name in skill_stats():
        tags |= {Tag.SKILL, name.lower(), "trained" if skill else Tag.UNTRAINED}
        if not skill or skill.bonus:
            parts.append(Part(name, skill.bonus) if skill else part("untrained", -1))
    if "to" in options:
        tags.add(pick(options["to"], PURPOSES, say("bash.checks.purpose")))
    if "sense" in options:
        tags |= {"senses", options["sense"].lower()}
    if "limbs" in options:
        tags.add(
            pick(options["limbs"] or "help", {"help": "limbs-help", "hinder": "limbs-hinder"}, say("bash.checks.limbs"))
        )
    if "kindred" in options:
        tags.add("kindred")
    if helping := tactics.number(options, "assistants"):
        parts.append(part("assistants", dice=min(helping, RULEBOOK.values(state, "assistants")["most"])))
    twice = skill is not None and bool(specialty) and squash(specialty) in map(squash, skill.specialties)
    if name == "Perform" and Tag.SINGING in tags:
        parts[0] = part("voice", RULEBOOK.values(state, "singing")["specialty" if twice else "multiplier"])
        tags.remove(base)
    return Means(ability, frozenset(tags), hit=tuple(parts), harm=""), twice


def _with_helpers(play: Play, who: Character, ability: str, options: Mapping[str, str]) -> Mapping[str, str]:
    helpers = [each for each in options["helpers"].split(",") if each and each != who.id]
    helping = sum(_assists(play, helper, ability) for helper in play.characters(helpers))
    return {**options, "assistants": str(tactics.number(options, "assistants") + helping)}


def _assists(play: Play, helper: Character, ability: str) -> bool:
    figures = RULEBOOK.values(play.state, "assistants")
    test, twice = ability_test(play.state, in_bash(helper), ability, {})
    ask_leave(play, Act(play.state, helper), "check")
    if Tag.UNTRAINED in test.tags:
        play.tell(helper, "bash.checks.no-help", skill=ability.partition("/")[0])
        return False
    if terms_of(test).multiplier >= figures["sure_at"]:
        return True
    result = roll(play, replace(test, label="assist"), of=ability, twice=twice)
    return meets(play, helper, result, [figures["difficulty"]], ability)
