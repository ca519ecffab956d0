"""Working out falling damage, burning, holding one's breath, suffocating and drowning."""

from msgspec.structs import replace

from longbox.engine.core.calendar import MINUTE
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import ACROBATICS, can_try, roll_ability
from longbox.engine.games.bash.combat.damage import scales_of, strike
from longbox.engine.games.bash.combat.means import type_tags
from longbox.engine.games.bash.combat.quick_checks import stat_test
from longbox.engine.games.bash.combat.wounds import end_quietly, restore
from longbox.engine.games.bash.extras import Imposed
from longbox.engine.games.bash.rolls.roll import meets, roll
from longbox.engine.games.bash.traits.gather import figure, traits_of
from longbox.engine.games.bash.traits.hooks import MAY
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Act, Blow
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Effect, Extra, Part, Play, Refusal, Wording, say

FALLING, ON_FIRE, BREATH, DROWNED = "falling", "on-fire", "holding-breath", "drowned"
SOFT_LANDING = "soft-landing"
NO_AIR = frozenset(["drowning", "suffocation", "unsoakable"])
MINUTES_WITHOUT = Tally("minutes of {}")  # of hunger or thirst, short of a whole day
HARMS = Tally("{}", "page")  # by hazard
GASPS = Tally("without air", "panel")


class Fall(Extra, frozen=True):
    storeys: int
    fallen: int
    pages: int


class Breath(Extra, frozen=True):
    pages: int  # without air, and then panels once their breath has run out
    drowning: int  # 1 once they have failed to hold it
    lost: int  # Hits, which come back with their breath
    catching: int  # 1 during the page in which they catch it


def meet(play: Play, who: Character, hazard: str, storeys: int) -> None:
    """A fall, flames passed through, or a condition that then ticks. Fire does its first harm at once."""
    if hazard == FALLING:
        if FALLING in who.effects:
            raise Refusal("bash.dangers.already-falling", who=who.name)
        fall(play, who, Effect(FALLING, extra=Fall(storeys, fallen=0, pages=0).stored()))
        return
    entry = RULEBOOK[hazard]
    if entry.kind == "condition":
        if hazard in who.effects:
            raise Refusal("bash.dangers.already-in-danger", who=who.name)
        needed = entry.values.get("needs")
        if needed and needed not in play.state.rules:
            play.forbid(who, "bash.dangers.rule-off", hazard=hazard, needed=needed)
        if needed:
            MINUTES_WITHOUT.of(hazard).set(play, who, 0)
        until = "" if "lasting" in entry.qualities else "scene"
        effects.begin(play, who, Effect(hazard, until=until, extra=Imposed(needed or "").stored()))
    if "fire_damage" in entry.values:
        burn(play, who, hazard)


def fall(play: Play, who: Character, falling: Effect) -> None:
    """One page of a fall. Outside a fight, the whole of it."""
    so_far = Fall.of(falling)
    storeys, pages = so_far.storeys, so_far.pages
    speeds = RULEBOOK.values(play.state, FALLING)["storeys_a_page"]
    fallen = so_far.fallen + speeds[min(pages, len(speeds) - 1)]
    if fallen >= storeys or not is_fighting(play.state, who):
        end_quietly(play, who, FALLING)
        _land(play, who, storeys)
        return
    effects.begin(play, who, replace(falling, extra=Fall(storeys, fallen, pages + 1).stored(), quiet=True))
    play.tell(who, "bash.dangers.falling", fallen=fallen, storeys=storeys)


def burn(play: Play, who: Character, hazard: str) -> None:
    """Once a page for each kind of fire. Losing any Hits to it sets them alight."""
    if DEAD in who.effects or not _is_first(play, who, HARMS.of(hazard)):
        return
    before = who.hits
    _harm(play, who, "fire", RULEBOOK[hazard].name.lower(), RULEBOOK.values(play.state, hazard)["fire_damage"])
    if who.id in play.state.characters and who.hits < before and ON_FIRE not in who.effects:
        effects.begin(play, who, Effect(ON_FIRE, until="scene"))


