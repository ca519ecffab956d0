"""Carrying out a simulated fighter's turn: trying the ranked actions, falling back, and moving on a map."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from longbox.engine.analysis.bouts import Bout
from longbox.engine.analysis.candidates import Candidate
from longbox.engine.analysis.choosing import Outlook, RatedMove
from longbox.engine.analysis.sides import (
    cause_of,
    combatants,
    controller_of,
    fights_for,
    foe_behind,
    is_combatant,
    side_of,
)
from longbox.engine.analysis.stances import BRIEF, Bench, SortedEffects, Stance
from longbox.engine.analysis.trials import Trials
from longbox.engine.analysis.worth import Worth
from longbox.engine.core.games import game_of
from longbox.engine.maps.placing import Move
from longbox.engine.maps.squares import nearest_first
from longbox.engine.mechanics import deferred_commands, fights
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.rehearsal import is_down
from longbox.engine.mechanics.stored_commands import Attack
from longbox.events.refusal import Refusal
from longbox.events.sheet import Effect
from longbox.projections.state import Character, GameState

# An effect as it would be on the bench, after the foe who is behind it, if one is. None if it changes no choice.
Bearing = tuple[Stance | None, bytes] | None


class Tactician:
    """It plays for anyone in one fight, and keeps what it has measured from one run to the next."""

    def __init__(self, opening: GameState, spenders: frozenset[str]) -> None:
        self._opening, self.spenders = opening, spenders
        self._bench = Bench(opening)
        self._trials = Trials(self._bench)
        self._worth = Worth(self._trials)
        self._readings: dict[str, tuple[dict[str, Effect], SortedEffects]] = {}
        self._bearings: dict[tuple[str, str, str], Bearing] = {}  # by holder, key and source

    def begin_run(self) -> None:
        self._readings.clear()
        self._bearings.clear()

    def powers_of(self, who: Character) -> list[str]:
        """Those that they could choose to use as the fight opens."""
        profile = self._trials.profile(self._read(self._opening, who).stance)
        return list(dict.fromkeys(name for each in (*profile.hostile, *profile.helpful) for name in each.powers))

    def take_panel(self, bout: Bout, gang: Sequence[str]) -> bool:
        """False if they leave the panel to what they do by default, such as struggling."""
        who = bout.state.characters[gang[0]]
        if deferred_commands.IDLE in who.effects and self._worth.output(self._read(bout.state, who)) < 1 / 2:
            return False
        outlook, tried = self._outlook(bout.state, gang[0]), set[str]()
        while outlook and (choice := next((c for c in outlook.free_actions() if c.candidate.using not in tried), None)):
            tried.add(choice.candidate.using)
            if [who for who in gang if self._do(bout, [who], choice)]:
                outlook = self._outlook(bout.state, gang[0])
        if outlook is None or not (gang := [who for who in gang if not is_down(bout.state, who)]):
            return True
        if bout.state.characters[gang[0]].position:
            return self._act_on_map(bout, gang, outlook)
        return self._do_best(bout, gang, outlook.actions()) or self._attack_shelter(bout, gang, outlook)

    def _outlook(self, state: GameState, actor: str) -> Outlook | None:
        """None once they are down, or have no foe left."""
        cast = [(who, self._read(state, who)) for who in combatants(state)]
        if len({reading.side for _, reading in cast}) < 2 or all(who.id != actor for who, _ in cast):
            return None
        return Outlook(
            self._trials, self._worth, actor, cast, fights.current(state).page - fights.current(self._opening).page
        )

    def _read(self, state: GameState, who: Character) -> SortedEffects:
        known = self._readings.get(who.id)
        if known and known[0] == who.effects:
            return known[1]
        own, afflictions = list[bytes](), list[tuple[Stance, bytes]]()
        for key, effect in who.effects.items():
            if (seen := (who.id, key, effect.source)) not in self._bearings:
                self._bearings[seen] = self._bearing(state, who, effect)
            if bearing := self._bearings[seen]:
                foe, encoded = bearing
                if foe:
                    afflictions.append((foe, encoded))
                else:
                    own.append(encoded)
        bare = known[1].stance if known else self._bench.stance(state, who, ())
        stance, controller = Stance(bare.who, tuple(sorted(own)), bare.sheet), controller_of(state, who)
        reading = SortedEffects(
            stance, tuple(afflictions), side_of(controller or who), controller.id if controller else ""
        )
        self._readings[who.id] = who.effects.copy(), reading
        return reading

    def _bearing(self, state: GameState, who: Character, effect: Effect) -> Bearing:
        """It is kept for the whole run, so that each blow at a barrier is no new stance."""
        source = state.characters.get(cause_of(effect))
        if source and (foe_behind(state, who, effect) or fights_for(state, source) != fights_for(state, who)):
            return None if effect.quiet else (self._bench.stance(state, source, ()), self._bench.encoded(state, effect))
        if effect.until in BRIEF or self._is_passing(who, effect):
            return None
        return None, self._bench.encoded(state, effect)

    def _is_passing(self, who: Character, effect: Effect) -> bool:
        """A condition that merely befell them, such as being prone, is not worth measuring everything again for."""
        if effect.source or any(effect.detail == power.name for power in who.sheet.powers):
            return False
        return who.id not in self._opening.characters or effect.key not in self._opening.characters[who.id].effects

    def _do_best(self, bout: Bout, gang: Sequence[str], choices: Sequence[RatedMove]) -> bool:
        """If the best are refused, they put that right before they settle for much less."""
        if not choices:
            return False
        if self._do(bout, gang, choices[0]):
            return True
        good = list(takewhile(lambda each: each.value >= choices[0].value / 2, choices))
        for tier in (good, choices[len(good) :]):
            if any(self._do(bout, gang, choice) for choice in tier if choice is not choices[0]):
                return True
            firsts: dict[Candidate, RatedMove] = {}
            if any(self._remedy(bout, gang, each) for each in tier if firsts.setdefault(each.candidate, each) is each):
                return True
        return False

    def _remedy(self, bout: Bout, gang: Sequence[str], refused: RatedMove) -> bool:
        command = refused.candidate.command(gang, refused.targets)
        repertoire = game_of(bout.state.characters[gang[0]]).repertoire
        return isinstance(command, Attack) and any(map(bout.attempt, repertoire.remedies(bout.state, command)))

    def _do(self, bout: Bout, gang: Sequence[str], choice: RatedMove, aim: str = "") -> bool:
        command = choice.candidate.command(gang, choice.targets)
        who, first = bout.state.characters[gang[0]], None
        if aim:
            command = replace(command, targets=(), aim=(aim,))
        elif isinstance(command, Attack):
            first = _widened(bout.state, command)
        elif gang[1:]:
            first = replace(command, copies=tuple(gang[1:]))
        if not ((first and bout.attempt(first, self.spenders)) or bout.attempt(command, self.spenders)):
            return False
        for power in choice.candidate.powers:
            bout.used.add((who.group_name, power))
        return True

    def _attack_shelter(self, bout: Bout, gang: Sequence[str], outlook: Outlook) -> bool:
        """With no foe to be got at, they attack whatever one is in, such as a vehicle."""
        state = bout.state
        who = state.characters[gang[0]]
        things = (state.characters.get(effect.source) for foe in outlook.foes for effect in foe.who.effects.values())
        for thing in (each for each in things if each and standing(each) and not is_combatant(each)):
            harms = self._worth.harms(self._read(state, who).stance, self._read(state, thing).stance)
            choices = [RatedMove(harm.share(max(1, thing.hits)), candidate, (thing.id,)) for candidate, harm in harms]
            if self._do_best(bout, gang, sorted(choices, key=lambda each: -each.value)):
                return True
        return False

    def _act_on_map(self, bout: Bout, gang: Sequence[str], outlook: Outlook) -> bool:
        """The best action from here, or after one move; else the best in reach; else close with the nearest foe."""
        choices = outlook.actions()
        if not choices:
            return False
        best = choices[0]
        if not (gang[1:] and best.candidate.melee) and self._do_in_reach(bout, gang, outlook, choices, best.value):
            return True
        before, logged = bout.state, len(bout.events)
        moved = bout.attempt(Move(tuple(gang), best.targets[0], part_way=True))
        if moved and (is_down(bout.state, gang[0]) or self._do_in_reach(bout, gang, outlook, choices, best.value)):
            return True
        bout.state, bout.events = before, bout.events[:logged]
        if self._do_in_reach(bout, gang, outlook, choices, best.value / 4):
            return True
        nearest = nearest_first(before.characters[gang[0]], [each.who for each in outlook.foes])[0]
        move = Move(tuple(gang), nearest.id, part_way=True)
        moved = bout.attempt(move)
        return (
            is_down(bout.state, gang[0])
            or self._do_in_reach(bout, gang, outlook, choices, 0)
            or bout.attempt(move)
            or moved
        )

    def _do_in_reach(
        self, bout: Bout, gang: Sequence[str], outlook: Outlook, choices: Sequence[RatedMove], least: float
    ) -> bool:
        """An area is worth what it really catches, and is tried if the estimate without a map was good enough."""
        options: list[tuple[RatedMove, str]] = []
        areas = {each.candidate for each in choices if each.value >= least and each.candidate.most > 1}
        for choice in choices:
            if choice.candidate not in areas:
                options += [(choice, "")] if choice.value >= least else []
            elif len(choice.targets) == 1:
                options += _aimed(bout.state, gang, outlook, choice)
            elif not any(_aimed(bout.state, gang, outlook, choice, friendly_fire=True)):
                options.append((choice, ""))
        options.sort(key=lambda option: -option[0].value)
        return any(self._do(bout, gang, choice, aim) for choice, aim in options)


def _aimed(
    state: GameState, gang: Sequence[str], outlook: Outlook, choice: RatedMove, friendly_fire: bool = False
) -> Iterator[tuple[RatedMove, str]]:
    target = choice.targets[0]
    command = Attack(tuple(gang), (), choice.candidate.using, dict(choice.candidate.tactics), aim=(target,))
    try:
        _, caught = game_of(state.characters[gang[0]]).positions.area(state, command)
    except Refusal:
        return
    if (value := outlook.value_of_catching(choice.candidate, caught)) > 0 or friendly_fire:
        yield replace(choice, value=value), target


def _widened(state: GameState, command: Attack) -> Attack | None:
    if len(command.targets) != 1 or not (target := state.characters[command.targets[0]]).group:
        return None
    cast = (state.characters[who] for who in fights.current(state).priority)
    copies = [
        who.id
        for who in cast
        if who.group == target.group
        and who is not target
        and standing(who)
        and fights_for(state, who) == fights_for(state, target)
    ]
    return game_of(target).repertoire.widened(state, command, copies) if copies else None
