global:
  model_name: gpt-4o
  max_llm_recall: 2
  model_args:
    temperature: 0.2
