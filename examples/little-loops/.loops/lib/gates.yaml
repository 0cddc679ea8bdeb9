fragments:
  expect_text:
    description: Runs a command, and passes when its output holds a phrase
    parameters:
      command: {type: string, required: true}
    action_type: shell
    action: ${param.command}
    evaluate:
      type: output_contains
      pattern: passed
    on_error: failed
