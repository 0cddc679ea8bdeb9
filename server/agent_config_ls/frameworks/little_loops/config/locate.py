"""Where little-loops looks for its config."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files

CONFIG_NAME = "ll-config.json"
LOCAL_NAME = "ll.local.md"
STATE_FOLDER = ".ll"
OLD_FOLDER = ".claude"
# A config in one of these comes first when `LL_HOOK_HOST` or `LL_STATE_DIR` selects its host.
HOST_FOLDERS = (".codex", ".gemini", ".omp", ".kimi-code", ".qwen")
COMMANDS_FOLDER = (".claude", "commands", "ll")


def root_of(config: Path) -> Path:
    """The project that a config or a local file belongs to."""
    folder = config.parent
    return folder.parent if folder.name in (STATE_FOLDER, OLD_FOLDER, *HOST_FOLDERS) else folder


def config_in_use(files: Files, root: Path) -> Path | None:
    """The one JSON file that is read when no host is selected."""
    return next((path for path in (root / STATE_FOLDER / CONFIG_NAME, root / CONFIG_NAME) if files.is_file(path)), None)
