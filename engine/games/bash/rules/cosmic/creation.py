"""The Creation power's greater uses: making conjured things permanent, and making matter, energy and stars."""

from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.core.names import choice
from longbox.engine.forms.faults import Faults
from longbox.engine.games.bash.combat.quick_checks import check, power_test
from longbox.engine.games.bash.rules.cosmic.requirements import need, no_target, pay_price
from longbox.engine.games.bash.rules.cosmic.worlds import weighed
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.traits.occupants import CELESTIAL_BODY
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.switches import Kept
from longbox.engine.mechanics import effects, roster
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Play, Refusal, say

NEW_WORLD, NEW_STAR = "New World", "New Star"  # names for a body that is given none


def _complexity(trait: Trait, act: Act) -> int:
    return value_of(trait, act, "complex") * ("complex" in act.tactics)


def make_permanent(play: Play, trait: Trait, act: Act) -> None:
    """The last thing that they conjured."""
    no_target(act)
    who, levels = act.who, value_of(trait, play, "permanent") + _complexity(trait, act)
    made = [
        (holder, effect)
        for holder in play.state.characters.values()
        for effect in holder.effects.values()
        if effect.name == "conjured" and effect.source == who.id and Kept.of(effect).power
    ]
    if not made:
        raise Refusal("bash.greater-uses.nothing-conjured", who=who.name)
    need(play, trait, who, levels)
    holder, item = made[-1]
    lasting = {key: value for key, value in item.extra.items() if key not in Kept.of(item).stored()}
    effects.begin(play, holder, replace(item, until="ever", page=0, panel="", ends=None, extra=lasting))
    play.tell(who, "bash.greater-uses.created/permanent", levels=levels, item=item.detail)
    pay_price(play, act, levels)


def make_matter(play: Play, trait: Trait, act: Act) -> None:
    no_target(act)
    figures, grids = values_of(trait, play)["matter"], _grids(act, "matter")
    nature = [kind for kind in ("dense", "light") if kind in act.tactics]
    if len(nature) > 1:
        raise Refusal("bash.greater-uses.dense-and-light")
    counts_as = weighed(grids, nature)
    levels = figures["levels"] * counts_as + _complexity(trait, act)
    need(play, trait, act.who, levels)
    if check(play, power_test(act), [figures["difficulty"] + figures["a_grid"] * counts_as], trait.name) is not None:
        _bring_forth(play, act, NEW_WORLD, grids, nature)
        pay_price(play, act, levels)


def make_energy(play: Play, trait: Trait, act: Act) -> None:
    """For a building, a city or a planet of so many grids; or a star. `snuff` puts out as much."""
    no_target(act)
    figures, wanted = values_of(trait, play)["energy"], act.tactics.get("energy", "")
    if "star" in act.tactics:
        grids = _grids(act, "star")
        levels, what = figures["star"] * grids, say("bash.greater-uses.star", grids=grids)
    elif wanted.isdigit():
        grids = _grids(act, "energy")
        levels, what = figures["a_grid"] * grids, say("bash.greater-uses.planet-power", grids=grids)
    else:
        place = choice(wanted or "?", ("building", "city"), say("bash.greater-uses.place"))
        grids, levels, what = 0, figures[place], say("bash.greater-uses.place-power", place=place)
    levels += _complexity(trait, act)
    need(play, trait, act.who, max(figures["least"], levels))
    key = "bash.greater-uses.created/snuffed" if "snuff" in act.tactics else "bash.greater-uses.created"
    play.tell(act.who, key, what=what, levels=levels)
    if "star" in act.tactics and "snuff" not in act.tactics:
        _bring_forth(play, act, NEW_STAR, grids, ["star"])
    pay_price(play, act, levels)


def _grids(act: Act, word: str) -> int:
    return limits.number(tactics.number(act.tactics, word), say("bash.greater-uses.grids-across"), 1, 1000)


def _bring_forth(play: Play, act: Act, name: str, grids: int, nature: list[str]) -> None:
    from longbox.engine.games.bash.sheets.reading import read

    faults = Faults()
    written = {"name": act.tactics.get("name") or name, "role": CELESTIAL_BODY, "grids": grids, "nature": nature}
    sheet = read(written, faults)
    faults.refuse_if_any(say("bash.greater-uses.new-body"))
    secret = play.command.secret
    roster.enter(
        play, sheet, count=1 if roster.is_taken(play.state, sheet.name, secret=secret) else None, secret=secret
    )
