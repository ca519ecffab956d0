"""`attack`: combat skill, defense, and the action roll whose Quality adds to the damage.

The figures are house values.
"""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.core.names import choice, squash
from longbox.engine.core.tactics import check_aim
from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.body import PARTS
from longbox.engine.games.supermen.charts import look_up
from longbox.engine.games.supermen.deeds import ACTION_OPTIONS, Deed, deed_of, embark
from longbox.engine.games.supermen.extras import GearExtra
from longbox.engine.games.supermen.faculties import SKILL, Faculty, faculties
from longbox.engine.games.supermen.harm import Blow, land
from longbox.engine.games.supermen.hooks import BARRED, Acting, Trial, power_parts, troubles_of
from longbox.engine.games.supermen.rolls import attempt, house_part, saving_throw, score_part, term, throw
from longbox.engine.games.supermen.scores import amount_of, power_rank, powers_on, score
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.effects import DEAD, standing
from longbox.engine.mechanics.stored_commands import Attack
from longbox.engine.toolkit import Character, GameState, Part, Play, Power, Refusal, say
from longbox.events.vocabulary import Attacked

UNARMED = "unarmed"
WITHOUT_RULE = {
    **dict.fromkeys(("gang", "domino"), say("games.minions-as-usual")),
    **dict.fromkeys(("moved", "range"), say("supermen.attacks.give-a-penalty")),
    "wall": say("supermen.attacks.instead-of-wall"),
}


class Aim(Struct, frozen=True):
    deed: Deed
    target: Character
    means: str
    base: int
    kind: str
    lethal: bool
    part: str
    power: Power | None

    @property
    def harmless(self) -> bool:
        return self.power is not None and not self.base

    def blow(self, state: GameState, quality: int) -> Blow:
        damage = self.base + quality // RULEBOOK.values(state, "combat")["quality_a_point"]
        why = (say("supermen.attacks.house-damage"),)
        return Blow(self.target, damage, self.kind, self.lethal, self.deed.trial.who, self.part, why=why)


def means_of(state: GameState, who: Character) -> dict[str, int]:
    """Each way to attack, with its damage before Quality."""
    found = {UNARMED: look_up(state, "square", score(state, who, "strength"))}
    found |= {gear.name: damage for gear in who.sheet.equipment if (damage := GearExtra.of(gear).damage)}
    attacks = ((power, shape) for power in who.sheet.powers if (shape := shapes.attack_of(power)))
    return found | {power.name: amount_of(state, who, power, shape) for power, shape in attacks}


def means_named(state: GameState, who: Character, text: str) -> str:
    names = {name: name for name in means_of(state, who)}
    powers = (power.name for power in who.sheet.powers)
    return shapes.attack_named(who, text or UNARMED, names, powers, say("supermen.attacks.attack-of", who=who.name))


def combat_skill(state: GameState, who: Character, means: str) -> Faculty | None:
    """The better of general Combat and Combat with this very thing, of those that this personality has."""
    names = {squash(name) for name in ("combat", "combat skill", f"combat with {means}", f"combat skill with {means}")}
    skills = [each for each in faculties(state, who).values() if each.kind == SKILL and squash(each.name) in names]
    troubles = troubles_of(state, who)
    kept = [each for each in skills if not BARRED.ask(troubles, Acting(state, who, each, deliberate=False))]
    return max(kept, key=lambda skill: skill.level, default=None)


def attack_parts(state: GameState, who: Character, means: str) -> Iterator[Part]:
    yield score_part(state, who, "agility")
    if skill := combat_skill(state, who, means):
        yield Part(skill.name, result=skill.level)
    yield from power_parts(state, who, "attack")


def defense(state: GameState, who: Character) -> list[Part]:
    """What they take off the target of an attack on them."""
    helpless = not standing(who) or "asleep" in who.effects or "stunned" in who.effects
    agility = 0 if helpless else score(state, who, "agility")
    nimble = look_up(state, "sphere", agility - RULEBOOK.values(state, "combat")["average_agility"])
    powers = [*([] if helpless else power_parts(state, who, "dodging")), *power_parts(state, who, "hiding")]
    return [term("defense", -nimble), *(replace(part, result=-part.result) for part in powers)]


