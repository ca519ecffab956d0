"""The rules engine, which decides a command's events from a state and dice. This file hooks up message wording."""

from functools import cache

from longbox.events.message import WORDING, Templates


@cache
def _templates() -> Templates:
    """Loaded with the first message that is worded, so that JSON and simulations do without."""
    from longbox.engine.narration import templates

    return templates


WORDING.load = _templates
