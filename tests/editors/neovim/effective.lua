local steps = require('steps')

steps.open('configs/breaking.yaml')
vim.cmd('AgentConfigEffective writer')
local view = vim.api.nvim_win_get_buf(steps.wait_for_other_window())
steps.wait_for_text('temperature: 0%.15', view)
assert(not vim.bo[view].modifiable)
assert(not vim.list_contains(vim.api.nvim_buf_get_lines(view, 0, -1, false), 'agent_configs:'), 'more than one agent shows')

steps.open('configs/brief.yaml')
steps.keys('GA7<Esc>')
steps.wait_for_text('max_tokens: 5127', view)

steps.keys('ggAx<Esc>')
steps.wait_for_text('Out of date.*max_tokens: 5127', view)
steps.keys('x')

vim.cmd.only()
steps.assert_warns('AgentConfigEffective nobody', 'nobody')

vim.cmd('AgentConfigEffective')
steps.wait_for_text('global:.*max_tokens: 5127', vim.api.nvim_win_get_buf(steps.wait_for_other_window()))
