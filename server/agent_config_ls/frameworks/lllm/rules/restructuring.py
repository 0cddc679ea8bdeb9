"""The fixes that move settings to where LLLM reads them. They keep the lines as written, with their comments."""

from __future__ import annotations

from typing import Any

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.changes import Addition, Removal
from agent_config_ls.model.editing import change_to, remove_entry
from agent_config_ls.model.findings import Edit, Fix
from agent_config_ls.model.wording import code
from agent_config_ls.model.writing import block_lines, indent_unit, indented
from agent_config_ls.syntax.source import LINE_END, Span
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Sequence


def move_into_global_fixes(root: Node, entry: Entry) -> tuple[Fix, ...]:
    """A fix that moves a top-level key under `global`, or that removes it if `global` has that key already."""
    if not isinstance(root, Mapping) or entry not in root.written:
        return ()
    title = f"Move {code(entry.name)} under `global`"
    source = root.source
    setting = {entry.name: entry.value.plain()}
    global_entry = root.entry("global")
    if global_entry is None:
        changes = (Removal(entry.key.span), Addition(root.span, {"global": setting}))
        if root.is_flow:
            return (Fix(title, (Edit(entry.span, f"global: {{{entry.span.text}}}", changes),)),)
        lines = ["global:", *indented(LINE_END.split(entry.span.text), indent_unit(source))]
        return (Fix(title, (Edit(entry.span, source.newline.join(lines), changes),)),)

    block = global_entry.value
    if not isinstance(block, Mapping) or global_entry.alias is not None:
        return ()
    if block.entry(entry.name):
        return remove_entry(root, entry)
    addition = add_entries(block, setting)
    if not block.is_flow and not source.line_before(block.start).strip():
        lines = indented(LINE_END.split(_with_comment(entry).text), source.line_before(block.start))
        line_start = source.line_start(block.start)
        text = "".join(line + source.newline for line in lines)
        addition = addition._replace(span=source.span(line_start, line_start), text=text)
    elif _with_comment(entry).text.rstrip() != entry.span.text:
        return ()
    return tuple(Fix(title, (*removal.edits, addition)) for removal in remove_entry(root, entry))


def agent_list_fixes(root: Node, entry: Entry) -> tuple[Fix, ...]:
    """A fix that turns a top-level mapping of agents by name into the `agent_configs` list."""
    if not isinstance(root, Mapping) or entry not in root.written or root.entry("agent_configs") not in (None, entry):
        return ()
    agents = entry.value
    if isinstance(agents, Sequence):
        return (change_to(entry.key, "agent_configs"),)
    if not isinstance(agents, Mapping) or not agents:
        return ()
    items: list[Any] = []
    for agent in agents.pairs():
        if not isinstance(agent.value, Mapping) and not agent.value.is_null:
            return ()
        items.append({"name": agent.name, **(agent.value.plain() or {})})

    source = root.source
    if _can_keep_lines(entry, agents):
        text = "agent_configs" + source.text[entry.key.end : agents.start] + _as_list_items(agents)
    elif root.is_flow or "#" in entry.span.text:
        return ()
    else:
        text = source.newline.join(block_lines({"agent_configs": items}, source))
    changes = (Removal(entry.key.span), Addition(root.span, {"agent_configs": items}))
    return (Fix("Change to an `agent_configs` list", (Edit(entry.span, text, changes),)),)


def _with_comment(entry: Entry) -> Span:
    """An entry with the rest of its last line."""
    return entry.span._replace(end=entry.key.source.line_end(entry.end))


def _can_keep_lines(entry: Entry, agents: Mapping) -> bool:
    """Whether each agent is a block under its name, so that only its first line and its indentation must change."""
    if entry.alias is not None or agents.is_flow or len(agents.written) != len(agents.entries):
        return False
    for agent in agents.written:
        settings = agent.value
        if not isinstance(settings, Mapping) or settings.is_flow or settings.entry("name") or agent.alias is not None:
            return False
        after_colon = agents.source.rest_of_line(agent.key.end).text.partition(":")[2].strip()
        if after_colon and not after_colon.startswith("#"):
            return False
    return True


def _as_list_items(agents: Mapping) -> str:
    """The text of a block mapping of agents, with `- name: writer` for each `writer:` and its keys lined up below."""
    source = agents.source
    key_column = source.column_of(agents.start) + len("- ")
    ends = [agent.key.start for agent in agents.written[1:]] + [agents.written[-1].end]
    text = ""
    for agent, end in zip(agents.written, ends, strict=True):
        after_colon, *lines = LINE_END.split(source.text[agent.key.end : end].partition(":")[2])
        old_indentation = " " * source.column_of(agent.value.start)
        for index, line in enumerate(lines):
            if line.startswith(old_indentation):
                lines[index] = " " * key_column + line.removeprefix(old_indentation)
        text += source.newline.join([f"- name: {agent.key.span.text}{after_colon}", *lines])
    return text
