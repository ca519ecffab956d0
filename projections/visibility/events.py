"""The table of what players may see of each event, field by field.

An event with an undeclared field is the Narrator's alone.
"""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from longbox.events import vocabulary as v
from longbox.events.message import say
from longbox.projections.visibility import fields as f
from longbox.projections.visibility.fields import WITHHELD, Rule
from longbox.projections.visibility.sheets import health_word
from longbox.projections.visibility.sight import Sight


class Shown:
    """`plain` lists the fields that anyone may know, and every other field has a rule from `fields`.

    A `felt` event is known even when its action is secret, and a `traced` one even when its action no longer counts.
    """

    def __init__(self, plain: str = "", /, *, felt: bool = False, traced: bool = False, **rules: Rule) -> None:
        self.fields, self.felt, self.traced = {*plain.split(), *rules}, felt, traced
        self.rules = list(rules.items())
        self.rules_when_clear = [(name, rule) for name, rule in self.rules if rule not in f.IDLE_WHEN_CLEAR]


_SUM = "label result multiplier dice_bonus result_bonus"
_VERDICT: dict[str, Any] = {"who": f.actor, "target": f.other, "roll": f.roll_number, "opposed": f.roll_number}

# None declares an event to be the Narrator's alone. The view judges moves and retcons by what they concern.
EVENTS: dict[type[v.Event], Shown | None] = {
    v.CampaignBegan: Shown("name system scale now", seed_hash=f.nobody),  # a short seed could be guessed from its hash
    v.RuleSwitched: Shown("rule on value"),
    v.TableReplaced: Shown("values", name=f.public_table),
    v.SessionStarted: Shown("number title", felt=True),
    v.SessionEnded: Shown("number", felt=True),
    v.SpanEnded: Shown("span"),
    v.TimePassed: Shown("minutes now", felt=True),
    v.Noted: Shown("text lore", about=f.remembered_ones),
    v.Marked: None,
    v.Ruled: Shown(who=f.subject, refusal=f.ruling, traced=True),
    v.Added: Shown("group number", who=f.subject, sheet=f.sheet, by=f.other, secret=f.nobody, felt=True),
    v.Rewritten: Shown(who=f.subject, sheet=f.sheet, hits=f.hits, change=f.edit, felt=True),
    v.Revealed: Shown("part power", who=f.subject),
    v.Removed: Shown(who=f.subject, felt=True),
    v.Aged: Shown("age stats birthday", who=f.open_sheet),
    v.Gained: Shown("amount", who=f.open_sheet, pool=f.pool, reason=f.reason, felt=True, traced=True),
    v.Spent: Shown(
        "amount expired", who=f.spender, pool=f.pool, reason=f.reason, target=f.other, label=f.roll_label,
        roll=f.roll_number, felt=True, traced=True,
    ),
    v.EffectBegan: Shown(who=f.onstage, effect=f.effect, rule=f.cause, felt=True),
    v.EffectEnded: Shown("quiet", who=f.onstage, key=f.effect_key, reason=f.reason, secret=f.nobody, felt=True),
    v.Tallied: None,
    v.Rolled: Shown(
        f"{_SUM} faces source dice kept quiet joins", who=f.roller, why=f.sources, of=f.title, reads=f.reading,
        id=f.roll_number, slot=f.target_number, traced=True,
    ),
    v.Stood: Shown(f"{_SUM} average", who=f.onstage, why=f.sources, id=f.roll_number, traced=True),
    v.Judged: Shown("result against won short", what=f.title, **_VERDICT, traced=True),
    v.Attacked: Shown("result against won short", what=f.means, unarmed=f.unarmed, **_VERDICT, traced=True),
    v.FightStarted: Shown("number", felt=True),
    v.FightEnded: Shown("number", felt=True),
    v.Joined: Shown("waits", who=f.subject, priority=f.first_figure, felt=True),
    v.Left: Shown(who=f.subject, felt=True),
    v.PageBegan: Shown("page", felt=True),
    v.PanelBegan: Shown(who=f.first_in_panel, copies=f.others_in_panel, felt=True),
    v.Held: Shown("spent", who=f.subject, felt=True),
    v.Damaged: Shown(
        "lost hits lethal", who=f.subject, damage=f.workings, soak=f.workings, by=f.other, why=f.reasons, rule=f.cause,
        felt=True, traced=True,
    ),
    v.Healed: Shown("gained hits lethal", who=f.subject, reason=f.reason, rule=f.cause, felt=True, traced=True),
    v.KnockedBack: Shown("feet", who=f.subject),
    v.Injured: Shown("injury", who=f.subject, felt=True),
    v.Mended: Shown("injury", who=f.subject, felt=True),
    v.Happened: Shown("what figures", who=f.actor, text=f.outcome, target=f.other, rule=f.cause),
    v.Placed: Shown("position how way squares path", who=f.subject, felt=True),
    v.MapDrawn: Shown("name walls opened spots extent cleared"),
    v.WallBuilt: Shown("wall"),
    v.WallDamaged: Shown("wall section", hits=f.wall_hits, felt=True),
    v.DoorSet: Shown("wall open near"),
    v.SpotNamed: Shown("name square"),
    v.ZoneMade: Shown(who=f.subject, zone=f.open_zone),
    v.ZoneEnded: None,
    v.EncounterPrepared: None,
    v.EncounterStarted: None,
    v.Fated: Shown("fate text", who=f.remembered),
    v.LoreWritten: Shown("name text kind"),
    v.LoreRevealed: Shown("name texts kind"),
    v.LoreClosed: Shown("name closed"),
    v.Carried: Shown("item", who=f.remembered),
    v.Moved: Shown("how action", branch=f.nobody),
    v.Retconned: Shown("action how skipped"),
    v.Abandoned: Shown("actions", secret=f.nobody),
}  # fmt: skip
_DECLARED = {kind: shown for kind, shown in EVENTS.items() if shown and shown.fields == set(kind.__struct_fields__)}


def known_events(sight: Sight, only: Container[type] = EVENTS, *, withdrawn: bool = False) -> list[v.Event]:
    clear, secret, hides_hits = sight.is_clear, sight.action.secret, sight.access.hides_hits
    events: list[v.Event] = []
    for event in sight.action.events:
        if (kind := type(event)) not in only:
            continue
        shown = _DECLARED.get(kind)
        if shown is None or (secret and not shown.felt) or (withdrawn and not shown.traced):
            continue
        rules = shown.rules_when_clear if clear else shown.rules
        if not (rules or hides_hits):
            events.append(event)
            continue
        changes: dict[str, object] = {}
        for name, rule in rules:
            value = getattr(event, name)
            if (known := rule(sight, event, value)) is WITHHELD:
                break
            if known is not value:
                changes[name] = known
        else:
            event = replace(event, **changes) if changes else event
            events.append(_in_words(sight, event) if hides_hits else event)
    return events


def _in_words(sight: Sight, event: v.Event) -> v.Event:
    """A change to Hits that are not known is told as an outcome."""
    if not isinstance(event, v.Damaged | v.Healed) or sight.access.sees_hits(sight.known, event.who):
        return event
    health = health_word(event.hits, sight.known.sheets[event.who].hits)
    if isinstance(event, v.Healed):
        return v.Happened(event.who, "recovers", say("health.recovers", health=health))
    return v.Happened(event.who, "harmed", say("health.harmed", harmed=bool(event.lost), health=health))
