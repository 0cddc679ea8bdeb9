- id: agent-config-ls
  name: agent-config-ls
  description: Check CrewAI crews and the config files of LLLM, orxhestra and little-loops.
  language: python
  # A file that git does not track is no part of the commit.
  entry: agent-config-ls check --tracked
  # A change to a base, a manifest or a Python file can break a config that did not change.
  pass_filenames: false
  # pre-commit would skip a commit that only deletes files.
  always_run: true
