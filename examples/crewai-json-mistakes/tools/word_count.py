from crewai.tools import BaseTool


class WordCount(BaseTool):
    """Counts the words of a text."""

    name: str = "word_count"
    description: str = "Counts the words of a text."

    def _run(self, text: str) -> int:
        return len(text.split())
