# Hover on `test` to see it merged with its parent's state and with the fragment.
name: green-typed
description: Repair the code until its tests and its type check pass
from: green
max_steps: 20
states:
  test:
    on_yes: types
  types:
    fragment: expect_text
    with:
      command: mypy src
    evaluate:
      pattern: Success
    capture: report
    on_yes: done
    on_no: repair
