"""Which placeholders `crewai run` asks for."""

from __future__ import annotations

from ...shared.placeholders import Placeholder


def is_asked_for(placeholder: Placeholder) -> bool:
    """Whether `crewai run` sees a placeholder. Unlike the kickoff, it passes over one that touches another brace."""
    before, after = characters_around(placeholder)
    return before != "{" and after != "}"


def characters_around(placeholder: Placeholder) -> tuple[str, str]:
    """The character before a placeholder's opening brace, and that after its closing one. Either may be empty."""
    start, end = placeholder.part
    text: str = placeholder.scalar.value
    return text[max(start - 2, 0) : start - 1], text[end + 1 : end + 2]
