local steps = require('steps')

local others = vim.tbl_map(function(file)
  vim.cmd.edit(file)
  return vim.api.nvim_get_current_buf()
end, { 'README.md', 'package.json', '../script.py' })

for _, case in ipairs({
  { '.ll/ll-config.json', 'test_cmd', 'pytest %-x' },
  { '.ll/ll.local.md', 'test_cmd', 'pytest %-%-cov' },
  { '.claude/commands/ll/commit.md', 'test_cmd', 'pytest' },
  { '.loops/green-js.yaml', 'check', 'exit_code' },
}) do
  steps.open(case[1])
  steps.go_to(case[2])
  steps.wait_for_hover(case[3])
end

assert(#vim.lsp.get_clients() == 1, 'one project should have one server')
for _, buffer in ipairs(others) do
  assert(#vim.lsp.get_clients({ bufnr = buffer }) == 0, vim.api.nvim_buf_get_name(buffer) .. ' should have no server')
end
