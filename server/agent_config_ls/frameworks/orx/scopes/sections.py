"""Scopes for a spec's names, for what orxhestra ships with, and for skill folders."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.description import Description, Note
from agent_config_ls.model.editing import add_entries, inline_text
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import WARNING, Edit, Finding, Fix
from agent_config_ls.model.path_scope import PathScope
from agent_config_ls.model.python_imports import NAMED_IN_PYTHON, modules_mentioning
from agent_config_ls.model.skill_files import SKILL_FILE
from agent_config_ls.model.symbols import KeyScope, Reference, Scope, Symbol
from agent_config_ls.model.wording import code, code_list, nearest
from agent_config_ls.syntax.python import argument, literal_string
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar, string_scalars

from ..catalog import BUILT_IN_TOOLS
from ..resolve.spec import Spec

FAILS = "The composer raises a ComposerError."


class AgentScope(KeyScope):
    """`owner` is the agent whose list this is, which can never name itself."""

    def __init__(self, spec: Spec, describe: Callable[[Entry], Description], owner: Node | None = None) -> None:
        super().__init__("agent", "unknown-agent", FAILS, spec.root.get("agents"), describe)
        self.owner = owner

    def symbol(self, entry: Entry) -> Symbol:
        symbol = super().symbol(entry)
        symbol.summary = symbol.summary or f"{entry.value.get('type').string or 'llm'} agent"
        return symbol

    def candidates(self, typed: str) -> Iterator[Symbol]:
        return (
            self.symbol(entry)
            for entry in self.mapping.pairs()
            if type(entry.name) is str and entry.value is not self.owner
        )

    def may_exist(self, name: str) -> bool:
        """An `agents` that is malformed, or a key that YAML did not read as text, has its own finding."""
        return not isinstance(self.mapping, Mapping) or any(
            entry.key.span.text == name for entry in self.mapping.pairs()
        )

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        if isinstance(self.mapping, Mapping) and reference.name:
            created = add_entries(self.mapping, {reference.name: {"instructions": "Describe the task."}})
            yield Fix(f"Create the agent {code(reference.name)}", (created,))


class SectionScope(KeyScope):
    """`tools`, `skills` or `models`, which may be absent."""

    def may_exist(self, name: str) -> bool:
        is_malformed = self.mapping.is_written and not isinstance(self.mapping, Mapping)
        return is_malformed or any(entry.key.span.text == name for entry in self.mapping.pairs())

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name, fault = reference.name, f"There is no {self.kind} {code(reference.name)} under {code(self.kind + 's')}."
        if self.kind == "tool" and name in BUILT_IN_TOOLS:
            finding = self.make_finding(reference, fault, advice=f"A built-in is written {code(f'builtin: {name}')}.")
            return replace(finding, fixes=(_as_built_in(reference.scalar),))
        by_name = (entry.name for entry in self.mapping.pairs() if entry.value.get("name").string == name)
        if isinstance(key := next(by_name, None), str):
            return self.make_finding(reference, fault, key, f"A {self.kind} goes by its key there, not by its `name`.")
        if self.kind == "model" and not nearest(name, (symbol.name for symbol in self.candidates(name))):
            return self.make_finding(
                reference, fault, advice="For a model id, write a mapping with `provider` and `name`."
            )
        return super().unresolved_finding(reference)


class RegistryScope(Scope):
    """Names that orxhestra ships, and those that the project's Python gives to a `register_*` function."""

    def __init__(self, files: Files, project: Path, kind: str, shipped: tuple[str, ...], function: str) -> None:
        self.files, self.project, self.kind, self.shipped, self.function = files, project, kind, shipped, function
        self.rule, self.consequence = f"unknown-{kind.replace(' ', '-')}", FAILS

    def find(self, name: str) -> Symbol | None:
        return self._shipped(name) if name in self.shipped else self._registered.get(name)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        yield from map(self._shipped, self.shipped)
        yield from filter(None, self._registered.values())

    def may_exist(self, name: str) -> bool:
        return None in self._registered

    def unresolved_finding(self, reference: Reference) -> Finding:
        name = reference.name
        fault, typo_for = f"orxhestra has no {self.kind} {code(name)}.", nearest(name, self.shipped, most_edits=2)
        if typo_for or not name:
            return self.make_finding(reference, fault, typo_for)
        if "$" in name:
            return self.make_finding(reference, fault, advice="Variables are not expanded here.")
        meant = nearest(name, filter(None, self._registered))
        advice = f"Nothing in this project calls {code(self.function)} for it, though an installed package may."
        return replace(self.make_finding(reference, fault, meant, advice), severity=WARNING)

    def _shipped(self, name: str) -> Symbol:
        tools = BUILT_IN_TOOLS.get(name, ()) if self.kind == "builtin" else ()
        note = f"Gives the model {code_list(tools)}." if tools else "Ships with orxhestra."
        return Symbol(self.kind, name, describe=lambda: [Note(note)], summary=", ".join(tools))

    @cached_property
    def _registered(self) -> dict[str | None, Symbol | None]:
        """The key None stands for names that cannot be read."""
        found: dict[str | None, Symbol | None] = {}
        for module in modules_mentioning(self.files, self.project, self.function):
            if module.tree is None:
                found[None] = None
            for call in module.calls(self.function):
                given = argument(call, 0, "name") or argument(call, None, "type_name") or call
                binding = module.binding(given.id) if isinstance(given, ast.Name) else None
                name = literal_string(binding.value if binding and not binding.is_conditional else given)
                summary = f"registered in {module.source.path.name}"
                found[name] = (
                    Symbol(self.kind, name, module.span(given), summary=summary, rename_refusal=NAMED_IN_PYTHON)
                    if name
                    else None
                )
        return found


