# Two of these mistakes stop the spec from loading. orxhestra says nothing about the others.
version: 1.0
main_agent: desk

defaults:
  model:
    provider: openai
    name: gpt-5.5
    api_key: ${OPENAI_API_KEY}

agents:
  desk:
    type: sequential
    agents: [sorter, clrek]
  sorter:
    model:
      temperature: 0.2
    instructions: Name the ticket's topic in one word.
  clerk:
    instruction: Answer the ticket.

trust:
  mode: strict
