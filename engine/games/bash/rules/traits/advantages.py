"""Advantages, such as Contacts, Gadgeteer, Immortality, Leadership, Quick Thinking, Unliving and Arch-Villain."""

from datetime import datetime

from longbox.engine.core.calendar import HOUR, MINUTE, Duration
from longbox.engine.games.bash import RULEBOOK, purses
from longbox.engine.games.bash.choices import Choice, chosen
from longbox.engine.games.bash.combat.wounds import end_quietly, restore
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.sides import is_minion, principals
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Aid, Allowance, Figure, Scale, WhyNot
from longbox.engine.games.bash.traits.gather import powers_of
from longbox.engine.games.bash.traits.questions import Act, Blow, Favor, Invoking, Pair, Stretch, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects, pools
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Effect, Part, Play, Power, Step, say
from longbox.events.sheet import AWAY
from longbox.events.vocabulary import Left

CARE = ("first-aid", "surgery", "convalescing")
STASIS = "stasis"
CUSTODY = "in custody"  # stored as the detail of being away
USES = Tally("{}", "session")  # by the advantage's key


@hooks.FREE("cursed", on="curse")
@hooks.FREE("dumb-luck", on="reroll")
@hooks.FREE("never-surrender", on="recover")
@hooks.FREE("quick-thinking", on="interrupt")
@hooks.FREE("versatile", on="stunt")
def free_once_an_issue(trait: Trait, favor: Favor) -> Trait:
    return trait


def _use_up(play: Play, trait: Trait, subject: Subject) -> None:
    if USES.of(trait.rule).add(play, subject.who) > 1:
        play.forbid(subject.who, "bash.advantages.used-up", advantage=trait.name)


@hooks.ROLL("appeal", on="check")
def helps_persuasion(trait: Trait, test: Test) -> Part | None:
    helps = "persuade" in test.tags and not is_fighting(test.state, test.who)
    return Part(trait.name, value_of(trait, test, "multiplier")) if helps else None


@hooks.INVOKE("contacts")
@step
def finds_contact(play: Play, trait: Trait, call: Invoking) -> None:
    price = value_of(trait, call, "points") + purses.surcharge(call.who)
    pools.pay(play, purses.points(call.state, call.who), price, say("bash.advantages.a-contact"))
    play.tell(call.who, "bash.advantages.contact")


@hooks.INVOKE("gadgeteer")
@step
def invents_gadget(play: Play, trait: Trait, call: Invoking) -> None:
    from longbox.engine.games.bash.points.stunts import invent

    _use_up(play, trait, call)
    invent(play, call.who, call.words, call.difficulty(play, trait))


@hooks.INVOKE("never-surrender")
def recovers(trait: Trait, call: Invoking) -> Step:
    from longbox.engine.games.bash.points.hero_die import recover

    return lambda play: recover(play, call.who, lambda _: _use_up(play, trait, call))


@hooks.BEFORE("immortality")
@step
def enters_stasis(play: Play, trait: Trait, stretch: Stretch) -> None:
    if DEAD not in stretch.who.effects:
        end_quietly(play, stretch.who, STASIS)
    elif STASIS not in stretch.who.effects:
        ends = Duration(months=value_of(trait, stretch, "months")).after(stretch.start)
        effects.begin(play, stretch.who, Effect(STASIS, ends=ends))


@hooks.DEADLINE("immortality")
def end_of_stasis(trait: Trait, stretch: Stretch) -> datetime | None:
    return stretch.who.effects[STASIS].ends if STASIS in stretch.who.effects else None


@hooks.TIME("immortality")
@step
def returns_from_death(play: Play, trait: Trait, stretch: Stretch) -> None:
    who, ends = stretch.who, end_of_stasis(trait, stretch)
    if ends and ends <= stretch.end:
        for key in (STASIS, DEAD):
            end_quietly(play, who, key)
        play.tell(who, "bash.advantages.returned")
        restore(play, who, who.sheet.hits - who.hits, trait.name)


@hooks.ALLOWS("leadership")
def gives_team_points(trait: Trait, pair: Pair) -> Allowance | None:
    return Allowance({purses.TEAM_POINTS: value_of(trait, pair, "team_points")}) if pair.other is pair.who else None


@hooks.AIDS("leadership")
def pays_for_allies(trait: Trait, pair: Pair) -> Aid:
    return Aid(value_of(trait, pair, "worth"), ((pair.who, purses.TEAM_POINTS),))


