"""Print, as JSON, versions of generated workspaces for the property tests of `diff`: `versions.py KIND SEED...`.

This is a program of its own, as the kinds have the same names as folders of the other tests.
"""

import json
import sys
from random import Random

import run
import samples
import yaml

_SHARE_OF_UNRELATED_VERSIONS = 0.3
_LAYOUTS = ("crlf", "quoting", "indentation", "flow_style")


def versions(kind, seed):
    """A valid workspace as it was, after some edits, and with nothing changed but its comments, order and layout."""
    random = Random(seed)
    files = kind.generate(random)
    old = dict(files)
    reordered = {name: _reordered(name, text) if kind.is_config(name) else text for name, text in old.items()}
    restyled = samples.with_configs_saved_as(random.choice(_LAYOUTS), kind, reordered)
    if random.random() < _SHARE_OF_UNRELATED_VERSIONS:
        files = kind.generate(random)
    else:
        for _ in range(random.randint(1, 3)):
            before = dict(files)
            try:
                samples.make_a_mistake(kind, random, files)
            except Exception:
                # A mistake is written for a valid workspace, and may not find its way in one that has another.
                files = before
                break
    return {"old": old, "edited": dict(files), "restyled": restyled}


def _reordered(name, text):
    """A YAML or JSON file with its keys sorted, under a comment where it can have one."""
    if name.endswith((".yaml", ".yml")):
        document = yaml.compose(text)
        # An alias must follow its anchor, and a task the one that is its context.
        if document is not None and "&" not in text and "context" not in text:
            _sort_keys(document)
            text = yaml.serialize(document, allow_unicode=True)
        return f"# A comment.\n{text}"
    if name.endswith("ll-config.json"):
        return json.dumps(json.loads(text), sort_keys=True)
    if name.endswith(".jsonc"):
        return f"// A comment.\n{text}"
    return text


def _sort_keys(node):
    if isinstance(node, yaml.MappingNode):
        node.value.sort(key=lambda pair: str(pair[0].value))
        for _, value in node.value:
            _sort_keys(value)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _sort_keys(item)


if __name__ == "__main__":
    kinds, _ = run.import_kinds()
    name, *seeds = sys.argv[1:]
    print(json.dumps([versions(kinds[name], int(seed)) for seed in seeds]))
