local steps = require('steps')

local function break_and_mend(file, text)
  steps.open(file)
  steps.go_to(text)
  steps.keys('ix<Esc>')
  steps.wait('an error in ' .. file, function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) > 0
  end)
  steps.keys('x')
  steps.wait_for_errors(0)
end

break_and_mend('agents/editor.json', 'goal')
break_and_mend('agents/writer.jsonc', 'max_iter')
break_and_mend('crew.jsonc', 'description')

steps.go_to('"agent": "editor')
steps.keys('$hciwed<Esc>')
steps.wait_for_errors(1)
steps.complete('a')
steps.wait_for_text('"agent": "editor"\n')

steps.go_to('writer",')
vim.lsp.buf.definition()
steps.wait('the agent file', function()
  return vim.fn.expand('%:t') == 'writer.jsonc'
end)

local crew = steps.open('crew.jsonc')
steps.go_to('writer",')
vim.lsp.buf.rename('staff_writer')
steps.wait_for_text('"agents": %["staff_writer", "editor"%].*"agent": "staff_writer"\n', crew)
assert(vim.uv.fs_stat('agents/staff_writer.jsonc'), 'the agent file should have the new name')
assert(not vim.uv.fs_stat('agents/writer.jsonc'), 'the old agent file should be gone')

break_and_mend('agents/staff_writer.jsonc', 'max_iter')
steps.wait_for_errors(0, crew)
vim.cmd('AgentConfigEffective')
steps.wait_for_text('max_iter: 7', vim.api.nvim_win_get_buf(steps.wait_for_other_window()))