def keep_burning(play: Play, who: Character) -> None:
    """The effect's level is the multiplier that is due next."""
    alight = who.effects.get(ON_FIRE)
    if alight is None or DEAD in who.effects:
        return
    figures = RULEBOOK.values(play.state, ON_FIRE)
    multiplier = alight.level or figures["first"]
    _harm(play, who, "fire", say("bash.dangers.on-fire"), multiplier)
    if who.id in play.state.characters and ON_FIRE in who.effects:
        effects.begin(play, who, replace(alight, level=min(figures["most"], multiplier * figures["times"])))


def go_without_air(play: Play, who: Character, *, extra_panel: bool = False) -> None:
    """They hold their breath for some pages. After that, each panel brings a roll to keep it, or else drowning."""
    state = play.state
    shares = [scale.share for scale in scales_of(Blow(state, who, NO_AIR))]
    if 0 in shares or DEAD in who.effects or DROWNED in who.effects:
        return
    if not _is_first(play, who, GASPS if extra_panel else HARMS.of(BREATH)):
        return
    figures = RULEBOOK.values(state, BREATH)
    breath = _breath(who)
    pages, drowning = breath.pages + 1, breath.drowning
    lasts = int(figure(state, who, "breath-pages", figures["pages"]) / min([1, *shares]))
    if extra_panel and breath.pages <= lasts:
        return
    if pages <= lasts:
        play.tell(who, "bash.dangers.holding-breath", page=pages, pages=lasts)
    elif not drowning:
        test = stat_test(state, who, "brawn", tags=["breath"])
        rolled = roll(play, test, of=say("bash.dangers.breath-roll"))
        difficulty = figures["difficulty_a_page"] * (pages - lasts)
        drowning = int(not meets(play, who, rolled, [difficulty], say("bash.dangers.breath")))
    before = who.hits
    if drowning:
        strike(play, Blow(state, who, NO_AIR), [Part(say("bash.dangers.no-air"), figures["damage"])])
    if who.id in state.characters:
        held = Breath(pages, drowning, breath.lost + before - who.hits, catching=0)
        effects.begin(play, who, Effect(BREATH, quiet=True, extra=held.stored()))
        if who.hits <= 0 and who.hits < before:
            minutes = RULEBOOK.values(state, DROWNED)["minutes"]
            effects.begin(play, who, Effect(DROWNED, until="time", ends=state.now + minutes * MINUTE))


def breathe(play: Play, who: Character) -> None:
    """A page with air. The first is spent catching their breath, and then the harm is undone."""
    breath = _breath(who)
    if breath.lost and not breath.catching:
        catching = Breath(pages=0, drowning=0, lost=breath.lost, catching=1)
        effects.begin(play, who, replace(who.effects[BREATH], extra=catching.stored()))
        play.tell(who, "bash.dangers.catching-breath")
    else:
        catch_breath(play, who)


def catch_breath(play: Play, who: Character) -> None:
    lost = _breath(who).lost
    effects.end(play, who, BREATH)
    if lost and DEAD not in who.effects:
        restore(play, who, lost, say("bash.dangers.breathing-again"))


def _breath(who: Character) -> Breath:
    return Breath.of(who.effects[BREATH]) if BREATH in who.effects else Breath(0, 0, 0, 0)


def _land(play: Play, who: Character, storeys: int) -> None:
    state = play.state
    figures = RULEBOOK.values(state, FALLING)
    play.tell(who, "bash.dangers.landed", storeys=storeys)
    if _may_tumble(play, who) and (bonus := roll_ability(play, who, ACROBATICS, {}).result // figures["acrobatics"]):
        effects.begin(play, who, Effect(SOFT_LANDING, level=bonus, quiet=True))
    _harm(play, who, "falling", say("bash.dangers.the-fall"), min(storeys, figures["most"]))
    if who.id in state.characters:
        effects.end(play, who, SOFT_LANDING)


def _may_tumble(play: Play, who: Character) -> bool:
    barred = MAY.ask(traits_of(play.state, who), Act(play.state, who), "check")
    return not (barred or is_thing(who)) and can_try(play.state, who, ACROBATICS, {})


def _harm(play: Play, who: Character, kind: str, source: Wording, multiplier: int) -> None:
    strike(play, Blow(play.state, who, type_tags(play.state, kind)), [Part(source, multiplier)])


def _is_first(play: Play, who: Character, count: Tally) -> bool:
    return play.state.fight is None or count.add(play, who) == 1
