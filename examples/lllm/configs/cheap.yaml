# The same agents on a smaller model, with shorter replies.
base: default

global:
  model_name: gpt-5.4-mini
  model_args:
    max_completion_tokens: 1000
