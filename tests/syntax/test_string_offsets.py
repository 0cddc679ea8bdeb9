"""Where the parts of a string's value are written, in every style of string."""

import json
import re
from pathlib import Path
from random import Random

import pytest
import yaml

from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from support.random_text import seeds

SEPARATORS = [" ", " ", "  ", "\n", "\n\n", "\n  ", "'", '"', "\\", "é", "🎉", "\t", "{", ": ", "#"]
# Words repeat, so that finding the wrong one shows.
WORDS = ["w1", "w1", "w2", "w1w1"]


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("style", [None, "'", '"', "|", ">", "json"])
def test_writing_over_the_span_of_a_word_changes_that_word(style, seed):
    random = Random(seed)
    for _ in range(40):
        value = "".join(random.choice(SEPARATORS) + random.choice(WORDS) for _ in range(random.randint(1, 12)))
        if random.random() < 0.5:
            value = value[1:]
        if style == "json":
            language = "json"
            load = json.loads
            text = json.dumps([value], ensure_ascii=random.random() < 0.5)
        else:
            language = "yaml"
            load = yaml.safe_load
            text = yaml.safe_dump([value], default_style=style, width=12, allow_unicode=random.random() < 0.5)
        if random.random() < 0.3:
            text = text.replace("\n", "\r\n")
        # PyYAML does not always read a folded block back as it wrote it.
        (value,) = load(text)
        scalar = parse_document(Source(Path("a"), text), language).root.get(0)

        words = list(re.finditer(r"w\d", value))
        random.shuffle(words)
        for word in words:
            span = scalar.span_of(*word.span())
            edited = text[: span.start] + "new" + text[span.end :]
            assert load(edited) == [value[: word.start()] + "new" + value[word.end() :]], text
            assert scalar.part_at(span) == word.span()
