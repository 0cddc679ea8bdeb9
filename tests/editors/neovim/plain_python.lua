local steps = require('steps')

for _, file in ipairs({ 'env/lib/site-packages/crewai/crew.py', 'match.py' }) do
  vim.cmd.edit(file)
  steps.assert_no_server()
end

steps.keys('Go@CrewBase<CR>class Blog: ...<Esc>')
steps.wait('the server, once a crew is typed', function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)
