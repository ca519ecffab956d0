"""Choosing the sentence for each kind of event, such as an attack, damage or an effect, from `wording/`."""

from functools import lru_cache

from longbox.engine.core.contract import Game
from longbox.engine.core.games import game
from longbox.engine.mechanics.effects import KNOCK_OUT, UNCONSCIOUS
from longbox.engine.mechanics.stat_changes import STAT_CHANGE
from longbox.engine.narration.grouping import game_of_id, roll_call
from longbox.engine.narration.templates import text, words
from longbox.engine.narration.titles import effect_title, foe_title, points
from longbox.events import vocabulary as v
from longbox.events.format_1 import is_unarmed
from longbox.events.message import Message, say
from longbox.events.sheet import AWAY, Effect
from longbox.projections.cast import Cast

_OFF_STAGE = Effect(AWAY)


def sentence(event: v.Event, cast: Cast) -> str:
    """Empty for bookkeeping that nobody needs to hear."""
    who = cast.name(getattr(event, "who", ""))
    match event:  # the commonest come first
        case v.Damaged():
            return _damage(event, who, game_of_id(event.who, cast))
        case v.PanelBegan():
            return words("events.panel", who=roll_call([who, *map(cast.name, event.copies)]) if event.copies else who)
        case v.PageBegan():
            return words("events.page", page=event.page)
        case v.Attacked():
            return attack_sentence(event, cast)
        case v.Judged(target=""):
            return words("events.check", who=who, won=event.won, short=event.short, score=score(event, cast))
        case v.Judged():
            target = cast.name(event.target)
            return words("events.contest", who=who, won=event.won, target=target, score=score(event, cast))
        case v.EffectBegan() | v.EffectEnded():
            return _effect(event, words("events.the-scene") if event.who == v.NARRATOR else who, cast)
        case v.Healed(gained=0):
            return words("events.not-healed", who=who, reason=event.reason, left=event.hits)
        case v.Healed():
            hits = game_of_id(event.who, cast).terms.hits
            return words("events.healed", who=who, gained=event.gained, hits=hits, reason=event.reason, left=event.hits)
        case v.KnockedBack():
            squares = event.feet // game_of_id(event.who, cast).terms.feet_a_square
            return words("events.knocked-back", who=who, feet=event.feet, squares=squares)
        case v.Injured() | v.Mended() if event.injury == KNOCK_OUT:  # falling unconscious says that
            return ""
        case v.Injured():
            return words("events.injured", who=who, injury=event.injury)
        case v.Mended():
            return words("events.mended", who=who, injury=event.injury)
        case v.Happened():
            return f"{who} {outcome_text(event, cast.name(event.target))}"
        case v.Gained():
            return f"{who} +{points(event.amount, event.pool)} ({event.reason})"
        case v.Spent():
            return f"{who} -{points(event.amount, event.pool)} ({event.reason})"
        case v.Held(spent=False):
            return words("events.held", who=who)
        case v.Removed() if (gone := cast.get(event.who)) and gone.owner and gone.sheet.role in ("summon", "minion"):
            return words("events.vanished", who=who)
        case v.Left():
            return words("events.left", who=who)
        case v.Placed() | v.MapDrawn() | v.WallBuilt() | v.DoorSet() | v.SpotNamed() | v.ZoneMade():
            from longbox.engine.narration.map_events import map_sentence

            return map_sentence(event, who)
        case v.Ruled():
            return words("events.ruled", who=who, refusal=event.refusal)
        case _:
            return _bookkeeping(event, who) or _remembered(event, who, cast)


def outcome_text(event: v.Happened, target: str) -> str:
    if isinstance(event.text, Message):
        return text(event.text, target=target)
    return event.text.replace("{target}", target)  # format 1 stored the sentence, with this blank


def attack_sentence(attack: v.Attacked, cast: Cast, gang: str = "", *, helpless: bool = False) -> str:
    unopposed = helpless and words("events.unopposed", result=_result(attack.result, game_of_id(attack.who, cast)))
    return words(
        "events.attack",
        who=gang or cast.name(attack.who),
        won=attack.won,
        target=cast.name(attack.target),
        means="" if is_unarmed(attack) else attack.what,
        score=unopposed or score(attack, cast),
    )


def _damage(event: v.Damaged, who: str, played: Game) -> str:
    sums = [words("events.soaked", damage=event.damage, soak=event.soak)] if event.damage or event.soak else []
    notes = (*sums, *event.why, *([words("events.lethal")] if event.lethal else []))
    return words("events.damaged", who=who, lost=event.lost, hits=played.terms.hits, notes=notes, left=event.hits)


