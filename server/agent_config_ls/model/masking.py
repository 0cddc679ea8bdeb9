"""Keeping secrets out of messages, hovers and reports."""

from __future__ import annotations

import re
from typing import Any

from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Mapping, Node, Sequence

MASK = "********"
# A pattern for words that mark a key's value as a secret. `token` counts, but not `max_tokens` or `token_limit`.
SECRET_KEY = (
    r"(?i:api[_-]?key|access[_-]?key|private[_-]?key|secret|passw(?:or)?d|passphrase|authorization|cookie"
    r"|credentials?|(?<![a-z])token(?![a-z_-]))"
)
# The keys and tokens that say by how they start who issued them. Each alternative starts with a fixed character,
# which makes a search several times faster.
KNOWN_TOKEN = re.compile(
    r"(?:sk-|gsk_|xai-|pplx-|nvapi-|tvly-|hf_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza|AKIA)"
    r"(?<![\w-]sk-)(?<![\w-]hf_)(?=[\w-]{0,60}?[A-Za-z0-9]{16})[\w-]++"
)
# `://user:password@`
_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)[^\s/@]+(?=@)")
# `?api_key=value`, unless the value is a variable.
_QUERY_SECRET = re.compile(rf"([?&](?:key|[\w-]{{0,40}}?{SECRET_KEY})=)(?![$])[^\s&#'\"`]+")
_STRING = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')"""
# `api_key="value"` or `"api_key": "value"` in Python.
_SECRET_IN_CODE = re.compile(rf"""({SECRET_KEY}\w{{0,40}}["']?\s*[=:]\s*[rf]?(["']))(?:\\.|(?!\2).)+""")
# The same where code makes the value, as in `api_key=os.getenv("NAME", "value")` or `getenv("API_KEY", "value")`.
_CODE_FOR_SECRET = re.compile(
    rf"""{SECRET_KEY}\w{{0,40}}["']?\s*[=:](?:{_STRING}|\((?:{_STRING}|[^()"'])*+\)|[^,()"'])++"""
    rf"""|{SECRET_KEY}\w{{0,40}}["'],\s*(?:default=)?{_STRING}(?=\s*\))"""
)
_STRING_OTHER_THAN_NAME = re.compile(r"""(?<=[(,=\s])(["'])(?![A-Z_][A-Z0-9_]*\1)(?:\\.|(?!\1).)++\1""")
# What stands before a secret in a command or a prompt. After a colon, only a word with a digit or in quotes is one.
_BEFORE_SECRET = (
    rf"""{SECRET_KEY}=["']?""",
    rf"""{SECRET_KEY}["']?: *(?:["']|(?=\S{{0,100}}\d))(?!Bearer|Basic)""",
    rf"""--[a-z-]{{0,20}}?{SECRET_KEY}["']?,?[\s\\]+["']?(?!-)""",
    r"(?:Bearer|Basic)\s+(?=[\w.~+/=-]{12}|\S{0,100}\d)",
    r""" (?:-u|--user) ["']?[^\s:]+:""",
)
_SECRET_IN_TEXT = re.compile("(?P<key>" + "|".join(_BEFORE_SECRET) + r""")(?P<value>[^\s"'`$&{<\\]+)""")
_SECRET_OPTION = re.compile(rf"--[a-z-]{{0,20}}?{SECRET_KEY}")
# `api_key: "sk-123"`, unless the value is a variable.
_SECRET_VALUE = re.compile(
    rf"""(?P<key>{SECRET_KEY}[\w-]{{0,40}}["']?\s*[:=]\s*["']?)(?!["']?(?:Bearer )?\$)(?P<value>[^\s"'][^"',}}]*)"""
)
# `${API_KEY}` or `Bearer $TOKEN`
_VARIABLE_ALONE = re.compile(r"(?:Bearer )?\$(?:\{\w+\}|[A-Z_][A-Z0-9_]*)")


def is_secret(key: Any) -> bool:
    """Whether a key's name says that its value is a secret."""
    return isinstance(key, str) and re.search(SECRET_KEY, key) is not None


def without_password(text: str) -> str:
    """A text with the tokens of known services masked, and the passwords and keys in its URLs."""
    text = KNOWN_TOKEN.sub(MASK, text)
    if "://" not in text:
        return text
    text = _URL_PASSWORD.sub(rf"\1{MASK}", text)
    return _QUERY_SECRET.sub(rf"\1{MASK}", text)


def masked_code(text: str) -> str:
    """Python code with the strings masked that it gives to a secret's name."""
    text = _CODE_FOR_SECRET.sub(lambda code: _STRING_OTHER_THAN_NAME.sub(rf"\1{MASK}\1", code[0]), text)
    return without_password(_SECRET_IN_CODE.sub(rf"\1{MASK}", text))


def masked(node: Node, key: Any = None) -> Any:
    """The plain value of the node under `key`, with its secrets masked. All that lies under a secret key is one."""
    if isinstance(node, Mapping):
        if is_secret(key):
            return {entry.name: masked(entry.value, key) for entry in node.pairs()}
        return {entry.name: masked(entry.value, entry.name) for entry in node.pairs()}
    if isinstance(node, Sequence):
        return _masked_items(node, key)
    value = node.plain()
    if is_secret(key) and _may_hold_secret(value):
        return MASK
    if isinstance(node, Expression):
        return masked_code(value)
    if isinstance(value, str):
        return _SECRET_IN_TEXT.sub(rf"\1{MASK}", without_password(value))
    return value


def masked_line(text: str) -> str:
    """A line of a file with its secrets masked. Only the mask in a URL or of a known token changes its length."""
    for pattern in (_SECRET_VALUE, _SECRET_IN_TEXT):
        text = pattern.sub(lambda match: match["key"] + "*" * len(match["value"]), text)
    return without_password(text)


def has_secret_at(span: Span, text: str) -> bool:
    """Whether a text holds a secret if it is written at a span. The key that makes it one may stand before that."""
    return not masked_line(span.source.line_before(span.start) + text).endswith(text)


def _masked_items(node: Sequence, key: Any) -> list[Any]:
    """The items of a list. In the arguments of a command, that after `--api-key` or the like is a secret."""
    items = []
    previous = ""
    for item in node.items:
        items.append(masked(item, previous if _SECRET_OPTION.fullmatch(previous) else key))
        previous = item.string or ""
    return items


def _may_hold_secret(value: Any) -> bool:
    """Whether a value is more than empty, a boolean or a bare `${VARIABLE}`, all of which are worth seeing."""
    if not value or isinstance(value, bool):
        return False
    return _VARIABLE_ALONE.fullmatch(str(value)) is None
