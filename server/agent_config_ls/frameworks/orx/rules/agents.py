"""What an agent, a tool or a skill does otherwise than it reads."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from agent_config_ls.model.editing import add_entries, change_to, double_braces, remove_entry
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Fix, Related
from agent_config_ls.model.skill_files import front_matter
from agent_config_ls.model.wording import code, code_list, describe_value, nearest
from agent_config_ls.syntax.format_string import braces_in
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar, Sequence, string_scalars

from ..catalog import ALL_FIELDS, FIELDS_READ
from ..resolve.effective import cap_of
from ..resolve.spec import Agent, kinds_of
from ..resolve.tool_names import ToolNames
from ..scopes.references import Names
from .unexpanded import unexpanded


def in_agent(names: Names, name: Any, agent: Agent) -> Iterator[Finding]:
    yield from _ignored_fields(agent)
    yield from unexpanded(agent.read("url"))
    yield from _braces(names, name, agent)
    cap, contents, planner = agent.read("max_iterations"), agent.read("include_contents"), agent.read("planner")
    if cap.plain() in (0, "0"):
        message = f"0 counts as not given, so the cap is {code(cap_of(names.spec, agent).value.plain())}."
        yield Finding("ineffective-value", WARNING, cap.span, message)
    if isinstance(contents, Scalar) and contents.string not in (None, "none", "default"):
        message = f"Only `none`, in lower case, leaves out the history. {code(contents.value)} acts as `default`."
        meant = nearest(contents.value, ("none", "default"))
        yield Finding(
            "ineffective-value", WARNING, contents.span, message, (change_to(contents, meant),) if meant else ()
        )
    if (
        planner.get("tasks")
        and planner.get("type").string in (None, "plan_react")
        and (tasks := planner.entry("tasks"))
    ):
        yield Finding("ignored-field", WARNING, tasks.key.span, "Only a planner of `type: task` reads `tasks`.")
    if isinstance(_undecorated(names, check := agent.read("should_continue")), ast.AsyncFunctionDef):
        message = (
            f"{code(check.string)} is an `async def`. It is never awaited, so it never stops the loop. "
            "Make it a plain `def`."
        )
        yield _about_python(names, check, message)


def in_tool_list(known: ToolNames, agent: Agent) -> Iterator[Finding]:
    """Tools are kept by the name that the model sees, and a later one replaces an earlier one."""
    seen: dict[str, tuple[Node, Node]] = {}
    for item, tool in known.spec.tools_of(agent):
        tool_names = known.of_tool(tool, agent)
        for name in [name for name in tool_names if name in seen][:1]:
            earlier, advice = seen[name], " List all targets in one." * (name == "transfer_to_agent")
            severity = HINT if earlier[1].plain() == tool.plain() else WARNING
            message = f"The agent already has a tool called {code(name)}, and this one replaces it.{advice}"
            related = (Related(earlier[0].span.first_line, "This one is lost."),)
            yield Finding("duplicate-tool", severity, item.span.first_line, message, related=related)
        seen |= dict.fromkeys(tool_names, (item, tool))
        kind = "exit_loop" if tool.get("builtin").string == "exit_loop" else "".join(kinds_of(tool))
        if agent.type == "react" and kind in ("exit_loop", "transfer", "agent"):
            message = f"{code(kind)} tools build in a `react` agent, and do not work there. Use `type: llm`."
            yield Finding("tool-needs-llm-agent", WARNING, item.span.first_line, message)


def in_tool(names: Names, tool: Node) -> Iterator[Finding]:
    kinds = kinds_of(tool)
    if len(kinds) != 1 or not isinstance(tool, Mapping):
        return
    for entry in filter(None, map(tool.entry, ("name", "description") if kinds != ["function"] else ())):
        if entry.value:
            message = f"Only a `function` tool reads {code(entry.name)}; this {code(kinds[0])} tool keeps its own."
            yield Finding("ignored-field", WARNING, entry.key.span, message, remove_entry(tool, entry))
    if (skipping := tool.entry("skip_summarization")) and skipping.value:
        yield Finding(
            "ignored-field", HINT, skipping.key.span, "Nothing reads `skip_summarization`.", is_unnecessary=True
        )
    if isinstance(targets := tool.get("transfer", "targets"), Sequence) and not targets:
        yield Finding(
            "invalid-value",
            ERROR,
            targets.span,
            "A transfer needs at least one target. Building it raises a ValueError.",
        )
    if (custom := tool.get("custom").entry("type")) and custom.value.string is None:
        message = f"`type` must name a resolver, but this is {describe_value(custom.value)}. Building the tool raises."
        yield Finding("wrong-type", ERROR, custom.value_span, message)
    if isinstance(_undecorated(names, path := tool.get("function")), ast.FunctionDef):
        message = (
            f"{code(path.string)} is a plain `def`, so each call gives the model an `await` error. "
            "Make it an `async def`."
        )
        yield _about_python(names, path, message)
    yield from _in_mcp(tool.get("mcp"))


def in_skill(names: Names, skill: Node) -> Iterator[Finding]:
    yield from _in_mcp(skill.get("mcp"))
    directory = skill.get("directory")
    found = names.skill_folders.find(directory.string) if directory.string else None
    head = found and front_matter(names.files, found.span.path)
    # Behind a byte order mark, orxhestra sees no front matter at all.
    if found and head and not (head.has_errors or head.source.has_bom) and head.root.get("name").string is None:
        message = "The front matter of this skill's SKILL.md has no `name`. Loading the skill raises."
        yield Finding(
            "missing-key",
            ERROR,
            directory.span,
            message,
            related=(Related(head.source.first_line, "The front matter."),),
        )


def _in_mcp(mcp: Node) -> Iterator[Finding]:
    yield from unexpanded(mcp.get("url"))
    if mcp.get("url") and mcp.get("server") and (server := mcp.entry("server")):
        yield Finding("ignored-field", WARNING, server.key.span, "With both, `url` wins and `server` is ignored.")


def _ignored_fields(agent: Agent) -> Iterator[Finding]:
    node = agent.node
    for entry in node.pairs():
        if entry.name in ALL_FIELDS and entry.name not in agent.fields and entry.value and isinstance(node, Mapping):
            yield _ignored(agent, node, entry)


def _ignored(agent: Agent, node: Mapping, entry: Entry) -> Finding:
    field = code(entry.name)
    readers = code_list((kind for kind, fields in FIELDS_READ.items() if entry.name in fields), "or")
    message, fixes = (
        f"An agent of type {code(agent.type)} ignores {field}, which is for {readers}.",
        remove_entry(node, entry),
    )
    if not node.entry("type"):
        kind = "a2a" if entry.name == "url" else "loop" if node.get("should_continue") else "sequential"
        message = f"With no `type` this is an `llm` agent, which ignores {field}. That is for {readers}."
        fixes = (Fix(f"Add `type: {kind}`", (add_entries(node, {"type": kind}, first=True),)), *fixes)
    elif "agents" in agent.fields and entry.name != "should_continue":
        message += " Nothing is passed down to its members."
    if any(written.key is entry.key for written in node.written):
        return Finding("ignored-field", WARNING, entry.key.span, message, fixes)
    merge = next(written for written in node.written if written.is_merge)
    return Finding(
        "ignored-field",
        WARNING,
        merge.span.first_line,
        message,
        related=(Related(entry.key.span, "It comes from here."),),
    )


def _braces(names: Names, name: Any, agent: Agent) -> Iterator[Finding]:
    for text in string_scalars([agent.read("instructions")]):
        found = list(braces_in(text.value))
        stray = [braces for braces in found if not braces.is_placeholder]
        for braces in stray[:1]:
            is_sure = name in names.spec.after_output
            when = "An earlier step stores an `output_key`, so" if is_sure else "Once session state holds anything,"
            message = (
                f"{when} these instructions go through `str.format_map`, and this brace raises in mid-run. "
                "Double the braces."
            )
            span = text.span_of(braces.start, braces.end).first_line
            yield Finding("stray-brace", ERROR if is_sure else HINT, span, message, double_braces(text, stray))
        for start, _, key, _ in found:
            keys = (
                [symbol.name for symbol in names.output_keys.symbols] if key and not names.output_keys.find(key) else []
            )
            if key and keys and (meant := nearest(key, keys)):
                part = (start + 1, start + 1 + len(key))
                message = (
                    f"No agent stores {code(key)}, so it stays as written unless the caller supplies it. "
                    f"Did you mean {code(meant)}?"
                )
                yield Finding(
                    "unknown-output-key",
                    HINT,
                    text.span_of(*part),
                    message,
                    (change_to(text, meant, part),),
                    unknown_name=key,
                )


def _undecorated(names: Names, path: Node) -> ast.AST | None:
    """A decorator may make anything of a function, as LangChain's `@tool` does."""
    defined = names.defined(path) if path.string else None
    function = defined and not defined.binding.is_conditional and defined.binding.value
    return function if isinstance(function, ast.AST) and not getattr(function, "decorator_list", None) else None


def _about_python(names: Names, path: Node, message: str) -> Finding:
    related = (Related(defined.span, "It is defined here."),) if (defined := names.defined(path)) else ()
    return Finding("wrong-function-kind", WARNING, path.span, message, related=related)
