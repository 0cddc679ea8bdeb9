from lllm.runtimes.native import Prompt

triage = Prompt(path="triage", prompt="Sort the ticket into billing, bug or other.")
