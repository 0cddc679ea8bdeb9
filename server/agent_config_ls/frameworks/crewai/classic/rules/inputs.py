"""Findings about a crew's placeholders, and the inputs that its kickoffs have for them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Fix, Related
from agent_config_ls.model.python_editing import add_lines_below
from agent_config_ls.model.typos import KnownNames
from agent_config_ls.model.wording import code, code_list, sentences
from agent_config_ls.syntax.python_variables import Function

from ...shared.placeholders import Placeholder, placeholders_in
from ..python.inputs import Hook, Inputs
from ..python.kickoffs import Kickoff
from ..resolve.lineup import Lineup, kickoffs_of
from ..resolve.placeholders import Supply, supply_for, texts_filled_in, texts_of
from ..scopes.crew_scopes import CrewScopes
from ..scopes.new_code import add_decorator
from .input_values import input_type_findings, stray_brace_findings

_NAME_AFTER_BRACE = re.compile(r"\{([\w-]+)")


class _Run(NamedTuple):
    """One run of a crew: the kickoff, the inputs that it passes, and what the hooks make of them."""

    kickoff: Kickoff
    inputs: Inputs
    supply: Supply


def input_findings(scopes: CrewScopes) -> Iterator[Finding]:
    """The findings for each kickoff that is traced to a `Crew(...)` of the class."""
    crew = scopes.crew
    for lineup in scopes.lineups.values():
        runs = []
        for kickoff in kickoffs_of(lineup):
            runs += [_Run(kickoff, inputs, supply_for(lineup, inputs)) for inputs in kickoff.runs]
        texts = texts_filled_in(lineup)
        by_name: dict[str, list[Placeholder]] = defaultdict(list)
        for text in texts:
            for placeholder in placeholders_in(crew.release, text):
                by_name[placeholder.name].append(placeholder)
        usual = [run.supply for run in runs if not run.kickoff.is_on_the_side]
        yield from stray_brace_findings(crew.release, texts, usual)
        for run in runs:
            # A crew that the class itself starts may reuse agents that an earlier kickoff has filled in.
            is_restarted = crew.python.is_on_self(run.kickoff.source) and len(crew.python.kickoffs) > 1
            may_be_filled = is_restarted and not run.supply.inputs
            if not may_be_filled:
                yield from _run_findings(run, runs, by_name)
            if not run.kickoff.is_on_the_side:
                yield from input_type_findings(crew, run.kickoff, run.inputs, run.supply)
                yield from _unused_input_findings(scopes, lineup, run, by_name)


def repeated_role_findings(lineup: Lineup) -> Iterator[Finding]:
    """A warning for each agent that has placeholders, and that `self.agents` leaves out for its role."""
    release = lineup.crew.release
    for first, second in lineup.repeated_roles:
        names = [placeholder.name for text in texts_of(second) for placeholder in placeholders_in(release, text)]
        if not names or second.build is None or first.build is None:
            continue
        consequence = f"It still does its tasks, but {code('{' + names[0] + '}')} is never filled in."
        method = second.method
        if method is not None and method is first.method:
            problem = f"{code(method.name)} has no `@agent`, so this call makes a second agent with the same `role`"
            message = f"{problem}, which `self.agents` leaves out. {consequence} Add `@agent`."
            fixes = tuple(add_decorator(lineup.crew, method, "agent"))
            yield Finding("duplicate-role", WARNING, second.span, message, fixes)
            continue
        span = second.build.values.entries["role"].value_span
        # Two methods may build their agents from one entry.
        if second.build.read is not None and span == first.build.values.entries["role"].value_span:
            span = second.build.read.key.inner_span
        problem = f"{code(second.name)} has the same `role` as {code(first.name)}, so `self.agents` leaves it out."
        yield Finding("duplicate-role", WARNING, span, f"{problem} {consequence} Give it a role of its own.")


def _run_findings(run: _Run, runs: list[_Run], placeholders: dict[str, list[Placeholder]]) -> Iterator[Finding]:
    supply = run.supply
    missing = [name for name in placeholders if name not in supply.inputs]
    if supply.is_open or not missing:
        return
    if not supply.inputs:
        yield _no_inputs_finding(run, missing)
        return
    if run.kickoff.is_on_the_side:
        yield _kickoff_finding(run, missing, placeholders).downgraded(HINT, "It is used only to train or to test.")
        return
    others = [other.supply for other in runs if other is not run]
    given_elsewhere = [name for name in missing if any(name in other.inputs for other in others)]
    if any(other.supply.is_open and not other.kickoff.is_on_the_side for other in runs):
        given_elsewhere = missing
    if given_elsewhere:
        yield _kickoff_finding(run, given_elsewhere, placeholders)
    known_names = KnownNames(supply.inputs)
    for name in placeholders.keys() - supply.inputs.keys() - set(given_elsewhere):
        for placeholder in placeholders[name]:
            yield _placeholder_finding(placeholder, known_names)


def _placeholder_finding(placeholder: Placeholder, inputs: KnownNames) -> Finding:
    name = placeholder.name
    severity = WARNING if placeholder.is_optional else ERROR
    consequence = "It stays as it is written." if placeholder.is_optional else "The kickoff raises."
    suggestion = inputs.nearest(name)
    fixes: tuple[Fix, ...] = ()
    advice = f"Add it to `inputs`. {inputs.sentence()}"
    start = placeholder.part[0]
    if suggestion is not None:
        advice = f"Did you mean {code(suggestion)}?"
        fixes = (change_to(placeholder.scalar, suggestion, placeholder.part),)
    elif placeholder.scalar.value[max(start - 2, 0) : start] in ("{{", "${"):
        advice = "Braces cannot be escaped: add the input, or put spaces inside the braces."
    message = sentences(f"No kickoff gives the input {code(name)}.", consequence, advice)
    return Finding("missing-input", severity, placeholder.span, message, fixes, unknown_name=name)


def _kickoff_finding(run: _Run, names: list[str], placeholders: dict[str, list[Placeholder]]) -> Finding:
    """The finding on the inputs of a kickoff that lacks some names."""
    uses = [placeholders[name][0] for name in names]
    is_required = any(not placeholder.is_optional for name in names for placeholder in placeholders[name])
    consequence = f"{code(run.kickoff.method.attr)} raises." if is_required else "The braces stay as they are written."
    message = f"These inputs lack {code_list(names)}, which the crew has a placeholder for. {consequence}"
    fixes = []
    known_names = KnownNames(names)
    for given in run.inputs.given:
        suggestion = None if given.name in placeholders else known_names.nearest(given.name)
        if suggestion is not None:
            message += f" Is {code(given.name)} a typo for it?"
            fixes.append(change_to(given.key, suggestion))
    related = tuple(Related(use.span, f"The placeholder {code(use.name)}.") for use in uses)
    severity = ERROR if is_required else WARNING
    return Finding("missing-input", severity, run.inputs.span, message, tuple(fixes), related, names=tuple(names))


def _no_inputs_finding(run: _Run, names: list[str]) -> Finding:
    braces = code_list(["{" + name + "}" for name in names], most=4)
    consequence = f"so nothing is filled in, and the model reads {braces} as written."
    hook = run.supply.lost_in
    if hook is not None:
        message = f"{code(hook.method.name)} returns nothing, and its result replaces the inputs, {consequence}"
        return Finding("no-inputs", WARNING, hook.method.identifier.span, f"{message} Return them.", _return_fix(hook))
    finding = Finding("no-inputs", WARNING, run.kickoff.span, f"This has no inputs, {consequence} Pass `inputs=`.")
    if run.kickoff.is_on_the_side:
        return finding.downgraded(HINT, "It is used only to train or to test.")
    return finding


def _return_fix(hook: Hook) -> tuple[Fix, ...]:
    function = hook.method.node
    assert isinstance(function, Function)
    if hook.method.document.variables.returned_values(function) or function.body[0].lineno == function.lineno:
        return ()
    line = f"return {function.args.args[1].arg}"
    return (Fix(f"Add {code(line)}", (add_lines_below(hook.method.document, function.body[-1], [line]),)),)


def _unused_input_findings(scopes: CrewScopes, lineup: Lineup, run: _Run, used: Container[str]) -> Iterator[Finding]:
    """A hint for each input that no text of the crew's files holds, and that no code reads."""
    unused = [given for given in run.inputs.given if given.name not in used]
    if not unused:
        return
    crew = scopes.crew
    parts = [*(lineup.tasks or []), *(lineup.agents or [])]
    are_texts_known = all(part.build is not None and len(list(texts_of(part))) >= 2 for part in parts)
    if lineup.tasks is None or lineup.agents is None or not are_texts_known or crew.hooks or run.inputs.mentions:
        return
    spelt_in_python = {name for text in crew.python.strings for name in _NAME_AFTER_BRACE.findall(text or "")}
    for given in unused:
        if given.name not in scopes.inputs.placeholder_names and given.name not in spelt_in_python:
            problem = f"{code(crew.name)} has no placeholder {code('{' + given.name + '}')}"
            message = f"{problem}, so no agent sees this input. Use it or remove it."
            yield Finding("unused-input", HINT, given.key.inner_span, message, is_unnecessary=True)
