local steps = require('steps')

local config = steps.open('configs/breaking.yaml')

steps.open('prompts/desk.py')
steps.go_to('write"')
steps.keys('ire<Esc>')
steps.wait_for_errors(1, config)
steps.keys('u')
steps.wait_for_errors(0, config)

-- The server looks at the disk once more shortly after an edit. A second change can only reach it through the watcher.
assert(os.rename('configs/brief.yaml', 'configs/short.yaml'))
steps.wait_for_errors(1, config)
assert(os.rename('configs/short.yaml', 'configs/brief.yaml'))
steps.wait_for_errors(0, config)
