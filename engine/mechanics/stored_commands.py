"""The stored commands for attack, check, free roll, contest, damage, heal, use, improve and next.

Each game decides them by its own rules.
"""

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.command import Command, Modifier
from longbox.engine.core.contract import Game
from longbox.engine.core.games import game_of
from longbox.engine.core.play import Play
from longbox.engine.mechanics import amounts, called_rolls, effects, fights
from longbox.engine.mechanics.difficulties import judge
from longbox.engine.mechanics.free_dice import FreeDice, roll_free
from longbox.events.message import Message, Wording, say
from longbox.events.refusal import Refusal
from longbox.projections.state import Character


class Attack(Command, frozen=True, tag="attack"):
    who: tuple[str, ...]  # several when minions attack as a gang
    targets: tuple[str, ...]
    using: str
    tactics: dict[str, str] = {}
    aim: tuple[tuple[int, ...] | str, ...] = ()  # on a map: squares, or characters' ids

    def decide(self, play: Play) -> None:
        involved = play.characters(self.who + self.targets)
        fights.notice_out_of_turn(play, involved[0])
        game = game_of(*involved)
        if self.asker and play.state.fight and not game.counts_attacks and fights.ATTACKS.add(play, involved[0]) > 1:
            fights.refuse_seat_a_second_act(play, involved[0])
        (game.positions.act if self.aim or involved[0].position else game.attacks.attack)(play, self)


class Check(Command, frozen=True, tag="roll"):
    who: tuple[str, ...]
    ability: str
    vs: tuple[int, ...] = ()
    tactics: dict[str, str] = {}
    modifier_dice: str = ""

    def decide(self, play: Play) -> None:
        settled, stored = self, play.command
        if self.modifier_dice:  # the rules see it as any other modifier, and the log keeps the dice
            modifier = Modifier("check", amounts.rolled(play, self.modifier_dice, least=-limits.NUMBER))
            play.command = settled = replace(self, mods=(*self.mods, modifier), modifier_dice="")
        game_of(*play.characters(self.who)).checks.check(play, settled)
        play.command = stored
        called_rolls.answer(play, self.who, self.ability)


class FreeRoll(Command, frozen=True, tag="roll_free"):
    who: tuple[str, ...]
    free: FreeDice | str  # text is a formula
    vs: tuple[int, ...] = ()
    purpose: str = ""

    @property
    def game(self) -> Game | None:
        return self.free.game if isinstance(self.free, FreeDice) else None

    @property
    def reading(self) -> Message:
        if isinstance(self.free, FreeDice):
            return self.free.reading
        from longbox.engine.mechanics import dice_formulas, dice_parser

        return dice_formulas.reading(dice_parser.parse(self.free).formula)

    def decide(self, play: Play) -> None:
        if not self.game and any(mod.multiplier for mod in self.mods):
            raise Refusal("free-dice.no-multiplier")
        dice = self.reading
        of = say("free-dice.purpose", purpose=self.purpose, dice=dice) if self.purpose else dice
        for who in play.characters(self.who) or [play.state.narrator]:
            judge(play, who, self._roll(play, who, of), self.vs)

    def _roll(self, play: Play, who: Character, of: Wording) -> int:
        if isinstance(self.free, FreeDice):
            return roll_free(play, who, self.free, of)
        from longbox.engine.mechanics import dice_formulas, dice_parser

        return dice_formulas.roll_formula(play, who, dice_parser.parse(self.free).formula, "check", of)


class Contest(Command, frozen=True, tag="contest"):
    who: str
    ability: str
    target: str
    against: str
    tactics: dict[str, str] = {}

    def decide(self, play: Play) -> None:
        if self.who == self.target:
            raise Refusal("checks.one-contestant")
        game_of(*play.characters((self.who, self.target))).checks.contest(play, self)


class Damage(Command, frozen=True, tag="damage"):
    who: tuple[str, ...]
    amount: int
    how: Literal["exact", "incoming", "rolled"] = "exact"  # the others: a figure before protection, and a multiplier
    kind: str = ""
    lethal: bool = False
    tactics: dict[str, str] = {}
    amount_dice: str = ""

    def decide(self, play: Play) -> None:
        settled = replace(self, amount=amounts.rolled(play, self.amount_dice, "damage")) if self.amount_dice else self
        for who in play.characters(self.who):
            if who.id in play.state.characters:
                game_of(who).harm.damage(play, who, settled)


class Heal(Command, frozen=True, tag="heal"):
    who: tuple[str, ...]
    amount: int
    lethal: bool = False
    amount_dice: str = ""

    def decide(self, play: Play) -> None:
        settled = replace(self, amount=amounts.rolled(play, self.amount_dice)) if self.amount_dice else self
        for who in play.characters(self.who):
            game_of(who).harm.heal(play, who, settled)


class Use(Command, frozen=True, tag="use"):
    who: str
    power: str
    targets: tuple[str, ...] = ()
    off: bool = False
    tactics: dict[str, str] = {}
    copies: tuple[str, ...] = ()  # others who do the same
    aim: tuple[tuple[int, ...] | str, ...] = ()  # as for an attack

    def decide(self, play: Play) -> None:
        game = game_of(*play.characters((self.who, *self.copies, *self.targets)))
        for who in (self.who, *self.copies):
            is_mapped = self.aim or play.character(who).position
            (game.positions.act if is_mapped else game.uses.use)(play, replace(self, who=who, copies=()))


class Improve(Command, frozen=True, tag="improve"):
    who: str
    what: str
    tactics: dict[str, str] = {}

    def decide(self, play: Play) -> None:
        who = play.character(self.who)
        game_of(who).growth.improve(play, who, self)


class Next(Command, frozen=True, tag="next"):
    aside: ClassVar[bool] = True
    who: str = ""

    def decide(self, play: Play) -> None:
        if not self.who:
            fights.move_on(play)
            return
        who = play.character(self.who)
        fight = fights.current(play.state)
        # Only the Narrator may end someone else's panel.
        if who.id in fight.holding and effects.standing(who):
            if self.asker:
                fights.put_off_panel(play)
            fights.begin_panel(play, who)
        elif who.id not in fight.panel and fights.tied_heroes(play.state, who):
            if self.asker and not fights.could_go_first(play.state, who):
                raise Refusal("seats.not-your-panel")
            fights.go_first(play, who)
        else:
            raise Refusal("fights.not-holding", who=who.name)


class Spending(Struct, frozen=True):
    kind: str  # "points", "die", "setback" or "reroll"
    who: Character  # whose roll
    amount: int | None  # None for as much as it takes
    label: str
    payer: Character | None
    use: str = ""
    pool: str = ""  # to pay from first, as typed
