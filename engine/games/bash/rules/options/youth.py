"""The optional rule that scales a child's stats by age, using Men & Supermen's Youth Chart."""

from datetime import datetime

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.questions import Age, Stretch
from longbox.engine.mechanics import youth_chart
from longbox.engine.rulebook.hooks import Trait


@hooks.AGED("youth")
def scales_stats(trait: Trait, age: Age) -> dict[str, int]:
    chart, mature = RULEBOOK.values(age.state, "youth"), age.who.sheet.stats
    shares = {name: youth_chart.percent(chart, name, age.years * 12, chart["maturity"]) for name in mature}
    young = {name: youth_chart.scaled(mature[name], share) for name, share in shares.items()}
    return {name: value for name, value in young.items() if value != mature[name]}


@hooks.DEADLINE("youth")
def next_growth(trait: Trait, stretch: Stretch) -> datetime | None:
    growing = (stretch.who.age or 0) * 12 < RULEBOOK.values(stretch.state, "youth")["maturity"]
    return stretch.next_birthday() if growing else None
