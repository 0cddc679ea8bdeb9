"""A small orxhestra spec, to which a test adds the lines that it is about."""

import textwrap


def spec(agent="instructions: Help.", top_level=""):
    """The marked text of a spec whose main agent, `guide`, has the lines of `agent`."""
    lines = textwrap.indent(textwrap.dedent(agent).strip("\n"), "    ")
    return f"-- orx.yaml --\nmain_agent: guide\nagents:\n  guide:\n{lines}\n{top_level}"