class OutputKeyScope(Scope):
    """Session state also holds whatever the caller put there, so any name may be right."""

    kind = "output key"

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    @cached_property
    def symbols(self) -> list[Symbol]:
        keys = (
            (name, key)
            for name, agent in self.spec.agents.items()
            for key in string_scalars([agent.node.get("output_key")])
        )
        return [
            Symbol(self.kind, key.value, key.inner_span, summary=f"The answer of the agent {name}.")
            for name, key in keys
        ]

    @cached_property
    def _first(self) -> dict[str, Symbol]:
        return {symbol.name: symbol for symbol in reversed(self.symbols)}

    def find(self, name: str) -> Symbol | None:
        return self._first.get(name)

    def candidates(self, typed: str) -> list[Symbol]:
        return self.symbols

    def may_exist(self, name: str) -> bool:
        return True

    def new_name_refusal(self, name: str) -> str | None:
        return super().new_name_refusal(name) if name.isidentifier() else "A placeholder must be a Python identifier."


class SkillFolderScope(PathScope):
    kind, rule, consequence = "skill folder", "missing-skill-folder", "The composer raises a FileNotFoundError."

    def definition_path(self, path: Path) -> Path | None:
        return path / SKILL_FILE if self.files.is_file(path / SKILL_FILE) else None

    def may_exist(self, name: str) -> bool:
        """An absolute path may be meant for another machine."""
        return name.startswith("/") and not self.files.exists(Path(name).parent)

    def describe_missing(self, name: str) -> str:
        if any(self.files.is_dir(base / name) for base in self.bases):
            return f"The folder {code(name)} has no {SKILL_FILE}."
        return f"There is no folder {code(name)}." + " `~` and variables are not expanded here." * (
            name[:1] == "~" or "$" in name
        )


def _as_built_in(item: Scalar) -> Fix:
    is_block_item = item.source.text[item.source.line_start(item.start) : item.start].strip() == "-"
    text = f"builtin: {item.value}" if is_block_item else inline_text({"builtin": item.value}, item.source)
    return Fix(f"Change to {code(f'builtin: {item.value}')}", (Edit(item.span, text),))
