local steps = require('steps')

-- Before 0.11.3, which is the oldest release under test, the nearest folder with any of the markers wins.
vim.fs.root = function(buffer, markers)
  local folder = vim.fs.dirname(vim.api.nvim_buf_get_name(buffer))
  return vim.fs.dirname(vim.fs.find(markers, { upward = true, path = folder })[1])
end

steps.open('package/orx.yaml')
local root = vim.lsp.get_clients()[1].root_dir
assert(root == vim.fn.getcwd(), 'the root should be the repository, not ' .. tostring(root))
