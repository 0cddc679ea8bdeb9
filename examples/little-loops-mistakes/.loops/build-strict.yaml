name: build-strict
from: build
states:
  build:
    # The parent's `next` still decides, so a failed build counts as done.
    on_yes: done
    on_no: build
    # An unknown key is silently ignored.
    timout: 600
