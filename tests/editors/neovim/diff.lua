local steps = require('steps')

local base = steps.open('configs/base.yaml')
steps.go_to('temperature')
steps.keys('A7<Esc>')
vim.cmd('AgentConfigDiff')
local first = vim.api.nvim_win_get_buf(steps.wait_for_other_window())
steps.wait_for_text('\n%-[^\n]*0%.15\n%+[^\n]*0%.157\n', first)
steps.wait_for_text('in configs/late%.yaml: [^\n]*writer', first)
assert(vim.bo[base].modified, 'the edit should be unsaved')
assert(vim.api.nvim_get_current_buf() == base, 'the cursor should stay in the file')
assert(vim.fn.winlayout()[1] == 'row', 'the split should be vertical')
assert(vim.bo[first].filetype == 'diff')
assert(not vim.bo[first].modifiable)

steps.keys('A8<Esc>')
vim.cmd('AgentConfigDiff')
local second = steps.wait_for_replacement(first)
steps.wait_for_text('\n%+[^\n]*0%.1578\n', second)

-- In the view, the command is for the view's file.
steps.keys('A9<Esc>')
vim.cmd.wincmd('w')
vim.cmd('AgentConfigDiff')
local third = steps.wait_for_replacement(second)
steps.wait_for_text('\n%+[^\n]*0%.15789\n', third)

steps.keys('A1<Esc>')
vim.cmd.write()
steps.wait_for_text('\n%+[^\n]*0%.157891\n', third)

-- A write to another file counts too.
steps.open('configs/late.yaml')
steps.go_to('name: writer')
steps.keys('o<C-u>    model_args: {temperature: 1}<Esc>')
vim.cmd.write()
steps.wait_for_text('\n%+ 1\n  in configs/late%.yaml', third)

vim.fn.rename('.git', '../moved.git')
vim.cmd.write()
steps.wait_for_text('Out of date.*0%.157891\n', third)
