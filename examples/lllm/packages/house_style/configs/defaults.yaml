global:
  model_name: gpt-5.5
  max_llm_recall: 2
  model_args:
    temperature: 0.2
