"""Making the `NAME_dry_run` methods behind a dry run of `retcon` or `spend`."""

import inspect
from typing import Any

from msgspec.structs import replace

from longbox.engine.history.dry_run import DryRun, dry_run
from longbox.engine.verbs.call import Call
from longbox.engine.verbs.verb import Verb


def dry_run_of(verb: Verb[Any]) -> Verb[DryRun]:
    """The method `NAME_dry_run`, which takes the same values."""

    def trial(call: Call, *arguments: Any, **keywords: Any) -> DryRun:
        return dry_run(
            call.request, lambda request: verb.function(replace(call, request=request), *arguments, **keywords)
        )

    trial.__name__, trial.__module__ = f"{verb.name}_dry_run", verb.__module__
    trial.__doc__ = f"What `{verb.name}` would change. It writes nothing, and stops at a roll that is not in the log."
    trial.__dict__["__signature__"] = inspect.signature(verb.function).replace(return_annotation=DryRun)
    return Verb(trial, "writes", None, "", verb.settings | {"command": verb.command})
