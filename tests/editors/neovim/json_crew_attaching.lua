local steps = require('steps')

vim.cmd.edit('package.json')
local other = vim.api.nvim_get_current_buf()
steps.assert_no_server()

for _, file in ipairs({ 'agents/desk/critic.jsonc', 'agents/editor.json', 'team.json' }) do
  steps.open(file)
end
local clients = vim.lsp.get_clients()
assert(#clients == 1, 'one crew should have one server')
assert(clients[1].root_dir == vim.fn.getcwd(), 'the root should be the folder of the crew')

vim.cmd.buffer(other)
vim.wait(200)
assert(#vim.lsp.get_clients({ bufnr = other }) == 0, 'package.json should have no server')
