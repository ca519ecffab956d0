"""The attacks, powers, moves, checks and reactions offered on a player's phone, each with its odds and command.

Each choice is tried on what that seat knows.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve
from msgspec.structs import replace

from longbox.cli.parsing.lookup import command_names, find
from longbox.cli.parsing.words import quote
from longbox.cli.serve.pages.board import present
from longbox.engine.analysis.sampled_odds import played_attack
from longbox.engine.commands.maps.moving import move
from longbox.engine.commands.play.attack import attack
from longbox.engine.commands.play.roll import roll
from longbox.engine.commands.play.use import use
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import listing
from longbox.engine.maps.scene import Marks
from longbox.engine.maps.squares import aims_for, nearest_first
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.rehearsal import rehearse
from longbox.engine.mechanics.roles import are_friends, with_the_heroes
from longbox.engine.mechanics.stored_commands import Attack, Check
from longbox.engine.narration.sentences import sentence
from longbox.engine.reports.completions import own_names
from longbox.engine.verbs.verb import Verb
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Attacked, Placed, Rolled, Stood
from longbox.projections.state import Character, GameState
from longbox.projections.timeline.actions import Action
from longbox.projections.view import View

# Everyone at the table waits while a menu is made, so these keep it short.
MOST_LISTED, MOST_AREAS, SAMPLES = 10, 3, 200


class Choice(NamedTuple):
    label: str
    command: str  # empty if the rules refuse it
    note: str = ""  # its odds, or why it is refused
    chance: str = ""
    warning: str = ""


def line_for(verb: Verb[Any], *arguments: str, **options: str | int | bool) -> str:
    """The command as it is typed. An option is named by its parameter, and is left out if it is empty."""
    flags = {each.name: f"--{each.word}" for each in verb.signature.options}
    given = (flags[name] + ("" if it is True else f" {quote(str(it))}") for name, it in options.items() if it)
    return " ".join([verb.command, *map(quote, arguments), *given])


def whole_percent(chance: float) -> str:
    """Only what is impossible or certain reads as 0% or 100%."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"


def could_react(state: GameState, who: Character, action: Action) -> bool:
    """A quick test, made after every action, of whether `Choices.reactions` is worth asking."""
    return (standing(who) and bool(_foes_blows(state, who, action))) or _has_rolled(who, action)


