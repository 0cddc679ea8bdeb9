tactic_type: ticket

global:
  model_name: gpt-5.5

agent_configs:
  - name: triage
    # A prompt's key starts with the name of its Python file.
    system_prompt_path: triage
    # This belongs under `model_args`.
    temperature: 0.2

  - name: responder
    # A prompt is a format string, so these braces are a placeholder.
    system_prompt: 'Answer as {"reply": "..."}'
