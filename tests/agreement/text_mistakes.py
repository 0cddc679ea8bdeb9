"""Slips of the hand in YAML, TOML or JSON text. Each is (random, text) -> text, unchanged if it finds no place."""

import re
import string

_KEY = re.compile(r"""([A-Za-z_][\w-]+)["']?(?=:(?:\s|$)| = )|^\[(\w+)\]""", re.M)
_WORD = re.compile(r"[A-Za-z_][\w-]+")
_VALUE = re.compile(r"(?:: | = |^ *- (?!\S+:(?: |$)))([^\s|>&{\[][^\n]*?|\[.*\]|\{.*\}),?$", re.M)
_VALUES_OF_EVERY_TYPE = ("7", "0", "-1", "2.5", "true", "false", "null", '"text"', '"3"', '""', "[]", '["a"]', "{}")
_YAML_VALUES = ("", "no", "2024-01-31", "1e-3", "{a: 1}", "two words")


def misspelt(random, word):
    """With one letter dropped, doubled, replaced, or swapped with the next."""
    at = random.randrange(len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    other = random.choice(string.ascii_lowercase)
    spellings = (head + tail, head + letter * 2 + tail, head + other + tail, head + tail[:1] + letter + tail[1:])
    return random.choice([spelling for spelling in spellings if spelling != word])


def misspell_key(random, text):
    return _misspell_one(random, text, [key.span(key.lastindex) for key in _KEY.finditer(text)])


def misspell_name(random, text):
    values = [value.span(1) for value in _VALUE.finditer(text)]
    return _misspell_one(random, text, [word.span() for span in values for word in _WORD.finditer(text, *span)])


def wrong_type(random, text):
    if not (values := list(_VALUE.finditer(text))):
        return text
    start, end = random.choice(values).span(1)
    is_yaml = not text.lstrip().startswith(("{", "["))
    return text[:start] + random.choice(_VALUES_OF_EVERY_TYPE + (_YAML_VALUES if is_yaml else ())) + text[end:]


def delete_line(random, text):
    lines, at = _some_line(random, text)
    return "".join(lines[:at] + lines[at + 1 :])


def duplicate_line(random, text):
    lines, at = _some_line(random, text)
    return "".join(lines[: at + 1] + lines[at:])


def move_line(random, text):
    lines, at = _some_line(random, text)
    line = lines.pop(at)
    lines.insert(max(0, at + random.choice((-3, -2, -1, 1, 2, 3))), line)
    return "".join(lines)


def reindent_line(random, text):
    lines, at = _some_line(random, text)
    line = lines[at]
    lines[at] = random.choice(
        (f" {line}", f"  {line}", line.removeprefix("  "), line.lstrip(" "), f"\t{line.lstrip()}")
    )
    return "".join(lines)


SLIPS = (misspell_key, misspell_name, wrong_type, delete_line, duplicate_line, move_line, reindent_line)


def _misspell_one(random, text, spans):
    if not spans:
        return text
    start, end = random.choice(spans)
    return text[:start] + misspelt(random, text[start:end]) + text[end:]


def _some_line(random, text):
    lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
    return lines, random.choice([at for at, line in enumerate(lines) if line.strip()] or [0])
