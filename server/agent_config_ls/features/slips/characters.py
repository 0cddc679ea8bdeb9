"""Invisible characters, curly quotes, odd spaces and dashes, in names and in commands."""

from __future__ import annotations

import re

from agent_config_ls.model.conventions import Role
from agent_config_ls.model.editing import set_text, set_value
from agent_config_ls.model.findings import Edit, Fix
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.lookalikes import (
    ANY_QUOTE,
    CURLY_DOUBLE_QUOTES,
    CURLY_QUOTES,
    DASHES,
    INVISIBLE,
    ODD_SPACES,
    character_name,
    plain_character,
)
from agent_config_ls.syntax.tree import Scalar
from agent_config_ls.syntax.yaml_scalars import plain_value, reads_as_itself

from .written import Slip, Written

_RULE = "lookalike-character"
_LOOKALIKE = re.compile(f"[{ODD_SPACES}{INVISIBLE}{DASHES}{CURLY_QUOTES}]")
# Persian, Indic scripts and emoji need a joiner between two of their characters.
_INVISIBLE = rf"(?!(?<=[^\x00-\x7f])[\u200c\u200d][^\x00-\x7f])[{INVISIBLE}]"
_IN_NAME = re.compile(
    "|".join([
        _INVISIBLE,
        f"[{ODD_SPACES}]",
        rf"(?<=[A-Za-z0-9])[{DASHES}](?=[A-Za-z0-9])",
        # Quotes around all of a name. An apostrophe or a quotation inside one is meant.
        rf"(?P<quote>\A[{CURLY_QUOTES}](?=[^{CURLY_QUOTES}]*{ANY_QUOTE}?\s*\Z)|[{CURLY_DOUBLE_QUOTES}](?=\s*\Z))",
    ])
)  # fmt: skip
_OUTER_QUOTES = re.compile(rf"\A{ANY_QUOTE}|{ANY_QUOTE}\Z")
_IN_CURLY_QUOTES = re.compile(f"[{CURLY_QUOTES}](?P<command>[^{CURLY_QUOTES}]+)[{CURLY_QUOTES}]")
# A shell's own quotes and comments hold text, where any character is right. So does all after a here-document.
_IN_COMMAND = re.compile(
    rf"""'[^']*'|"(?:[^"\\]|\\.)*"|(?<!\S)#.*|<<(?s:.*)"""
    rf"|(?P<lookalike>{_INVISIBLE}|[{ODD_SPACES}{CURLY_DOUBLE_QUOTES}]|\u2018[^\u2019\n]*\u2019"
    rf"|(?<!\S)[{DASHES}]+(?=[A-Za-z]))"
)


def may_have_lookalike(scalar: Scalar, role: Role) -> bool:
    """Whether a string other than prose holds any character that looks like a plain one, or like none."""
    text = scalar.string
    return text is not None and not text.isascii() and role is not Role.PROSE and bool(_LOOKALIKE.search(text))


def lookalike_slip(written: Written) -> Slip | None:
    """The slip in a name or a command that has such a character where it does harm. None if it has none."""
    if written.role is Role.COMMAND:
        return _command_slip(written)
    return _name_slip(written)


def _name_slip(written: Written) -> Slip | None:
    scalar = written.scalar
    matches = list(_IN_NAME.finditer(scalar.value))
    name = _IN_NAME.sub(lambda match: match["quote"] or plain_character(match[0]), scalar.value).strip()
    has_quotes = any(match["quote"] for match in matches)
    if has_quotes:
        name = _OUTER_QUOTES.sub("", name)
    # What is left may show that this was a sentence with a quotation in it.
    if not matches or not name or re.search(f"[{CURLY_DOUBLE_QUOTES}]", name):
        return None

    character = matches[0][0]
    subject = "key" if written.is_key else "value"
    problem = f"This {subject} holds {_described(character)}."
    advice, title = _remedy(character)
    if has_quotes:
        problem = f"This {subject} is in {character_name(_first_quote(matches)).replace('quote', 'quotes')}."
        advice, title = "Remove them.", "Remove the curly quotes"
    is_number_or_boolean = not written.is_key and not scalar.quote and not reads_as_itself(name)
    is_word = " " not in name
    # The key of a free mapping may be a phrase, and any other value may be one.
    is_harmful = is_number_or_boolean or (written.role is Role.NAME and (is_word or not written.is_key))
    consequence = ""
    if is_harmful:
        consequence = f"{'They become' if has_quotes else 'It becomes'} part of the name, which then matches nothing."
    if is_number_or_boolean:
        consequence = f"It is read as text, not as {code(name)}."
    fix = Fix(title, (_edit_to(scalar, name, is_number_or_boolean),))
    return Slip(_RULE, scalar.inner_span.first_line, problem, consequence, advice, (fix,), written.is_rejected_by)


def _first_quote(matches: list[re.Match[str]]) -> str:
    return next(match["quote"] for match in matches if match["quote"])


def _edit_to(scalar: Scalar, name: str, is_typed_by_yaml: bool) -> Edit:
    if is_typed_by_yaml and name[0] not in "=<":
        return set_value(scalar, plain_value(name), name)
    return set_text(scalar, name)


def _command_slip(written: Written) -> Slip | None:
    scalar = written.scalar
    matches = [match for match in _IN_COMMAND.finditer(scalar.value) if match["lookalike"]]
    if not matches:
        return None
    character = matches[0][0][0]
    advice, title = _remedy(character)
    edits = _command_edits(scalar, matches)
    problem = f"This command holds {_described(character)}."
    consequence = "The shell reads it as part of a word."
    span = scalar.span_of(*matches[0].span())
    return Slip(_RULE, span, problem, consequence, advice, (Fix(title, edits),), explains=lambda finding: False)


def _command_edits(scalar: Scalar, matches: list[re.Match[str]]) -> tuple[Edit, ...]:
    command: str = scalar.value
    # Such quotes stand for those of the config's own language, which the shell would never have seen.
    in_quotes = _IN_CURLY_QUOTES.fullmatch(command)
    if in_quotes is not None:
        return (set_text(scalar, in_quotes["command"]),)
    return tuple(set_text(scalar, _plain_command_text(command, match), match.span()) for match in matches)


def _plain_command_text(command: str, match: re.Match[str]) -> str:
    """What a lookalike in a command stands for. One long dash before a word was `--`, and before a letter `-`."""
    text = match[0]
    is_at_edge = not command[: match.start()].strip() or not command[match.end() :].strip()
    if text.isspace() and is_at_edge:
        return ""
    if plain_character(text[0]) == "-":
        is_long_option = command[match.end() + 1 : match.end() + 2].isalpha()
        return "--" if is_long_option else "-"
    if len(text) > 1:
        return f"'{text[1:-1]}'"
    return plain_character(text)


def _described(character: str) -> str:
    name = character_name(character)
    if not plain_character(character):
        return f"an invisible {name}"
    article = "an" if name[0] in "aeiou" else "a"
    return f"{article} {name}"


def _remedy(character: str) -> tuple[str, str]:
    """The advice for a lookalike, and the title of its fix."""
    plain = plain_character(character)
    name = character_name(character)
    if not plain:
        return "Remove it.", f"Remove the {name}"
    if plain == " ":
        return "Remove it, or type a plain space.", f"Remove or replace the {name}"
    return f"Type a plain {code(plain)}.", f"Replace the {name}"
