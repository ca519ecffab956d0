"""What a greater use of a cosmic power requires: its target, its levels and its price."""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.wounds import change_most_hits
from longbox.engine.games.bash.rules.powers.power_pools import make_known
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, Play, Refusal, say


def one_target(act: Act) -> Character:
    if len(act.targets) != 1:
        raise Refusal("bash.greater-uses.one-target", means=act.means.name)
    return act.targets[0]


def no_target(act: Act) -> None:
    if act.targets:
        raise Refusal("bash.greater-uses.no-target", means=act.means.name)


def need(play: Play, trait: Trait, who: Character, levels: int) -> None:
    if levels > trait.level:
        play.forbid(who, "bash.greater-uses.too-few-levels", level=trait.level, rule=trait.name, levels=levels)


def pay_price(play: Play, act: Act, levels: int) -> None:
    who = act.who
    if price := act.tactics.get("price"):
        play.tell(who, "bash.greater-uses.price", price=price)
    else:
        hits = -(-levels // RULEBOOK.values(play.state, "great-price")["levels"])
        if hits >= who.sheet.hits:
            raise Refusal("bash.greater-uses.too-few-hits", who=who.name)
        change_most_hits(play, who, -hits, say("bash.greater-uses.price-paid", levels=levels, means=act.means.name))
    make_known(play, who)
