from lllm.runtimes.native import tool


@tool(description="Count the words of a text.")
def count_words(text: str) -> int:
    return len(text.split())
