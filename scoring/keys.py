"""Unguessable keys. The key in an address is the only credential there is."""

import hashlib
import json
import secrets

KEY_LENGTH = 22
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # 110 bits, and nothing that reads as 0, 1 or l
KEY_PATTERN = f"[{_LETTERS}]{{{KEY_LENGTH}}}"


def new_key() -> str:
    """There are 32 letters, which divides 256, so every letter is as likely as any other."""
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in secrets.token_bytes(KEY_LENGTH))


def fingerprint(token: str, content: object) -> str:
    """Names one submission of a form that was drawn with `token`.

    Sending it again gives the same name, so it is stored once. Going back to the form and changing
    it gives another, so it is not mistaken for a repeat.
    """
    return hashlib.sha256(json.dumps([token, content]).encode()).hexdigest()[:24]


def own_mark(text: str | None) -> str:
    """A key or a fingerprint that one of our pages sends back. Anything else counts as none."""
    return text if text and text.isascii() and text.isalnum() else ""
