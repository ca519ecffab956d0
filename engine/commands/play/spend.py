"""`spend` and `reroll`: spending on a roll after seeing it or on a feat, and throwing a roll again."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from longbox.engine.commands.history.dry_runs import dry_run_of
from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of, games_at
from longbox.engine.core.names import everyone, holder, matching, someone
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.play import Play
from longbox.engine.core.request import Draft
from longbox.engine.core.roll_options import entered_dice, tactics_from
from longbox.engine.history.new_timeline import Planned
from longbox.engine.history.redecide import amend, insert_before, redecide
from longbox.engine.history.refs import latest_play
from longbox.engine.history.rolls_in_action import REROLL
from longbox.engine.mechanics.stored_commands import Spending
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import ActionNumber, Argument, OnLabel, Option, Roller, Tactics, flag
from longbox.engine.verbs.verb import SeatMay, writes
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Rolled
from longbox.projections.state import Character, GameState
from longbox.projections.timeline.actions import Action


class Feat(Command, frozen=True, tag="spend"):
    who: str
    use: str
    detail: str = ""
    tactics: dict[str, str] = {}

    def decide(self, play: Play) -> None:
        who = play.character(self.who)
        game_of(who).feats.spend(play, who, self.use, self.detail, self.tactics)


@writes(
    "After a roll",
    "spend Ember",
    example_options=["to-win"],
    rolls=True,
    redecides=True,
    seat=SeatMay("after-a-roll", ("to_win", "die", "use", "on", "pool", "action", "tactics", "dice")),
)
def spend(
    call: Call,
    name: Roller,
    amount: Annotated[int | None, Argument("number", "How many points.")] = None,
    *,
    to_win: Annotated[bool, flag("Just enough to turn the roll.")] = False,
    die: Annotated[bool, flag("A die, in place of points.")] = False,
    use: Annotated[str, Option("use", "What it is for; a stunt is stunt:POWER.", word="as")] = "",
    on: OnLabel = "",
    by: Annotated[str, Option("character", "A leader or partner who pays.")] = "",
    pool: Annotated[str, Option("text", "Pay first from earned, personal or team points.", "P")] = "",
    action: ActionNumber = None,
    tactics: Tactics = (),
) -> Outcome | Plan:
    """Spend on a roll after seeing it, or on a feat."""
    if (amount is not None) + to_win + (die or bool(use)) != 1:
        raise Refusal("spend.say-what")
    feat, detail = feat_named(call.campaign.table(), use, {"on": on, "by": by, "pool": pool}, tactics)

    def draft(state: GameState) -> Command:
        who = someone(state, name)
        return Feat(who.id, feat, feat_detail(call, state, who, feat, detail), tactics_from(tactics))

    if feat:
        return do_or_insert(call, draft, action)
    kind = "die" if die or use else "points"
    return spend_on_roll(call, kind, name, amount, use=use, label=on, payer=by, pool=pool, action=action)


spend_dry_run = dry_run_of(spend)


@writes(
    "After a roll",
    "reroll Ember",
    example_options=["on=defense"],
    rolls=True,
    redecides=True,
    seat=SeatMay("after-a-roll", ("on", "action", "dice")),
)
def reroll(
    call: Call,
    name: Roller,
    *,
    on: OnLabel = "",
    by: Annotated[str, Option("character", "Whose luck it is, if not the roller's.")] = "",
    action: ActionNumber = None,
) -> Outcome:
    """Throw a roll again by an advantage that allows it, and keep the new dice."""
    return spend_on_roll(call, REROLL, name, None, label=on, payer=by, action=action)


def do_or_insert(call: Call, draft: Draft, before: int | None) -> Outcome | Plan:
    """Play a command now, or just `before` an earlier action."""
    journal, request, plan = call.journal, call.request, call.plan(draft)
    if before is None and not request.dry_run:
        return plan
    new = [Planned(None, plan.draft, plan.words)]
    with call.transaction():
        if before is None:
            return redecide(journal, request, journal.last.head, new)
        return insert_before(journal, request, latest_play(journal, before), new)


def feat_detail(call: Call, state: GameState, who: Character, feat: str, detail: str) -> str:
    """A name is stored as an id. One from a seat may be a secret, so it is left for the rule to refuse."""
    is_name = detail and feat in game_of(who).feats_on_others and not call.request.asker
    return someone(state, detail).id if is_name else detail


def feat_named(state: GameState, use: str, roll_options: dict[str, str], tactics: Sequence[str]) -> tuple[str, str]:
    """The feat and what follows its colon, or nothing for a use that is about a roll."""
    name, _, detail = limits.text(use, say("spend.use"), 200).partition(":")
    feats = [feat for each in games_at(state) for feat in each.feat_names]
    roll_uses = [use for each in games_at(state) for use in each.roll_uses]
    found = matching(name, {feat: feat for feat in (*feats, *roll_uses)})
    if len(found) > 1:
        raise Refusal("spend.ambiguous-use", name=name, uses=tuple(found))
    feat = next((feat for feat in found if feat in feats), "")
    if feat and (given := [option for option, value in roll_options.items() if value]):
        raise Refusal("spend.not-for-feat", option=given[0], feat=feat)
    if tactics and not feat:
        raise Refusal("spend.no-tactic")
    return feat, detail.strip()


def _roller(state: GameState, played: Action, name: str) -> Character:
    """A group's name means the member who attacked, since the log has a gang's rolls under one of them."""
    attackers = {each.who for each in played.events if isinstance(each, Rolled) and each.label == "attack"}
    found = [who for who in everyone(state, name) if who.id in attackers]
    return found[0] if len(found) == 1 and found[0].group else someone(state, name)


def spend_on_roll(
    call: Call,
    kind: str,
    name: str,
    amount: int | None,
    *,
    label: str,
    action: int | None,
    payer: str = "",
    pool: str = "",
    use: str = "",
) -> Outcome:
    extras = call.extras
    if amount is not None:
        limits.number(amount, say("spend.amount"), 1)
    if extras.get("mods") or extras.get("secret"):
        raise Refusal("spend.with-the-roll")

    def change(state: GameState, played: Action, command: Command) -> Command:
        who = _roller(state, played, name)
        spending = Spending(kind, who, amount, label, holder(state, payer) if payer else None, use, pool)
        if pool and not game_of(who).chooses_pool:
            raise Refusal("spend.one-pool", who=who.name)
        amendment = replace(game_of(who).spends.amendment(state, played, spending), asker=call.request.asker)
        dice = entered_dice(state, extras.get("dice", ()))
        if kind == REROLL:  # the first throw must not take the new faces
            again = (amendment.label, REROLL)
            dice = tuple(
                replace(real, label=REROLL, who=amendment.who) if real.label in again else real for real in dice
            )
        force = command.force or extras.get("force", False)
        return replace(command, amendments=(*command.amendments, amendment), dice=command.dice + dice, force=force)

    with call.transaction():
        return amend(call.journal, call.request, change, number=action, roller=name)
