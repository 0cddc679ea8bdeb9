-- Neovim's own plugin for help files needs a parser, which conda-forge's 0.11.3 lacks.
vim.cmd('filetype plugin off')
vim.cmd.help('agent-config-ls')
assert(vim.fn.expand('%:t') == 'agent-config-ls.txt', 'the help should open')
local folder = vim.fn.expand('%:p:h')

local commands = vim.fn.getcompletion('AgentConfig', 'command')
assert(#commands > 0, 'the plugin should be loaded')
for _, command in ipairs(commands) do
  vim.cmd.help(':' .. command)
  assert(vim.startswith(vim.fn.getline('.'), ':' .. command), command .. ' should have help')
end

-- Only a plugin manager runs :helptags, so the tags are committed.
local copy = vim.fn.tempname()
vim.fn.mkdir(copy)
vim.uv.fs_copyfile(folder .. '/agent-config-ls.txt', copy .. '/agent-config-ls.txt')
vim.cmd.helptags(copy)
local is_current = vim.deep_equal(vim.fn.readfile(copy .. '/tags'), vim.fn.readfile(folder .. '/tags'))
assert(is_current, 'the tags are out of date: run :helptags neovim/doc')
