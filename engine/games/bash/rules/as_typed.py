"""What the targets and tactics that were typed ask of a power."""

from collections.abc import Sequence

from longbox.engine.core import limits, tactics
from longbox.engine.core.names import pick
from longbox.engine.games.bash import HIGHEST_STAT
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.toolkit import Power, Sheet, say


def typed_powers(act: Act) -> tuple[Power, ...]:
    """Those that the tactics give to a creature, a shape or an object, as in: Flight 2, Armor 1."""
    if "power" not in act.tactics:
        return ()
    from longbox.engine.forms.faults import Faults
    from longbox.engine.games.bash.sheets.forms import PlainPowerForm
    from longbox.engine.games.bash.sheets.powers import read_powers

    faults = Faults()
    powers = read_powers([PlainPowerForm(each.strip()) for each in act.tactics["power"].split(",")], faults)
    faults.refuse_if_any(say("bash.acts.power-list"))
    return powers


def form_of(act: Act, power: Power, stats: Sequence[str]) -> Sheet | None:
    """The form that the tactics name, or else the first, unless they describe one by these stats or by its powers."""
    forms = PowerExtra.of(power).forms
    if "preset" in act.tactics:
        return pick(act.tactics["preset"], {form.name: form for form in forms}, say("bash.acts.form"))
    return forms[0] if forms and act.tactics.keys().isdisjoint((*stats, "power")) else None


def typed_stat(act: Act, name: str, least: int) -> int:
    return limits.number(tactics.number(act.tactics, name, least), say("bash.powers.a-stat"), least, HIGHEST_STAT)


def needs_area(act: Act) -> bool:
    return len(act.targets) > 1 and not act.means.area
