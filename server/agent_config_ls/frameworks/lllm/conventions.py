"""What each text in LLLM's files is for, how LLLM takes secrets, and what a new file starts with."""

from agent_config_ls.model.conventions import Conventions, keys
from agent_config_ls.syntax.tree import KeyPath

_CONFIG_STARTER = """\
global:
  model_name: ${1:gpt-5.4-mini}
agent_configs:
  - name: ${2:assistant}
    system_prompt: ${3:Answer the user's questions.}
"""
_MANIFEST_STARTER = """\
[package]
name = "${1:my_package}"
version = "0.1.0"
"""


def _secret_advice(path: KeyPath) -> str:
    # LLLM expands no variable in a config. LiteLLM, which makes the calls, reads each provider's own.
    return "Remove it, and set the provider's environment variable, such as `OPENAI_API_KEY`."


CONFIG_CONVENTIONS = Conventions(
    _secret_advice,
    prose_keys=keys("system_prompt prompt_template truncation_indicator"),
    name_keys=keys(
        """
        base name model_name system_prompt_path tactic_type invoker api_type type tools skills activate_proxies
        api_base base_url api_key
        """
    ),
    starter=_CONFIG_STARTER,
)
MANIFEST_CONVENTIONS = Conventions(
    _secret_advice,
    prose_keys=keys("description"),
    name_keys=keys("name packages paths path alias as prefix under"),
    starter=_MANIFEST_STARTER,
)
