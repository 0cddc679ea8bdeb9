"""A prompt or a command that YAML cuts short at a ` #` which was meant as part of it."""

from __future__ import annotations

import re

from agent_config_ls.model.changes import NewValue
from agent_config_ls.model.conventions import Role
from agent_config_ls.model.findings import Edit, Fix
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar
from agent_config_ls.syntax.yaml_scalars import double_quoted

from .written import Slip, Written

# Up to the line's end, or to what is plainly a comment of its own.
_COMMENT = re.compile(r"(?P<gap>[ \t]++)(?P<text>#[^ \t\r\n]*+(?:(?![ \t]{2,}+# )[ \t]++[^ \t\r\n]++)*+)")
_FINISHED = re.compile(r"[.!?\u2026\u3002\uff01\uff1f][\"')\]\u201d\u2019]*\Z")
_NUMBER = re.compile(r"#(?:\d|[{$]|[0-9A-Fa-f]{6}\b)")
# `#support and`, `#AI #ML` or `#launch channel`
_TAG_IN_SENTENCE = re.compile(r"#[\w-]+(?:,? +#\w| +(?:and|or|channel|hashtag|tag)s?\b)")
_NOTE_TO_SELF = re.compile(r"# *(?:todo|fixme|note|noqa|hack|agent-config-ls|yamllint|pragma)\b", re.I)
# No sentence ends in these.
_UNFINISHED = re.compile(r"(?:,|\b(?:a|an|the|and|or|use|using))\Z|\b(?:with|of|by)\Z(?<!work with)")
# A sentence can end in these, but not before a `#` that has no space after it.
_BEFORE_TAG = re.compile(
    r"\b(?:to|in|into|on|at|for|from|as|like|about|under|via|is|are|tagged|called|named|include|mention|add"
    r"|channel|hashtags?|tags?|label|colou?r)\Z",
    re.I,
)
_BEFORE_NUMBER = re.compile(r"\b(?:issue|ticket|order|invoice|bug|case|number|PR|request)\Z", re.I)
# A quote or a bracket that is open at the end of a text, by what closes it.
_OPEN_BY_CLOSER = {
    '"': re.compile(r'\A(?:[^"]*+"[^"]*+")*+[^"]*+"[^"]*+\Z'),
    "`": re.compile(r"\A(?:[^`]*+`[^`]*+`)*+[^`]*+`[^`]*+\Z"),
    "'": re.compile(r"(?<![^\s=(])'[^']*+\Z"),
    ")": re.compile(r"\([^()]*+\Z"),
}


def is_followed_by_comment(scalar: Scalar, role: Role) -> bool:
    """Whether a comment follows a prompt, a command or any phrase that has no quotes, on the same line."""
    is_phrase = role is Role.OTHER and " " in (scalar.string or "")
    if scalar.quote or not (is_phrase or role in (Role.PROSE, Role.COMMAND)):
        return False
    return _COMMENT.match(scalar.source.text, scalar.end) is not None


def cut_text_slip(written: Written) -> Slip | None:
    """The slip in such a text, if the comment reads as its rest. None for a comment that is meant as one."""
    scalar = written.scalar
    source = scalar.source
    comment = _COMMENT.match(source.text, scalar.end)
    text = "" if scalar.start == scalar.end else scalar.string
    if comment is None or text is None or written.analysis.document.language != "yaml":
        return None
    if not _continues(text, comment, written.role):
        return None

    rest = comment["text"]
    advice = "Put the value in quotes."
    # Outside its own quotes, the shell would take it for a comment too.
    if written.role is Role.COMMAND and not _is_inside_quotes(text, rest):
        rest = re.sub(r"(?<!\S)#", r"\\#", rest)
        advice = "Write `\\#`."
    value = f"{text}{comment['gap']}{rest}".lstrip()
    start = scalar.start if text else comment.start("text")
    edit = Edit(source.span(start, comment.end()), _quoted(value), (NewValue(scalar.span, value),))
    fixes = (Fix(f"Keep the text after `#` in {code(written.key)}", (edit,)),)

    consequence = f"{code(written.key)} is empty."
    if text:
        consequence = f"{code(written.key)} ends at {code(text.split()[-1])}, and the rest is dropped."
    problem = "YAML reads a `#` after a space as the start of a comment."
    span = source.span(*comment.span("text"))
    key_span = written.entry.key.span if written.entry else None
    return Slip(
        "text-cut-by-comment", span, problem, consequence, advice, fixes,
        explains=lambda finding: not text and finding.span == key_span,
    )  # fmt: skip


def _continues(text: str, comment: re.Match[str], role: Role) -> bool:
    """Whether a comment reads as the rest of the text before it."""
    rest = comment["text"]
    if _is_inside_quotes(text, rest):
        return True
    is_set_apart = len(comment["gap"]) > 1 or _FINISHED.search(text) or _NOTE_TO_SELF.match(rest)
    if is_set_apart:
        return False
    if _NUMBER.match(rest):
        return True
    if role is Role.COMMAND:
        return False
    if _UNFINISHED.search(text) or _TAG_IN_SENTENCE.match(rest):
        return True
    if re.match(r"#\w", rest):
        return _BEFORE_TAG.search(text) is not None
    return re.match(r"# ?\d", rest) is not None and _BEFORE_NUMBER.search(text) is not None


def _is_inside_quotes(text: str, rest: str) -> bool:
    """Whether a quote or a bracket opens in a text and closes in the rest of its line."""
    return any(closer in rest and is_open.search(text) for closer, is_open in _OPEN_BY_CLOSER.items())


def _quoted(text: str) -> str:
    """A text in the quotes that need no escapes, if there are such."""
    needs_escapes = '"' in text or "\\" in text
    if needs_escapes and text.isprintable() and "'" not in text:
        return f"'{text}'"
    return double_quoted(text)
