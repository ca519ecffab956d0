"""Hero or Villain Die uses other than on a roll: recover, enter, stunt, points, escape, monologue and interrupt."""

from collections.abc import Callable, Mapping
from typing import cast

from msgspec.structs import replace

from longbox.engine.core import tactics as options
from longbox.engine.core.names import pick, someone
from longbox.engine.games.bash import RULEBOOK, purses, pushing
from longbox.engine.games.bash.combat import conditions
from longbox.engine.games.bash.combat.act_steps import ask_leave
from longbox.engine.games.bash.combat.attacks import perform
from longbox.engine.games.bash.combat.distances import cannot_move
from longbox.engine.games.bash.combat.means import prepare
from longbox.engine.games.bash.combat.wounds import MORTAL_WOUND, end_quietly, restore
from longbox.engine.games.bash.knock_outs import wake
from longbox.engine.games.bash.sides import is_hero, principals
from longbox.engine.games.bash.traits.gather import SWITCHED, held_by, qualities_of, traits_of
from longbox.engine.games.bash.traits.hooks import COST
from longbox.engine.games.bash.traits.perks import take_perk
from longbox.engine.games.bash.traits.questions import Act, DieUse
from longbox.engine.mechanics import effects, fights, pools
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS, standing
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.toolkit import Character, Effect, Extra, Message, Play, Refusal, say
from longbox.events.sheet import AWAY
from longbox.events.vocabulary import Healed, Held, Left, Revealed

MONOLOGUE, GUARDED = "monologue", "guarded"
Pay = Callable[[Message], None]  # takes the reason, for the ledger


class Monologue(Extra, frozen=True):
    heroes: int  # by how many the Villain was outnumbered
    before: int  # their Hits before it


def spend(play: Play, who: Character, use: str, detail: str, tactics: Mapping[str, str]) -> None:
    def pay(reason: Message) -> None:
        if not take_perk(play, who, cast(DieUse, use)):
            purses.pay_for_die(play, who, reason)

    _perform(play, who, use, detail, tactics, pay)


def go_for_broke(play: Play, who: Character, use: str, detail: str, tactics: Mapping[str, str]) -> None:
    """The die is paid for in Hits."""
    if use in ("points", "recover"):
        raise Refusal("bash.die-uses.not-with-hits", use=use)
    hits = pushing.cost(play.state, "die")
    _perform(play, who, use, detail, tactics, lambda _: pushing.pay_in_advance(play, who, hits))


def interrupt(play: Play, who: Character, shielded: Character | None) -> None:
    _pay_to_interrupt(play, who, shielded)
    play.tell(who, "bash.die-uses.interrupt/takes-hit" if shielded else "bash.die-uses.interrupt", shielded)


def take_hit(play: Play, who: Character, shielded: Character | None) -> None:
    """Dive in the way of an attack on the `shielded`, or with nobody named onto a blast."""
    ask_leave(play, Act(play.state, who), "exert")
    if cannot_move(play.state, who):
        play.forbid(who, "bash.die-uses.cannot-move")
    interrupt(play, who, shielded)


def react(play: Play, who: Character, name: str, guarded: Character | None) -> None:
    """Counter the attack that follows, or protect the `guarded`.

    A power that has to be used is used, at its usual cost. An ally is lent any other until that attack is over.
    """
    held = held_by(play.state, who).get(name)
    if held is None:
        raise Refusal("bash.acts.not-now", who=who.name, power=name)
    if held.barred:
        play.forbid(who, held.barred)
    ask_leave(play, Act(play.state, who, None if guarded else held.power), "exert")
    _pay_to_interrupt(play, who, None)
    if guarded is None:
        play.tell(who, "bash.die-uses.countered", name=name)
        return
    lent = replace(held.power, name=f"{name} (an ally's)", limitations=())
    if guarded is who or not qualities_of(lent).isdisjoint(("action", SWITCHED)):
        perform(play, prepare(play.state, who, name, [] if guarded is who else [guarded], hostile=False))
        return
    effects.begin(play, guarded, effects.for_pages(play.state, Effect(GUARDED, quiet=True, grants=(lent,)), 1))
    play.tell(who, "bash.die-uses.guarded", guarded, name=name)


def _pay_to_interrupt(play: Play, who: Character, shielded: Character | None) -> None:
    """In the cheapest way that they can."""
    state, fight = play.state, play.state.fight
    if not standing(who):
        play.forbid(who, "bash.die-uses.cannot-interrupt")
    orders = COST.ask(traits_of(state, shielded), Act(state, shielded, None, (who,)), "stand-in") if shielded else ()
    if fight and who.id in fight.holding:
        play.emit(Held(who.id, spent=True))
        play.tell(who, "bash.die-uses.held-panel")
    elif orders:
        play.follow(orders[:1])
    elif not take_perk(play, who, "interrupt"):
        purses.pay_for_die(play, who, say("bash.die-uses.an-interrupt"))
    if fight:
        fights.INTERRUPTING.add(play, who)


