"""What goes wrong when a loop is loaded and run, in whichever file the cause is written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.editing import change_to, quote_fix
from agent_config_ls.model.findings import ERROR, HINT, Finding, Severity
from agent_config_ls.model.merging import without_keys
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.model.violations import find_violations
from agent_config_ls.model.wording import code, describe_value, nearest
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, Scalar

from ..catalog.constants import BLOCK_SECTIONS, REFUSED, THIS_STATE, loop_schema
from ..resolve.loop import Loop
from ..resolve.state import State
from ..scopes.references import Names
from ..scopes.variables import context_scope
from . import captures as capture_rules
from . import parameters as parameter_rules
from . import routes as route_rules
from . import schema_violations as verdicts
from . import sources as source_rules
from . import state_keys as state_rules
from . import top_level as loop_rules
from . import variables as text_rules

Mark = tuple[str, Severity, str | None, Path, int, int]


def mark_of(finding: Finding) -> Mark:
    """Equal for one mistake, whichever loop meets it."""
    return finding.rule, finding.severity, finding.unknown_name, *finding.span.identity


def shape_findings(loop: Loop, node: Node, schema: Schema, path: KeyPath = ()) -> Iterator[Finding]:
    """`path` leads to the node from the top of the loop."""
    found = (breach._replace(path=(*path, *breach.path)) for breach in find_violations(node, schema))
    return filter(None, (verdicts.judge(breach, loop.switches) for breach in found))


class Validation:
    """`doors` has, for a finding in another file, the line of this file's state that meets it."""

    def __init__(self, loop: Loop) -> None:
        self.loop, self.names = loop, Names(loop)
        self.doors: dict[Mark, Span] = {}

    @cached_property
    def findings(self) -> list[Finding]:
        loop = self.loop
        found = list(source_rules.of_parents(loop))
        if not loop.is_known or loop.lacking:
            return found
        found += (*source_rules.of_libraries(loop), *self._of_top_level())
        if loop.knows_states:
            for state in loop.states.values():
                found += self._through(state, self._of_state(state))
        if loop.is_whole:
            found += loop_rules.of_states(loop)
        # A broken route makes states unreachable too, which is not a second mistake.
        if loop.is_whole and not any(finding.severity == ERROR for finding in found):
            found += loop_rules.unreachable(loop)
            for state, finding in capture_rules.bypassed(loop):
                found += self._through(state, [finding])
        return found

    def _through(self, state: State, findings: Iterable[Finding]) -> Iterator[Finding]:
        path = self.loop.path
        for finding in findings:
            if finding.span.path != path:
                is_fragment = state.fragment and finding.span.path not in self.loop.chain.paths
                door = state.fragment_name.span if is_fragment else state.entry.key.span
                if door.path == path:
                    self.doors.setdefault(mark_of(finding), door)
            yield finding

    def _of_top_level(self) -> Iterator[Finding]:
        loop, top = self.loop, self.loop.top
        sections = [name for name in BLOCK_SECTIONS if isinstance(top.get(name), Mapping)]
        yield from shape_findings(loop, without_keys(top, *sections, *["states"] * loop.has_flow), loop_schema())
        yield from parameter_rules.of_loop(loop)
        yield from loop_rules.of_settings(loop)
        if loop.knows_states:
            yield from self._unknown_targets(loop_rules.checked_entrances(loop))

    def _of_state(self, state: State) -> Iterator[Finding]:
        loop, facts = self.loop, state.facts
        if not state.is_whole:
            yield from self._unresolved(state)
            return
        if facts.quiet_under != loop.switches:
            own = list(self._of_own_lines(state))
            facts.quiet_under = None if own else loop.switches
            yield from own
        if not all(target in loop.states for target in facts.targets):
            yield from self._unknown_targets(one for one in facts.routes if one.value.string != THIS_STATE)
        if not facts.loop.is_null:
            yield from self._of_call(state)
        if facts.is_terminal:
            yield from loop_rules.idle_action(loop, state)
        if loop.is_whole and (facts.capture_uses or facts.odd_captured):
            yield from capture_rules.unmade(loop, state)
        if not facts.context_names <= self._context_names:
            yield from self._misspelt_context(state)

    def _of_own_lines(self, state: State) -> Iterator[Finding]:
        """Whether these find anything must follow from the state and its fragment alone."""
        loop = self.loop
        yield from shape_findings(loop, state.node, loop_schema().definition("state"), (loop.section, state.name))
        yield from state_rules.findings(loop, state)
        yield from route_rules.findings(loop, state)
        yield from text_rules.findings(state, loop.switches)
        yield from parameter_rules.of_fragment(state)

    def _unresolved(self, state: State) -> Iterator[Finding]:
        name = state.fragment_name
        if not isinstance(state.entry.value, Mapping):
            yield _not_a_mapping("state", state.entry)
        elif state.fragment:
            yield _not_a_mapping("fragment", state.fragment)
        elif not isinstance(name, Scalar) or name.string is None:
            message = f"`fragment` must be the name of one fragment, but this is {describe_value(name)}. {REFUSED}"
            entry = state.entry.value.entries["fragment"]
            yield Finding("wrong-type", ERROR, entry.value_span, message)
        elif self.loop.knows_fragments:
            yield from unresolved_findings([Reference(name, self.names.fragments)])

    def _unknown_targets(self, routes: Iterable[Entry]) -> Iterator[Finding]:
        for route in routes:
            target = route.value
            if isinstance(target, Scalar) and target.value in self.loop.states:
                continue
            if isinstance(target, Scalar) and target.string is not None:
                yield from unresolved_findings([Reference(target, self.names.states)])
                continue
            message = f"{code(route.name)} must name a state, but this is {describe_value(target)}. {REFUSED}"
            fixes = (quote_fix(target),) if isinstance(target, Scalar) and target.span.text in self.loop.states else ()
            yield Finding("wrong-type", ERROR, route.value_span, message, fixes)

    def _of_call(self, state: State) -> Iterator[Finding]:
        name = state.facts.loop
        if isinstance(name, Scalar) and name.string is not None and "${" not in name.value:
            yield from unresolved_findings([Reference(name, self.names.sub_loops)])
            yield from parameter_rules.of_sub_loop(self.loop, state)

    @cached_property
    def _context_names(self) -> set[str]:
        inputs = {item.string or "" for item in self.loop.top.get("required_inputs").elements()}
        return inputs | {symbol.name for symbol in context_scope(self.loop).candidates("")}

    def _misspelt_context(self, state: State) -> Iterator[Finding]:
        """An undeclared key is a normal way to take input, so only a near miss is worth a word."""
        for variable in state.facts.variables:
            name = variable.names[1] if variable.path.startswith("context.") else ""
            if name and name not in self._context_names and (meant := nearest(name, sorted(self._context_names))):
                part = variable.part(1)
                message = f"The loop declares no {code(name)}, so a run must supply it. Did you mean {code(meant)}?"
                span, fix = variable.text.span_of(*part).first_line, change_to(variable.text, meant, part)
                yield Finding("undeclared-context", HINT, span, message, (fix,), unknown_name=name)


def _not_a_mapping(kind: str, entry: Entry) -> Finding:
    message = f"The {kind} {code(entry.name)} must be a mapping, but this is {describe_value(entry.value)}. {REFUSED}"
    return Finding("wrong-type", ERROR, entry.value_span, message)
