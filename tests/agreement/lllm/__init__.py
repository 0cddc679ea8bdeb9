"""LLLM packages: `lllm.toml` and agent YAML."""
