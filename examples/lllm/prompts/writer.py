from lllm.runtimes.native import Prompt

system = Prompt(path="system", prompt="Write a short news article about {topic}. Search the archive first.")
