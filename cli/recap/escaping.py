"""Escaping for Markdown: whatever users typed stays text, on one line, and a web address stays a link."""

import re

from longbox.engine.narration.spans import plain

_NOTHING_TO_ESCAPE = re.compile(r"[0-9]*|[A-Za-z][A-Za-z0-9 ,:;'()+-]*")  # as most of a recap is
# Obsidian hides what is between "%%", and highlights what is between "==".
_MARKUP = re.compile(r"[\\`*_\[\]|~#$]|^[-+](?= |$)|[%=](?=[%=])|(?<=[%=])[%=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
# The last, so that nobody is pinged.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@\u200b"})
# Closing punctuation belongs to the sentence, and so does a bracket that the address did not open.
_ADDRESS = re.compile(r"""(\b(?:https?://|www\.)(?:[^\s<>"()]|\([^\s<>"()]*\))+(?<![.,;:!?']))""")
_UNSAFE_IN_ADDRESS = re.compile(r"[|`\\]|%(?=%)|(?<=%)%(?![0-9A-Fa-f]{2})|(?<=@)[eh](?=veryone|ere)")


def escaped(value: object) -> str:
    if _NOTHING_TO_ESCAPE.fullmatch(text := str(value)):
        return text
    pieces = _ADDRESS.split(plain(text))
    text = "".join(_link(piece) if place % 2 else _text(piece) for place, piece in enumerate(pieces))
    return _LIST_NUMBER.sub(r"\1\\\2", text)


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _link(address: str) -> str:
    """Between angle brackets nothing is markup, and an escape would become part of the address."""
    target = _UNSAFE_IN_ADDRESS.sub(lambda found: f"%{ord(found[0]):02X}", address)
    return f"[{_text(address)}](<http://{target}>)" if address.startswith("www.") else f"<{target}>"
