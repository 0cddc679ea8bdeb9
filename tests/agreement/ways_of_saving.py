"""A file as another editor, formatter or author would have saved it. Each way is (suffix, text) -> text."""

import json
import re
from pathlib import PurePosixPath

import yaml

_FRONT_MATTER = re.compile(r"---\n(.*?\n)---", re.S)
_OTHER_SCRIPTS = "Ünï 日本語 עברית 😀"
# The start of a sentence, such as `Be brief`.
_PROSE = re.compile(r"[A-Z][a-z]* [a-z]+")
# A double-quoted TOML string that means the same in single quotes: it holds no quote and no escape.
_SIMPLE_TOML_STRING = re.compile(r'"([^"\'\\\n]+)"')
_STRING_TAG = "tag:yaml.org,2002:str"


def saved_as(way, file_name, text):
    """A file's text, saved in the way of that name. A file that does not parse keeps its layout."""
    suffix = PurePosixPath(file_name).suffix.replace(".yml", ".yaml")
    save = WAYS_OF_SAVING[way]
    front_matter = _FRONT_MATTER.match(text)
    applies_to_whole_file = save in (crlf, bom)
    try:
        if suffix == ".md" and front_matter and not applies_to_whole_file:
            start, end = front_matter.span(1)
            return text[:start] + save(".yaml", text[start:end]) + text[end:]
        return save(suffix, text)
    except (yaml.YAMLError, ValueError):
        return text


def crlf(suffix, text):
    """The text with Windows line ends."""
    return re.sub(r"\r?\n", "\r\n", text)


def bom(suffix, text):
    """The text with one byte order mark."""
    return "\ufeff" + text.removeprefix("\ufeff")


def quoting(suffix, text):
    """The text with single quotes in TOML, or with every YAML string in quotes of either type."""
    if suffix == ".toml":
        return _SIMPLE_TOML_STRING.sub(r"'\1'", text)
    if suffix == ".yaml":
        return _restyled_yaml(text, _quote_string)
    return text


def indentation(suffix, text):
    """The text indented by tabs in JSON and by four spaces otherwise, with YAML all in block style."""
    if suffix == ".json":
        return json.dumps(json.loads(text), indent="\t", ensure_ascii=False)
    if suffix == ".jsonc":
        return re.sub(r"^(?:  )+", lambda spaces: spaces[0].replace("  ", "\t"), text, flags=re.M)
    if suffix == ".toml":
        return re.sub(r"^(?=\w+ = )", "    ", text, flags=re.M)
    if suffix == ".yaml":
        return _restyled_yaml(text, _use_block_style, indent=4)
    return text


def flow_style(suffix, text):
    """The text with JSON on one line, or with YAML all in flow style."""
    if suffix == ".json":
        return json.dumps(json.loads(text), separators=(",", ":"))
    if suffix == ".jsonc":
        # A line that may end in a comment keeps its line break.
        return "".join(line if "//" in line else line.strip() for line in text.splitlines(keepends=True))
    if suffix == ".yaml":
        return _restyled_yaml(text, _use_flow_style)
    return text


def other_scripts(suffix, text):
    """The text with words in other scripts: in a comment, and at the start of every sentence that is a value."""
    if suffix == ".json":
        return re.sub(rf'(?<=: ")(?={_PROSE.pattern})', f"{_OTHER_SCRIPTS} ", text)
    if suffix == ".jsonc":
        return f"// {_OTHER_SCRIPTS}\n{other_scripts('.json', text)}"
    if suffix == ".yaml":
        text = _restyled_yaml(text, _prefix_prose)
    return f"# {_OTHER_SCRIPTS}\n{text}"


WAYS_OF_SAVING = {save.__name__: save for save in (crlf, bom, quoting, indentation, flow_style, other_scripts)}


def _restyled_yaml(text, restyle, **layout):
    """The text written again after `restyle` has changed each of PyYAML's nodes.

    Nodes keep anchors, merges and repeated keys, which loaded values would lose.
    """
    root = yaml.compose(text, yaml.SafeLoader)
    if root is None:
        return text
    pending = [root]
    seen = set()
    while pending:
        node = pending.pop()
        if node in seen:
            continue
        seen.add(node)
        restyle(node)
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                pending.extend((key, value))
        elif isinstance(node, yaml.SequenceNode):
            pending.extend(node.value)
    return yaml.serialize(root, Dumper=yaml.SafeDumper, allow_unicode=True, **layout)


def _quote_string(node):
    if node.tag != _STRING_TAG or not isinstance(node, yaml.ScalarNode):
        return
    # Going by the length mixes both types of quote without a random choice.
    if len(node.value) % 2:
        node.style = '"'
    else:
        node.style = "'"


def _use_block_style(node):
    node.flow_style = False


def _use_flow_style(node):
    node.flow_style = True


def _prefix_prose(node):
    if isinstance(node, yaml.ScalarNode) and _PROSE.match(node.value):
        node.value = f"{_OTHER_SCRIPTS} {node.value}"
