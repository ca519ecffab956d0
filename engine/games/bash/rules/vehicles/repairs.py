"""The under-repair condition, which finishes a repair when its time is up on the clock."""

from longbox.engine.games.bash.traits.timers import at_its_end
from longbox.engine.games.bash.vehicles.repairs import UNDER_REPAIR, finish

at_its_end(UNDER_REPAIR, finish)
