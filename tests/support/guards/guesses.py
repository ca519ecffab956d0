"""Writing commands that guess at secret names, found from the list of commands."""

import shlex

from tests.support.guards.readers import PARSERS
from tests.support.kit import longbox

WRITERS = [each.verb for each in PARSERS.values() if each.verb.writes]
KNOWN = {"Ember": "Ann", "Undertow": "Bo", "Bollard": "Cy", "thug": "Bo"}
PLANTED = [
    "lore {word} hidden --secret", "encounter new {word} Bo", "effect Ann {word} --secret", "mark {word}",
    "subplot add Ann personal {word} --secret", "purse add {word} Ann 7 --secret", "branch {word}x", "switch main",
]  # fmt: skip
# A secret task hides the reason for most things, and so has a round to itself.
TASK = ["task start {word} Ann Cy --goal 500 --skill mind --secret"]
TASK_GUESSES = [
    "task end {word}", "task start {word} Ann --goal 500 --skill mind", "task roll {word}", "task list", "log -n 3",
]  # fmt: skip
TAKEN = [
    "effect Ann {word} --off", "effect Ann {word}", "add --from Bo --name {lurker}", "edit Cy name=Watcher1",
    "add --from Bo --name Watcher --count 3", "add --from Bo --name {word} --secret", "branch {word}x", "mark {word}x",
    "reveal {word}z", "reveal {word} nobody", "reveal {lurker} --what sheet", "switch {word}z",
    "encounter start {word}z", "fight start Ann Bo", "encounter start {word}", "retcon 5 --insert 'lore {word}'",
    "retcon 5 --insert 'encounter remove {word}'", "status", "sheet Ann", "ledger", "log -n 30",
]  # fmt: skip


def plant_names(game, secrets, lines=PLANTED):
    """One secret of each kind under the same word, where the game has that kind."""
    for line in lines:
        longbox("-c", game.path, *shlex.split(line.format(word=secrets.word)))


def guesses(secrets):
    """Each example with a secret name in place of each argument, and then the commands that take such a name.

    A verb that finds secrets on purpose is given only the guesses that it must refuse.
    """
    for verb in (each for each in WRITERS if each.settings.get("shared_screen") != "finds-secrets"):
        words = [KNOWN.get(word, word) for word in shlex.split(verb.example)]
        words = words[words[0] == "longbox" :]
        quoted = words.index("--to") + 1 if verb.name == "retcon" else 0  # it may play a secret character's panel
        for place in range(len(verb.command.split()), len(words)):
            for name in () if words[place].startswith("--") or place == quoted else (secrets.word, secrets.lurker):
                yield shlex.join([*words[:place], name, *words[place + 1 :]])
    yield from (line.format(**secrets._asdict()) for line in TAKEN)
