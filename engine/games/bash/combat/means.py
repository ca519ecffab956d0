"""Finding the power, weapon, preset or move that an attack or `use` names, and applying declared tactics to it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.core.names import matching, matching_by_word, mentions, pick_by_word, squash
from longbox.engine.games.bash import RULEBOOK, UNARMED_NAME
from longbox.engine.games.bash.extras import HeldGear, PowerExtra
from longbox.engine.games.bash.traits.answers import Adjustment, Means
from longbox.engine.games.bash.traits.entry_names import spellings
from longbox.engine.games.bash.traits.gather import (
    SWITCHED,
    HeldPower,
    held_by,
    hold,
    powers_of,
    spellings_of,
    traits_from,
    traits_of,
)
from longbox.engine.games.bash.traits.hooks import ADJUST, AIMS, CHOOSE, FLURRY, MEANS
from longbox.engine.games.bash.traits.occupants import DRIVING, tied_to
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.rulebook.hooks import Trait, Traits
from longbox.engine.toolkit import Character, GameState, Message, Part, Power, Refusal, Wording, say

UNARMED = Means(
    UNARMED_NAME, frozenset([Tag.MELEE, Tag.UNARMED, Tag.TOUCH, Tag.PHYSICAL]), names=frozenset(["unarmed"])
)
HELPFUL = "helpful"  # the tag of anything that is not aimed at an unwilling target
IMPOSED = "imposed"  # the tag of a helpful power that is forced on someone
SERIES_WORDS = ("attacks", "one-of", "gang", "domino", "apart")  # each makes it one of several attacks
PLAN_WORDS = (*SERIES_WORDS, "full-rolls")  # read by the procedures themselves
_KEYS = {"range": "distance"}  # a tactic's entry, where it is not the word


def means_named(state: GameState, who: Character, text: str, *, to_attack: bool = True) -> str:
    """The name of one of their own weapons, powers or presets, or else the key of a move.

    With `to_attack`, "sword" is their Two-Handed Sword sooner than their Sword Technique.
    """
    if not text:
        return UNARMED.name
    powers = [*powers_of(state, who), *who.sheet.powers]
    if vehicle := tied_to(state, who, DRIVING):
        powers += powers_of(state, vehicle)
    own = {name: name for name in (*arms_of(state, who), *(name for name, _ in _presets(powers)))}
    own = spellings_of(powers) | own
    if len(found := matching(text, own)) == 1 and squash(text) in map(squash, found):
        return next(iter(found.values()))
    moves = dict(spellings("move"))
    moves |= {name: key for name, key in spellings("tactic").items() if "alone" in RULEBOOK[key].qualities}
    is_move = squash(text) in map(squash, moves) or (not found and matching(text, moves))
    hint = say("bash.acts.means-hint", who=who.name)
    is_own = found or any(mentions(text, name) for name in own)
    options = moves if is_move else own if is_own else moves | own
    if to_attack and is_own and not is_move:
        arms = attack_names(state, who)
        attacks = {spelling: name for spelling, name in own.items() if name in arms}
        if matching_by_word(text, attacks):
            options = attacks
    return pick_by_word(text, options, say("bash.acts.means-of", who=who.name), hint)


def arms_of(state: GameState, who: Character) -> dict[str, Means]:
    """Their ways to attack other than powers and moves."""
    traits = traits_of(state, who)
    if Means not in traits.memo:
        arms = [UNARMED, *MEANS.ask(traits, Act(state, who))]
        if who.sheet.equipment or any(HeldGear.of(effect).gear for effect in who.effects.values()):
            from longbox.engine.games.bash.combat.weapons import weapons_of

            arms += weapons_of(state, who)
        traits.memo[Means] = {means.name: means for means in arms}
    return traits.memo[Means]


def attack_names(state: GameState, who: Character) -> list[str]:
    """The names of their own weapons, attack powers and presets."""
    powers = [held.power for held in held_by(state, who).values() if "attack" in held.qualities]
    presets = [preset.name for power in powers_of(state, who) for preset in PowerExtra.of(power).presets]
    return [*arms_of(state, who), *(power.name for power in powers), *presets]


def title_of(act: Act) -> Wording:
    """What an attack is called: its preset, or else its means."""
    if "preset" not in act.tactics:
        return act.means.title or act.means.name
    preset = _first_match(act.tactics["preset"], *_presets_of(act.state, act.who)) or act.means.name
    return preset if act.power or act.means.name in (UNARMED.name, preset) else f"{act.means.name} ({preset})"


@lru_cache(maxsize=256)
def _first_match(text: str, *names: str) -> str:
    return next(iter(matching(text, {name: name for name in names})), "")


def prepare(
    state: GameState,
    who: Character,
    using: str,
    targets: Sequence[Character] = (),
    options: Mapping[str, str] | None = None,
    *,
    hostile: bool = True,
) -> Act:
    """Everything about an act that is known before a die is thrown. `using` is as `means_named` gives it."""
    if DRIVING in who.effects:
        who = _operator(state, who, using)
    if options:
        return _prepare(Act(state, who, None, tuple(targets), dict(options)), using, hostile)
    memo = traits_of(state, who).memo
    if known := memo.get((using, hostile)):
        means, preset = known
        return Act(state, who, means.power, tuple(targets), {**preset}, means)
    act = _prepare(Act(state, who, None, tuple(targets)), using, hostile)
    if act.tactics.keys() <= {"preset"} and (act.power or using in arms_of(state, who)):  # none rests on the targets
        memo[using, hostile] = act.means, act.tactics
    return act


def _operator(state: GameState, driver: Character, using: str) -> Character:
    """What only their vehicle can do is its act, though it takes their panel."""
    vehicle = tied_to(state, driver, DRIVING)
    if vehicle is None or using in held_by(state, driver) or using in arms_of(state, driver):
        return driver
    its_own = using in held_by(state, vehicle) or using in _presets_of(state, vehicle)
    return vehicle if its_own or (using in RULEBOOK and "by-vehicle" in RULEBOOK[using].qualities) else driver


def power_means(state: GameState, held: HeldPower, *, hostile: bool = True) -> Means:
    """As its entry's figures describe it: what it `aim`s with, its `harm`, and whether it `adds_stat`."""
    power, extra = held.power, PowerExtra.of(held.power)
    values = RULEBOOK.values(state, power.rule) if power.rule else {}
    tags, harm = set(values.get("tags", ())), values.get("harm", "")
    far = power.range not in ("", Tag.TOUCH) or Tag.RANGED in tags
    base = extra.stat or ("mind" if far or power.area else "brawn")
    if not hostile and SWITCHED in held.qualities:
        tags, harm = {HELPFUL}, ""
    elif "attack" not in held.qualities:
        tags.add(IMPOSED if hostile else HELPFUL)
    if tags.isdisjoint((Tag.MENTAL, HELPFUL)):
        if far:
            tags.add(Tag.RANGED)
        elif not power.area:
            tags.add(Tag.MELEE)
        if Tag.MELEE in tags and "gadget" not in held.qualities:
            tags.add(Tag.TOUCH)
        if not power.type and Tag.PHYSICAL not in tags:
            tags.add(values.get("untyped") or (Tag.PHYSICAL if harm and base == "brawn" else Tag.ENERGY))
    titles = (power.name, power.rule, RULEBOOK[power.rule].name if power.rule else "", extra.gadget)
    return Means(
        power.name,
        frozenset(tags) | type_tags(state, power.type),
        values.get("aim", "agility"),
        base if values.get("adds_stat") else "",
        (Part(power.name, power.hit, rule=power.rule),) if power.hit else (),
        (Part(power.name, power.damage, rule=power.rule),) if harm and power.damage else (),
        power,
        harm,
        power.area,
        extra.squares,
        item=(extra.gadget or power.name) if "gadget" in held.qualities else "",
        names=frozenset(squash(title) for title in titles if title),
        traits=held.traits,
    )


