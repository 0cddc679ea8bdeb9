# A help desk: one agent sorts the ticket, and another answers it until a checker is content.
main_agent: desk

defaults:
  model:
    provider: openai
    name: gpt-5.5
    temperature: 0.3
  max_iterations: 8

models:
  quick: {provider: openai, name: gpt-5.4-mini}

tools:
  orders:
    function: shop.find_order

skills:
  refunds:
    name: refunds
    directory: skills/refunds

agents:
  desk:
    type: sequential
    agents: [sorter, rounds]
  sorter:
    model: quick
    instructions: Name the ticket's topic in one word.
    output_key: topic
  rounds:
    type: loop
    agents: [clerk, checker]
    max_iterations: 3
  clerk:
    instructions: |
      Answer this ticket about {topic}.
      Look the order up first.
    tools: [orders]
    skills: [refunds]
  checker:
    model: {provider: openai, name: gpt-5.5, temperature: 0}
    instructions: Leave the loop once the answer is polite and correct.
    tools:
      - builtin: exit_loop

runner:
  session_service: memory
