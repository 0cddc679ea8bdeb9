name: release
description: Get the tests green, then build and publish
scope: [dist/]
import:
  - lib/common.yaml  # built in
initial: verify
flow:
  - verify?build:stop
  - build?publish:stop
  - publish
  - done
  - stop
state_defs:
  verify:
    loop: green-typed
    with:
      suite: tests/release
  build:
    fragment: shell_exit
    action: python -m build --outdir "$${DIST:-dist}"
  publish:
    action: twine upload dist/*
    on_error: stop
  done:
    terminal: true
  stop:
    failure: true
