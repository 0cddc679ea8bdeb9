"""The runner's services, and the blocks that only a runner installs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Mapping, Node, Scalar

from ..catalog import DATABASE_SCHEMES
from ..scopes.references import runner_references
from ..scopes.spec_scopes import SpecScopes
from .unexpanded import unexpanded_tilde, unexpanded_variables

# `sqlite+aiosqlite://`
_DATABASE_URL = re.compile(r"(?P<scheme>(?P<database>\w+)(?:\+(?P<driver>\w+))?)://")
_ASYNC_DRIVERS = {"sqlite": "aiosqlite", "postgresql": "asyncpg", "mysql": "aiomysql"}
_BLOCKING_DRIVERS = ("pysqlite", "pysqlcipher", "psycopg2", "pg8000", "pymysql", "mysqldb", "mysqlconnector")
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
        yield from unresolved_findings(runner_references(scopes))
        yield from _service_findings(root)
    yield from _inactive_blocks(root)

    provider = root.get("attestation", "provider")
    if has_runner and provider.string == "local" and identity.is_null:
        message = "`local` attestation signs its log, so it needs an `identity` block. Building the runner raises."
        yield Finding("missing-key", ERROR, provider.span, message)

    did = identity.entry("did")
    if did is not None and did.value and identity.get("did_method").string in (None, "key"):
        yield Finding("ignored-field", WARNING, did.key.span, "`did` is ignored unless `did_method` is `web`.")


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
        message = f"Without {code_list(missing)}, {code(name)} is not installed, and {effect}."
        fixes: tuple[Fix, ...] = ()
        if missing == ["runner"] and not root.entry("runner"):
            fixes = (Fix("Add `runner: {}`", (add_entries(root, {"runner": {}}),)),)
        yield Finding("inactive-block", WARNING, block.key.span, message, fixes)


def _database_url_findings(url: Scalar) -> Iterator[Finding]:
    match = _DATABASE_URL.match(url.value)
    if match is None or match["database"] not in _ASYNC_DRIVERS:
        message = (
            "Text that starts like this is taken for a database URL, such as `sqlite+aiosqlite:///sessions.db`. "
            "Building the runner raises."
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
        outcome = "may raise"
    else:
        severity = ERROR
        outcome = "raises"
    scheme = f"{database}+{async_driver}"
    message = f"This URL needs an async driver, such as {code(scheme)}. Building the runner {outcome}."
    part = match.span("scheme")
    yield Finding("bad-database-url", severity, url.span_of(*part), message, (change_to(url, scheme, part),))
