"""The path of the user's own settings folder, which holds the shell's history and the links' secrets."""

from pathlib import Path

import click


def user_folder() -> Path:
    return Path(click.get_app_dir("longbox"))
