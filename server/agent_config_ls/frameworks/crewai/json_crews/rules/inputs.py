"""Placeholders that are never asked for or never filled in, and inputs that none uses.

A placeholder with no default is no mistake: `crewai run` asks for it.
"""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding
from agent_config_ls.model.typos import KnownNames
from agent_config_ls.model.wording import code, sentences

from ...shared.placeholders import Placeholder
from ..resolve.blocks import Agent, Block
from ..resolve.crew import Crew
from ..resolve.placeholders import characters_around, is_asked_for
from ..scopes.inputs import modules_that_may_give


def doubled_brace_findings(crew: Crew, block: Block) -> Iterator[Finding]:
    """A finding for each `{{name}}` that has no value, in a task or a listed agent of a crew."""
    defaults = crew.node.get("inputs")
    for placeholder in block.placeholders_in_texts:
        name = placeholder.name
        if is_asked_for(placeholder) or defaults.entry(name) is not None or name in crew.inputs_asked_for:
            continue
        if not modules_that_may_give(crew, name):
            yield _doubled_brace_finding(placeholder, has_other_inputs=bool(defaults or crew.inputs_asked_for))


def unused_input_findings(crew: Crew) -> Iterator[Finding]:
    """A hint for each default that no placeholder uses, unless code or a file that we cannot read may."""
    agents = crew.listed_agents.values()
    are_all_read = len(agents) == len(crew.listed_names) and not any(agent.document.has_errors for agent in agents)
    has_own_texts = any(agent.node.get("from_repository") for agent in agents)
    if not are_all_read or has_own_texts or crew.node.get("before_kickoff_callbacks"):
        return
    defaults = crew.node.get("inputs")
    without_default = KnownNames(name for name in crew.placeholders if defaults.entry(name) is None)
    for entry in defaults.pairs():
        if entry.name in crew.placeholders:
            continue
        message = (
            f"No task or listed agent has the placeholder {code('{' + entry.name + '}')}, so this input is never used."
        )
        suggestion = without_default.nearest(entry.name)
        if suggestion is not None:
            message += f" Is it meant for {code('{' + suggestion + '}')}, which has no default?"
        yield Finding("unused-input", HINT, entry.key.inner_span, message, is_unnecessary=True)


def manager_placeholder_findings(manager: Agent) -> Iterator[Finding]:
    """A warning for each placeholder in the texts of a manager that `agents` does not list."""
    for placeholder in manager.placeholders_in_texts:
        braces = code("{" + placeholder.name + "}")
        message = f"A manager's placeholders are not filled in, so the model reads {braces} as it is. Write it out."
        yield Finding("unexpanded-variable", WARNING, placeholder.span, message)


def _doubled_brace_finding(placeholder: Placeholder, has_other_inputs: bool) -> Finding:
    name = placeholder.name
    problem = (
        f"{code('{' + name + '}')} is a placeholder even beside another brace, but `crewai run` does not ask for it."
    )
    consequence = "The run raises." if has_other_inputs else "The run will raise once the crew has any input."
    advice = "Give it a default under `inputs`, or put spaces inside the braces."
    fixes = []
    if characters_around(placeholder) == ("{", "}"):
        start, end = placeholder.part
        fixes.append(change_to(placeholder.scalar, "{" + name + "}", (start - len("{{"), end + len("}}"))))
        advice = "Write single braces to have it asked for, or put spaces inside the braces to keep them as text."
    severity = ERROR if has_other_inputs else HINT
    message = sentences(problem, consequence, advice)
    return Finding("missing-input", severity, placeholder.span, message, tuple(fixes), unknown_name=name)
