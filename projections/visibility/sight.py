"""`Sight`: which characters, rolls and texts of one action a player may see. It is not line of sight."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import dropwhile
from operator import is_not

from msgspec import Struct
from msgspec.structs import replace

from longbox.events import vocabulary as v
from longbox.events.codec import encode
from longbox.events.message import Message, Wording
from longbox.events.sheet import THINGS
from longbox.projections.knowledge.concealment import Concealment
from longbox.projections.knowledge.known import Knowledge, Known, Veil, names_on, normalized
from longbox.projections.timeline.actions import Action
from longbox.projections.visibility.mentions import names_any
from longbox.projections.visibility.sheets import Access


class SecretsInPlay(Struct, frozen=True):
    """The secrets that could have a share in what happens to one character."""

    names: frozenset[str]  # of the veiled effects on them, on the scene, and on those they deal with
    active: bool  # one of those effects is
    stranger: bool  # they deal with a secret character
    own: frozenset[str]  # the names on their own sheet


class Sight:
    """With `knows`, the action is off the timeline being shown, and only those whom that timeline knows are seen."""

    def __init__(
        self,
        access: Access,
        action: Action,
        before: Knowledge,
        after: Knowledge,
        knows: Callable[[str], bool] | None = None,
        stored_events: str = "",
    ) -> None:
        """`stored_events` saves encoding the events again, and must be the text of just those."""
        self.access, self.action, self.before, self._knows = access, action, before, knows
        self.known = known = after if after.characters is before.characters else _everyone(action, before, after)
        self.is_bare = action.secret or bool(knows)  # figures may be shown, but no text
        self.is_clear = not self.is_bare and before.sheets is after.sheets  # nothing secret bears on it
        if self.is_clear and (known.secret or before.veils or after.veils):
            self.is_clear = before.veils is after.veils and not self._touches_a_secret(stored_events)

    def _touches_a_secret(self, stored_events: str) -> bool:
        """Whether it renews a veiled effect, or names someone troubled."""
        action, veils, troubled = self.action, self.known.veils, self.access.troubled(self.known)
        for event in action.events if veils else ():
            if type(event) is v.EffectBegan and event.effect.key in veils.get(event.who, ()):
                return True
        if not troubled or v.NARRATOR in troubled:
            return bool(troubled)
        return names_any(action.command + (stored_events or encode(action.events).decode()), troubled)

    @cached_property
    def _guards(self) -> dict[str, SecretsInPlay | None]:
        return {}

    @cached_property
    def concealment(self) -> Concealment:
        known, action = self.known, self.action
        if known.veils is not self.before.veils:
            known = replace(known, veils=self.before.veils)
        return Concealment(known, action.events, action.secret, lambda: action.command)

    def sees(self, who: str) -> bool:
        known, knows = self.known, self._knows
        return who == v.NARRATOR or (who in known.characters and who not in known.secret and (not knows or knows(who)))

    def reads(self, who: str) -> bool:
        """Whether their sheet is open."""
        return who == v.NARRATOR or self.known.is_open(who)

    def is_being_prepared(self, who: str) -> bool:
        """What happens to a closed character as their sheet is made or edited would tell what is on it."""
        return who in self.concealment.prepared and not self.reads(who)

    def name_for(self, who: str) -> str:
        """Their id if they are seen, or else what stands for someone or something unknown."""
        if not who or self.sees(who):
            return who
        sheet = self.known.sheets.get(who)
        return sheet.role if sheet and sheet.role in THINGS else ""

    def veil(self, who: str, key: str) -> Veil | None:
        return None if self.is_clear else self.concealment.veils[0].get(who, {}).get(key)

    def guard(self, event: v.Event) -> SecretsInPlay | None:
        """None too where no text is shown at all."""
        if self.is_bare:
            return None
        who = getattr(event, "who", v.NARRATOR)
        if who not in self._guards:
            self._guards[who] = self._guard(who)
        return self._guards[who]

    def _guard(self, who: str) -> SecretsInPlay | None:
        concealment = self.concealment
        bearers = {v.NARRATOR, who, *concealment.dealings.get(who, ())}
        if who == v.NARRATOR:  # who rolls for hazards, whoever suffers them
            bearers.update(getattr(event, "who", who) for event in self.action.events)
        veils = [veil for each in bearers for veil in concealment.veils[0].get(each, {}).values()]
        veils = [veil for veil in veils if not self.access.is_inert(veil)]
        stranger = not self.sees(who) or bool(concealment.strangers(who))
        if not (veils or stranger):
            return None
        sheet = self.known.sheets.get(who) if self.sees(who) else None
        names = frozenset(name for veil in veils for name in veil.names)
        return SecretsInPlay(
            names, any(veil.active for veil in veils), stranger, frozenset(names_on(sheet) if sheet else ())
        )

    def may_say(self, event: v.Event, wording: Wording, *, is_name: bool = False, has_cause: bool = False) -> bool:
        """Plain text may be a sentence that format 1 stored, unless it `is_name` or the command has it too.

        A message `has_cause` when a key shows that something known caused it.
        """
        if self.is_bare:
            return False
        guard = self.guard(event)
        if guard is None:
            return True
        is_own_word = self.concealment.is_own_word
        if isinstance(wording, Message):
            texts = {normalized(text) for text in wording.leaves() if text and isinstance(text, str)}
            named = not all(map(is_own_word, guard.names & {normalized(wording.name), *texts}))
            return not (named or (guard.active and not has_cause) or (guard.stranger and not texts <= guard.own))
        text = normalized(wording)
        if text in guard.names and not is_own_word(text):
            return False
        if guard.stranger:
            return text in guard.own
        return is_name or text in guard.own or text in self.concealment.typed

    def sees_roll(self, roll: v.Rolled | v.Stood) -> bool:
        """The Narrator's roll for a hazard, such as a wall or a fall, is seen only if whoever suffers it is."""
        if roll.who != v.NARRATOR or roll.label != "damage":
            return self.sees(roll.who)
        later = dropwhile(partial(is_not, roll), self.action.events)
        return self.sees(next((event.who for event in later if type(event) is v.Damaged), v.NARRATOR))

    @cached_property
    def roll_numbers(self) -> dict[int, int]:
        """The rolls that are seen, numbered without gaps."""
        rolls = [each for each in self.action.events if type(each) is v.Rolled or type(each) is v.Stood]
        return {roll.id: number for number, roll in enumerate(filter(self.sees_roll, rolls), 1) if roll.id}


def _everyone(action: Action, before: Knowledge, after: Knowledge) -> Knowledge:
    """What is known after an action, with those who left in it, as they were."""
    gone = {event.who for event in action.events if type(event) is v.Removed}
    if not gone:
        return after
    brief = [event for event in action.events if type(event) is v.Added and event.who in gone]
    secret = [*(who for who in gone if who in before.secret), *(event.who for event in brief if event.secret)]
    return replace(
        after,
        characters=before.characters | {event.who: Known(event.by) for event in brief} | after.characters,
        sheets=before.sheets | {event.who: event.sheet for event in brief} | after.sheets,
        secret=after.secret | dict.fromkeys(secret),
    )
