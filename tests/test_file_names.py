"""The editors each list the server's file suffixes again."""

import json
import re
from pathlib import Path

from agent_config_ls.model.walk import CONFIG_SUFFIXES

REPOSITORY = Path(__file__).parents[1]

# Both editors have the same names for these.
LANGUAGES = {
    ".yaml": {"yaml"},
    ".yml": {"yaml"},
    ".toml": {"toml"},
    ".json": {"json", "jsonc"},
    ".jsonc": {"jsonc"},
    ".md": {"markdown"},
    ".py": {"python"},
}


def read(name):
    return (REPOSITORY / name).read_text(encoding="utf-8")


def served_languages():
    return {language for suffix in CONFIG_SUFFIXES for language in LANGUAGES[suffix]}


def filetypes(lua):
    (names,) = re.findall(r"filetypes = \{(.*?)\}", lua)
    return set(re.findall(r"'(\w+)'", names))


def suffixes_of(glob):
    """The suffixes that a glob such as `**/*.{a,b}` or `**/{x.a,y.b}` can match."""
    start, _, choices = glob.removesuffix("}").partition("{")
    return {Path(start + choice).suffix for choice in choices.split(",")}


def test_neovim_attaches_to_every_language():
    assert filetypes(read("neovim/lsp/agent_config_ls.lua")) == served_languages()


def test_the_neovim_snippet_in_the_docs_attaches_to_every_language():
    assert filetypes(read("docs/editors.md")) == served_languages()


def test_vs_code_sends_every_suffix():
    globs = re.findall(r'pattern: "(.*?)"', read("vscode-extension/src/selectors.ts"))
    assert {suffix for glob in globs for suffix in suffixes_of(glob)} == set(CONFIG_SUFFIXES)


def test_every_language_activates_the_vs_code_extension():
    events = json.loads(read("vscode-extension/package.json"))["activationEvents"]
    languages = {event.removeprefix("onLanguage:") for event in events if event.startswith("onLanguage:")}
    # TOML is plain text unless another extension brings the language.
    assert languages == served_languages() | {"plaintext"}
