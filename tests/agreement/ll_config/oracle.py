"""What little-loops does with a project's config: it loads it, starts a session and expands placeholders.

No transport is opened and no loop runs.
"""

import dataclasses
import logging
import os
import re
from unittest import mock

from little_loops.config import BRConfig
from little_loops.config.core import resolve_config_path
from little_loops.config.features import NextConfigError
from little_loops.hooks.session_start import _validate_features
from little_loops.skill_expander import _substitute_config
from little_loops.transport import _TRANSPORT_REGISTRY, wire_transports

_NO_HOST = ""
_HOST_FOLDERS = (".codex", ".gemini", ".omp", ".kimi-code", ".qwen")
_LOCAL_FILE = ".ll/ll.local.md"
# The sections whose dataclasses do not have the shape of the file.
_RESHAPED_SECTIONS = ("parallel", "next", "mcp")
# Such as `{{config.project.name}}`.
_PLACEHOLDER = re.compile(r"\{\{config\.[^}]+\}\}")


def run_framework(root):
    """The report on a workspace, which is loaded with no host selected, and again for each host that has a folder.

    failures  the exception of each config that fails
    configs   for each other, its `merged` and `effective` values, `warnings`, `expansions` and `host`
    """
    report = {"failures": {}, "configs": {}}
    hosts = [folder for folder in _HOST_FOLDERS if (root / folder).is_dir()]
    for host in (_NO_HOST, *hosts):
        os.environ.update(LL_STATE_DIR=host, LL_HOOK_HOST="")
        file = _config_file(root)
        try:
            report["configs"][file] = _load(root, host)
        except Exception as error:
            report["failures"][file] = error
    return report


def _config_file(root):
    """The JSON config that little-loops reads, or the local overrides if there is none."""
    path = resolve_config_path(root)
    if path is None:
        return _LOCAL_FILE
    return path.relative_to(root).as_posix()


def _load(root, host):
    config = BRConfig(root)
    effective = _effective_values(config)
    warnings = _validate_features(config._raw_config, project_root=root) + _transport_warnings(config.events)
    return {
        "merged": config._raw_config,
        "effective": effective,
        "warnings": warnings,
        "expansions": _expansions(root, config),
        "host": host,
    }


def _effective_values(config):
    """The result of `to_dict()`, with the loaded values that it leaves out. `next` is None if it is refused."""
    values = config.to_dict()
    for name in values.keys() - _RESHAPED_SECTIONS:
        section = getattr(config, name, None)
        if dataclasses.is_dataclass(section):
            _add_missing(values[name], dataclasses.asdict(section))
    _add_missing(values["analytics"]["capture"], dataclasses.asdict(config.analytics_capture))
    _add_missing(values["mcp"]["http"], dataclasses.asdict(config.mcp.http))
    _add_missing(values["mcp"]["resources"], dataclasses.asdict(config.mcp.resources))
    values["parallel"]["timeout_kill_grace_seconds"] = config.parallel.base.timeout_kill_grace_seconds
    try:
        values["next"] = {"loop_history": {"weights": config.next.resolve_loop_history_weights()}}
    except NextConfigError:
        values["next"] = None
    return values


def _add_missing(values, additions):
    """Adds to `values`, at every depth, the keys that only `additions` has."""
    for key, addition in additions.items():
        values.setdefault(key, addition)
        if isinstance(values[key], dict) and isinstance(addition, dict):
            _add_missing(values[key], addition)


def _transport_warnings(events):
    """The warnings of the real wiring. It is given only the transports that it skips, so that none is opened."""
    skipped = []
    for name in events.transports:
        is_unknown = name not in _TRANSPORT_REGISTRY
        if is_unknown or (name == "webhook" and events.webhook.url is None):
            skipped.append(name)
    with mock.patch.object(logging.getLogger("little_loops.transport"), "warning") as warning:
        wire_transports(mock.Mock(), dataclasses.replace(events, transports=skipped))
    return [call.args[0] for call in warning.call_args_list]


def _expansions(root, config):
    """The text that each placeholder in the project's commands expands to."""
    expansions = {}
    for path in root.glob(".claude/commands/ll/*.md"):
        for placeholder in _PLACEHOLDER.findall(path.read_text(encoding="utf-8")):
            expansions[placeholder] = _substitute_config(placeholder, config)
    return expansions
