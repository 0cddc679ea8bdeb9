"""However a file is saved, an edit changes only the values that it changes in plain block style.

Values are compared as PyYAML reads them. Each sample is saved twice, plainly and in some other styles, with a few
mistakes. Every fix, suppression and rename that is on offer for the second is applied, and held against the first.
"""

from collections import Counter, defaultdict
from random import Random

import pytest
import yaml

from agent_config_ls.features.code_actions import code_actions
from agent_config_ls.features.rename import rename
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.steps import finish
from support.random_text import seeds, with_mistake
from support.samples import SAMPLES
from support.styles import BYSTANDER, STYLES, restyled

NEW_NAME = "fresh_name"
SAMPLES_PER_TEST = 40
# Of the edits that the plain files get, the share that may be refused. Refusing everything would be safe too.
MAX_REFUSED_SHARE = 0.2


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("style", STYLES)
def test_an_edit_changes_only_the_values_that_it_changes_in_a_plain_file(project, style, seed):
    random = Random(f"{style} {seed}")
    samples = [files for files in SAMPLES.values() if yaml_mappings_in(files)]
    counts = Counter()
    for files in random.sample(samples, SAMPLES_PER_TEST):
        styles = {style, *random.sample(STYLES, random.randint(0, 2))}
        plain_files = dict(files)
        styled_files = dict(files)
        for file in yaml_mappings_in(files):
            plain_files[file], styled_files[file] = restyled(random, with_mistakes(random, files[file]), styles)
            assert values_in(plain_files[file]) == values_in(styled_files[file])
        plain = project(plain_files)
        styled = project(styled_files)
        for file in yaml_mappings_in(files):
            if styled.analysis(file) is not None:
                check_actions(plain, styled, file, counts)
                check_renames(plain, styled, file, counts)
    assert min(counts["fix"], counts["suppression"], counts["rename"]) > 10, counts
    assert counts["refusal"] < MAX_REFUSED_SHARE * counts.total(), counts


def check_actions(plain, styled, file, counts):
    allowed_by_title = defaultdict(set)
    for action in actions_in(plain, file):
        allowed_by_title[action.fix.title] |= differences(plain, plain.texts_after(action.fix.edits))

    # Trying a text edits the workspace, which changes the spans of earlier findings. So all are read first.
    suppressions = []
    for action in actions_in(styled, file):
        title = action.fix.title
        if action.refusal:
            assert not title.startswith("Suppress"), styled.files[file]
            counts["refusal"] += 1
            continue
        texts = styled.texts_after(action.fix.edits)
        changed = differences(styled, texts)
        if title.startswith("Suppress"):
            assert not changed, texts
            suppressions.append((action.finding.rule, texts))
        elif title in allowed_by_title:
            assert changed <= allowed_by_title[title], (title, styled.files[file], texts)
            assert changed or not allowed_by_title[title], (title, styled.files[file], texts)
            counts["fix"] += 1

    rules_before = Counter(finding.rule for finding in styled.findings(file))
    for rule, texts in suppressions:
        with styled.temporary_text(texts):
            rules_after = Counter(finding.rule for finding in styled.findings(file))
        assert rules_after[rule] < rules_before[rule], (rule, texts)
        counts["suppression"] += 1


def check_renames(plain, styled, file, counts):
    plain_results = [differences(plain, texts) for texts in renamings(plain, file) if texts is not None]
    styled_results = renamings(styled, file)
    for texts in styled_results:
        if texts is not None:
            assert differences(styled, texts) in plain_results, (styled.files[file], texts)
            counts["rename"] += 1
    counts["refusal"] += max(len(plain_results) - len([texts for texts in styled_results if texts]), 0)


def actions_in(sample, file):
    analysis = sample.analysis(file)
    return list(code_actions(sample.workspace, analysis, 0, len(analysis.source.text)))


def renamings(sample, file):
    """For each symbol of a file, the texts after renaming it, or None if that is refused."""
    starts = [symbol.span.start for symbol in sample.analysis(file).symbols if not symbol.is_file]
    results = []
    for start in starts:
        try:
            renaming = finish(rename(sample.workspace, sample.root / file, start, NEW_NAME))
            results.append(sample.texts_after(renaming.edits))
        except Unavailable:
            results.append(None)
    return results


def differences(sample, texts):
    """The values that the YAML files among `texts` have gained or lost. It fails on one that does not parse."""
    changed = set()
    for file in yaml_mappings_in(sample.files):
        if file in texts:
            before = values_in(sample.files[file])
            after = values_in(texts[file])
            changed |= {(file, "lost", *value) for value in before - after}
            changed |= {(file, "gained", *value) for value in after - before}
    assert not any(path[0] == BYSTANDER for _, _, path, _ in changed if path), texts
    return changed


def values_in(text):
    """The path and the `repr` of each single value or empty collection, outside the keys that hold anchors."""
    root = yaml.safe_load(text)
    read_keys = [key for key in root if key == BYSTANDER or not str(key).startswith("x-")]
    return set(leaves({key: root[key] for key in read_keys}, ()))


def leaves(value, path):
    if isinstance(value, dict) and value:
        for key, item in value.items():
            yield from leaves(item, (*path, key))
    elif isinstance(value, list) and value:
        for index, item in enumerate(value):
            yield from leaves(item, (*path, index))
    else:
        yield path, repr(value)


def yaml_mappings_in(files):
    return [name for name, text in files.items() if name.endswith((".yaml", ".yml")) and is_yaml_mapping(text)]


def is_yaml_mapping(text):
    try:
        value = yaml.safe_load(text)
    except yaml.YAMLError:
        return False
    return isinstance(value, dict) and len(value) > 0


def with_mistakes(random, text):
    """The text with up to three more mistakes, none of which stops it from parsing."""
    for _ in range(3):
        mistaken = with_mistake(random, text)
        if is_yaml_mapping(mistaken):
            text = mistaken
    return text
