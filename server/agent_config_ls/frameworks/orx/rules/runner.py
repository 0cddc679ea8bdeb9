"""The runner's services, and the blocks that only a runner installs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.editing import add_entries, change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.wording import code, nearest
from agent_config_ls.syntax.tree import Mapping, Node, string_scalars

from ..scopes.references import DATABASE_SCHEMES, Names
from .unexpanded import unexpanded, unexpanded_home

_URL = re.compile(r"(\w+)(?:\+(\w+))?://")
_ASYNC_DRIVERS = {"sqlite": "aiosqlite", "postgresql": "asyncpg", "mysql": "aiomysql"}
_BLOCKING_DRIVERS = ("pysqlite", "pysqlcipher", "psycopg2", "pg8000", "pymysql", "mysqldb", "mysqlconnector")
_EFFECTS = {"identity": "nothing is signed", "trust": "nothing is checked", "attestation": "nothing is recorded"}


def in_runtime(names: Names) -> Iterator[Finding]:
    root = names.spec.root
    runner, identity = root.get("runner"), root.get("identity")
    yield from unexpanded(root.get("server", "url"))
    if not runner.is_null:
        yield from unresolved_findings(names.in_runner())
        yield from _database_url(runner.get("session_service"))
        if (artifacts := runner.get("artifact_service")).string and artifacts.string.startswith("file:"):
            yield from (*unexpanded(artifacts), *unexpanded_home(artifacts, "file:"))
        yield from (*unexpanded_home(identity.get("signing_key")), *unexpanded_home(root.get("attestation", "path")))
    for block in filter(None, map(root.entry, _EFFECTS)):
        lacking = ["runner"] * runner.is_null + ["identity"] * (block.name == "trust" and identity.is_null)
        if lacking and isinstance(block.value, Mapping) and isinstance(root, Mapping):
            message = (
                f"Without {' and '.join(map(code, lacking))}, {code(block.name)} is not installed, "
                f"and {_EFFECTS[block.name]}."
            )
            is_evident = lacking == ["runner"] and not root.entry("runner")
            fixes = (Fix("Add `runner: {}`", (add_entries(root, {"runner": {}}),)),) if is_evident else ()
            yield Finding("inactive-block", WARNING, block.key.span, message, fixes)
    if (provider := root.get("attestation", "provider")).string == "local" and identity.is_null and not runner.is_null:
        message = "`local` attestation signs its log, so it needs an `identity` block. Building the runner raises."
        yield Finding("missing-key", ERROR, provider.span, message)
    if identity.get("did") and identity.get("did_method").string in (None, "key") and (did := identity.entry("did")):
        yield Finding("ignored-field", WARNING, did.key.span, "`did` is ignored unless `did_method` is `web`.")


def _database_url(service: Node) -> Iterator[Finding]:
    for url in string_scalars([service]):
        if not url.value.startswith(DATABASE_SCHEMES):
            return
        found = _URL.match(url.value)
        if found is None or found[1] not in _ASYNC_DRIVERS:
            message = (
                "Text that starts like this is taken for a database URL, such as `sqlite+aiosqlite:///sessions.db`."
            )
            yield Finding("bad-database-url", ERROR, url.span, f"{message} Building the runner raises.")
        elif found[2] is None or found[2] in _BLOCKING_DRIVERS or nearest(found[2], [_ASYNC_DRIVERS[found[1]]]):
            # SQLAlchemy 2.1 picks an async-capable driver for a bare `postgresql`, and 2.0 does not.
            is_sure = found[2] is not None or found[1] != "postgresql"
            scheme, part = f"{found[1]}+{_ASYNC_DRIVERS[found[1]]}", (0, found.end() - len("://"))
            message = (
                f"This URL needs an async driver, such as {code(scheme)}. "
                f"Building the runner {'raises' if is_sure else 'may raise'}."
            )
            yield Finding(
                "bad-database-url",
                ERROR if is_sure else WARNING,
                url.span_of(*part),
                message,
                (change_to(url, scheme, part),),
            )
        yield from unexpanded(url)
