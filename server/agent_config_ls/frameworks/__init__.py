"""All that is particular to one framework. The first to recognise a file takes it.

A framework's `__init__` imports the rest of it inside `recognise`, so that one more adds nothing to the start.
"""

from . import crewai, little_loops, lllm, orx

# CrewAI comes last, as telling whether a YAML file is a crew's takes a look at the project's Python.
FRAMEWORKS = (orx.FRAMEWORK, little_loops.FRAMEWORK, lllm.FRAMEWORK, crewai.FRAMEWORK)
# For messages: "orxhestra or little-loops or LLLM or CrewAI".
ANY_FRAMEWORK = " or ".join(framework.name for framework in FRAMEWORKS)