def farthest(state: GameState, who: Character) -> int:
    """The metres that a power lets them move and still attack. There is no figure for moving on foot."""
    moves = ((power, each) for power in powers_on(state, who) for each in shapes.shapes_of(power, "movement"))
    return max((amount_of(state, who, power, shape) for power, shape in moves), default=0)


def save_against(state: GameState, aim: Aim, power: Power, ability: str) -> Trial:
    """The target's roll against what a power inflicts."""
    penalty = look_up(state, "square", power_rank(state, aim.deed.trial.who, power))
    return saving_throw(state, aim.target, "save", ability, Part(power.name, result=-penalty))


def aim_at(state: GameState, who: Character, target: Character, command: Attack, slot: int = 0) -> Aim:
    options, figures = command.tactics, RULEBOOK.values(state, "combat")
    moving = ["moved"] if farthest(state, who) else []
    check_aim(who, [target], (word for word in options if word not in moving), WITHOUT_RULE)
    tactics.allow(options, ["called", "cover", "lethal", *moving, *ACTION_OPTIONS])
    tactics.bare(options, ["cover", "lethal"])
    means = means_named(state, who, command.using)
    parts = [*attack_parts(state, who, means), *defense(state, target)]
    parts += [house_part(word, -figures[word]) for word in ("called", "cover") if word in options]
    power = next((power for power in who.sheet.powers if power.name == means), None)
    acting = Acting(state, who, faculties(state, who)[means] if power else None, skill=combat_skill(state, who, means))
    deed = deed_of(Trial(who, "attack", tuple(parts), action=True, slot=slot), acting, options)
    kind = power.type if power else ""
    return Aim(deed, target, means, means_of(state, who)[means], kind, "lethal" in options, _part(options), power)


def attack(play: Play, command: Attack) -> None:
    targets = play.characters(command.targets)
    if all(DEAD in target.effects for target in targets):
        raise Refusal("supermen.attacks.dead", who=targets[0].name)
    for who in play.characters(command.who):
        if len(targets) > 1:
            play.forbid(who, "supermen.attacks.one-target")
        for slot, target in enumerate(targets):
            aim = aim_at(play.state, who, target, command, slot)
            if DEAD not in target.effects:
                _check_powers(play, who, aim, tactics.number(command.tactics, "moved"))
                _resolve(play, who, aim)


def _check_powers(play: Play, who: Character, aim: Aim, moved: int) -> None:
    mine, theirs = powers_on(play.state, who), powers_on(play.state, aim.target)
    if aim.power and not shapes.is_on(who, shapes.switch_of(aim.power)):
        play.forbid(who, "shapes.is-off", power=aim.power.name)
    if moved > (most := farthest(play.state, who)):
        play.forbid(who, "supermen.attacks.too-far", metres=most)
    for cause in shapes.out_of_touch(mine, theirs, [aim.kind]):
        play.forbid(who, cause)
    shapes.account_for(play, who, mine)
    shapes.account_for(play, aim.target, theirs)


def _resolve(play: Play, who: Character, aim: Aim) -> None:
    deed = aim.deed
    if embark(play, deed):
        result, needed = throw(play, deed.trial, deed.trains)
        verdict = (who.id, result, needed, result <= needed, max(0, result - needed), aim.target.id)
        play.emit(Attacked(*verdict, aim.means, unarmed=aim.means == UNARMED))
        if result <= needed:
            _hit(play, aim, needed - result)


def _hit(play: Play, aim: Aim, quality: int) -> None:
    if not aim.harmless:
        land(play, aim.blow(play.state, quality))
    if power := aim.power:
        shapes.inflict(play, power, aim.target, lambda it: attempt(play, save_against(play.state, aim, power, it)) >= 0)


def _part(options: Mapping[str, str]) -> str:
    return choice(options["called"] or "head", PARTS, say("supermen.attacks.body-part")) if "called" in options else ""
