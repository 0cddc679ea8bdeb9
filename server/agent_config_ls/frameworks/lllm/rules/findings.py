"""All findings for one config, each as grave as the use that is made of the thing at fault."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import ERROR, HINT, INFO, WARNING, Finding, Related
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.violations import find_violations
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Mapping

from ..locate.packages import Registry
from ..resolve.agent_block import AgentBlock
from ..resolve.effective import config_schema
from ..resolve.inheritance import Chain, chain_for, descendants_of
from ..resolve.resources import Library
from . import building as chain_rules
from . import layout as file_rules
from . import schema_violations as verdicts
from .agents import block_findings
from .missing_settings import gaps

Fingerprint = tuple[str, Path, int, int]


def config_findings(chain: Chain) -> Iterator[Finding]:
    findings = [*chain_rules.resolving(chain), *(_in_mapping(chain) if isinstance(chain.own.root, Mapping) else ())]
    if shadowed := _shadowed(chain):
        yield shadowed
        yield from (finding.downgraded(HINT, "For now this file is not loaded.") for finding in findings)
    else:
        yield from findings


def reports_itself(library: Library, finding: Finding) -> bool:
    """Whether the config that a finding lies in shows it when it is opened."""
    if finding.rule == "broken-base":
        return True
    shown = library.files.memo(_shown_in, finding.span.path, library.registries)
    return _fingerprint(finding) in shown


def _in_mapping(chain: Chain) -> Iterator[Finding]:
    lacking = gaps(chain)
    yield from lacking
    # A gap that is reported on a key or a name says all there is to say about that.
    explained = [gap.span for gap in lacking if gap.severity == ERROR]
    for finding in (*_weighed(chain), *file_rules.layout_findings(chain)):
        if finding.span not in explained or finding.severity == ERROR:
            yield finding


def _weighed(chain: Chain) -> Iterator[Finding]:
    """A finding on a block as written has the better fixes, and one on the merged config has the true severity."""
    live = {_fingerprint(finding): finding for finding in chain_rules.building(chain)}
    for finding in _as_written(chain):
        met = live.pop(_fingerprint(finding), None)
        if met is None:
            yield _dormant(chain, finding)
        else:
            yield met if met.severity < finding.severity else replace(finding, severity=met.severity)
    yield from (_on_own_line(chain, finding) for finding in live.values())


def _as_written(chain: Chain) -> Iterator[Finding]:
    root = chain.own.root
    yield from filter(
        None, (verdicts.judge(one) for one in find_violations(root, config_schema()) if one.path != ("base",))
    )
    yield from unresolved_findings(chain_rules.top_references(chain, root))
    for block in AgentBlock.written_in(chain):
        yield from block_findings(block)


def _dormant(chain: Chain, finding: Finding) -> Finding:
    """A mistake that no agent of this config meets. It keeps its severity if an heir's agent does."""
    idle_entries = (agent.entry for agent in chain.own_agents if not agent.is_used and agent.name is not None)
    is_idle = any(entry.span.touches(finding.span.start) for entry in idle_entries)
    if (finding.severity > ERROR and not is_idle) or not chain.is_whole or _heir_meets(chain, finding):
        return finding
    if is_idle:
        return finding.downgraded(HINT, "For now this entry is not used.")
    return finding.downgraded(WARNING, "For now no agent gets this value.")


def _heir_meets(chain: Chain, finding: Finding) -> bool:
    files, heirs = chain.library.files, descendants_of(chain.library, chain.path)
    return any(_fingerprint(finding) in files.memo(_met_by, path, registry) for registry, path in heirs)


def _on_own_line(chain: Chain, finding: Finding) -> Finding:
    """When this file's inline prompt hides an inherited path, the finding belongs on the inline prompt."""
    if finding.rule != "hidden-prompt" or finding.span.path == chain.path or finding.related[0].span.path != chain.path:
        return finding
    message = "This `system_prompt` wins over the `system_prompt_path` of an inherited agent, which is never used."
    hidden = Related(finding.span, "This prompt is never used.")
    return replace(finding, span=finding.related[0].span, message=message, related=(hidden,))


def _shadowed(chain: Chain) -> Finding | None:
    library = chain.library
    owner = library.registry.owner(chain.path)
    key = owner and owner.config_key(chain.path)
    loaded = library.discovery(owner).find("configs", key) if owner and key else None
    if loaded is None or not isinstance(loaded.value, Path) or loaded.value == chain.path:
        return None
    other = f"{loaded.value.parent.name}/{loaded.value.name}"
    message = f"LLLM never reads this file: {code(other)} has the same key {code(key)} and is loaded later."
    related = (Related(Source(loaded.value, "").first_line, "This one is used."),)
    return Finding("shadowed-config", INFO, chain.own.source.first_line, message, related=related)


def _fingerprint(finding: Finding) -> Fingerprint:
    return finding.rule, *finding.span.identity


def _met_by(files: Files, path: Path, registry: Registry) -> set[Fingerprint]:
    return set(map(_fingerprint, chain_rules.building(Chain(Library(files, (registry,)), path))))


def _shown_in(files: Files, path: Path, registries: tuple[Registry, ...]) -> set[Fingerprint]:
    return set(map(_fingerprint, config_findings(chain_for(files, path, registries))))
