"""Seeded YAML documents, and seeded edits to any text."""

import os
import re

# `ROUNDS=50 make test` tries fifty times as many seeds.
ROUNDS = int(os.environ.get("ROUNDS", "1"))

SCALARS = [
    *("text", "two words", "yes", "No", "on", "OFF", "y", "~", "null", "", "true", "1", "-7", "010", "0x1F", "0b11"),
    *("1_000", "1:30", "1.0", "1e-3", "1.0e-3", "1.0e3", ".5", ".inf", "2024-01-31", "2024-01-31 10:00:00", "1.0.0"),
    *("pkg.tools:search", "a#b", "${HOME}", "é翻訳🌏", "it's", "'quoted: yes'", "'it''s'", '"tab\\there"', "'no'"),
    *('"\\ud83c\\udf89"', '"a\u2028b"', "!!str 5", "!!int '7'", "http://example.com/a?b=c", "-dash", "a - b", "="),
]
KEYS = ["a", "b", "c", "name", "model", "yes", "1", "'quoted key'", "ключ", "null", "two words", "<<x"]
TYPED = [
    *":-[]{},#'\"&*!|>? \t\n\n  ",
    ": ",
    "\n  ",
    "\n- ",
    "\r\n",
    "x",
    "1",
    "🎉",
    "\u2028",
    "${",
    "<<: ",
    "---\n",
    ".",
]


def seeds(count):
    return range(count * ROUNDS)


def yaml_document(random):
    return "".join(line + "\n" for line in _mapping(random, [], depth=0))


def edited(random, text):
    """One edit of the kind that a person makes: typing, deleting, or moving a line."""
    start, choice = random.randint(0, len(text)), random.random()
    if choice < 0.45:
        return text[:start] + random.choice(TYPED) + text[start:]
    if choice < 0.7:
        return text[:start] + text[start + random.choice((1, 1, 2, 5, 30)) :]
    lines = text.splitlines(keepends=True) or [""]
    index = random.randrange(len(lines))
    line = lines.pop(index) if choice < 0.9 else lines[index]
    if choice > 0.77:
        lines.insert(random.choice((index, random.randint(0, len(lines)))), random.choice(("", "", "  ")) + line)
    return "".join(lines)


def _mapping(random, anchors, depth):
    lines = []
    for _ in range(random.randint(1, 4)):
        if (mergeable := [name for name in anchors if name[0] == "m"]) and random.random() < 0.2:
            donors = [f"*{random.choice(mergeable)}" for _ in range(random.randint(1, 2))]
            lines.append(f"<<: {donors[0]}" if len(donors) == 1 else f"<<: [{', '.join(donors)}]")
        else:
            lines += _value(random, anchors, depth, f"{random.choice(KEYS)}:")
    return lines


def _value(random, anchors, depth, head):
    choice, pad = random.random() * (1 if depth < 3 else 0.65), " " * random.choice((2, 2, 4))
    if choice < 0.4:
        return [f"{head} {random.choice(SCALARS)}" + random.choice(("", "", "  # note"))]
    if choice < 0.47:
        return [f"{head} *{random.choice(anchors)}" if anchors else head]
    if choice < 0.55:
        return [f"{head} {random.choice(('|', '>', '|-', '>+'))}", f"{pad}one: {{line}}", "", f"{pad}  # two"]
    if choice < 0.65:
        items = [random.choice(SCALARS) or "x" for _ in range(random.randint(0, 3))]
        pairs = [f"{random.choice(KEYS)}: {item}" for item in items]
        return [f"{head} " + random.choice((f"[{', '.join(items)}]", f"{{{', '.join(pairs)}}}"))]
    if choice < 0.8:
        items = [line for _ in range(random.randint(1, 3)) for line in _item(random, anchors, depth + 1)]
        return [head, *(("" if head != "-" and choice < 0.7 else pad) + line for line in items)]
    inner = [pad + line for line in _mapping(random, anchors, depth + 1)]
    if random.random() < 0.3:
        anchors.append(f"m{len(anchors)}")
        head += f" &{anchors[-1]}"
    return [head, *inner]


def _item(random, anchors, depth):
    if random.random() < 0.5:
        return _value(random, anchors, depth, "-")
    first, *rest = _mapping(random, anchors, depth)
    return [f"- {first}", *(f"  {line}" for line in rest)]


def slipped(random, text):
    """A slip that tends to leave the syntax whole: a word misspelt or replaced, or a line lost or doubled."""
    words, lines = list(re.finditer(r"[A-Za-z_]{3,}", text)), text.splitlines(keepends=True)
    if not words or random.random() < 0.25:
        index = random.randrange(len(lines))
        return "".join(lines[:index] + lines[index : index + 1] * random.choice((0, 2)) + lines[index + 1 :])
    word = random.choice(words)
    cut = random.randrange(word.start(), word.end())
    if random.random() < 0.7:
        return text[:cut] + text[cut + 1 :]
    return text[: word.start()] + random.choice(("1.0", "no", "", "other")) + text[word.end() :]
