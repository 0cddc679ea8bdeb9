"""All that is particular to one framework. The first to recognise a file takes it."""

from . import little_loops, lllm, orx

FRAMEWORKS = (orx.FRAMEWORK, little_loops.FRAMEWORK, lllm.FRAMEWORK)
# For messages: "orxhestra or little-loops or LLLM".
ANY_FRAMEWORK = " or ".join(framework.name for framework in FRAMEWORKS)
