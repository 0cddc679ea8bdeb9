"""The values that a fix writes where only the user knows the right one, and the warning while one stands."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.syntax.tree import Node

from .findings import WARNING, Finding
from .wording import code

PROMPT_PLACEHOLDER = "Describe the task."
MODEL_PLACEHOLDER = "MODEL"
TEXT_PLACEHOLDER = "Fill this in."


def prompt_placeholder_findings(prompt: Node) -> Iterator[Finding]:
    """A warning if a prompt is still the placeholder."""
    if prompt.string == PROMPT_PLACEHOLDER:
        yield _finding(prompt, "The model gets it as the agent's only instructions. Write what the agent should do.")


def text_placeholder_findings(text: Node) -> Iterator[Finding]:
    """A warning if a part of a prompt is still the placeholder."""
    if text.string == TEXT_PLACEHOLDER:
        yield _finding(text, "The model gets it as it is written. Write your own text.")


def model_placeholder_findings(model: Node) -> Iterator[Finding]:
    """A warning if a model's name is still the placeholder."""
    if model.string == MODEL_PLACEHOLDER:
        yield _finding(model, "The agent's first call of the model fails. Write the name of a model.")


def _finding(node: Node, consequence: str) -> Finding:
    message = f"{code(node.string)} is only a placeholder. {consequence}"
    return Finding("unfilled-placeholder", WARNING, node.span.first_line, message, is_local=True)