def _perform(play: Play, who: Character, use: str, detail: str, tactics: Mapping[str, str], pay: Pay) -> None:
    if use in ("escape", MONOLOGUE) and with_the_heroes(who):
        play.forbid(who, "bash.die-uses.villains-only", use=use)
    if use not in ("recover", "points", "escape") and not standing(who):
        play.forbid(who, "bash.die-uses.is-down", who=who.name)
    if use == "stunt":
        from longbox.engine.games.bash.points.stunts import stunt

        stunt(play, who, detail, tactics, pay)
        return
    options.allow(tactics, [])
    if use == "enter":
        if detail and play.command.asker:  # before the name is looked up, since it may be a secret one
            raise Refusal("seats.narrator-brings-in")
        cast = play.state.characters  # the detail is an id, or in format 1 a name
        _enter(play, (cast.get(detail) or someone(play.state, detail)) if detail else who, pay)
    elif use == MONOLOGUE:
        _monologue(
            play,
            who,
            pick(detail or "heard", {"heard": False, "interrupted": True}, say("bash.die-uses.monologue-kind")),
            pay,
        )
    elif detail:
        raise Refusal("bash.die-uses.takes-nothing", use=use)
    elif use == "points":
        _trade(play, who)
    else:
        {"recover": recover, "escape": _escape}[use](play, who, pay)


def recover(play: Play, who: Character, pay: Pay) -> None:
    least = min(who.sheet.hits, RULEBOOK.values(play.state, "hero-dice")["recovered_hits"])
    if DEAD in who.effects or MORTAL_WOUND in who.effects:
        play.forbid(who, "bash.die-uses.past-recovery")
    if who.hits >= least and standing(who) and not _ailments(who):
        play.forbid(who, "bash.die-uses.nothing-wrong", hits=who.hits)
    pay(say("bash.die-uses.never-say-die"))
    effects.end(play, who, DEAD, say("bash.die-uses.never-say-die"))
    if who.hits < least:
        restore(play, who, least - who.hits, say("bash.die-uses.never-say-die"))
    wake(play, who)
    effects.end(play, who, UNCONSCIOUS, say("bash.die-uses.snaps-out"))
    _lift_ailments(play, who)


def _ailments(who: Character) -> list[Effect]:
    """The rulebook's, and any in the Narrator's own words."""
    shown = (effect for effect in who.effects.values() if not effect.quiet)
    return [effect for effect in shown if effect.name not in RULEBOOK or "ailment" in RULEBOOK[effect.name].qualities]


def _lift_ailments(play: Play, who: Character) -> None:
    for effect in _ailments(who):
        if effect.key in who.effects and effect.name != UNCONSCIOUS:
            conditions.end(play, who, effect)


def _enter(play: Play, arriving: Character, pay: Pay) -> None:
    if is_fighting(play.state, arriving):
        raise Refusal("bash.die-uses.already-here", arriving=arriving.name)
    pay(say("bash.die-uses.entrance"))
    if arriving.secret:
        play.emit(Revealed(arriving.id))
    play.tell(arriving, "bash.die-uses.entered")
    fights.bring_on(play, arriving)
    if play.state.fight:
        fights.join(play, [arriving])


def _trade(play: Play, who: Character) -> None:
    """The points go with the issue, as the die would have."""
    held = purses.dice(play.state, who)
    if not pools.balance(held):
        raise Refusal("bash.die-uses.none-to-trade", who=who.name, die=purses.die_title(who))
    if purses.die_price(play.state, who) < purses.die_worth(play.state):
        play.forbid(who, "bash.die-uses.cheap-dice")
    pools.pay(play, held, 1, say("bash.die-uses.traded-in"))
    pool = purses.PERSONAL_POINTS if is_hero(who) else purses.PERSONAL_SETBACKS
    pools.gain(
        play, who, pool, purses.die_worth(play.state), say("bash.die-uses.traded-for", die=purses.die_title(who))
    )


def _escape(play: Play, who: Character, pay: Pay) -> None:
    pay(say("bash.die-uses.deus-ex-machina"))
    play.tell(who, "bash.die-uses.escaped")
    for key in (DEAD, MORTAL_WOUND):
        end_quietly(play, who, key)
    _lift_ailments(play, who)
    if is_fighting(play.state, who):
        play.emit(Left(who.id))
    effects.begin(play, who, Effect(AWAY, "escaped"))
    play.note("bash.die-uses.consolation")


def _monologue(play: Play, who: Character, interrupted: bool, pay: Pay) -> None:
    """Interrupting a monologue that has been paid for adds the difference."""
    state, begun = play.state, who.effects.get(MONOLOGUE)
    figures = RULEBOOK.values(state, MONOLOGUE)
    each = figures["hits_if_interrupted" if interrupted else "hits"]
    if begun:
        heroes, before, given = Monologue.of(begun).heroes, Monologue.of(begun).before, begun.level
        if each * heroes <= given:
            raise Refusal("bash.die-uses.monologue-made", who=who.name)
    else:
        heroes, before, given = _outnumbered_by(play, who), who.hits, 0
        if heroes <= 0:
            raise Refusal("bash.die-uses.not-outnumbered", who=who.name)
        pay(say("bash.die-uses.monologue"))
    gained = each * heroes - given
    effects.begin(
        play, who, Effect(MONOLOGUE, level=each * heroes, quiet=True, extra=Monologue(heroes, before).stored())
    )
    play.emit(Healed(who.id, gained, who.hits + gained, reason=say("bash.die-uses.monologue-hits", heroes=heroes)))


def _outnumbered_by(play: Play, who: Character) -> int:
    fight = play.state.fight
    present = [each for each in principals(play.state) if standing(each)]
    if fight:
        present = [each for each in present if each.id in fight.priority or each is who]
    else:
        present = [each for each in present if each is who or (each.on_stage and not each.secret)]
    return sum(1 if is_hero(each) else -1 for each in present)