def type_tags(state: GameState, kind: str) -> frozenset[str]:
    """A type of damage, its words, the other words for those, and "physical" or "energy"."""
    if not kind:
        return frozenset()
    values = RULEBOOK.values(state, "damage-types")
    tags = {kind, *kind.split()}
    tags |= {word for same in values["same"] if not tags.isdisjoint(same) for word in same}
    return frozenset(tags | {Tag.ENERGY if tags.isdisjoint(values["physical"]) else Tag.PHYSICAL})


def adjusted(act: Act, means: Means) -> Means:
    act = replace(act, power=means.power, means=means)
    for change in (*ADJUST.ask(traits_of(act.state, act.who), act), *ADJUST.ask(means.traits, act, "own")):
        means = change.applied_to(means)
    return Adjustment((Tag.BURST,)).applied_to(means) if means.area.endswith("burst") else means


def _prepare(act: Act, using: str, hostile: bool) -> Act:
    state, who = act.state, act.who
    all_held = held_by(state, who)
    if using not in all_held and (owner := _presets_of(state, who).get(using)):
        act = replace(act, tactics={"preset": using} | act.tactics)
        using = owner if not all_held[owner].qualities.isdisjoint(("attack", "action")) else UNARMED.name
    if using in all_held and (using not in arms_of(state, who) or "attack" in all_held[using].qualities):
        held = all_held[using]
        if hostile and held.qualities.isdisjoint(("attack", "aimable")):
            raise Refusal("bash.acts.not-an-attack", _how_to_use(who, held), power=using)
        means, words = power_means(state, _chosen(act, held), hostile=hostile), _power_words(held)
    elif using in arms_of(state, who):
        means, words = arms_of(state, who)[using], list[str]()
    elif using in RULEBOOK and RULEBOOK[using].kind == "tactic":
        means, words, act = UNARMED, list[str](), replace(act, tactics={using: ""} | act.tactics)
    elif using in RULEBOOK and RULEBOOK[using].kind == "move":
        means, words = _move_means(state, using), list[str]()
    else:
        raise Refusal("bash.acts.cannot-use", who=who.name, power=using)
    means = adjusted(act, _with_tactics(act, means, words) if act.tactics else means)
    act = replace(act, power=means.power, means=means)
    for targets in AIMS.ask(means.traits, act):
        act = replace(act, targets=targets)
    return act


