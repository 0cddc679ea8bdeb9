name: green
description: Repair the code until its tests pass
scope: [src/, tests/]
import:
  - lib/gates.yaml
initial: test
max_steps: 12
parameters:
  suite:
    type: path
    default: tests/
states:
  test:
    fragment: expect_text
    with:
      command: pytest -q ${context.suite:shell}
    capture: report
    on_yes: done
    on_no: repair
  repair:
    action_type: prompt
    action: |
      These tests fail. Fix the code, not the tests.

      ${captured.report.output}
    max_retries: 3
    on_retry_exhausted: failed
    next: test
  done:
    terminal: true
  failed:
    terminal: true
    failure: true
