local steps = require('steps')

local spec = steps.open('orx.yaml')
steps.open('weather.py')
steps.go_to('forecast')
vim.lsp.buf.rename('outlook')
steps.wait_for_text('def outlook')
steps.wait_for_text('function: weather%.outlook', spec)

vim.cmd('AgentConfigMove helpers/sky.py')
steps.wait_for_text('function: helpers%.sky%.outlook', spec)
steps.wait_for_errors(0, spec)
