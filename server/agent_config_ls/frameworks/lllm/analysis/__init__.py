"""The analyses of LLLM's kinds of file: the agent config, the manifest and a package's Python."""
