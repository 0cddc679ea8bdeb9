"""Saving a YAML text again in another style. PyYAML alone reads and writes it, so none of our code is trusted here."""

import itertools

import yaml

STYLES = ("flow", "wrapped", "anchors", "merges", "tags", "blocks", "crlf", "no last newline")
# The top-level key under which `merges` keeps its anchored mappings.
_ANCHOR_HOLDER = "x-shared"
# A top-level key that no framework reads. `anchors` gives it aliases, so its value is never an edit's business.
BYSTANDER = "x-bystander"

_STRING = "tag:yaml.org,2002:str"
_MAP = "tag:yaml.org,2002:map"
_SEQUENCE = "tag:yaml.org,2002:seq"
_MERGE = "tag:yaml.org,2002:merge"
_PROSE_KEYS = ("instructions", "system_prompt", "description", "action", "prompt")
_UNWRAPPED = 10_000


def restyled(random, text, styles):
    """Two texts with the same values: one in plain block style, and one in these styles.

    `blocks` adds line breaks to prose, and `anchors` adds a key, to both.
    """
    root = yaml.compose(text, yaml.SafeLoader)
    if "blocks" in styles:
        _end_with_prose(random, root)
    if "anchors" in styles:
        _share_values(random, root)
    plain = _emit(random, _unshared(root), styles=())

    if "merges" in styles:
        _move_into_merges(random, root)
    for node in _nodes(root):
        _set_style(random, node, styles)
    styled = _emit(random, root, styles)
    if "no last newline" in styles:
        styled = styled.removesuffix("...\n").removesuffix("\n")
        # A block scalar at the end has lost its line break with it.
        if yaml.safe_load(styled) != yaml.safe_load(_emit(random, root, styles)):
            plain = _emit(random, _unshared(yaml.compose(styled, yaml.SafeLoader)), styles=())
    if "crlf" in styles:
        styled = styled.replace("\n", "\r\n")
    return plain, styled


def _children(node):
    if isinstance(node, yaml.MappingNode):
        return list(itertools.chain.from_iterable(node.value))
    if isinstance(node, yaml.SequenceNode):
        return node.value
    return []


def _nodes(node):
    yield node
    for child in _children(node):
        yield from _nodes(child)


def _mappings(root):
    return [node for node in _nodes(root) if isinstance(node, yaml.MappingNode)]


def _unshared(node):
    """A copy in block style, with each alias written out."""
    if isinstance(node, yaml.MappingNode):
        flattened = yaml.MappingNode(node.tag, list(node.value))
        yaml.SafeLoader("").flatten_mapping(flattened)
        pairs = {key.value: (_unshared(key), _unshared(value)) for key, value in flattened.value}
        return yaml.MappingNode(node.tag, list(pairs.values()), flow_style=False)
    if isinstance(node, yaml.SequenceNode):
        return yaml.SequenceNode(node.tag, [_unshared(item) for item in node.value], flow_style=False)
    if node.style is None:
        return yaml.ScalarNode(node.tag, node.value)
    return yaml.ScalarNode(node.tag, node.value, style='"')


def _end_with_prose(random, root):
    """Give prose none, one or several last line breaks, and put it last in its mapping, where lines are added."""
    for mapping in _mappings(root):
        mapping.value.sort(key=lambda pair: pair[0].value in _PROSE_KEYS)
        for key, value in mapping.value:
            if key.value in _PROSE_KEYS and value.tag == _STRING:
                value.value = value.value.rstrip("\n") + random.choice(("", "\n", "\n\n\n"))
                value.style = random.choice("||>")
    # The sections that fixes add to go to the end of the file.
    root.value.sort(key=lambda pair: pair[0].value in ("agents", "agent_configs", "states"))


def _share_values(random, root):
    """Make most values that are written alike one node, and repeat a few of any kind under `BYSTANDER`."""
    first_by_text = {}

    def shared(node):
        first = first_by_text.setdefault(yaml.serialize(_unshared(node)), node)
        if random.random() < 0.8:
            return first
        return node

    for node in list(_nodes(root)):
        if isinstance(node, yaml.MappingNode):
            for key, _ in node.value:
                first_by_text.setdefault(yaml.serialize(key), key)
            node.value = [(key, shared(value)) for key, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            node.value = [shared(item) for item in node.value]
    nodes = [node for node in list(_nodes(root))[1:] if node.tag != _MERGE]
    repeated = random.sample(nodes, len(nodes) // 15)
    root.value.append((yaml.ScalarNode(_STRING, BYSTANDER), yaml.SequenceNode(_SEQUENCE, repeated)))


def _move_into_merges(random, root):
    """Move an entry of some mappings to an anchor at the top, from where `<<` brings it back."""
    held = []
    for mapping in dict.fromkeys(_mappings(root)[1:]):
        keys = [key.value for key, _ in mapping.value]
        if keys and "<<" not in keys and len(set(keys)) == len(keys) and random.random() < 0.4:
            pair = mapping.value.pop(random.randrange(len(mapping.value)))
            held.append(yaml.MappingNode(_MAP, [pair]))
            mapping.value.insert(0, (yaml.ScalarNode(_MERGE, "<<"), held[-1]))
    if held:
        root.value.insert(0, (yaml.ScalarNode(_STRING, _ANCHOR_HOLDER), yaml.SequenceNode(_SEQUENCE, held)))


def _set_style(random, node, styles):
    if isinstance(node, yaml.CollectionNode):
        node.flow_style = "flow" in styles and random.random() < 0.35
    elif "wrapped" in styles and node.tag == _STRING and " " in node.value and node.style not in ("|", ">"):
        node.style = random.choice((None, "'", '"'))


def _emit(random, root, styles):
    text = yaml.serialize(root, Dumper=yaml.SafeDumper, width=_UNWRAPPED, allow_unicode=True)
    events = list(yaml.parse(text, yaml.SafeLoader))
    resolver = yaml.SafeLoader("")
    for event in events:
        is_plain = isinstance(event, yaml.ScalarEvent) and event.implicit[0] and event.value not in ("", "<<")
        if "tags" in styles and is_plain and random.random() < 0.4:
            event.tag = resolver.resolve(yaml.ScalarNode, event.value, (True, False))
            event.implicit = (False, False)
    width = 20 if "wrapped" in styles else _UNWRAPPED
    return yaml.emit(events, Dumper=_Dumper, width=width, allow_unicode=True)


class _Dumper(yaml.SafeDumper):
    """A dumper that writes `!!float 1.0` as people do, where PyYAML would add quotes."""

    def choose_scalar_style(self):
        is_tagged_word = self.event.tag and self.event.value.replace(".", "").replace("_", "").isalnum()
        if is_tagged_word and not self.event.style:
            self.analysis = self.analyze_scalar(self.event.value)
            return ""
        return super().choose_scalar_style()
