local steps = require('steps')

steps.open('configs/base.yaml')
vim.cmd('AgentConfigDiff')
local unchanged = vim.api.nvim_win_get_buf(steps.wait_for_other_window())
steps.wait_for_text('No effective config has changed since `HEAD`', unchanged)

-- Of two commands, the later counts.
vim.cmd('AgentConfigDiff HEAD~0')
vim.cmd('horizontal AgentConfigDiff HEAD~1')
local view = steps.wait_for_replacement(unchanged)
steps.wait_for_text('\n%-[^\n]*0%.1\n%+[^\n]*0%.15\n.*since `HEAD~1`', view)
assert(vim.fn.winlayout()[1] == 'col', 'the split should be horizontal')

steps.go_to('temperature')
steps.keys('A7<Esc>')
vim.cmd.write()
steps.wait_for_text('\n%-[^\n]*0%.1\n%+[^\n]*0%.157\n', view)

steps.assert_warns('AgentConfigDiff nowhere', 'no revision `nowhere`')
assert(vim.api.nvim_buf_is_valid(view), 'a mistyped revision should leave the view')
