"""Whether a model is asked of a server that the user chose, which may call its models anything."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path

from agent_config_ls.syntax.tree import Node

from ..files import Files
from ..project_roots import project_root
from .uses import ModelUse

# `base_url`, `openai_api_base`, `azure_endpoint`, `deployment_name` and the like, and switches such as `custom_openai`.
_SERVER_OPTION = re.compile(r"base_url|api_base|api_url|endpoint|deployment|custom_(?:llm|openai)|litellm_proxy")
# `OPENAI_BASE_URL=http://...`, or the same in JSON or in Python's `os.environ`, outside a comment.
_BASE_URL_VARIABLE = re.compile(
    r"""^[^#\n]*?(?<![A-Z])(?P<provider>[A-Z]+)_(?:API_BASE|BASE_URL|API_URL)["'\]]*[ \t]*[=:][ \t"']*[^\s"'#]""", re.M
)


def names_own_server(options: Node) -> bool:
    """Whether a mapping gives a base URL or a deployment."""
    return any(_is_server_option(str(entry.name)) and entry.value for entry in options.pairs())


def has_own_server(files: Files, path: Path, use: ModelUse) -> bool:
    """Whether a use in a file has a base URL or a deployment: in its options, or in a variable for its provider."""
    if names_own_server(use.options) or names_own_server(use.options.get("client_params")):
        return True
    providers = set(files.fact(_providers_in_dotenv_files, path.parent, project_root(files, path)))
    for setting_file in use.setting_files:
        providers |= files.fact(_providers_with_base_url, setting_file)
    return any(provider in providers for provider, _ in use.naming.readings(use.name.string or ""))


def _providers_in_dotenv_files(files: Files, start: Path, root: Path) -> set[str]:
    """The providers to which a `.env` gives a base URL, in a folder or above it, up to the project's root."""
    providers = set()
    for folder in (start, *start.parents):
        if folder.is_relative_to(root):
            providers |= _providers_with_base_url(files, folder / ".env")
            # Its other lines hold secrets.
            files.forget_text(folder / ".env")
    return providers


def _providers_with_base_url(files: Files, path: Path) -> set[str]:
    return {match["provider"].lower() for match in _BASE_URL_VARIABLE.finditer(files.text(path))}


# Each keystroke asks about every key of every agent.
@lru_cache(maxsize=1024)
def _is_server_option(name: str) -> bool:
    return _SERVER_OPTION.search(name) is not None
