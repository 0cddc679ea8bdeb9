"""All findings for a crew, in all of its files, and which of them are downgraded as their code never runs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agent_config_ls.model.findings import ERROR, HINT, Finding
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry

from ...catalog.constants import Section
from ...catalog.name_keys import name_keys
from ...catalog.release import Release
from ..python.classes import Member
from ..resolve.builds import Build
from ..resolve.configs import Config
from ..scopes.crew_scopes import CrewScopes
from .arguments import argument_findings
from .build_order import unresolved_context_findings
from .config_files import early_read_findings, file_findings, subscript_findings
from .inputs import input_findings, repeated_role_findings
from .late_failures import late_failure_findings, limit_findings
from .manager import manager_findings
from .methods import method_findings
from .missing_settings import missing_key_findings, task_without_agent_findings
from .names import name_findings
from .schema_violations import build_violation_findings, violation_findings
from .task_order import task_order_findings
from .unknown_keys import key_findings, unknown_argument_findings, unknown_key_findings
from .values import repeated_key_findings, value_findings


def crew_findings(scopes: CrewScopes) -> Iterator[Finding]:
    """The findings for a crew. A release that we do not know gets none."""
    crew = scopes.crew
    if not crew.release.is_known:
        return
    is_broken = bool(crew.python.unparsed_texts)
    for finding in _all_findings(scopes):
        # While the class does not parse, what seems missing may be in the broken part.
        if is_broken and not finding.is_local and finding.unknown_name is None:
            continue
        if finding.severity == ERROR and crew.python.is_only_a_base:
            yield finding.downgraded(HINT, f"{code(crew.name)} seems to serve only as a base class.")
        else:
            yield finding


def loose_build_findings(release: Release, build: Build) -> Iterator[Finding]:
    """The findings for a call of `Agent`, `Task` or `Crew` that stands outside every crew class."""
    if release.is_known:
        yield from unknown_argument_findings(release, build)
        yield from violation_findings(release, build.class_name, build.keywords.pairs(), build)


def included_entry_findings(release: Release, section: Section, entry: Entry) -> Iterator[Finding]:
    """The findings for an entry that code which we cannot see builds. That may look up names, and add values."""
    keys_with_names = name_keys(section, release)
    written = [inner for inner in entry.value.pairs() if inner.name not in keys_with_names]
    yield from violation_findings(release, section.class_name, written)
    for inner in written:
        yield from key_findings(release, section.class_name, entry.value, inner)


def _all_findings(scopes: CrewScopes) -> Iterator[Finding]:
    crew = scopes.crew
    for config in crew.configs.values():
        yield from file_findings(scopes, config)
        yield from name_findings(scopes, config)
        yield from early_read_findings(config)
        yield from _findings_in_entries_not_built(scopes, config)
        for read in config.reads.entries:
            yield from _if_it_runs(scopes, read.method, subscript_findings(scopes, read))
    for build in crew.builds.values():
        yield from unknown_argument_findings(crew.release, build)
        yield from _if_it_runs(scopes, build.method, _build_findings(scopes, build))
    yield from unresolved_context_findings(crew)
    yield from method_findings(scopes)
    yield from input_findings(scopes)


def _build_findings(scopes: CrewScopes, build: Build) -> Iterator[Finding]:
    crew = scopes.crew
    yield from build_violation_findings(crew.release, build)
    yield from missing_key_findings(crew, build)
    yield from value_findings(crew, build)
    yield from late_failure_findings(crew, build)
    yield from repeated_key_findings(crew, build)
    yield from argument_findings(crew, build)
    if build.config is not None and build.entry is not None and not build.is_open:
        yield from unknown_key_findings(crew, build.config, build.entry)
    if build.class_name == "Crew":
        lineup = scopes.lineups[build]
        yield from task_without_agent_findings(lineup)
        yield from task_order_findings(lineup)
        yield from manager_findings(lineup)
        yield from limit_findings(lineup)
        yield from repeated_role_findings(lineup)


def _findings_in_entries_not_built(scopes: CrewScopes, config: Config) -> Iterator[Finding]:
    """Hints for what would be wrong in the entries that the class never reads."""
    if config.reads.is_open:
        return
    crew = scopes.crew
    for entry in config.root.pairs():
        if entry.name in config.reads_by_key:
            continue
        written = [inner for inner in entry.value.pairs() if not config.is_looked_up(inner.name, inner.value)]
        findings = list(violation_findings(crew.release, config.section.class_name, written))
        findings += unknown_key_findings(crew, config, entry)
        for finding in findings:
            yield finding.downgraded(HINT, "No method reads this config, so it does no harm yet.")


def _if_it_runs(scopes: CrewScopes, method: Member | None, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The findings about a method's code. If nothing calls it they are hints, and if it is also inherited, none."""
    if method is None or method in scopes.methods_that_run:
        yield from findings
    elif scopes.crew.python_class.own_members.get(method.name) is method:
        for finding in findings:
            yield finding.downgraded(HINT, f"Nothing calls {code(method.name)}, so it does no harm yet.")
