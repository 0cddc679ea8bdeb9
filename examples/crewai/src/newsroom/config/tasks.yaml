research:
  description: List this week's news about {topic}.
  expected_output: Five facts, each with its source
  agent: reporter

story:
  description: Write a story from the research.
  expected_output: 300 words of Markdown
  agent: editor
  context: [research]
  output_file: stories/{topic}.md
