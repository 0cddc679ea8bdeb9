"""What editors' settings, key bindings and plugins that were written for the first release, a2958a6, rely on.

The tests in real editors show that the commands work. These hold their names. Add to them; never loosen them.
"""

import json
import re
from pathlib import Path

import pytest
import yaml
from lsp_client import Client

from support.command_line import CLEAN_SPEC, COMMAND

REPOSITORY = Path(__file__).parents[2]


def text_of(file):
    """The text of one of the repository's files."""
    return (REPOSITORY / file).read_text(encoding="utf-8")


def test_the_commands_and_settings_of_vs_code():
    extension = json.loads(text_of("vscode-extension/package.json"))
    assert (extension["publisher"], extension["name"]) == ("agent-config-ls", "agent-config-ls")
    commands = {command["command"] for command in extension["contributes"]["commands"]}
    assert commands >= {"agentConfig.showEffectiveConfig", "agentConfig.restart", "agentConfig.showLog"}
    settings = extension["contributes"]["configuration"]["properties"]
    for name in ("serverPath", "pythonPath", "lllmConfig"):
        assert settings[f"agentConfig.{name}"].items() >= {"type": "string", "default": ""}.items()


def test_the_command_and_the_config_of_neovim():
    commands = re.findall(
        r"^vim\.api\.nvim_create_user_command\('(\w+)'", text_of("neovim/plugin/agent_config_ls.lua"), re.M
    )
    assert "AgentConfigEffective" in commands
    assert "cmd = { 'agent-config-ls' }" in text_of("neovim/lsp/agent_config_ls.lua")


def test_the_pre_commit_hook():
    assert "agent-config-ls" in [hook["id"] for hook in yaml.safe_load(text_of(".pre-commit-hooks.yaml"))]


@pytest.mark.parametrize("name", ["ll-config", "ll-loop", "lllm-config", "lllm-manifest", "orx"])
def test_the_schemas_that_editors_point_to(name):
    assert json.loads(text_of(f"schemas/{name}.schema.json"))["properties"]


@pytest.mark.parametrize("flags", [[], ["--stdio"], ["--stdio", "--clientProcessId=1"]])
def test_the_ways_to_start_the_server_and_its_own_requests(tmp_path, flags):
    spec = tmp_path / "orx.yaml"
    other = tmp_path / "other.yaml"
    with Client([*COMMAND, *flags], tmp_path) as client:
        client.open(spec, CLEAN_SPEC)
        client.open(other, "a: 1\n")

        def ask(name, path, **params):
            return client.request(f"agent-config-ls/{name}", {"uri": path.as_uri(), **params})

        assert yaml.safe_load(ask("effectiveConfig", spec)["text"])["main_agent"] == "lead"
        assert yaml.safe_load(ask("effectiveConfig", spec, agent="lead")["text"])["type"] == "llm"
        assert ask("effectiveConfig", other)["error"]
        assert ask("status", spec).items() >= {"title": "orxhestra spec", "reason": None}.items()
        assert ask("status", other)["title"] is None
        assert ask("status", other)["reason"]
