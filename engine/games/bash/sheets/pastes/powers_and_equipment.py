"""Putting a paste's items on the sheet as powers or equipment, with Multi-Powers, links, presets and shapes."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.names import squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.sheets.forms import Written
from longbox.engine.games.bash.sheets.pastes.blocks import stats_in
from longbox.engine.games.bash.sheets.pastes.choices import boost_uses
from longbox.engine.games.bash.sheets.pastes.cut_into_items import items_in
from longbox.engine.games.bash.sheets.pastes.findings import Findings, Printed
from longbox.engine.games.bash.sheets.pastes.gear import is_gear, read_gear, strike_named
from longbox.engine.games.bash.sheets.pastes.item_details import Details, read_details
from longbox.engine.games.bash.sheets.pastes.items import PastedItem
from longbox.engine.games.bash.sheets.pastes.patterns import OWN_FIGURES
from longbox.engine.games.bash.sheets.pastes.powers import attack_share, trial, written_power
from longbox.engine.games.bash.sheets.pastes.tokens import Token, text_of, trimmed
from longbox.engine.games.bash.sheets.pastes.vocabulary import takes
from longbox.engine.games.bash.sheets.powers import free_name
from longbox.engine.games.bash.traits.entry_names import named
from longbox.engine.toolkit import Message, Power, Wording, say


class _Made(Struct, eq=False):
    item: PastedItem
    details: Details
    written: Written

    @property
    def name(self) -> str:
        return self.written["name"]


class _Group(Struct):
    name: str
    item: PastedItem
    details: Details
    members: list[_Made]


def read_belongings(items: Sequence[PastedItem], stats: dict[str, int], findings: Findings) -> None:
    _Belongings(stats, findings).read(list(items))


class _Belongings:
    def __init__(self, stats: dict[str, int], findings: Findings) -> None:
        self._stats, self._findings = stats, findings
        self._made: list[_Made] = []
        self._groups: list[_Group] = []
        self._group: _Group | None = None
        self._units: list[list[_Made]] = []  # powers that share one printed cost

    def read(self, items: list[PastedItem]) -> None:
        while items:
            item = items.pop(0)
            if item.is_group:
                name = free_name(item.title, [group.name for group in self._groups])
                self._group = _Group(name, item, read_details(item), [])
                self._groups.append(self._group)
            elif not self._read_form(item, items):
                self._read_item(item, items)
        for made in list(self._made):
            self._link_named(made)
        for made in self._made:
            self._finish(made)
        for unit in self._units:
            costs = [made.details.cost for made in unit if made.details.cost]
            if costs and not any(unit[0] in group.members for group in self._groups):
                total = costs[0] if len(costs) == 1 else replace(costs[0], text=f"{sum(c.number for c in costs)} pts")
                self._findings.printed.append(Printed(total, tuple(made.name for made in unit)))
        for group in self._groups:
            self._finish_group(group)

    def _read_item(self, item: PastedItem, later: Sequence[PastedItem]) -> None:
        details, findings = read_details(item), self._findings
        if self._group and not self._joins(self._group, item, later):
            self._group = None
        if item.is_equipment and (owner := self._power_called(item.title)):
            self._compare(item, details, owner.name)
        elif item.rule and not (item.is_equipment and details.level is None and not details.cost):
            self._read_power(item, details)
        elif self._read_preset(item, details):
            pass
        elif (strike := strike_named(item.title)) and _only_restates(details):
            self._compare(item, details, strike)
            if " " in item.title:
                findings.notice(item.line, say("bash.pastes.unarmed", item=item.title))
        elif is_gear(item, details):
            self._compare(item, details, read_gear(item, details, findings))
        else:
            if any(map(details.figure, ("plus_damage", "plus_hit"))) or all(map(details.figure, ("band", "damage"))):
                item.rule, item.nickname, item.is_guess = named("Special Attack", "power"), item.title, True
            self._read_power(item, details)

    def _joins(self, group: _Group, item: PastedItem, later: Sequence[PastedItem]) -> bool:
        """Whether an item belongs to the open Multi-Power: members have bullets, or else no costs of their own."""
        if item.linked:
            return True
        first = group.members[0].item if group.members else item
        if first.bulleted and not group.item.bulleted:
            return item.bulleted or not (item.rule or item.cost)
        linked_cost = bool(later and later[0].linked and later[0].cost)
        return not (item.cost or linked_cost or item.is_equipment)

    def _read_power(self, item: PastedItem, details: Details) -> None:
        group = self._group
        if group:
            details.modifiers += group.details.modifiers
            details.slips += group.details.slips
        written = written_power(item, details, self._stats, self._findings)
        if isinstance(written, Wording):
            self._findings.keep(item.tokens, why=written)
            return
        power = trial(written, self._findings)
        assert isinstance(power, Power)
        taken = [each.name for each in self._made]
        kind = written.get("stat", "").title() or (RULEBOOK[item.rule].name if item.nickname and item.rule else "")
        written["name"] = free_name(power.name, taken, kind)
        made = _Made(item, details, written)
        if item.linked and self._made:
            self._link(made, self._made[-1])
            self._units[-1].append(made)
        else:
            self._units.append([made])
        if group:
            group.members.append(made)
            if not item.linked:
                written.setdefault("enhancements", []).append(f"Multi-Power: {group.name}")
        self._made.append(made)
        self._findings.check_length(len(self._made), item.line)

    def _read_preset(self, item: PastedItem, details: Details) -> bool:
        """A named way to use the Variable power before it."""
        owner = self._made[-1] if self._made else None
        if not owner or not owner.item.rule or details.cost or details.level or item.is_equipment:
            return False
        if not details.figure("damage") or not any(map(_allows_presets, owner.written.get("enhancements", ()))):
            return False
        if not item.details[0].is_mark(":") or item.details[1].kind == "group":
            return False
        share = attack_share(owner.item.rule, details, self._stats)
        presets = [*owner.written.get("presets", ()), {"name": item.title} | share]
        if isinstance(problem := trial(owner.written | {"presets": presets}, self._findings), Message):
            self._findings.keep(item.tokens, why=problem)
        else:
            owner.written["presets"] = presets
            if len(presets) == 1 and owner.written.keys().isdisjoint(("hit", "damage", "range", "area")):
                owner.written |= share  # its usual way is the first
            self._compare(item, details, item.title)
        return True

    def _read_form(self, item: PastedItem, later: list[PastedItem]) -> bool:
        """A creature or a shape: a name, stats, and the powers down to the next line or cost."""
        owner = next((made for made in reversed(self._made) if takes(made.item.rule, "forms")), None)
        tokens = [each for token in item.details for each in token.inside or [token]]
        place = next((at for at, token in enumerate(tokens[:2]) if token.kind == "stats"), None)
        if not owner or place is None or item.rule:
            return False
        own = Findings(item.line, self._findings.rules, self._findings.row)
        rest, stats = tokens[place + 1 :] + ([item.cost] if item.cost else []), stats_in(tokens[place])
        bracketed = item.details[0].kind == "group"
        while not bracketed and later and _continues_form(later[0]):
            rest = [*trimmed(rest), Token("mark", ";", item.line, False), *later.pop(0).tokens]
        read_belongings(items_in(rest, own), self._stats | stats, own)
        form = {"name": item.title, **stats, "powers": own.written.get("powers", [])}
        forms = [*owner.written.get("forms", ()), form]
        problem = trial(owner.written | {"forms": forms}, self._findings)
        if not isinstance(problem, Message):
            owner.written["forms"] = forms
            self._findings.notices += own.notices
        unchecked = any(each.token.kind != "cost" for each in own.printed)
        if isinstance(problem, Message) or own.kept or unchecked or own.written.keys() - {"powers"}:
            why = problem if isinstance(problem, Message) else say("bash.pastes.only-stats-read")
            self._findings.keep(
                [tokens[place], Token("mark", ",", item.line, False), *trimmed(rest)], of=item.title, why=why
            )
        return True

    def _power_called(self, name: str) -> _Made | None:
        spelt = ((made, each) for made in self._made for each in (made.name, made.item.title))
        return next((made for made, each in spelt if squash(each) == squash(name)), None)

    def _link(self, made: _Made, other: _Made) -> None:
        made.written.setdefault("enhancements", []).append(f"Linked: {other.name}")

    def _link_named(self, made: _Made) -> None:
        """The power that a bracket links this one to is listed elsewhere, or else described there."""
        unit = next(unit for unit in self._units if made in unit)
        self._findings.check_length(len(made.details.links), made.item.line)
        for tokens in made.details.links:
            if (other := self._power_called(text_of(tokens))) is None:
                self._group, count = None, len(self._made)
                for item in items_in(tokens, self._findings):
                    self._read_power(item, read_details(item))
                other = self._made[-1] if len(self._made) > count else None
            if other and other not in unit:
                self._link(made, other)
                theirs = next(each for each in self._units if other in each)
                self._units.remove(theirs)
                unit += theirs

    def _finish(self, made: _Made) -> None:
        written = made.written
        if takes(made.item.rule, "when"):
            written |= boost_uses(made.details, self._names(made))
        self._findings.append("powers", written, made.item.line)
        self._compare_figures(made.details, made.name)

    def _finish_group(self, group: _Group) -> None:
        if not group.members:
            self._findings.keep(group.item.tokens, why=say("bash.pastes.empty-group"))
            return
        if group.details.cost:
            names = tuple(made.name for unit in self._units if unit[0] in group.members for made in unit)
            self._findings.printed.append(Printed(group.details.cost, names))
        numbers = [each for each in group.item.details if each.numbers == [group.details.level]]
        for tokens in (numbers, *group.details.loose(), *group.details.links, group.details.figures):
            self._findings.keep(tokens, of=group.name)

    def _names(self, but: _Made) -> dict[str, list[str]]:
        names = {made.name: [made.name, made.item.title] for made in self._made if made is not but}
        names |= {group.name: [group.name] for group in self._groups}
        gear: list[dict[str, Any]] = self._findings.written.get("equipment", [])
        return names | {each["name"]: [each["name"], each.get("weapon", each["name"])] for each in gear}

    def _compare(self, item: PastedItem, details: Details, name: str) -> None:
        """For an item that is not a power, and so has no use for a level, a cost or a modifier."""
        if not name:
            self._findings.keep(item.tokens)
            return
        extras = [Token("number", str(details.level), item.line, True)] if details.level is not None else []
        for tokens in (extras, [details.cost] if details.cost else [], *details.links):
            self._findings.keep(tokens, of=item.title)
        for _, _, tokens in details.modifiers:
            self._findings.keep(tokens, of=item.title)
        self._compare_figures(details, name)

    def _compare_figures(self, details: Details, name: str) -> None:
        for token in details.figures:
            self._findings.printed.append(Printed(token, () if token.kind in OWN_FIGURES else (name,)))
        for tokens in details.loose():
            self._findings.keep(tokens, of=name)


def _continues_form(item: PastedItem) -> bool:
    return not (item.cost or item.bulleted or item.begins_line or item.is_group or item.has_stats)


def _allows_presets(enhancement: str) -> bool:
    rule = named(enhancement.partition(":")[0], "enhancement")
    return bool(rule) and "presets" in RULEBOOK[rule].qualities


def _only_restates(details: Details) -> bool:
    """Whether it prints a damage figure, and buys nothing."""
    return bool(details.figure("damage")) and not (details.figure("plus_damage") or details.cost or details.level)
