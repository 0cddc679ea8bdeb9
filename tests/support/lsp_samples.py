"""Small projects for the tests that talk to a running server."""

LLLM_PACKAGE = """
    -- lllm.toml --
    [package]
    name = "desk"
    -- prompts/roles.py --
    from lllm.runtimes.native import Prompt
    clerk = Prompt(path="clerk", prompt="Help.")
    -- configs/default.yaml --
    global:
      model_name: gpt-99
    -- configs/leaf.yaml --
    base: default
    agent_configs:
      - name: clerk
        system_prompt_path: roles/clerk
    """

# The typo `helpr` follows characters whose length differs in each position encoding, and one that is no LSP line end.
SPEC_WITH_TYPO = (
    'agents:\n  lead: {description: "é🎉\u2028🎉", type: sequential, agents: [helpr]}\n  helper: {}\nmain_agent: lead\n'
)
