"""The repair roll for a gadget, a vehicle or a base, and the Hits that come back when the work is done."""

from collections.abc import Mapping
from functools import partial

from longbox.engine.core.calendar import DAY, Duration
from longbox.engine.core.names import choice, pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat import gadgets
from longbox.engine.games.bash.combat.checks import roll_ability, skill_multiplier
from longbox.engine.games.bash.combat.wounds import end_quietly
from longbox.engine.games.bash.traits.answers import Job
from longbox.engine.games.bash.traits.gather import qualities_of, traits_of
from longbox.engine.games.bash.traits.hooks import REPAIRS
from longbox.engine.games.bash.traits.questions import Subject
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Play, Refusal, say

UNDER_REPAIR = "under-repair"


class Repairing(Extra, frozen=True):
    hits: int  # restored when the work is done


def jobs(state: GameState, owner: Character) -> dict[str, Job]:
    found = {job.name: job for job in REPAIRS.ask(traits_of(state, owner), Subject(state, owner))}
    for item in gadgets.items_of(state, owner).values():
        power = next(iter(item.powers), None)
        if power and gadgets.missing(state, owner, power):
            rules = [rule for rule in qualities_of(power) if rule in RULEBOOK]
            slowness = max(RULEBOOK.values(state, rule).get("repair_times", 1) for rule in rules)
            if gadgets.destroyed(owner, power):
                slowness *= RULEBOOK.values(state, UNDER_REPAIR)["rebuilding_times"]
            found[item.name] = Job(item.name, partial(_mend_gadget, owner, item), slowness)
    return found


def job_named(state: GameState, owner: Character, text: str) -> Job:
    """Empty text means the only job."""
    found = jobs(state, owner)
    if not found:
        raise Refusal("bash.repairs.undamaged", owner=owner.name)
    if not text and len(found) > 1:
        raise Refusal("bash.repairs.several", owner=owner.name, found=tuple(found))
    return pick(text or next(iter(found)), found, say("bash.repairs.damaged-item", owner=owner.name))


def repair(play: Play, fixer: Character, owner: Character, job: Job, skill: str, options: Mapping[str, str]) -> None:
    """Roll now. The Hits come back when the work is done, on the clock."""
    state = play.state
    if f"{UNDER_REPAIR}:{job.name}" in owner.effects:
        raise Refusal("bash.repairs.begun", job=job.name)
    skills = [choice(skill, job.skills, say("bash.repairs.skill"))] if skill else job.skills
    ability = max(skills, key=partial(skill_multiplier, state, fixer))
    hits = roll_ability(play, fixer, ability, options, tags=job.tags).result
    ends = Duration(minutes=job.slowness * RULEBOOK.values(state, UNDER_REPAIR)["days"] * DAY).after(state.now)
    effects.begin(play, owner, Effect(UNDER_REPAIR, job.name, until="time", ends=ends, extra=Repairing(hits).stored()))


def finish(play: Play, owner: Character, work: Effect) -> None:
    end_quietly(play, owner, work.key)
    if job := jobs(play.state, owner).get(work.detail):
        hits = Repairing.of(work).hits
        play.tell(owner, "bash.repairs.repaired", item=job.name, hits=hits)
        job.mend(play, hits)


def _mend_gadget(owner: Character, item: gadgets.Item, play: Play, hits: int) -> None:
    gadgets.mend(play, owner, item.powers[0], hits)
