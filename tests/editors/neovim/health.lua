local steps = require('steps')

--- Asserts that the report has each of the patterns, and returns it.
local function assert_reports(...)
  vim.cmd.checkhealth('agent_config_ls')
  steps.wait_for_text('Neovim %d')
  local report = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')
  vim.cmd.bwipeout()
  for _, pattern in ipairs({ ... }) do
    assert(report:find(pattern), pattern .. ' is not in:\n' .. report)
  end
  return report
end

assert_reports('WARNING No server is running.*Open a config')

steps.open('configs/base.yaml')
local healthy = assert_reports(
  'OK Neovim 0%.' .. vim.version().minor,
  'OK agent%-config%-ls %d%S*, at ' .. vim.pesc(vim.fn.exepath('agent-config-ls')),
  'OK git version',
  'OK The config is enabled',
  'OK Client 1 runs for ' .. vim.pesc(vim.fn.getcwd()) .. '%. Attached buffers: 1'
)
assert(not healthy:find('ERROR') and not healthy:find('WARNING'), healthy)

vim.lsp.config('agent_config_ls', { cmd = { 'git' } })
assert_reports('ERROR %S*git does not run as agent%-config%-ls.*git version.*pipx install')

vim.lsp.config('agent_config_ls', { cmd = { 'agent-config-ls' } })
vim.env.PATH = vim.fn.getcwd()
assert_reports('ERROR `agent%-config%-ls` is not found.*pipx install', 'WARNING git does not run.*Install git')

vim.lsp.enable('agent_config_ls', false)
assert_reports('ERROR The config is not enabled.*vim%.lsp%.enable')

local has = vim.fn.has
vim.fn.has = function(feature)
  return feature == 'nvim-0.11' and 0 or has(feature)
end
assert_reports('ERROR Neovim %S+ is too old.*Install Neovim 0%.11')
