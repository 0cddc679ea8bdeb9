"""Mistakes that any YAML, TOML or JSON text can have. Each is (random, text) -> text, unchanged if it fits nowhere."""

import re
import string

# The `name` in `name: 1`, `"name": 1` or `name = 1` (group 1), or in the TOML header `[name]` (group 2).
_KEY = re.compile(r"""([A-Za-z_][\w-]+)["']?(?=:(?:\s|$)| = )|^\[(\w+)\]""", re.M)
_WORD = re.compile(r"[A-Za-z_][\w-]+")
# A value that ends on its line, without a trailing comma: the `x` in `key: x`, `key = x` or `- x`.
_VALUE = re.compile(r"(?:: | = |^ *- (?!\S+:(?: |$)))([^\s|>&{\[][^\n]*?|\[.*\]|\{.*\}),?$", re.M)
_VALUES_OF_EVERY_TYPE = ("7", "0", "-1", "2.5", "true", "false", "null", '"text"', '"3"', '""', "[]", '["a"]', "{}")
_YAML_VALUES = ("", "no", "2024-01-31", "1e-3", "{a: 1}", "two words")


def misspelt(random, word):
    """The word with one letter dropped, doubled, replaced, or swapped with the next."""
    index = random.randrange(len(word))
    head = word[:index]
    letter = word[index]
    tail = word[index + 1 :]
    dropped = head + tail
    doubled = head + letter + letter + tail
    replaced = head + random.choice(string.ascii_lowercase) + tail
    swapped = head + tail[:1] + letter + tail[1:]
    return random.choice([spelling for spelling in (dropped, doubled, replaced, swapped) if spelling != word])


def misspell_one_of(random, text, spans):
    """The text with the word at one of these (start, end) spans misspelt. Unchanged if there are none."""
    if not spans:
        return text
    start, end = random.choice(spans)
    return text[:start] + misspelt(random, text[start:end]) + text[end:]


def misspell_key(random, text):
    """Misspells a key or a TOML header."""
    spans = [key.span(key.lastindex) for key in _KEY.finditer(text)]
    return misspell_one_of(random, text, spans)


def misspell_name(random, text):
    """Misspells a word in a value."""
    spans = []
    for value in _VALUE.finditer(text):
        spans.extend(word.span() for word in _WORD.finditer(text, value.start(1), value.end(1)))
    return misspell_one_of(random, text, spans)


def wrong_type(random, text):
    """Replaces a value with one of any type."""
    values = list(_VALUE.finditer(text))
    if not values:
        return text
    start, end = random.choice(values).span(1)
    replacements = _VALUES_OF_EVERY_TYPE
    is_yaml = not text.lstrip().startswith(("{", "[", "//", "/*"))
    if is_yaml:
        replacements += _YAML_VALUES
    return text[:start] + random.choice(replacements) + text[end:]


def delete_line(random, text):
    """Deletes a line that is not blank."""
    lines = _lines_of(text)
    del lines[_choose_line(random, lines)]
    return "".join(lines)


def duplicate_line(random, text):
    """Repeats a line that is not blank."""
    lines = _lines_of(text)
    index = _choose_line(random, lines)
    lines.insert(index, lines[index])
    return "".join(lines)


def move_line(random, text):
    """Moves a line up or down, by three lines at most."""
    lines = _lines_of(text)
    index = _choose_line(random, lines)
    line = lines.pop(index)
    distance = random.choice((-3, -2, -1, 1, 2, 3))
    lines.insert(max(0, index + distance), line)
    return "".join(lines)


def reindent_line(random, text):
    """Indents a line more, less, not at all, or with a tab."""
    lines = _lines_of(text)
    index = _choose_line(random, lines)
    line = lines[index]
    reindented = (f" {line}", f"  {line}", line.removeprefix("  "), line.lstrip(" "), f"\t{line.lstrip()}")
    lines[index] = random.choice(reindented)
    return "".join(lines)


TEXT_MISTAKES = (misspell_key, misspell_name, wrong_type, delete_line, duplicate_line, move_line, reindent_line)


def _lines_of(text):
    """The lines of a text, each with a line break, even the last."""
    return [f"{line}\n" for line in text.removesuffix("\n").split("\n")]


def _choose_line(random, lines):
    """The index of a line that is not blank, or 0 if all are."""
    indexes = [index for index, line in enumerate(lines) if line.strip()]
    return random.choice(indexes or [0])
