from lllm.runtimes.native import NativeTactic


class Article(NativeTactic):
    """The writer drafts, and the editor tightens."""

    name = "article"
    agent_group = ("writer", "editor")

    def call(self, topic: str) -> str:
        writer, editor = self.agents["writer"], self.agents["editor"]
        writer.open("draft", prompt_args={"topic": topic})
        editor.open("edit")
        editor.receive(writer.respond().content)
        return editor.respond().content
