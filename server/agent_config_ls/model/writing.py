"""Values as text, in the language and the indentation of a file."""

from __future__ import annotations

import json
import re
from typing import Any

from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Scalar
from agent_config_ls.syntax.yaml_scalars import double_quoted, written_scalar

# A `key:` line and the first line under it, whose further indentation is `step`.
_FIRST_INDENT_STEP = re.compile(r"^( *)[^\s#-][^\r\n]*:[ \t]*\r?\n(?:[ \t]*(?:#[^\r\n]*)?\r?\n)*\1(?P<step> +)\S", re.M)


def indent_unit(source: Source) -> str:
    """One level of a file's indentation, going by its first nested block."""
    match = _FIRST_INDENT_STEP.search(source.text)
    if match is None:
        return "  "
    return match["step"]


def inline_text(value: Any, source: Source) -> str:
    """A value as it is written on one line, in the language of the file."""
    if source.path.suffix in (".json", ".jsonc", ".toml"):
        return json.dumps(value, ensure_ascii=False)
    if source.path.suffix == ".py" and isinstance(value, str):
        return double_quoted(value)
    if source.path.suffix == ".py" and not isinstance(value, dict | list):
        return repr(value)
    if isinstance(value, dict):
        entries = [f"{inline_text(key, source)}: {inline_text(item, source)}" for key, item in value.items()]
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, list):
        items = [inline_text(item, source) for item in value]
        return "[" + ", ".join(items) + "]"
    return written_scalar(value)


def block_lines(value: Any, source: Source) -> list[str]:
    """A value as the lines of a YAML block that starts in column 0."""
    if not _needs_block(value):
        return [inline_text(value, source)]
    lines = []
    if isinstance(value, list):
        for item in value:
            first_line, *other_lines = block_lines(item, source)
            lines.append(f"- {first_line}")
            lines += indented(other_lines, "  ")
        return lines
    for key, item in value.items():
        written_key = inline_text(key, source)
        if _needs_block(item):
            lines.append(f"{written_key}:")
            lines += indented(block_lines(item, source), indent_unit(source))
        elif _fits_block_scalar(item):
            header = "|" if item.endswith("\n") else "|-"
            lines.append(f"{written_key}: {header}")
            lines += indented(item.splitlines(), indent_unit(source))
        else:
            lines.append(f"{written_key}: {inline_text(item, source)}")
    return lines


def _fits_block_scalar(value: Any) -> bool:
    """Whether a value is a text of several lines, which `|` or `|-` can hold with no indentation indicator."""
    if not isinstance(value, str):
        return False
    text = value.removesuffix("\n")
    return "\n" in text and text == text.strip() and text.replace("\n", "").isprintable()


def indented(lines: list[str], indentation: str) -> list[str]:
    """The lines with more indentation. An empty one stays empty."""
    return [indentation + line if line else line for line in lines]


def escape_for_quotes(text: str, scalar: Scalar) -> str:
    """`text` as it must be written between the quotes of a scalar."""
    quote = scalar.quote
    if quote.startswith("'") and scalar.source.path.suffix == ".py":
        return double_quoted(text)[1:-1].replace("'", "\\'")
    if quote.startswith('"'):
        return double_quoted(text)[1:-1]
    if quote == "'":
        return text.replace("'", "''")
    return text


def _needs_block(value: Any) -> bool:
    return isinstance(value, dict | list) and len(value) > 0
