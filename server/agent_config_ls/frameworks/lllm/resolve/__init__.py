"""Looking up resources and merging configs as LLLM does, down to an agent's effective settings."""
