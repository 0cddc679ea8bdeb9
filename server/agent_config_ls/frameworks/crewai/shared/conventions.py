"""What each text of an agent, a task or a crew is for, and how CrewAI takes secrets."""

from agent_config_ls.model.conventions import Conventions, keys
from agent_config_ls.syntax.tree import KeyPath

from ..catalog.constants import MODEL_KEYS


def _secret_advice(path: KeyPath) -> str:
    if any(key in path for key in MODEL_KEYS):
        return "Remove it, and set the provider's variable, such as `OPENAI_API_KEY`, in the project's `.env`."
    return "Move it to the project's `.env`, which CrewAI loads, and have the tool or your Python read that variable."


def crew_conventions(starter: str) -> Conventions:
    """The conventions of a file of a crew, which starts with `starter`."""
    return Conventions(
        _secret_advice,
        prose_keys=keys(
            """
            role goal backstory description expected_output guardrail guardrails system_template prompt_template
            response_template system_prompt plan_prompt refine_prompt
            """
        ),
        name_keys=keys(
            """
            model base_url api_key agent agents manager_agent tools tool_type python output_file output_log_file
            prompt_file output_json output_pydantic from_repository mcps apps
            """
        ).union(MODEL_KEYS),
        starter=starter,
    )
