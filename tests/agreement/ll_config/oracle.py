"""What little-loops does with a project's config: it loads it, starts a session and expands placeholders.

No transport is opened and no loop runs.
"""

import dataclasses
import logging
import os
import re
from contextlib import suppress
from unittest import mock

from little_loops.config import BRConfig
from little_loops.config.core import resolve_config_path
from little_loops.config.features import NextConfigError
from little_loops.hooks.session_start import _validate_features
from little_loops.skill_expander import _substitute_config
from little_loops.transport import _TRANSPORT_REGISTRY, wire_transports

HOST_FOLDERS = (".codex", ".gemini", ".omp", ".kimi-code", ".qwen")
LOCAL_FILE = ".ll/ll.local.md"
# Their dataclasses do not have the shape of the file.
RESHAPED_SECTIONS = ("parallel", "next", "mcp")


def filled(shown, held):
    for key, value in held.items():
        if isinstance(shown.setdefault(key, value), dict) and isinstance(value, dict):
            filled(shown[key], value)
    return shown


def effective(config):
    """`to_dict()`, and the loaded values that it leaves out."""
    values = config.to_dict()
    for name in values.keys() - RESHAPED_SECTIONS:
        if dataclasses.is_dataclass(section := getattr(config, name, None)):
            filled(values[name], dataclasses.asdict(section))
    filled(values["analytics"]["capture"], dataclasses.asdict(config.analytics_capture))
    filled(values["mcp"]["http"], dataclasses.asdict(config.mcp.http))
    filled(values["mcp"]["resources"], dataclasses.asdict(config.mcp.resources))
    values["parallel"]["timeout_kill_grace_seconds"] = config.parallel.base.timeout_kill_grace_seconds
    with suppress(NextConfigError):
        values["next"] = {"loop_history": {"weights": config.next.resolve_loop_history_weights()}}
        return values
    return {**values, "next": None}


def transport_warnings(events):
    """The real wiring gets only the names that it skips."""
    names = [
        n for n in events.transports if n not in _TRANSPORT_REGISTRY or (n, events.webhook.url) == ("webhook", None)
    ]
    with mock.patch.object(logging.getLogger("little_loops.transport"), "warning") as warning:
        wire_transports(mock.Mock(), dataclasses.replace(events, transports=names))
    return [call.args[0] for call in warning.call_args_list]


def expansions(root, config):
    texts = (path.read_text(encoding="utf-8") for path in root.glob(".claude/commands/ll/*.md"))
    found = (placeholder for text in texts for placeholder in re.findall(r"\{\{config\.[^}]+\}\}", text))
    return {placeholder: _substitute_config(placeholder, config) for placeholder in found}


def load(root):
    config = BRConfig(root)
    return {
        "merged": config._raw_config,
        "effective": effective(config),
        "warnings": _validate_features(config._raw_config, project_root=root) + transport_warnings(config.events),
        "expansions": expansions(root, config),
    }


def judge(root):
    """Once with no host selected, and once for each host that has a config of its own."""
    report = {"failures": {}, "configs": {}}
    for host in ("", *(folder for folder in HOST_FOLDERS if (root / folder).is_dir())):
        os.environ.update(LL_STATE_DIR=host, LL_HOOK_HOST="")
        path = resolve_config_path(root)
        file = path.relative_to(root).as_posix() if path else LOCAL_FILE
        try:
            report["configs"][file] = {**load(root), "host": host}
        except Exception as error:
            report["failures"][file] = error
    return report
