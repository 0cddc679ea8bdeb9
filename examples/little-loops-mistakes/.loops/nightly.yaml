name: nightly
description: Run the slow tests and report on them
scope: [reports/]
initial: test
states:
  test:
    # Every `${` starts a loop variable. This one validates, then raises mid-run.
    action: pytest --basetemp ${TMPDIR}/nightly
    capture: results
    route:
      # YAML reads a bare `yes` as a boolean, and little-loops crashes on it.
      yes: done
      # The fallback is `_`.
      default: explain
  explain:
    # With an unknown type, this prompt runs in the shell.
    action_type: promt
    action: Explain these failures. ${captured.result.output}
    # Half of a pair.
    max_retries: 2
    next: dnoe
  done:
    terminal: true
