from lllm.runtimes.native import Prompt

system = Prompt(path="system", prompt="Cut the article to 300 words. Keep every fact.")
