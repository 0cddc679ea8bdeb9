"""A file that lacks `name`, `initial` or `states`."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import Finding
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.wording import code_list

from ..catalog.constants import REFUSED
from ..catalog.schema import loop_schema
from ..resolve.dependents import dependents_of
from ..resolve.loop import Loop


def missing_required_key_findings(loop: Loop) -> Iterator[Finding]:
    """The error for a loop that lacks required keys. A library or a base gets none, as it is not run on its own."""
    if not loop.missing_keys or not loop.knows_structure or _is_library_or_base(loop):
        return
    missing = code_list(loop.missing_keys)
    message = f"A loop needs {missing}, unless another loop inherits from it or imports it. {REFUSED}"
    # A misspelt `from` or `flow` would have supplied them too.
    keys = [*loop.missing_keys, "from", "flow"]
    yield missing_key_finding(loop.document.root, loop_schema(), keys, loop.document.source.first_line, message)


def _is_library_or_base(loop: Loop) -> bool:
    """Whether a file that cannot be run looks like a library, is a base under `lib/`, or has a loop built from it."""
    has_fragments = loop.document.root.entry("fragments") is not None
    if has_fragments and "initial" in loop.missing_keys and "states" in loop.missing_keys:
        return True
    is_under_lib = "lib" in loop.path.relative_to(loop.lookup.project.loops_folder).parts
    if is_under_lib and ("initial" in loop.missing_keys or "states" in loop.missing_keys):
        return True
    return any(dependents_of(loop.lookup.files, loop.lookup.project, loop.path))
