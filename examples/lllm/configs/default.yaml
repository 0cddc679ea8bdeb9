base: house:defaults
tactic_type: article

global:
  model_args:
    max_completion_tokens: 4000

agent_configs:
  - name: writer
    system_prompt_path: writer/system
    tools:
      - newsroom.tools:archive/search
    model_args:
      temperature: 0.7

  - name: editor
    system_prompt_path: house:editing/system
    tools:
      - house.tools:count_words
