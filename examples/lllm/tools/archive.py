from lllm.runtimes.native import tool

HEADLINES = ["The harbour reopens", "A new bridge for the old town"]


@tool(description="Find earlier headlines that hold a word.")
def search(word: str) -> str:
    return "\n".join(headline for headline in HEADLINES if word.lower() in headline.lower())