@hooks.DUE("leadership", on="added")
@step
def warns_of_two_leaders(play: Play, trait: Trait, subject: Subject) -> None:
    allies = (each for each in principals(subject.state) if are_friends(each, subject.who))
    if sum(any(each.rule == trait.rule for each in ally.sheet.advantages) for ally in allies) > 1:
        play.note("bash.advantages.two-leaders")


@hooks.ROLL("non-sentience", steady=True)
def acts_on_instinct(trait: Trait, test: Test) -> Part | None:
    if "mind" not in test.tags or test.label == "damage":
        return None
    if test.foe or not test.tags.isdisjoint((Tag.SKILL, "senses", Tag.MENTAL, Tag.MENTAL_DEFENSE)):
        return Part(say("bash.advantages.instinct"), value_of(trait, test, "instinct"))
    return Part(say("bash.advantages.no-reasoning"), -test.base[0].multiplier) if test.label == "check" else None


@hooks.PROOF("non-sentience")
def ignores_commands(trait: Trait, blow: Blow) -> WhyNot | None:
    reaches = blow.means and _affects(blow.means.power, Choice.NON_SENTIENT)
    return say("bash.advantages.cannot-understand") if Tag.COMMANDS in blow.tags and not reaches else None


@hooks.PROOF("unliving")
def ignores_living_effects(trait: Trait, blow: Blow) -> WhyNot | None:
    proof = not blow.tags.isdisjoint((Tag.COMMANDS, Tag.PSIONIC, Tag.HEALING))
    reaches = blow.means and _affects(blow.means.power, Choice.UNLIVING)
    return say("bash.advantages.not-alive") if proof and not reaches else None


@hooks.HARM("unliving")
def needs_no_air_or_food(trait: Trait, blow: Blow) -> Scale | None:
    return None if blow.tags.isdisjoint(("suffocation", "starvation")) else Scale(trait.name, share=0)


@hooks.FIGURE("unliving", on=("healing", "lethal-healing"))
def mends_only_with_care(trait: Trait, subject: Subject) -> Figure | None:
    cared_for = any(key in subject.who.effects for key in CARE)
    self_repairing = any(_affects(power, Choice.UNLIVING) for power in powers_of(subject.state, subject.who))
    return None if cared_for or self_repairing else Figure(most=0)


@hooks.TREATED_WITH("unliving")
def needs_a_technician(trait: Trait, subject: Subject) -> tuple[str, ...]:
    return ("Technology", "Occultism")


def _affects(power: Power | None, kind: Choice) -> bool:
    return power is not None and any(kind in chosen(each) for each in power.enhancements)


@hooks.INVOKE("untouchable")
@step
def goes_into_custody(play: Play, trait: Trait, call: Invoking) -> None:
    if is_fighting(play.state, call.who):
        play.emit(Left(call.who.id))
    ends = play.state.now + value_of(trait, call, "hours") * HOUR * MINUTE
    effects.begin(play, call.who, Effect(AWAY, CUSTODY, until="time", ends=ends))


def _rival_has_the_price(trait: Trait, subject: Subject) -> bool:
    rivals = (each for each in principals(subject.state) if each is not subject.who)
    return any(USES.of(trait.rule).get(subject.state, each) for each in rivals)


@hooks.FIGURE("arch-villain", on="die-price")
def lowers_die_price(trait: Trait, subject: Subject) -> Figure | None:
    return None if _rival_has_the_price(trait, subject) else Figure(value_of(trait, subject, "die_price"))


@hooks.DUE("arch-villain", on="die-bought")
@step
def claims_the_price(play: Play, trait: Trait, subject: Subject) -> None:
    if not _rival_has_the_price(trait, subject):
        USES.of(trait.rule).add(play, subject.who)


@hooks.ROLL("devoted-henchmen", on="attack")
def adds_henchmen(trait: Trait, test: Test) -> Part | None:
    from longbox.engine.games.bash.points.teams import partners

    helping = sum(map(is_minion, partners(test.state, test.who)))
    dice = min(helping, RULEBOOK.values(test.state, "assistants")["most"])
    return Part(say("bash.advantages.henchmen"), dice=dice) if helping else None


@hooks.COST("devoted-henchmen", on="stand-in")
def henchman_takes_hit(trait: Trait, act: Act) -> Step | None:
    if not is_minion(act.targets[0]) or not are_friends(act.targets[0], act.who):
        return None
    price = value_of(trait, act, "setbacks")
    return lambda play: pools.pay(play, purses.points(act.state, act.who), price, say("bash.advantages.henchman-hit"))
