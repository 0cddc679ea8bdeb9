"""The references that a project's Python makes to configs, prompts, tools, tactics and proxies."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.symbols import FoundScope, Reference, Scope, Symbol
from agent_config_ls.model.wording import code

from ..catalog import KIND_BY_SECTION
from ..python import name_uses
from ..python.name_uses import NameUse
from ..resolve.resources import ResourceIndex
from ..resolve.tool_targets import UNKNOWN_PACKAGE, ToolItem
from .aliases import alias_references
from .proxies import ActiveProxyScope
from .resources import ResourceScope
from .tools import ToolScope


def use_references(resources: ResourceIndex, path: Path, use: NameUse) -> Iterator[Reference]:
    """The reference that a name makes in the file at a path, and then the secondary ones inside it."""
    scope = _scope_of(resources, path, use)
    part = None
    prefix, colon, _ = use.string.value.partition(":")
    if use.kind == name_uses.ANY_RESOURCE and colon and prefix in KIND_BY_SECTION:
        # To `load_resource`, `prompts:key` means the root package's.
        part = (len(prefix + colon), len(use.string.value))
    yield Reference(use.string, scope, part, is_unchecked=not use.is_certain)
    if isinstance(scope, ToolScope):
        yield from scope.tactic_references(use.string)
    yield from alias_references(resources, [use.string])


def _scope_of(resources: ResourceIndex, path: Path, use: NameUse) -> Scope:
    raises = f"{code(use.taker)} raises a KeyError."
    if use.kind == name_uses.TOOL_ITEM:
        scope: Scope = ToolScope(resources, UNKNOWN_PACKAGE)
        scope.consequence = raises
    elif use.kind == name_uses.FUNCTION_LIST_ITEM:
        scope = FunctionListScope(resources, _prompt_package(resources, path))
    elif use.kind == name_uses.DECLARED_TOOL:
        scope = _DeclaredToolScope(resources)
    elif use.kind == name_uses.TACTIC_TOOL_CONFIG:
        scope = ResourceScope(resources, "configs", "When the model calls this tool, it gets an error as the result.")
        scope.severity = WARNING
    elif use.kind == name_uses.ACTIVE_PROXY:
        scope = ActiveProxyScope(resources)
    elif use.kind == name_uses.ANY_RESOURCE:
        section = use.string.value.partition(":")[0].rpartition(".")[2]
        is_known = ":" in use.string.value and section in KIND_BY_SECTION
        scope = ResourceScope(resources, section, raises) if is_known else _AnyResourceScope(resources)
    else:
        scope = ResourceScope(resources, use.kind, raises)
    return scope


def _prompt_package(resources: ResourceIndex, path: Path) -> str:
    """The package of the prompts in a file. One that is made elsewhere may be imported into any."""
    package = resources.registry.package_of_module(path)
    if package is None or "prompts" not in package.mounts_of_module(path):
        return UNKNOWN_PACKAGE
    return package.name


class FunctionListScope(ToolScope):
    """The strings in a prompt's `function_list`: the same as in an agent's `tools`, but for proxies."""

    consequence = "An agent's first turn with this prompt fails."

    def candidates(self, typed: str) -> Iterator[Symbol]:
        return (symbol for symbol in super().candidates(typed) if symbol.kind != "proxy")

    def check(self, reference: Reference) -> Finding | None:
        if ToolItem.parse(reference.name).sections == ("proxies",):
            message = f"A proxy cannot be in a `function_list`. {self.consequence} List it in the agent's `tools`."
            return Finding("unusable-tool", ERROR, reference.span, message)
        finding = super().check(reference)
        if finding is not None and any(".proxies:" in fix.title for fix in finding.fixes):
            message = f"{code(reference.name)} is a proxy. {self.consequence} List it in the agent's `tools`."
            return replace(finding, message=message, fixes=())
        return finding


class _DeclaredToolScope(ResourceScope):
    """The name of a `Function` with no callable. LLLM binds it to the tool whose key and name are both that."""

    def __init__(self, resources: ResourceIndex) -> None:
        super().__init__(resources, "tools", FunctionListScope.consequence)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        return (symbol for symbol in super().candidates("") if symbol.name.isidentifier())

    def may_exist(self, name: str) -> bool:
        return bool(self.resources.python_mentioning("link_function")) or super().may_exist(name)

    def unresolved_finding(self, reference: Reference) -> Finding:
        problem = f"This `Function` has no `function=`, and no tool has the key {code(reference.name)}."
        advice = f"Define that `@tool()` in {code(reference.name + '.py')} in the tools folder."
        return self.make_finding(reference, problem, advice=advice)

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        if super().name_after_move(reference, moved) not in (None, reference.name):
            raise Unavailable(self._why_fixed(reference))
        return None

    def renamed_part(self, reference: Reference) -> Reference:
        symbol = super().renamed_part(reference).target
        if symbol is None:
            return reference
        return Reference(reference.scalar, FoundScope(replace(symbol, rename_refusal=self._why_fixed(reference))))

    def _why_fixed(self, reference: Reference) -> str:
        location = code(reference.span.file_and_line(reference.span.path.name))
        return f"The `Function` at {location} finds this tool only while it and its file have that name."


class _AnyResourceScope(Scope):
    """What `load_resource` takes before a section of ours is written. Other sections, such as assets, are not read."""

    def __init__(self, resources: ResourceIndex) -> None:
        self.resources = resources

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for section, kind in KIND_BY_SECTION.items():
            for resource in self.resources.all_in(section):
                yield Symbol(kind, self.resources.full_url(resource))

    def find(self, name: str) -> Symbol | None:
        return None

    def check(self, reference: Reference) -> Finding | None:
        if ":" in reference.name:
            return None
        message = "`load_resource` raises a ValueError on a bare key. Write a URL such as `package.prompts:key`."
        urls = [symbol.name for symbol in self.candidates("") if symbol.name.endswith(f":{reference.name}")]
        fixes = tuple(reference.change_to(url) for url in urls)
        return Finding("invalid-value", ERROR, reference.scalar.span, message, fixes)