def _how_to_use(who: Character, held: HeldPower) -> Message:
    if not held.qualities.isdisjoint(("action", SWITCHED)):
        return say("bash.acts.use-instead", who=who.name, power=held.power.name)
    if FLURRY.answers(held.traits):
        return say("bash.acts.flurry-instead")
    return say("bash.acts.works-alone")


def _presets(powers: Sequence[Power]) -> Iterator[tuple[str, str]]:
    """Each preset or form, with its power."""
    for power in powers:
        extra = PowerExtra.of(power)
        yield from ((named.name, power.name) for named in (*extra.presets, *extra.forms))


def _presets_of(state: GameState, who: Character) -> dict[str, str]:
    memo = traits_of(state, who).memo
    if _presets not in memo:
        memo[_presets] = dict(_presets(powers_of(state, who)))
    return memo[_presets]


def _chosen(act: Act, held: HeldPower) -> HeldPower:
    power = held.power
    if "level" in act.tactics and "level" in _power_words(held):
        from longbox.engine.games.bash.traits.allocation import raised

        level = limits.number(
            tactics.number(act.tactics, "level"), say("bash.acts.the-level"), 1, full_level(act.who, power)
        )
        power = raised(power, level - power.level)
    for chosen in CHOOSE.ask(held.traits, replace(act, power=power)):
        power = chosen
    return held if power is held.power else hold(power)


def full_level(who: Character, power: Power) -> int:
    """Of a power that may be switched on at less."""
    switch = who.effects.get(f"{SWITCHED}:{power.name}")
    return power.level - (switch.level if switch else 0)


def _power_words(held: HeldPower) -> list[str]:
    graded = held.power.rule and len(RULEBOOK[held.power.rule].levels) > 1
    words = ["level"] if graded and not held.qualities.isdisjoint(("attack", "exerted", SWITCHED)) else []
    return [*words, "preset"] if any(_presets([held.power])) else words


def _move_means(state: GameState, key: str) -> Means:
    entry = RULEBOOK[key]
    tags = {*entry.qualities, *RULEBOOK.values(state, key).get("tags", ())}
    if Tag.HARMLESS in tags:
        tags.add(HELPFUL)
    elif Tag.WRESTLING in tags:
        tags |= UNARMED.tags
    traits = traits_from(Trait(key, entry.name))
    return Means(entry.name, frozenset(tags), harm="", names=frozenset([squash(key)]), traits=traits)


def _with_tactics(act: Act, means: Means, words: list[str]) -> Means:
    """A tactic with an entry joins the means' own traits. Any other word must be one that a rule in play reads."""
    readers = [*means.traits.all]
    if not means.power and HELPFUL not in means.tags:  # training may shape an ordinary attack
        trained = [held for held in held_by(act.state, act.who).values() if _shapes_attacks(held)]
        readers += [trait for held in trained for trait in held.traits.all]
        words += [word for held in trained for word in _power_words(held)]
    words += [
        word for each in readers if each.rule in RULEBOOK for word in RULEBOOK[each.rule].values.get("tactics", ())
    ]
    words += () if HELPFUL in means.tags else PLAN_WORDS
    joining: list[Trait] = []
    for word, value in act.tactics.items():
        key = _KEYS.get(word, word)
        if word in words:
            continue
        if key not in RULEBOOK or not _fits(key, means):
            spelled = {key: word for word, key in _KEYS.items()}
            fitting = [spelled.get(key, key) for key, _ in RULEBOOK.items("tactic") if _fits(key, means)]
            tactics.allow({word: value}, [*words, *fitting])
        if value and "valued" not in RULEBOOK[key].qualities:
            raise Refusal("bash.acts.takes-no-value", word=word)
        joining.append(Trait(key, RULEBOOK[key].name, detail=value))
    return replace(means, traits=_joined(act, means, joining)) if joining else means


def _joined(act: Act, means: Means, joining: list[Trait]) -> Traits:
    """The last result is kept, so that the same tactics give an equal means, whose rolls are then `recalled`."""
    memo, key, wanted = traits_of(act.state, act.who).memo, (_joined, means.name), [*means.traits.all, *joining]
    if key not in memo or memo[key].all != wanted:
        memo[key] = traits_from(*wanted)
    return memo[key]


def _shapes_attacks(held: HeldPower) -> bool:
    return "allocated" in held.qualities and held.qualities.isdisjoint(("attack", "action"))


def _fits(key: str, means: Means) -> bool:
    entry = RULEBOOK[key]
    if entry.kind != "tactic" or "anywhere" in entry.qualities:
        return entry.kind == "tactic"
    return HELPFUL not in means.tags and (Tag.WRESTLING not in means.tags or "with-holds" in entry.qualities)
