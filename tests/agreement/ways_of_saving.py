"""A file as another editor, formatter or author would have saved it. One that does not parse keeps its layout."""

import json
import re
from pathlib import PurePosixPath

import yaml

_FRONT_MATTER = re.compile(r"---\n(.*?\n)---", re.S)
_OTHER_SCRIPTS = "Ünï 日本語 עברית 😀"
_PROSE = re.compile(r"[A-Z][a-z]* [a-z]+")
_STRING_TAG = "tag:yaml.org,2002:str"


def resaved(resaving, name, text):
    language = PurePosixPath(name).suffix.replace(".yml", ".yaml")
    change = RESAVINGS[resaving]
    try:
        if language == ".md" and change not in (crlf, bom) and (front := _FRONT_MATTER.match(text)):
            return text[: front.start(1)] + change(".yaml", front[1]) + text[front.end(1) :]
        return change(language, text)
    except (yaml.YAMLError, ValueError):
        return text


def crlf(language, text):
    return re.sub(r"\r?\n", "\r\n", text)


def bom(language, text):
    return "\ufeff" + text.removeprefix("\ufeff")


def quoting(language, text):
    def quote(node):
        if node.tag == _STRING_TAG and isinstance(node, yaml.ScalarNode):
            node.style = '"' if len(node.value) % 2 else "'"

    if language == ".toml":
        return re.sub(r'"([^"\'\\\n]+)"', r"'\1'", text)
    return _restyled(text, quote) if language == ".yaml" else text


def indentation(language, text):
    def unfold(node):
        node.flow_style = False

    if language == ".json":
        return json.dumps(json.loads(text), indent="\t", ensure_ascii=False)
    if language == ".toml":
        return re.sub(r"^(?=\w+ = )", "    ", text, flags=re.M)
    return _restyled(text, unfold, indent=4) if language == ".yaml" else text


def flow_style(language, text):
    def fold(node):
        node.flow_style = True

    if language == ".json":
        return json.dumps(json.loads(text), separators=(",", ":"))
    return _restyled(text, fold) if language == ".yaml" else text


def other_scripts(language, text):
    """In a comment, and at the start of every sentence that is a value."""

    def translate(node):
        if isinstance(node, yaml.ScalarNode) and _PROSE.match(node.value):
            node.value = f"{_OTHER_SCRIPTS} {node.value}"

    if language == ".json":
        return re.sub(rf'(?<=: ")(?={_PROSE.pattern})', f"{_OTHER_SCRIPTS} ", text)
    return f"# {_OTHER_SCRIPTS}\n" + (_restyled(text, translate) if language == ".yaml" else text)


RESAVINGS = {change.__name__: change for change in (crlf, bom, quoting, indentation, flow_style, other_scripts)}


def _restyled(text, change, **layout):
    """Written again from PyYAML's nodes, which keep anchors, merges and repeated keys."""
    root = yaml.compose(text, yaml.SafeLoader)
    if root is None:
        return text
    pending, seen = [root], set()
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            change(node)
            if isinstance(node, yaml.MappingNode):
                pending += [part for pair in node.value for part in pair]
            elif isinstance(node, yaml.SequenceNode):
                pending += node.value
    return yaml.serialize(root, Dumper=yaml.SafeDumper, allow_unicode=True, **layout)
