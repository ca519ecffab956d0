"""The questions that `new` asks to build a character step by step."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from longbox.engine.forms.faults import Rules
from longbox.engine.forms.scalars import split_list, whole_number
from longbox.engine.games.bash import STATS
from longbox.engine.games.bash.sheets import builder, idle_details
from longbox.engine.games.bash.sheets.builder import Build, OpenKey
from longbox.engine.sheets.questions import Asker, Destination, Options
from longbox.engine.toolkit import Message, Refusal, Sheet, say

YES_OR_NO = Options({"yes": "", "no": ""})
_NUMBERED = re.compile(r"(.*\D) (-?[0-9]{1,4})")


def interview(asker: Asker, scale: int, rules: Rules, destination: Destination) -> Sheet:
    asker.tell(say("bash.interview.opening", scale=scale))
    asker.tell(say("bash.interview.help"))
    return asker.conduct(lambda: _Interview(asker, Build.begun(scale, rules), destination).questions())


class _Interview:
    def __init__(self, asker: Asker, build: Build, destination: Destination) -> None:
        self._asker, self._build, self._destination = asker, build, destination

    def questions(self) -> Sheet:
        self._step(say("bash.interview.name"), self._named)
        roles = Options(dict.fromkeys(builder.ROLES, ""))
        self._pick(say("bash.interview.role"), roles, lambda role: self._build.setting("role", role))
        for stat in STATS:
            self._pick(
                say("bash.interview.stat", stat=stat),
                Options(builder.STAT_VALUES),
                partial(self._build.setting, stat),
                True,
            )
        while self._weakness():
            pass
        while self._power():
            pass
        while self._step(self._skill_question(), self._with_skill, builder.skills(), optional=True):
            pass
        for kind in ("advantage", "disadvantage"):
            question = say("bash.interview.feature", kind=kind)
            while self._step(question, partial(self._with_feature, kind), builder.entries(kind), optional=True):
                pass
        weapons = builder.entries("weapon")
        while self._step(say("bash.interview.equipment"), self._with_gear, weapons, optional=True):
            pass
        for key in ("real_name", "mental_malfunction", "player"):
            self._step(say(f"bash.interview.about/{key}"), partial(self._build.setting, key), optional=True)
        return self._confirmed()

    def _prompt(self, question: Message) -> Message:
        left = self._build.points_left
        return say("bash.interview.prompt", points=abs(left), over=left < 0, question=question)

    def _step(
        self,
        question: Message,
        change: Callable[[str], Build],
        options: Options | None = None,
        *,
        optional: bool = False,
    ) -> bool:
        """Ask, and change the build. False for an optional question that is passed over."""

        def take(answer: str) -> Build | None:
            return None if optional and answer.lower() in ("", "none", "done") else change(answer)

        changed = self._asker.ask(self._prompt(question), take, options)
        self._build = changed or self._build
        return changed is not None

    def _pick(self, question: Message, options: Options, change: Callable[[str], Build], needed: bool = False) -> bool:
        return self._step(
            question, lambda text: change(self._asker.chosen(text, options)), options, optional=not needed
        )

    def _named(self, name: str) -> Build:
        if not name:
            raise Refusal("bash.interview.no-name")
        build = self._build.setting("name", name)
        try:
            self._destination.check(build.sheet)
        except Refusal as refusal:
            raise Refusal(refusal.message, say("bash.interview.another-name")) from None
        return build

    def _known_or_own(self, text: str, options: Options, *kinds: str) -> str:
        """Quotation marks make it home-made, which a typo must never be taken for."""
        if len(text) > 2 and text[0] == text[-1] == '"':
            return text[1:-1]
        if builder.is_known(text, *kinds):
            return text
        try:
            return self._asker.chosen(text, options)
        except Refusal as refusal:
            raise Refusal(refusal.message, say("bash.interview.quote-home-made", advice=refusal.hint)) from None

    def _weakness(self) -> bool:
        kinds = builder.entries("weakness")
        question = self._prompt(say("bash.interview.weakness"))
        kind = self._asker.ask(question, lambda text: text and self._asker.chosen(text, kinds), kinds)
        if kind:
            self._step(
                say("bash.interview.weakness-to"),
                lambda text: self._build.adding("weaknesses", {"kind": kind, "to": _given(text)}),
            )
        return bool(kind)

    def _power(self) -> bool:
        powers = builder.entries("power")

        def take(text: str) -> tuple[str, Build | None]:
            numbered = _NUMBERED.fullmatch(text[:200])
            name = text and self._known_or_own(numbered[1].strip() if numbered else text, powers, "power")
            levels = [int(numbered[2])] if numbered else builder.levels_of(name)
            if name and len(levels) != 1:
                self._build.adding_power(name, max(levels, default=1))  # so that a bad name is refused now
            return name, self._build.adding_power(name, levels[0]) if name and len(levels) == 1 else None

        name, build = self._asker.ask(self._prompt(say("bash.interview.power")), take, powers)
        if build:
            self._build = build
        elif name:
            question = say("bash.interview.level", levels=builder.levels_of(name))
            self._step(question, lambda text: self._build.adding_power(name, whole_number(_given(text))))
        if name:
            self._details()
        return bool(name)

    def _details(self) -> None:
        for choice in builder.choices_of(self._build.last_power):
            self._choose(choice)
        rule = self._build.last_power.rule
        for kind in ("limitation", "enhancement"):
            options = builder.entries(kind, f"special {kind}", fitting=rule)
            while self._modifier(kind, options):
                pass
        question = say("bash.interview.own-name", name=self._build.last_power.name)
        self._step(question, partial(self._build.choosing, "name"), optional=True)
        power = self._build.last_power
        self._asker.tell(say("bash.interview.power-cost", name=power.name, cost=power.cost), is_result=True)

    def _choose(self, choice: OpenKey) -> None:
        if choice.key == "forms":
            while self._form():
                pass
            return
        question, change = say(f"bash.interview.choice/{choice.key}"), partial(self._build.choosing, choice.key)
        question = say("bash.interview.at-most", question=question, most=choice.most) if choice.most else question
        options = choice.options
        if options and choice.most:
            self._step(
                question,
                lambda text: change([self._asker.chosen(each, options) for each in split_list(text)]),
                options,
                optional=True,
            )
        elif options:
            allowed = self._build.allowing(options, change)
            if set(allowed.about) - {"touch", "0"}:
                self._pick(question, allowed, change)
        else:
            self._step(question, change, optional=True)

    def _form(self) -> bool:
        question = say("bash.interview.form")
        before = self._build
        if not self._step(question, lambda name: before.extending("forms", {"name": name}), optional=True):
            return False
        for stat in STATS:
            self._step(say("bash.interview.form-stat", stat=stat), partial(self._build.shaping, stat), optional=True)
        self._step(say("bash.interview.form-powers"), partial(self._build.shaping, "powers"), optional=True)
        return True

    def _modifier(self, kind: str, options: Options) -> bool:
        def take(text: str) -> tuple[str, Build | None]:
            name, colon, detail = (piece.strip() for piece in text.partition(":"))
            name = text and self._known_or_own(name, options, kind, f"special {kind}")
            if not name or (builder.needs(name, kind) and not colon):
                return name, None
            return name, self._build.extending(f"{kind}s", f"{name}: {detail}" if detail else name)

        name, build = self._asker.ask(self._prompt(say("bash.interview.modifier", kind=kind)), take, options)
        if build:
            self._build = build
        elif name:
            question = say("bash.interview.modifier-detail", name=name, needs=builder.needs(name, kind))
            self._step(question, lambda text: self._build.extending(f"{kind}s", f"{name}: {_given(text)}"))
        return bool(name)

    def _skill_question(self) -> Message:
        used, slots = builder.skill_slots(self._build.sheet)
        return say("bash.interview.skill", used=used, slots=slots)

    def _with_skill(self, text: str) -> Build:
        name = re.split(r"[+/]", text, maxsplit=1)[0]
        return self._build.adding("skills", self._asker.chosen(name.strip(), builder.skills()) + text[len(name) :])

    def _with_feature(self, kind: str, text: str) -> Build:
        name, colon, detail = text.partition(":")
        name = self._known_or_own(name.strip(), builder.entries(kind), kind)
        return self._build.adding(f"{kind}s", name + colon + detail)

    def _with_gear(self, text: str) -> Build:
        """A weapon gets its proper name. Anything unlike one is carried as it is typed."""
        with suppress(Refusal):
            text = self._asker.chosen(text, builder.entries("weapon")) if text.isalpha() else text
        return self._build.adding("equipment", text.strip('"'))

    def _confirmed(self) -> Sheet:
        build = self._build
        self._asker.review(build.sheet, build.rules, (*build.notices, *idle_details.details_in(build.sheet)))
        if build.points_left and build.sheet.role != "villain":
            key = "bash.interview.under-scale" if build.points_left > 0 else "bash.interview.over-scale"
            self._asker.tell(say(key, points=abs(build.points_left)))

        def take(text: str) -> bool:
            if self._asker.chosen(text or "yes", YES_OR_NO) == "no":
                raise Refusal("bash.interview.declined")
            self._destination.check(build.sheet)
            return True

        question = say("bash.interview.confirm", ending=self._destination.describe(build.sheet))
        self._asker.ask(self._prompt(question), take, YES_OR_NO)
        return build.sheet


def _given(text: str) -> str:
    if not text:
        raise Refusal("bash.interview.no-answer")
    return text
