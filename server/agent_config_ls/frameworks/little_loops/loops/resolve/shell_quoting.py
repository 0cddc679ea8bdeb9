"""How the shell itself would quote each variable of a script, for fixes that must not change what the script does."""

from __future__ import annotations

import re
from enum import Enum, auto

from .shell_scripts import ends_heredoc

_VARIABLE = r"\$?\$\{[^}]*+\}?"
_TOKEN_IN_DOUBLE_QUOTES = re.compile(rf'{_VARIABLE}|\\.|\$\(\(?|["`]', re.S)
_TOKEN_OUTSIDE_QUOTES = re.compile(
    rf"""{_VARIABLE}|\\.|\$?'[^']*+'?|(?<![^\s;])#[^\n]*|<<<|\bcase\b|\(\(|["`()\n]"""
    r"""|<<(?P<dash>-?)[ \t]*["'\\]?(?P<word>[\w.-]+)["']?""",
    re.S,
)
_LINE = re.compile(r"([^\n]*)\n?")
# What stands before a command, or before a list of words. A value there is meant to be split at its spaces.
_BEFORE_SEVERAL_WORDS = re.compile(r"(?:^|[\n;&|({!]|\b(?:if|then|elif|else|while|until|do|in|eval|exec|time))[ \t]*\Z")
_LONGEST_LOOK_BACK = 200


class Quoting(Enum):
    """Where a variable stands."""

    BARE = auto()
    AFTER_OPENING_QUOTE = auto()
    LATER_IN_DOUBLE_QUOTES = auto()


def variable_quoting(script: str) -> dict[int, Quoting]:
    """The quoting of each variable that is all or part of one argument, by its index.

    A variable is left out if it is a command, lies in a comment, a heredoc, single quotes or arithmetic,
    or comes after syntax that is not followed here.
    """
    quoting: dict[int, Quoting] = {}
    # The double quotes and parentheses that are open, the innermost last.
    openings: list[re.Match[str]] = []
    heredocs: list[re.Match[str]] = []
    position = 0
    while True:
        innermost = openings[-1][0] if openings else ""
        pattern = _TOKEN_IN_DOUBLE_QUOTES if innermost == '"' else _TOKEN_OUTSIDE_QUOTES
        token = pattern.search(script, position)
        if token is None or _is_not_followed(token[0], innermost):
            return quoting
        position = token.end()
        if token[0].startswith("${"):
            found = _quoting_at(script, token.start(), openings)
            if found is not None:
                quoting[token.start()] = found
        elif token[0] == "\n":
            position = _after_heredocs(script, position, heredocs)
            heredocs = []
        elif token.groupdict().get("word"):
            heredocs.append(token)
        else:
            _open_or_close(token, openings)


def _is_not_followed(token: str, innermost: str) -> bool:
    """Whether a token starts syntax with quoting rules of its own. In `$(...)`, a `case` has unmatched parentheses."""
    is_escaped_string = token.startswith("$'") and "\\'" in token
    return token == "`" or is_escaped_string or (token == "case" and innermost != "")


def _open_or_close(token: re.Match[str], openings: list[re.Match[str]]) -> None:
    text = token[0]
    closes_quotes = text == '"' and bool(openings) and openings[-1][0] == '"'
    if closes_quotes or (text == ")" and openings):
        openings.pop()
    elif text in ('"', "(", "$("):
        openings.append(token)
    elif text in ("((", "$(("):
        openings += [token, token]


def _quoting_at(script: str, index: int, openings: list[re.Match[str]]) -> Quoting | None:
    if openings and openings[-1][0] == '"':
        if openings[-1].end() == index:
            return Quoting.AFTER_OPENING_QUOTE
        return Quoting.LATER_IN_DOUBLE_QUOTES
    is_arithmetic = any(opening[0].endswith("((") for opening in openings[-3:])
    if is_arithmetic or _BEFORE_SEVERAL_WORDS.search(script[max(index - _LONGEST_LOOK_BACK, 0) : index]):
        return None
    return Quoting.BARE


def _after_heredocs(script: str, position: int, heredocs: list[re.Match[str]]) -> int:
    """The index after the bodies of these heredocs, the first of which starts at `position`."""
    for heredoc in heredocs:
        for line in _LINE.finditer(script, position):
            position = line.end()
            if ends_heredoc(line[1], heredoc):
                break
    return position