def _effect(event: v.EffectBegan | v.EffectEnded, who: str, cast: Cast) -> str:
    system = game_of_id(event.who, cast).system
    if isinstance(event, v.EffectEnded):
        if event.key == AWAY and event.reason == "":
            return words("stage.comes-on", who=who)
        if event.quiet:
            return ""
        name, _, detail = event.key.partition(":")
        title, bracketed = effect_title(system, name, detail), bool(detail) and name != STAT_CHANGE
        reason = event.reason and (f", {event.reason}" if bracketed else f" ({event.reason})")
        return words("events.effect-ended", who=who, effect=title) + reason
    effect = event.effect
    if effect == _OFF_STAGE:
        return words("stage.goes-off", who=who)
    if effect.quiet:
        return ""
    if effect.name == UNCONSCIOUS:
        return words("events.knocked-out", who=who)
    began = words("events.effect-began", who=who, effect=effect_title(system, effect.name, effect.detail, effect.level))
    if effect.until == "page":
        return began + words("events.until-page", page=effect.page, panel=effect.panel and cast.name(effect.panel))
    return began + words("events.until-time", time=effect.ends.isoformat(" ", "minutes")) if effect.ends else began


def _bookkeeping(event: v.Event, who: str) -> str:
    match event:
        case v.CampaignBegan():
            played, day = game(event.system), str(event.now.date())
            scale = event.scale if played.terms.has_scale else None
            return words("events.began", name=event.name, date=day, game=played.title, scale=scale)
        case v.RuleSwitched():
            return words("events.rule-on" if event.on else "events.rule-off", rule=event.rule, value=event.value)
        case v.TableReplaced():
            return words("events.table", name=event.name.rpartition(":")[2], reset=event.values is None)
        case v.SessionStarted():
            return words("events.session-started", number=event.number, title=event.title)
        case v.SessionEnded():
            return words("events.session-ended", number=event.number)
        case v.SpanEnded(span="arc"):
            return words("events.arc-ended")
        case v.FightStarted():
            return words("events.fight-started", number=event.number)
        case v.FightEnded():
            return words("events.fight-ended", number=event.number)
        case v.TimePassed():
            return words("events.now", time=event.now.isoformat(" ", "minutes"))
        case v.Marked():
            return words("events.marked", name=event.name)
        case v.Added(sheet=sheet):
            hits = sheet.hits and f"{sheet.hits} {game(sheet.system).terms.hits}"
            return words("events.added", who=sheet.name, role=sheet.role, cost=sheet.cost, hits=hits)
        case v.Rewritten():
            return words("events.rewritten", who=who, change=event.change)
        case v.Revealed():
            return words("events.revealed", who=who, thing=event.power or event.part)
        case v.Removed():
            return words("events.removed", who=who)
        case v.Aged() if event.age is not None and (event.stats or event.birthday):
            stats = tuple(f"{stat.title()} {value}" for stat, value in event.stats.items())
            day = event.birthday and str(event.birthday.date())
            return words("events.aged", who=who, age=event.age, birthday=day, stats=stats)
        case v.Moved():
            return words("events.moved", how=event.how, action=event.action, branch=event.branch)
        case v.Abandoned():
            return words("viewers.abandoned", actions=event.actions + event.secret)
        case v.Retconned():
            return words("events.retconned", action=event.action, how=event.how)
        case _:
            return ""


def score(verdict: v.Judged, cast: Cast) -> str:
    lost_tie = bool(verdict.target) and verdict.result == verdict.against and verdict.short == 1 and not verdict.won
    return _score(verdict.result, verdict.against, lost_tie, game_of_id(verdict.who, cast))


@lru_cache(maxsize=4096)
def _score(result: int, against: int, lost_tie: bool, played: Game) -> str:
    return words("events.score", result=_result(result, played), against=_result(against, played), lost_tie=lost_tie)


def _result(result: int, played: Game) -> int | Message:
    beyond = played.terms.beyond
    return Message(f"{played.system}.levels.beyond") if beyond and result >= beyond else result


def _remembered(event: v.Event, who: str, cast: Cast) -> str:
    match event:
        case v.Noted():
            subjects = ([roll_call(list(map(cast.name, event.about)))] if event.about else []) + list(event.lore)
            return words("events.noted", note=event.text, about=tuple(subjects))
        case v.EncounterPrepared():
            if event.encounter is None:
                return words("encounters.discarded", name=event.name)
            foes = tuple(foe_title(foe.sheet.name, foe.dice or foe.count) for foe in event.encounter.foes)
            return words("encounters.prepared", name=event.name, foes=foes)
        case v.EncounterStarted():
            return words("encounters.started", name=event.name, notes=" ".join(event.notes.split()))
        case v.Fated():
            return words("memory.fated", who=who, fate=say(f"memory.fate/{event.fate}"), remark=event.text)
        case v.LoreWritten():
            return words("memory.written", name=event.name, kind=event.kind, passage=event.text)
        case v.LoreRevealed():
            return words("memory.revealed", name=event.name, kind=event.kind, passages=event.texts)
        case v.LoreClosed():
            return words("memory.closed", name=event.name, closed=event.closed)
        case v.Carried():
            return words("memory.carried", who=event.who and who, item=event.item)
        case _:
            return ""
