"""Writing a hint's suggested command (a `NextStep`) in command-line form, as `longbox VERB --option`."""

from longbox.engine.narration.spelling import quoted
from longbox.events.message import NextStep


def as_typed(step: NextStep, *, in_full: bool = True) -> str:
    words = ["longbox"] if in_full and step.verb else []
    words += [*step.verb.split(), *map(quoted, step.words)]
    for option, value in step.options.items():
        words += [f"-{option}" if len(option) == 1 else f"--{option}", *([quoted(value)] if value else [])]
    return " ".join(words)
