local steps = require('steps')

for _, file in ipairs({ 'tsconfig.json', 'crew.json', 'agents/pilot.json', 'nested.json', 'team.json' }) do
  vim.cmd.edit(file)
  steps.assert_no_server()
end

steps.keys('i{"name": "\\" { //", "agents": [ /* First. */ "pilot"], // {<CR>"tasks": [{<Esc>')
steps.wait('the server, once a crew is typed', function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)
steps.open('agents/pilot.json')
