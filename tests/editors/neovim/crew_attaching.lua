local steps = require('steps')

vim.cmd.edit('src/blog/words.py')
steps.assert_no_server()

steps.open('src/blog/main.py')
for _, file in ipairs({ 'crew.py', 'config/agents.yaml', 'words.py' }) do
  steps.open('src/blog/' .. file)
end
local clients = vim.lsp.get_clients()
assert(#clients == 1, 'one project should have one server')
assert(vim.startswith(clients[1].root_dir or '', vim.fn.getcwd()), 'the root should be in the project')
