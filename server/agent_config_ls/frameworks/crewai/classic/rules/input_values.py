"""What a kickoff cannot fill in: inputs of other types than JSON's, and in old releases braces that are text."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from agent_config_ls.model.editing import double_braces
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Fix
from agent_config_ls.model.python_editing import write_code
from agent_config_ls.model.python_values import Code
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.format_string import stray_braces
from agent_config_ls.syntax.source import Span

from ...catalog import changes
from ...catalog.release import Release
from ...shared.placeholders import Text, is_odd_field, uses_str_format
from ..python.inputs import Inputs
from ..python.kickoffs import Kickoff
from ..resolve.crew import Crew
from ..resolve.placeholders import Supply

# Calls that people put among the inputs, with what they return.
_OTHER_TYPES = {
    "datetime.datetime": "a `datetime`",
    "datetime.datetime.now": "a `datetime`",
    "datetime.datetime.today": "a `datetime`",
    "datetime.date": "a `date`",
    "datetime.date.today": "a `date`",
    "pathlib.Path": "a `Path`",
    "uuid.uuid4": "a `UUID`",
}


def input_type_findings(crew: Crew, kickoff: Kickoff, inputs: Inputs, supply: Supply) -> Iterator[Finding]:
    """Errors for inputs that are no dict, and for values that a kickoff rejects whether they are used or not."""
    # A hook may make a dict of something else, unless that is rejected first.
    is_rejected_first = kickoff.is_for_each or crew.release.has(changes.INPUTS_MUST_BE_A_MAPPING)
    may_be_converted = not is_rejected_first and any(
        hook.inputs.is_open or not hook.keeps_inputs for hook in crew.hooks
    )
    if inputs.other_type is not None and not may_be_converted:
        expected = "a list of dicts" if kickoff.is_for_each else "a dict"
        message = f"{code(kickoff.method.attr)} takes {expected} of inputs, but this is {inputs.other_type}. It raises."
        yield Finding("wrong-type", ERROR, inputs.span, message)
    if supply.is_open or not crew.release.has(changes.INPUT_TYPES_ARE_CHECKED):
        return
    for given in supply.inputs.values():
        if given.value is None:
            continue
        for value in _value_and_items(Code(given.document, given.value)):
            other_type = _other_type(crew, value)
            if other_type is not None:
                yield _type_finding(value.document.span(value.node), other_type)


def stray_brace_findings(release: Release, texts: list[Text], supplies: list[Supply]) -> Iterator[Finding]:
    """A finding for each text on which `str.format` raises, as it does once a kickoff has inputs."""
    severity = HINT
    consequence = "it raises once a kickoff has inputs"
    if any(supply.inputs for supply in supplies):
        severity = ERROR
        consequence = "the kickoff raises"
    elif any(supply.is_open for supply in supplies):
        severity = WARNING
    for text in texts:
        if not uses_str_format(release, text.key):
            continue
        value: str = text.scalar.value
        for braces in stray_braces(value):
            if not is_odd_field(value[braces.start : braces.end]):
                problem = f"CrewAI {release.version} fills in {code(text.key)} with `str.format`"
                message = f"{problem}, and these braces are not a placeholder, so {consequence}. Double them."
                span = text.scalar.span_of(braces.start, braces.end).first_line
                yield Finding("stray-brace", severity, span, message, (double_braces(text.scalar),))
                break


def _type_finding(span: Span, other_type: str) -> Finding:
    problem = f"An input must be text, a number, a boolean, `None`, a list or a dict, but this is {other_type}."
    function = "list" if other_type in ("a tuple", "a set") else "str"
    fix = Fix(f"Convert it with {code(function)}", (write_code(span, f"{function}({span.text})"),))
    return Finding("wrong-type", ERROR, span.first_line, f"{problem} The kickoff raises.", (fix,))


def _value_and_items(value: Code) -> Iterator[Code]:
    """A value, and all that its lists and dicts are written to hold."""
    yield value
    match value.node:
        case ast.List(items) | ast.Dict(_, items):
            for item in items:
                yield from _value_and_items(Code(value.document, item))


def _other_type(crew: Crew, expression: Code) -> str | None:
    """Words for a value that is surely of a type that inputs may not have, or None."""
    value = crew.code.resolver.resolve(*expression)
    match value:
        case Code(_, ast.Tuple()):
            return "a tuple"
        case Code(_, ast.Set() | ast.SetComp()):
            return "a set"
        case Code(_, ast.Constant(bytes())):
            return "bytes"
        case Code(document, ast.Call(function)):
            return _OTHER_TYPES.get(crew.code.resolver.installed_name(document, function))
    return None
