"""Loading the ready-made characters that `add` can find."""

from collections.abc import Mapping
from pathlib import Path

from longbox.engine.sheets.catalogue import ReadyMade, catalogue_in


def entries() -> Mapping[str, ReadyMade]:
    return catalogue_in(Path(__file__).with_name("catalogue.toml"), "case")
