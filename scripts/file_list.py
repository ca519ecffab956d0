"""Writes the list of source files that ends docs/architecture.md: python -m scripts.file_list"""

import ast
import tomllib
from pathlib import Path

from longbox.cli.index import COMMANDS

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "architecture.md"
HEADING = "## Every file\n"
OPENING = """
Each file is given with the first line of its docstring or comment, unless its name says all. In a `rules/` folder, a
TOML file that has a module of the same name is not listed apart: it holds the figures, and the module holds the code.
"""
TOP_FOLDERS = ("cli", "engine", "projections", "events")
PRESENTERS = ROOT / "cli/commands"
POWERS = ROOT / "engine/games/bash/rules/powers"


def folders():
    found = (folder for top in TOP_FOLDERS for folder in sorted((ROOT / top).glob("**/")))
    return [folder for folder in found if files_in(folder)]


def files_in(folder):
    files = sorted(file for file in folder.iterdir() if file.suffix in (".py", ".pyi", ".toml", ".j2", ".js"))
    return [file for file in files if not only_marks_a_package(file) and not has_a_module(file)]


def only_marks_a_package(file):
    return file.name == "__init__.py" and len(ast.parse(file.read_text(encoding="utf-8")).body) <= 1


def has_a_module(file):
    return "rules" in file.relative_to(ROOT).parts and file.suffix == ".toml" and file.with_suffix(".py").exists()


def first_line(file):
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".py":
        return (ast.get_docstring(ast.parse(text)) or "").partition("\n")[0]
    line = text.partition("\n")[0]
    return line.strip("{#/-} ") if line.startswith(("{#", "#", "//")) else ""


def powers_in(file):
    entries = tomllib.loads(file.with_suffix(".toml").read_text(encoding="utf-8")).values()
    return ", ".join(entry["name"] for entry in entries if entry["kind"] == "power")


def with_commands(file):
    module = f"longbox.cli.commands.{file.stem}:"
    others = [name.replace("_", " ") for name, place in COMMANDS.items() if place.startswith(module)]
    others = [name for name in others if name != file.stem]
    return f"{file.name} (also {', '.join(others)})" if others else file.name


def described(file):
    powers = powers_in(file) if file.parent == POWERS else ""
    return " ".join(filter(None, [f"- `{file.name}`", first_line(file), powers and f"({powers})"]))


def section(folder):
    files = files_in(folder)
    if folder == PRESENTERS:
        lines = ["Each is named for its command: " + ", ".join(map(with_commands, files))]
    elif folder.name == "wording":
        lines = ["Each holds the sentences of one topic: " + ", ".join(file.name for file in files)]
    else:
        lines = [described(file) for file in files]
    title = f"<details><summary>{folder.relative_to(ROOT).as_posix()}/</summary>"
    return "\n".join([title, "", *lines, "", "</details>"])


def page():
    written, _ = PAGE.read_text(encoding="utf-8").split(HEADING)
    return "\n".join([written + HEADING + OPENING, *map(section, folders()), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