class Choices:
    """For one character of a seat's."""

    def __init__(self, view: View, who: str) -> None:
        self._view, self.state = view, view.playable_state
        self.who = self.state.characters[who]
        self._game = game_of(self.who)

    @property
    def others(self) -> list[Character]:
        return nearest_first(self.who, [each for each in present(self.state) if each is not self.who])

    @property
    def foes(self) -> list[Character]:
        return [each for each in self.others if standing(each) and not are_friends(each, self.who)]

    @property
    def attack_names(self) -> list[str]:
        """The best first."""
        best = self._game.armoury.better_than_unarmed(self.state, self.who) if self._game.has("armoury") else []
        usual = self._game.odds.attack_names(self.state, self.who)
        listed = own_names(self.state, self.who, ["weapon"])
        return list(dict.fromkeys([*best, *usual, *listed]))

    @property
    def power_names(self) -> list[str]:
        return list(dict.fromkeys(own_names(self.state, self.who, ["power"])))

    def is_aimed(self, means: str) -> bool:
        return any(self.area(means, foe.name) for foe in self.foes[:1])

    def attacks(self, means: str) -> list[Choice]:
        most = MOST_AREAS if self.is_aimed(means) else MOST_LISTED
        return [self.attack_on(means, foe.name) for foe in self.foes[:most]]

    def attack_on(self, means: str, target: str) -> Choice:
        """An area is aimed at its target, which may then be a square."""
        arguments, aim = ((), target) if self.area(means, target) else ((target,), "")
        try:
            command = attack.function(self.state, self.who.name, *arguments, using=means, aim=[aim] if aim else [])
            self._rehearsed(command)
            odds = self._odds(command)
        except Refusal as refusal:
            return Choice(target, "", refusal.cause)
        return Choice(target, line_for(attack, self.who.name, *arguments, using=means, aim=aim), *odds)

    def attack_line(self, means: str) -> str:
        """Its targets are still to be added."""
        return line_for(attack, self.who.name, using=means)

    def area(self, means: str, aim: str) -> Marks | None:
        """None unless it is an area that can be aimed there."""
        with suppress(Refusal):
            aims = aims_for(self.state, self.who, [aim])
            area, caught = self._game.positions.area(self.state, Attack((self.who.id,), (), means, aim=aims))
            return Marks("area", area.reached(terrain_of(self.state)), [each.name for each in caught])
        return None

    def _odds(self, command: Attack) -> tuple[str, str, str]:
        """A choice's note, chance and warning.

        Once it is measured the map is left out, since a throw into a wall has no quick sum.
        """
        command = self._game.positions.measured(self.state, command)[0]
        if not command.targets:
            return "", "", ""
        state = evolve(self.state, map=None)
        caught = [state.characters[each] for each in command.targets]
        friends = [each.name for each in caught if are_friends(each, self.who)]
        catch = f"Catches {listing(each.name for each in caught)}." if len(caught) > 1 else ""
        warning = f"Endangers {listing(friends)}!" if friends else ""
        odds = self._game.odds.attack_odds(state, command, spends=False)
        if not odds and catch:  # trials against several would hold up the table
            return catch, "", warning
        odds = odds or played_attack(state, command, SAMPLES)
        loss = f"{odds.mean_hits_lost:.0f} {self._game.terms.hits} on average." if odds.mean_hits_lost else ""
        return f"{catch} {loss}".strip(), ("" if odds.exact else "~") + whole_percent(odds.hit), warning

    def uses(self, power: str) -> list[Choice]:
        """Those that the rules allow, or else the reason that they allow none."""
        name = self.who.name
        friends_first = sorted(self.others, key=lambda each: not are_friends(each, self.who))
        tried = [
            self._tried("Use it", use, name, power),
            *(self._tried(f"On {each.name}", use, name, power, each.name) for each in friends_first[:MOST_LISTED]),
            self._tried("Switch it off", use, name, power, off=True),
        ]
        return [each for each in tried if each.command] or tried[:1]

    def reach(self, most: int) -> Marks:
        return Marks("reach", sorted(set(self._game.positions.within_a_move(self.state, self.who, most))))

    def moves(self) -> list[Choice]:
        """Towards foes first."""
        foes = self.foes
        friends = [each for each in self.others if standing(each) and each not in foes]
        near = [each for each in (*foes, *friends) if each.position][:MOST_LISTED]
        return [self._tried(f"Towards {each.name}", move, self.who.name, to=each.name, part_way=True) for each in near]

    def move_to(self, square: str) -> Choice:
        return self._tried(f"Move to {square}", move, self.who.name, square)

    def checks(self) -> Iterator[Choice]:
        for ability in dict.fromkeys(own_names(self.state, self.who, ["stat", "skill"])):
            with suppress(Refusal):
                command = roll.function(self.state, self.who.name, ability)
                odds = self._game.odds.check_odds(self.state, command) if isinstance(command, Check) else None
                tiers = (
                    (f"{each.card or each.vs}: {whole_percent(each.chance)}" for each in odds.tiers[:3]) if odds else ()
                )
                note = ", ".join(tiers)
                label = ability[:1].upper() + ability[1:]
                yield Choice(label, line_for(roll, self.who.name, ability), note and f"To reach {note}")

    def reactions(self, action: Action) -> Iterator[Choice]:
        """They are not tried first, because trying one would throw the real dice."""
        name, number, terms = self.who.name, action.number, self._game.terms
        if _has_rolled(self.who, action) and (spend := self._verb("spend")):
            if any(self.who.pools.get(pool) for pool in terms.points):
                yield Choice("Spend just enough to turn my roll", line_for(spend, name, to_win=True, action=number))
            if any(self.who.pools.get(pool) for pool in terms.dice_pools):
                yield Choice("Spend a die on my roll", line_for(spend, name, die=True, action=number))
        blows = _foes_blows(self.state, self.who, action)
        if not blows or not (interrupt := self._verb("interrupt")):
            return
        cast, summary = self.state.characters, interrupt.description.partition("\n")[0]
        for target in dict.fromkeys(each.target for each in blows):
            if target != self.who.id and target in cast and with_the_heroes(cast[target]):
                line = line_for(interrupt, name, take_hit=True, target=cast[target].name, action=number)
                yield Choice(f"Take the hit for {cast[target].name}", line, summary)
        attacker = cast.get(blows[0].who)
        for means in self.attack_names[:MOST_LISTED] if attacker in self.foes else ():
            if attacker and (first := self.attack_on(means, attacker.name)).command:
                line = line_for(interrupt, name, first.command, action=number)
                yield Choice(f"Strike {attacker.name} first: {means}", line, summary, first.chance)

    def _verb(self, name: str) -> Verb[Any] | None:
        """One that only some games have."""
        return find([name])[0] if name in command_names(self.state, name) else None

    def _tried(self, label: str, verb: Verb[Any], *arguments: str, **options: str | bool) -> Choice:
        try:
            events = self._rehearsed(verb.function(self.state, *arguments, **options))
        except Refusal as refusal:
            return Choice(label, "", refusal.cause)
        return Choice(label, line_for(verb, *arguments, **options), self._where(events) if verb is move else "")

    def _rehearsed(self, command: Command) -> Sequence[object]:
        return rehearse(self.state, replace(command, asker=self.who.id)).events

    def _where(self, events: Sequence[object]) -> str:
        """Only the move itself, since whatever follows it may rest on the rehearsal's dice."""
        return next((sentence(each, self._view.cast) for each in events if isinstance(each, Placed)), "")


def _has_rolled(who: Character, action: Action) -> bool:
    return any(
        isinstance(each, Rolled | Stood) and each.who == who.id and each.label != "priority" for each in action.events
    )


def _foes_blows(state: GameState, who: Character, action: Action) -> list[Attacked]:
    friends = {each.id for each in state.characters.values() if are_friends(each, who)}
    return [each for each in action.events if isinstance(each, Attacked) and each.who not in friends]
