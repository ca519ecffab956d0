"""Powers of the senses."""

from longbox.engine.core import tactics
from longbox.engine.core.names import choice, pick, squash
from longbox.engine.games.bash.choices import has_any
from longbox.engine.games.bash.combat.own_words import any_in
from longbox.engine.games.bash.combat.quick_checks import check, power_test
from longbox.engine.games.bash.rules.figures import at_level, value_of, values_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, WhyNot
from longbox.engine.games.bash.traits.questions import Act, Subject, Test
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Part, Play, Step, say
from longbox.events.sheet import Span

SAME_SENSE = {"sight": "vision", "eyes": "vision", "ears": "hearing", "scent": "smell", "nose": "smell"}


FAILED = Tally("failed:{}:{}")  # by power and thing sought
_SPANS: dict[str, Span] = {"scan": "scene", "sense-x": "scene", "clairvoyance": "session"}  # until they may try again


@hooks.ROLL("keen-senses", on="check")
def sharpens_senses(trait: Trait, test: Test) -> Part | None:
    """With no sense listed, it serves for any."""
    keen = [SAME_SENSE.get(sense, sense) for sense in power_of(trait).to]
    if "senses" not in test.tags or (keen and not any_in(keen, (SAME_SENSE.get(tag, tag) for tag in test.tags))):
        return None
    return Part(trait.name, value_of(trait, test, "multiplier"))


@hooks.USE("keen-senses", "super-senses")
def uses_sense(trait: Trait, act: Act) -> Step | None:
    senses, sense = power_of(trait).to, act.tactics.get("sense")
    if sense and senses:
        sense = choice(sense, senses, say("bash.perception.their-sense"))
    sense = sense or next(iter(senses), "senses")
    tiers = [tactics.number(act.tactics, "vs")] if "vs" in act.tactics and not act.targets else []
    test = power_test(act, tags=["senses", sense])
    return None if act.targets else lambda play: check(play, test, tiers, sense.title())


@hooks.FIGURE("super-senses", "alien-senses", on="unseen")
def finds_the_unseen(trait: Trait, subject: Subject) -> Figure | None:
    reveal = values_of(trait, subject)["reveal"]
    return Figure(most=0) if has_any(power_of(trait).to, reveal) else None


def _failures(trait: Trait, act: Act) -> Tally:
    return FAILED.of(trait.name, squash(act.tactics.get("for", ""))).during(_SPANS[trait.rule])


@hooks.MAY(*_SPANS, on="own")
def bars_second_try(trait: Trait, act: Act) -> WhyNot | None:
    failures = _failures(trait, act)
    why_not = say("bash.perception.already-failed", power=trait.name, span=say(f"bash.powers.span/{failures.span}"))
    return why_not if failures.get(act.state, act.who) else None


def _try(play: Play, trait: Trait, act: Act, tiers: list[int], *parts: Part) -> int | None:
    result = check(play, power_test(act, *parts), tiers, trait.name)
    if result is None:
        _failures(trait, act).add(play, act.who)
    return result


@hooks.USE("scan")
@step
def scans(play: Play, trait: Trait, act: Act) -> None:
    values, level = values_of(trait, act), Part(trait.name, trait.level)
    if act.tactics.keys().isdisjoint(("for", "rarity", "scope")):
        result = check(play, power_test(act, level), values["analysis"], trait.name) or 0
        if met := sum(result >= tier for tier in values["analysis"]):
            play.tell(act.who, f"bash.perception.scanned/{at_level(('substance', 'nature', 'everything'), met)}")
        return
    rarity = pick(act.tactics.get("rarity", "common"), values["rarity"], say("bash.perception.rarity"))
    percent = pick(act.tactics.get("scope", "large"), values["percent_by_scope"], say("bash.perception.scope"))
    if _try(play, trait, act, [rarity * percent // 100], level) is not None:
        play.tell(act.who, "bash.perception.scanned/found")


@hooks.MAY("x-ray-vision", on="own")
def limits_depth(trait: Trait, act: Act) -> WhyNot | None:
    feet = value_of(trait, act, "feet")
    if squash(act.tactics.get("through", "")) == "lead":
        return say("bash.perception.lead")
    return say("bash.perception.too-thick", feet=feet) if tactics.number(act.tactics, "feet") > feet else None


@hooks.MAY("clairvoyance", on="own")
def limits_time(trait: Trait, act: Act) -> WhyNot | None:
    if "into" not in act.tactics:
        return None
    when = choice(act.tactics["into"], ("past", "present", "future"), say("bash.perception.time"))
    allowed = power_of(trait).to
    return say("bash.perception.wrong-time", when=when) if allowed and when not in allowed else None


@hooks.USE("clairvoyance")
@step
def has_vision(play: Play, trait: Trait, act: Act) -> None:
    tiers = values_of(trait, act)["difficulty"]
    if (result := _try(play, trait, act, tiers)) is not None:
        play.tell(act.who, "bash.perception.vision", detailed=result >= tiers[-1])


@hooks.USE("sense-x")
@step
def senses_it(play: Play, trait: Trait, act: Act) -> None:
    values = values_of(trait, act)
    difficulty = tactics.number(act.tactics, "vs", values["difficulty"])
    _try(play, trait, act, [difficulty + values["passive"] * ("passive" in act.tactics)])
