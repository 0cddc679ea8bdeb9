"""The names of little-loops' config files and folders, and the sentences that several rules share."""

CONFIG_NAME = "ll-config.json"
LOCAL_NAME = "ll.local.md"
STATE_FOLDER = ".ll"
# Earlier releases read their config from here.
OLD_CONFIG_FOLDER = ".claude"
# A config in one of these comes first when `LL_HOOK_HOST` or `LL_STATE_DIR` selects its host.
HOST_FOLDERS = (".codex", ".gemini", ".omp", ".kimi-code", ".qwen")
# Each of these holds the config of the folder above it.
CONFIG_FOLDERS = (STATE_FOLDER, OLD_CONFIG_FOLDER, *HOST_FOLDERS)
COMMANDS_FOLDER = (".claude", "commands", "ll")

CATEGORIES_PATH = ("issues", "categories")

RAISES = "little-loops fails to load this config."
WARNS_AT_SESSION_START = "little-loops warns at the start of each session."
SKIPS_EXTENSION = "little-loops logs a warning and skips the extension."
