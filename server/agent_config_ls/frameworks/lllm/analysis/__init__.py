"""The analyses of LLLM's two kinds of file: the agent config and the manifest."""
