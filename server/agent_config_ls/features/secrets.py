"""Secrets that are written out in a config. No message repeats one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.masking import KNOWN_TOKEN, SECRET_KEY
from agent_config_ls.syntax.tree import Scalar

from .written_text import WrittenText

# `api_key`, but not `api_key_env` or `secret_found`, whose values name something.
_KEY_OF_SECRET = re.compile(rf"{SECRET_KEY}(?i:[_-]?key)?\Z")
_KEY_OF_PASSWORD = re.compile(r"passw(?:or)?d|passphrase", re.I)
_SECRET_VALUE = re.compile(r"(?:(?:Bearer|Basic|Token) )?(?P<secret>\S+)\s*", re.I)
_SECRET_IN_URL = re.compile(
    r"://[^\s/:@]*:(?P<password>[^\s/@]+)@(?!localhost|127\.0\.0\.1)"
    rf"|[?&](?:key|[\w-]{{0,40}}?{SECRET_KEY})=(?P<token>[^\s&#'\"`]+)"
)
_STAND_IN = re.compile(
    r"[${<*\u2026]|\.\.\.|environ|\A(?:[A-Z]+_[A-Z0-9_]+|(?:\.{0,2}|~)/.*|.*\.[a-z]{3,4})\Z"
    r"|(?i:your|example|placeholder|dummy|fake|change.?me|replace|xxxx|required|needed|here\Z"
    r"|\A(?:pass|password|secret|test|none)\Z)"
)
_SHORTEST_TOKEN = 12


def may_hold_secret(scalar: Scalar, key: Any) -> bool:
    """Whether a string is under the key of a secret, or has a URL or a known kind of token in it."""
    text = scalar.value
    if type(text) is not str:
        return False
    if type(key) is str and _is_key_of_secret(key):
        return True
    return len(text) > _SHORTEST_TOKEN and ("://" in text or KNOWN_TOKEN.search(text) is not None)


def secret_findings(analysis: Analysis, texts: list[WrittenText]) -> Iterator[Finding]:
    """A warning for each text that holds a key, a token or a password, with the framework's way to pass one."""
    for text in texts:
        if analysis.conventions is None or text.is_key:
            continue
        part = _secret_part(text.scalar.string or "", text.path[-1])
        advice = analysis.conventions.secret_advice(text.path)
        if part is not None and advice:
            message = f"This looks like a secret, and anyone who can read the file or its history can use it. {advice}"
            yield Finding("literal-secret", WARNING, text.scalar.span_of(*part), message, is_local=True)


def _secret_part(text: str, key: object) -> tuple[int, int] | None:
    """The start and end of the first secret in the text under a key, or None if it holds none."""
    for token in KNOWN_TOKEN.finditer(text):
        if _is_token(token[0]):
            return token.span()
    for in_url in _SECRET_IN_URL.finditer(text):
        if in_url["password"] and not _STAND_IN.search(in_url["password"]):
            return in_url.span("password")
        if in_url["token"] and _is_token(in_url["token"]):
            return in_url.span("token")
    value = _SECRET_VALUE.fullmatch(text)
    if value is None or not isinstance(key, str) or not _is_key_of_secret(key):
        return None
    is_password = _KEY_OF_PASSWORD.search(key) and not _STAND_IN.search(value["secret"])
    return value.span("secret") if is_password or _is_token(value["secret"]) else None


@lru_cache(maxsize=1024)
def _is_key_of_secret(key: str) -> bool:
    return _KEY_OF_SECRET.search(key) is not None


def _is_token(text: str) -> bool:
    """Whether a text could be one that a service issued, unlike `ollama` or `sk-your-key-here`."""
    is_random = any(character.isdigit() for character in text) or not (text.islower() or text.isupper())
    return len(text) >= _SHORTEST_TOKEN and is_random and _STAND_IN.search(text) is None
