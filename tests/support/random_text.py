"""Seeded YAML documents, and seeded edits to any text.

Each function takes a `random.Random`. A `roll` is a number from 0 to 1 that picks among the branches below it.
Adding, dropping or reordering a draw changes the text of every seed.
"""

import os
import re

# `ROUNDS=50 make test` tries fifty times as many seeds.
_ROUNDS = int(os.environ.get("ROUNDS", "1"))
_MAX_DEPTH = 3

_SCALARS = [
    *("text", "two words", "yes", "No", "on", "OFF", "y", "~", "null", "", "true", "1", "-7", "010", "0x1F", "0b11"),
    *("1_000", "1:30", "1.0", "1e-3", "1.0e-3", "1.0e3", ".5", ".inf", "2024-01-31", "2024-01-31 10:00:00", "1.0.0"),
    *("pkg.tools:search", "a#b", "${HOME}", "é翻訳🌏", "it's", "'quoted: yes'", "'it''s'", '"tab\\there"', "'no'"),
    *('"\\ud83c\\udf89"', '"a\u2028b"', "!!str 5", "!!int '7'", "http://example.com/a?b=c", "-dash", "a - b", "="),
]
_KEYS = ["a", "b", "c", "name", "model", "yes", "1", "'quoted key'", "ключ", "null", "two words", "<<x"]
# Spaces and line ends are repeated, to be drawn more often.
_TYPED_CHARACTERS = ":-[]{},#'\"&*!|>? \t\n\n  "
_TYPED_TEXTS = [*_TYPED_CHARACTERS, ": ", "\n  ", "\n- ", "\r\n", "x", "1", "🎉", "\u2028", "${", "<<: ", "---\n", "."]


def seeds(count):
    """The seeds for a test to try: `count` of them for each of the `ROUNDS` that the environment asks for."""
    return range(count * _ROUNDS)


def yaml_document(random):
    """A YAML mapping with nested collections, block scalars, anchors and merges."""
    return "".join(line + "\n" for line in _mapping_lines(random, anchors=[], depth=0))


def edited(random, text):
    """The text after one edit of the kind that a person makes: typing, deleting, or moving or copying a line."""
    offset = random.randint(0, len(text))
    roll = random.random()
    if roll < 0.45:
        return text[:offset] + random.choice(_TYPED_TEXTS) + text[offset:]
    if roll < 0.7:
        deleted_length = random.choice((1, 1, 2, 5, 30))
        return text[:offset] + text[offset + deleted_length :]

    lines = text.splitlines(keepends=True) or [""]
    index = random.randrange(len(lines))
    line = lines[index]
    # The two ranges overlap: the line is deleted, or moved, or copied.
    if roll < 0.9:
        del lines[index]
    if roll > 0.77:
        anywhere = random.randint(0, len(lines))
        new_index = random.choice((index, anywhere))
        indent = random.choice(("", "", "  "))
        lines.insert(new_index, indent + line)
    return "".join(lines)


def with_mistake(random, text):
    """The text with a mistake that tends to keep it parsing: a word misspelt or replaced, or a line lost or doubled."""
    words = list(re.finditer(r"[A-Za-z_]{3,}", text))
    if not words or random.random() < 0.25:
        lines = text.splitlines(keepends=True)
        index = random.randrange(len(lines))
        copies = random.choice((0, 2))
        lines[index] *= copies
        return "".join(lines)

    word = random.choice(words)
    letter_offset = random.randrange(word.start(), word.end())
    if random.random() < 0.7:
        return text[:letter_offset] + text[letter_offset + 1 :]
    replacement = random.choice(("1.0", "no", "", "other"))
    return text[: word.start()] + replacement + text[word.end() :]


def _mapping_lines(random, anchors, depth):
    """The lines of a block mapping. `anchors` names the mappings anchored so far, and gains those anchored here."""
    lines = []
    for _ in range(random.randint(1, 4)):
        if anchors and random.random() < 0.2:
            lines.append(_merge_line(random, anchors))
        else:
            key = random.choice(_KEYS)
            lines += _value_lines(random, anchors, depth, f"{key}:")
    return lines


def _merge_line(random, anchors):
    count = random.randint(1, 2)
    aliases = [f"*{random.choice(anchors)}" for _ in range(count)]
    if count == 1:
        return f"<<: {aliases[0]}"
    return f"<<: [{', '.join(aliases)}]"


def _value_lines(random, anchors, depth, head):
    """The lines of a value of any kind, starting with `head`: a key with its colon, or a dash."""
    roll = random.random()
    if depth >= _MAX_DEPTH:
        # This rules out the block collections, which would nest further.
        roll *= 0.65
    indent = " " * random.choice((2, 2, 4))

    if roll < 0.4:
        scalar = random.choice(_SCALARS)
        comment = random.choice(("", "", "  # note"))
        return [f"{head} {scalar}{comment}"]
    if roll < 0.47:
        if not anchors:
            return [head]
        return [f"{head} *{random.choice(anchors)}"]
    if roll < 0.55:
        indicator = random.choice(("|", ">", "|-", ">+"))
        return [f"{head} {indicator}", f"{indent}one: {{line}}", "", f"{indent}  # two"]
    if roll < 0.65:
        return [f"{head} {_flow_collection(random)}"]
    if roll < 0.8:
        # A list under a key may start in the key's own column.
        if head != "-" and roll < 0.7:
            indent = ""
        return [head, *_indented(_list_lines(random, anchors, depth + 1), indent)]

    lines = _mapping_lines(random, anchors, depth + 1)
    if random.random() < 0.3:
        anchor = f"m{len(anchors)}"
        anchors.append(anchor)
        head += f" &{anchor}"
    return [head, *_indented(lines, indent)]


def _flow_collection(random):
    count = random.randint(0, 3)
    items = [random.choice(_SCALARS) or "x" for _ in range(count)]
    pairs = [f"{random.choice(_KEYS)}: {item}" for item in items]
    flow_list = "[" + ", ".join(items) + "]"
    flow_mapping = "{" + ", ".join(pairs) + "}"
    return random.choice((flow_list, flow_mapping))


def _list_lines(random, anchors, depth):
    lines = []
    for _ in range(random.randint(1, 3)):
        if random.random() < 0.5:
            lines += _value_lines(random, anchors, depth, "-")
        else:
            first, *rest = _mapping_lines(random, anchors, depth)
            lines.append(f"- {first}")
            lines += _indented(rest, "  ")
    return lines


def _indented(lines, indent):
    return [indent + line for line in lines]
