"""The line break that `>` and `|` leave at the end of a name."""

from __future__ import annotations

from agent_config_ls.model.conventions import Role
from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import Fix
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar

from .written import Slip, Written


def is_one_line_with_break(scalar: Scalar, role: Role) -> bool:
    """Whether a string that is no prose or command is one line that ends in a line break."""
    text = scalar.string
    if text is None or not text.endswith("\n") or role in (Role.PROSE, Role.COMMAND):
        return False
    return len(text.strip().splitlines()) == 1


def line_break_slip(written: Written) -> Slip:
    """The slip in such a string."""
    scalar = written.scalar
    problem = f"This {code(written.key)} ends in a line break (a newline)."
    advice = "Remove the `\\n`."
    if scalar.is_block:
        problem = f"{code(scalar.quote)} leaves a line break (a newline) at the end of this {code(written.key)}."
        advice = f"Write the value without {code(scalar.quote)}, on one line."
    consequence = "It becomes part of the name, which then matches nothing." if written.role is Role.NAME else ""
    fixes = (Fix("Remove the line break", (set_text(scalar, scalar.value.strip()),)),)
    return Slip("trailing-newline", scalar.span.first_line, problem, consequence, advice, fixes, written.is_rejected_by)
