# The base is misspelt.
base: defualt

global:
  model_name: gpt-5.4-mini
