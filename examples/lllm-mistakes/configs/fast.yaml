# The base is misspelt.
base: defualt

global:
  model_name: gpt-4o-mini
