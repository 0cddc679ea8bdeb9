"""All findings for one config. Each is as severe as the use that is made of the value in question."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import ERROR, HINT, INFO, WARNING, Finding, Related
from agent_config_ls.model.steps import Steps, any_in_steps
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.violations import find_violations
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.source import Source, Span, SpanIdentity
from agent_config_ls.syntax.tree import Mapping

from ..catalog import config_schema
from ..locate.packages import Registry
from ..resolve.agent_block import written_blocks
from ..resolve.inheritance import Chain, chain_for, descendants_of
from ..resolve.resources import ResourceIndex
from ..scopes.references import invoker_references, tactic_references
from .agents import block_findings
from .bases import base_findings
from .building import build_findings
from .layout import layout_findings
from .missing_settings import missing_setting_findings
from .prompts import moved_to_inline_prompt
from .schema_violations import violation_findings


class _Fingerprint(NamedTuple):
    """What two findings share if they are about the same mistake."""

    rule: str
    location: SpanIdentity


def config_findings(chain: Chain) -> Iterator[Finding]:
    """Everything that is wrong with a config. In one that LLLM never loads, its mistakes are hints."""
    findings = list(base_findings(chain))
    if isinstance(chain.own_document.root, Mapping):
        findings.extend(_content_findings(chain))
    shadowed = _shadowed_config_finding(chain)
    if shadowed is None:
        yield from findings
        return
    yield shadowed
    for finding in findings:
        yield finding.downgraded(HINT, "For now this file is not loaded.")


def span_for_inherited_finding(chain: Chain, finding: Finding) -> Span | None:
    """The config's `base`, on which to show an error or a warning that lies in another file.

    None if that file is in the root package and shows the finding itself. A dependency's mistakes are
    always shown, since they are news to the root package.
    """
    base = chain.own_document.root.entry("base")
    if base is None or finding.severity > WARNING:
        return None
    is_in_root_package = chain.resources.root.config_key(finding.span.path) is not None
    if is_in_root_package and _is_shown_in_own_file(chain.resources, finding):
        return None
    return base.value_span


def _content_findings(chain: Chain) -> Iterator[Finding]:
    """The findings for what a config holds, as opposed to how it finds its bases."""
    missing_settings = missing_setting_findings(chain)
    yield from missing_settings
    # A missing setting that is reported on a key or a name says all there is to say about that.
    explained_spans = [finding.span for finding in missing_settings if finding.severity == ERROR]
    for finding in (*_value_findings(chain), *layout_findings(chain)):
        if finding.severity == ERROR or finding.span not in explained_spans:
            yield finding


def _value_findings(chain: Chain) -> Iterator[Finding]:
    """The findings for the config as it is written and as it is merged, with each mistake once.

    A finding on a block as written has the better fixes, and one on the merged config has the true severity.
    """
    merged_findings = {_fingerprint(finding): finding for finding in build_findings(chain)}
    for written in _findings_as_written(chain):
        merged = merged_findings.pop(_fingerprint(written), None)
        if merged is None:
            yield _downgraded_if_unused(chain, written)
        elif merged.severity < written.severity:
            yield merged
        else:
            yield replace(written, severity=merged.severity)
    for merged in merged_findings.values():
        yield moved_to_inline_prompt(merged, chain.path)


def _findings_as_written(chain: Chain) -> Iterator[Finding]:
    """The mistakes in the config's own text, whether or not any agent gets the value."""
    root = chain.own_document.root
    violations = find_violations(root, config_schema())
    yield from violation_findings(violation for violation in violations if violation.path != ("base",))
    yield from unresolved_findings(tactic_references(chain.resources, root))
    yield from unresolved_findings(invoker_references(chain.resources, root))
    for block in written_blocks(chain):
        yield from block_findings(block)


def _downgraded_if_unused(chain: Chain, finding: Finding) -> Finding:
    """A finding for a value that no agent of this config gets, made less severe unless some other agent may get it."""
    is_in_unused_agent = _is_in_unused_agent(chain, finding)
    if finding.severity != ERROR and not is_in_unused_agent:
        return finding
    if not chain.is_complete or _affects_descendant(chain, finding):
        return finding
    if is_in_unused_agent:
        return finding.downgraded(HINT, "For now this agent is not used.")
    return finding.downgraded(WARNING, "For now no agent uses this value.")


def _is_in_unused_agent(chain: Chain, finding: Finding) -> bool:
    spans = chain.unused_agent_spans
    following = bisect_right(spans, finding.span.start, key=lambda span: span.start)
    return following > 0 and spans[following - 1].touches(finding.span.start)


def _affects_descendant(chain: Chain, finding: Finding) -> bool:
    """Whether building a config that inherits from this one meets the mistake."""
    resources = chain.resources
    return resources.files.search(_some_descendant_meets, resources.registries, chain.path, _fingerprint(finding))


def _some_descendant_meets(
    files: Files, registries: tuple[Registry, ...], path: Path, fingerprint: _Fingerprint
) -> Steps[bool]:
    descendants = descendants_of(ResourceIndex(files, registries), path)
    met_by_each = (files.memo(_build_fingerprints, each.path, each.registry) for each in descendants)
    return any_in_steps(fingerprint in met for met in met_by_each)


def _shadowed_config_finding(chain: Chain) -> Finding | None:
    """The finding for a config whose key a later file takes over, or None if LLLM loads this one."""
    package = chain.resources.registry.package_of_config(chain.path)
    if package is None:
        return None
    key = package.config_key(chain.path)
    if not key:
        return None
    loaded = chain.resources.discovery(package).find("configs", key)
    if loaded is None or not isinstance(loaded.value, Path) or loaded.value == chain.path:
        return None
    loaded_name = f"{loaded.value.parent.name}/{loaded.value.name}"
    message = (
        f"LLLM never reads this file: {code(loaded_name)} is also called {code(key)}, and replaces it. Rename one."
    )
    related = (Related(Source(loaded.value, "").first_line, "This one is used."),)
    return Finding("shadowed-config", INFO, chain.own_document.source.first_line, message, related=related)


def _is_shown_in_own_file(resources: ResourceIndex, finding: Finding) -> bool:
    """Whether the config that a finding lies in shows it when it is opened."""
    if finding.rule == "broken-base":
        # That file shows it as a parse error.
        return True
    return _fingerprint(finding) in resources.files.memo(_config_fingerprints, finding.span.path, resources.registries)


def _fingerprint(finding: Finding) -> _Fingerprint:
    return _Fingerprint(finding.rule, finding.span.identity)


def _build_fingerprints(files: Files, path: Path, registry: Registry) -> set[_Fingerprint]:
    chain = Chain(ResourceIndex(files, (registry,)), path)
    return {_fingerprint(finding) for finding in build_findings(chain)}


def _config_fingerprints(files: Files, path: Path, registries: tuple[Registry, ...]) -> set[_Fingerprint]:
    chain = chain_for(files, path, registries)
    return {_fingerprint(finding) for finding in config_findings(chain)}
