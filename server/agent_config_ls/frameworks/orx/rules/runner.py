"""The runner's services, and the blocks that only a runner installs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import change_to, set_value
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Mapping, Node, Scalar

from ..catalog import COMPOSER_RAISES, DATABASE_SCHEMES
from ..scopes.references import runner_references
from ..scopes.spec_scopes import SpecScopes
from .python_objects import not_callable_findings, reference_findings
from .unexpanded import unexpanded_tilde, unexpanded_variables

# `sqlite+aiosqlite://`
_DATABASE_URL = re.compile(r"(?P<scheme>(?P<database>\w+)(?:\+(?P<driver>\w+))?)://")
_ASYNC_DRIVERS = {"sqlite": "aiosqlite", "postgresql": "asyncpg", "mysql": "aiomysql"}
_BLOCKING_DRIVERS = ("pysqlite", "pysqlcipher", "psycopg2", "pg8000", "pymysql", "mysqldb", "mysqlconnector")
_SQLITE_URL = "sqlite+aiosqlite:///sessions.db"
_RUNNER_FAILS = "Creating the runner fails."
# What follows when each block is not installed.
_EFFECTS_IF_INACTIVE = {
    "identity": "nothing is signed",
    "trust": "nothing is checked",
    "attestation": "nothing is recorded",
}


def runner_findings(scopes: SpecScopes, root: Mapping) -> Iterator[Finding]:
    """The findings for `server`, `runner`, `identity`, `trust` and `attestation`."""
    has_runner = not root.get("runner").is_null
    identity = root.get("identity")

    yield from unexpanded_variables(root.get("server", "url"))
    if has_runner:
        yield from _import_path_findings(scopes, root.get("runner"))
        yield from _service_findings(root)
    yield from _inactive_blocks(root)

    provider = root.get("attestation", "provider")
    if has_runner and provider.string == "local" and identity.is_null:
        message = f"`local` attestation signs its log, and has no key to sign with. {_RUNNER_FAILS} Add `identity`."
        yield Finding("missing-key", ERROR, provider.span, message)

    did = identity.entry("did")
    if did is not None and did.value and identity.get("did_method").string in (None, "key"):
        message = "`did` is ignored, and the DID is derived from the key. To use it, set `did_method: web`."
        yield Finding("ignored-field", WARNING, did.key.span, message)


def _import_path_findings(scopes: SpecScopes, runner: Node) -> Iterator[Finding]:
    """Findings for the import paths. A service that is none of its keywords counts as one, and may have meant one."""
    sessions = runner.get("session_service")
    artifacts = runner.get("artifact_service")
    for finding in reference_findings(scopes.project, runner_references(scopes)):
        if finding.rule != "bad-import-path":
            yield finding
        elif isinstance(sessions, Scalar) and sessions.span.touches(finding.span.start):
            yield _with_session_service_advice(finding, sessions)
        elif isinstance(artifacts, Scalar) and artifacts.span.touches(finding.span.start):
            yield replace(finding, fixes=finding.fixes or _artifact_service_fixes(artifacts))
        else:
            yield finding
    for service in (sessions, artifacts):
        yield from not_callable_findings(scopes.project, service, "the service's class", _RUNNER_FAILS)


def _with_session_service_advice(finding: Finding, service: Scalar) -> Finding:
    """The finding for a `session_service` that is no import path, with fixes if it is clear what was meant."""
    if service.value.startswith("postgres://"):
        return replace(finding, fixes=(change_to(service, "postgresql+asyncpg", (0, len("postgres"))),))
    if _means(service, "memory"):
        return replace(finding, fixes=(change_to(service, "memory"),))
    if not _means(service, "database") and service.value != "db":
        return finding
    message = (
        f"{code(service.value)} is taken for an import path, although orxhestra's reference lists `database`. "
        f"{COMPOSER_RAISES} Write the database's URL with an async driver, such as {code(_SQLITE_URL)}."
    )
    return replace(finding, message=message, fixes=(change_to(service, _SQLITE_URL), change_to(service, "memory")))


def _artifact_service_fixes(service: Scalar) -> tuple[Fix, ...]:
    if service.value.lower() == "none":
        return (Fix("Change to `null`", (set_value(service, None),)),)
    if service.value.startswith(("./", "../", "/")):
        return (change_to(service, f"file:{service.value}"),)
    return tuple(change_to(service, keyword) for keyword in ("memory", "file") if _means(service, keyword))


def _means(service: Scalar, keyword: str) -> bool:
    """Whether a value is a typo for a keyword, or holds it, as `in_memory` does."""
    text: str = service.value
    return nearest(text, [keyword]) is not None or (keyword in text.lower() and text.replace("-", "_").isidentifier())


def _service_findings(root: Node) -> Iterator[Finding]:
    """Findings for the URLs and paths that a runner opens."""
    sessions = root.get("runner", "session_service")
    if isinstance(sessions, Scalar) and (sessions.string or "").startswith(DATABASE_SCHEMES):
        yield from _database_url_findings(sessions)
        yield from unexpanded_variables(sessions)
    artifacts = root.get("runner", "artifact_service")
    if (artifacts.string or "").startswith("file:"):
        yield from unexpanded_variables(artifacts)
        yield from unexpanded_tilde(artifacts, prefix="file:")
    yield from unexpanded_tilde(root.get("identity", "signing_key"))
    yield from unexpanded_tilde(root.get("attestation", "path"))


def _inactive_blocks(root: Mapping) -> Iterator[Finding]:
    for name, effect in _EFFECTS_IF_INACTIVE.items():
        block = root.entry(name)
        if block is None or not isinstance(block.value, Mapping):
            continue
        required = ["runner", "identity"] if name == "trust" else ["runner"]
        missing = [key for key in required if root.get(key).is_null]
        if not missing:
            continue
        message = f"Without {code_list(missing)}, {code(name)} has no effect, and {effect}. Add {code_list(missing)}."
        fixes: tuple[Fix, ...] = ()
        if missing == ["runner"] and not root.entry("runner"):
            fixes = (Fix("Add `runner: {}`", (add_entries(root, {"runner": {}}),)),)
        yield Finding("inactive-block", WARNING, block.key.span, message, fixes)


def _database_url_findings(url: Scalar) -> Iterator[Finding]:
    match = _DATABASE_URL.match(url.value)
    if match is None or match["database"] not in _ASYNC_DRIVERS:
        message = (
            f"This starts like a database URL, but is not one. {_RUNNER_FAILS} "
            f"Write a complete URL, such as {code(_SQLITE_URL)}."
        )
        yield Finding("bad-database-url", ERROR, url.span, message)
        return

    database = match["database"]
    driver = match["driver"]
    async_driver = _ASYNC_DRIVERS[database]
    needs_other_driver = driver is None or driver in _BLOCKING_DRIVERS or nearest(driver, [async_driver])
    if not needs_other_driver:
        return
    # SQLAlchemy 2.1 picks an async-capable driver for a bare `postgresql`, and 2.0 does not.
    if database == "postgresql" and driver is None:
        severity = WARNING
        outcome = "may fail"
    else:
        severity = ERROR
        outcome = "fails"
    scheme = f"{database}+{async_driver}"
    message = f"This URL names no async driver. Creating the runner {outcome}. Start it with {code(scheme)}."
    part = match.span("scheme")
    yield Finding("bad-database-url", severity, url.span_of(*part), message, (change_to(url, scheme, part),))
