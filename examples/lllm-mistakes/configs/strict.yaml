base: default

# A list replaces its base's whole, so `responder` is gone.
agent_configs:
  - name: triage
    system_prompt_path: support/triage
