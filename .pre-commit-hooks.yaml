- id: agent-config-ls
  name: agent-config-ls
  description: Check CrewAI crews and the config files of LLLM, orxhestra and little-loops.
  language: python
  entry: agent-config-ls check
  # A change to a base, a manifest or a Python file can break a config that did not change.
  pass_filenames: false
  files: \.(ya?ml|toml|jsonc?|md|py)$
