"""What each text in a spec is for, how orxhestra takes secrets, and what a new spec starts with."""

from agent_config_ls.model.conventions import Conventions, keys
from agent_config_ls.syntax.tree import KeyPath

_STARTER = """\
main_agent: ${1:assistant}
defaults:
  model:
    provider: ${2:openai}
    name: ${3:gpt-5.4-mini}
agents:
  ${1:assistant}:
    instructions: ${4:Answer the user's questions.}
"""


def _secret_advice(path: KeyPath) -> str:
    if path[:1] == ("identity",):
        return "Write `${VARIABLE}` in its place, which orxhestra expands here from the environment."
    if path[:1] == ("models",) or "model" in path:
        return "Remove it, and set the provider's environment variable, such as `OPENAI_API_KEY`."
    return "orxhestra expands no variable here. Move this part into Python, and read the secret from the environment."


SPEC_CONVENTIONS = Conventions(
    _secret_advice,
    prose_keys=keys("instructions description prompt content"),
    name_keys=keys(
        """
        main_agent agent agents targets tools skills model provider name type builtin function should_continue
        output_key output_schema url base_url server path directory app_name session_service artifact_service
        id did trusted_dids denied_dids signing_key api_key
        """
    ),
    starter=_STARTER,
)
