local steps = require('steps')

local message
vim.notify = function(text)
  message = text
end

steps.open('configs/brief.yaml')
vim.cmd('AgentConfigEffective')
local view = vim.api.nvim_win_get_buf(steps.wait_for_other_window())
steps.wait_for_text('configs/brief%.yaml:4', view)

vim.cmd('AgentConfigMove configs/base.yaml')
assert(message:find('exists already'), message)

vim.cmd('AgentConfigMove configs/team/short.yaml')
assert(vim.endswith(vim.api.nvim_buf_get_name(0), 'configs/team/short.yaml'))
assert(vim.uv.fs_stat('configs/team/short.yaml') and not vim.uv.fs_stat('configs/brief.yaml'))
steps.wait_for_text('base: team/short', vim.fn.bufnr('configs/breaking.yaml'))
steps.wait_for_text('configs/team/short%.yaml:4', view)
assert(vim.endswith(vim.api.nvim_buf_get_name(view), 'short.yaml'))

-- The view follows typing under the new name, and keeps its origins in sight.
steps.keys('GA7<Esc>')
steps.wait_for_text('max_tokens: 5127', view)
local width = vim.api.nvim_win_get_width(vim.fn.bufwinid(view))
for _, line in ipairs(vim.api.nvim_buf_get_lines(view, 0, -1, false)) do
  assert(#line <= width or not line:find('#'), line)
end

vim.cmd('wall')
vim.cmd('AgentConfigMove configs/base.yaml configs/shared/')
steps.wait_for_text('base: shared/base')
