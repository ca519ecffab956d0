"""Whether a stored command or its events mention a character, found by searching their JSON for the id."""

import re
from collections.abc import Collection

_ID = re.compile(r'"([0-9]{1,15}\.[0-9]+)"')
_FEW = 8  # up to so many ids are quicker to look for one by one


def names_any(stored: str, ids: Collection[str]) -> bool:
    if len(ids) > _FEW:
        return any(map(ids.__contains__, _ID.findall(stored)))
    for who in ids:  # noqa: SIM110 - a generator would cost as much as the search
        if f'"{who}"' in stored:
            return True
    return False
