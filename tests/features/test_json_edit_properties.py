"""However JSON with comments is laid out, it reads as its values, and an edit leaves valid JSON with every comment."""

import json
import re
from random import Random

import pytest

from agent_config_ls.features.code_actions import code_actions
from support.json_crew import crew
from support.marked import parse
from support.random_text import seeds

FILE = "agents/writer.jsonc"
AGENT = {"role": "A // b", "goal": "c /* d */", "backstory": 'e \\" ,]', "settings": {"verbose": True, "tools": []}}
COMMENT = re.compile(r"note \d+")
SAMPLES_PER_TEST = 60


def laid_out(random, value):
    """The text of a value, with numbered comments, trailing commas and line breaks wherever they may stand."""
    tokens = tokens_of(random, value)
    gaps = ["", " ", "\n", "\n  ", ' /* note N, "}" */ ', ' // note N, "]\n']
    text = "".join(random.choice(gaps).replace("N", str(number)) + token for number, token in enumerate(tokens))
    return text.replace("\n", random.choice(("\n", "\r\n")))


def tokens_of(random, value):
    if not isinstance(value, dict):
        return [json.dumps(value)]
    tokens = ["{"]
    for key, item in value.items():
        tokens += [json.dumps(key), ":", *tokens_of(random, item), ","]
    if random.random() < 0.5:
        tokens.pop()
    return [*tokens, "}"]


def fixed(sample, text, title):
    """The text after the one fix whose title starts so, and the findings that it had."""
    with sample.temporary_text({FILE: text}):
        rules = sample.rules(FILE)
        actions = code_actions(sample.workspace, sample.analysis(FILE), 0, len(text))
        (action,) = [action for action in actions if action.fix.title.startswith(title)]
        assert not action.refusal, text
        return sample.texts_after(action.fix.edits)[FILE], rules


def assert_reads_as(sample, text, value):
    with sample.temporary_text({FILE: text}):
        document = sample.analysis(FILE).document
        assert not document.errors, text
        assert document.root.plain() == value, text


@pytest.fixture
def sample(project):
    return project(parse(crew()).files)


@pytest.mark.parametrize("seed", seeds(2))
def test_adding_a_key_keeps_every_comment(sample, seed):
    random = Random(seed)
    without_goal = {key: value for key, value in AGENT.items() if key != "goal"}
    for _ in range(SAMPLES_PER_TEST):
        text = laid_out(random, without_goal)
        assert_reads_as(sample, text, without_goal)
        new_text, _ = fixed(sample, text, "Add `goal`")
        assert_reads_as(sample, new_text, AGENT | {"goal": "Fill this in."})
        assert COMMENT.findall(new_text) == COMMENT.findall(text), text


@pytest.mark.parametrize("seed", seeds(2))
def test_removing_a_key_keeps_every_comment_outside_it(sample, seed):
    random = Random(seed)
    for _ in range(SAMPLES_PER_TEST):
        entries = list(AGENT.items())
        entries.insert(random.randint(0, len(entries)), ("$schema", "gone"))
        text = laid_out(random, dict(entries))
        new_text, _ = fixed(sample, text, "Remove `$schema`")
        assert_reads_as(sample, new_text, AGENT)
        outside = re.sub(r'"\$schema".*"gone"', "", text, flags=re.S)
        assert COMMENT.findall(new_text) == COMMENT.findall(outside), text


@pytest.mark.parametrize("seed", seeds(2))
def test_a_missing_comma_is_one_error_with_a_fix(sample, seed):
    random = Random(seed)
    for _ in range(SAMPLES_PER_TEST):
        text = laid_out(random, AGENT)
        with sample.temporary_text({FILE: text}):
            first, second = random.choice(list(pairs_of_neighbours(sample.analysis(FILE).root)))
        # The commas in comments follow a number.
        gap = re.sub(r"(?<!\d),", " ", text[first:second])
        new_text, rules = fixed(sample, text[:first] + gap + text[second:], "Add the comma")
        assert rules == ["syntax-error"], text
        assert_reads_as(sample, new_text, AGENT)


def pairs_of_neighbours(mapping):
    """The end of each entry but the last, with the start of the next."""
    for entry, following in zip(mapping.written, mapping.written[1:], strict=False):
        yield entry.end, following.key.start
