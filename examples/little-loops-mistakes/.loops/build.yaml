name: build
description: Build once
scope: [dist/]
initial: build
states:
  build:
    action: make
    capture: log
    next: done
  done:
    terminal: true
