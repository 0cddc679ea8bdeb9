"""All findings for a Python file of an LLLM project."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.placeholders import PROMPT_PLACEHOLDER, prompt_placeholder_findings
from agent_config_ls.model.python_editing import add_lines_below
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python_parser import PythonDocument

from ..python.name_uses import DECLARED_TOOL, FUNCTION_LIST_ITEM, NameUse, name_uses
from ..python.project_code import may_load_other_package
from ..python.values import Class, Prompt
from ..resolve.package_module import PackageModule
from ..resolve.tool_targets import UNKNOWN_PACKAGE, usable_tool_targets
from ..scopes.python_references import FunctionListScope, use_references
from .python_imports import ImportRules
from .python_loading import syntax_error_finding, undefined_name_findings


def python_findings(module: PackageModule) -> Iterator[Finding]:
    """Everything that is wrong with a Python file, but for a syntax error that keeps it from being parsed."""
    yield from _name_findings(module)
    if module.document.has_errors:
        return
    syntax_error = syntax_error_finding(module)
    if syntax_error is not None:
        yield syntax_error
        return
    import_findings = list(ImportRules(module).findings())
    yield from import_findings
    # A name that seems never imported may be the one that a wrong import misspells.
    if module.is_loaded and not import_findings:
        yield from undefined_name_findings(module)
        yield from _missing_call_findings(module)
    if "prompts" in module.mounts and PROMPT_PLACEHOLDER in module.document.source.text:
        for string in module.document.nodes:
            yield from prompt_placeholder_findings(string)


def _name_findings(module: PackageModule) -> Iterator[Finding]:
    """The findings for the names of configs, prompts and other resources that a file looks up."""
    uses = name_uses(module.files, module.path).uses
    findings = [*_duplicate_tool_findings(module, uses)]
    for use in uses:
        findings += [(use, each) for each in unresolved_findings(use_references(module.resources, module.path, use))]
    if not findings or may_load_other_package(module.resources.python_mentioning("load_package", "load_runtime")):
        return
    for use, finding in findings:
        if use.kind in (FUNCTION_LIST_ITEM, DECLARED_TOOL) and _is_in_unused_prompt(module, use):
            yield finding.downgraded(WARNING, "No config uses this prompt yet.")
        else:
            yield finding


def _duplicate_tool_findings(module: PackageModule, uses: list[NameUse]) -> Iterator[tuple[NameUse, Finding]]:
    """A finding for each URL in a `function_list` whose tool has the name of one before it."""
    seen = set()
    for use in uses:
        if use.kind != FUNCTION_LIST_ITEM or not use.is_certain:
            continue
        for target in usable_tool_targets(module.resources, use.string.value, UNKNOWN_PACKAGE)[:1]:
            if target.tool_name and (use.holder, target.tool_name) in seen:
                message = (
                    f"This prompt already has a tool called {code(target.tool_name)}. "
                    f"{FunctionListScope.consequence} Remove one of the two."
                )
                yield use, Finding("duplicate-tool", ERROR, use.string.inner_span, message)
            seen.add((use.holder, target.tool_name))


def _is_in_unused_prompt(module: PackageModule, use: NameUse) -> bool:
    """Whether an item of a `function_list` is in a file of prompts, and in none that something needs."""
    if "prompts" not in module.mounts:
        return False
    for need in module.needs:
        prompt = module.resources.discovery(module.package).find(need.section, need.key)
        if prompt is not None and isinstance(prompt.value, Prompt):
            names = [tool if isinstance(tool, str) else tool.name for tool in prompt.value.tools]
            if use.string.value in names:
                return False
    return True


def _missing_call_findings(module: PackageModule) -> Iterator[Finding]:
    """A finding for each of a file's tactics that has no `call`, unless it only serves as the base of others."""
    for key, tactic in module.scan("tactics").values.items():
        if not isinstance(tactic, Class) or tactic.module.source.path != module.path:
            continue
        if tactic.is_uncertain or tactic.has_attribute("call") or not _surely_needs_call(module, tactic):
            continue
        builds = [need for need in module.needs if need.is_built and need.key == key]
        if not builds and _is_base_of_a_tactic(module, tactic):
            continue
        message = (
            f"The tactic {code(key)} has no `call` method, so building it raises a TypeError. "
            "Add `def call(self, task)`."
        )
        finding = Finding(
            "unusable-tactic", ERROR, tactic.definition.span, message, _add_call_fixes(module.document, tactic)
        )
        yield finding if builds else finding.downgraded(WARNING, "No config uses this tactic yet.")


def _surely_needs_call(module: PackageModule, tactic: Class) -> bool:
    """Whether a class is no subclass of 0.2's `lllm.Tactic`, which has other methods and is not registered."""
    if "NativeTactic" in tactic.lllm_bases or tactic.has_attribute("agent_group"):
        return True
    if any(need.is_built and need.module == module.path for need in module.needs):
        return True
    return all("lllm.runtimes.native" in ancestor.module.source.text for ancestor in tactic.ancestors)


def _is_base_of_a_tactic(module: PackageModule, tactic: Class) -> bool:
    for resource in module.resources.all_in("tactics"):
        if isinstance(resource.value, Class) and tactic.node in [each.node for each in resource.value.ancestors[1:]]:
            return True
    return False


def _add_call_fixes(document: PythonDocument, tactic: Class) -> tuple[Fix, ...]:
    """A fix that adds a `call` for the user to fill in. There is none for a class that is written on one line."""
    last = tactic.node.body[-1]
    source = document.source
    start = document.span(last).start
    indentation = source.line_before(start)
    if indentation.strip():
        return ()
    lines = ["", "def call(self, task, **kwargs):", f"{indentation}raise NotImplementedError"]
    return (
        Fix(
            "Add a `call` method",
            (add_lines_below(document, last, lines),),
            placeholders=("raise NotImplementedError",),
        ),
    )
