local steps = require('steps')

local function wait_for_listed_files(wanted)
  steps.wait('the quickfix list to hold ' .. wanted, function()
    vim.diagnostic.setqflist({ open = false, severity = vim.diagnostic.severity.ERROR })
    local names = vim.tbl_map(function(item)
      return vim.fs.basename(vim.api.nvim_buf_get_name(item.bufnr))
    end, vim.fn.getqflist())
    return table.concat(names, ' ') == wanted
  end)
end

local function set_checking_of_closed_files(is_on)
  local client = vim.lsp.get_clients({ name = 'agent_config_ls' })[1]
  client:notify('workspace/didChangeConfiguration', { settings = { agentConfig = { checkClosedFiles = is_on } } })
end

local function wait_for_hint(pattern, buffer)
  steps.wait('the hint ' .. pattern, function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = buffer })):any(function(hint)
      return hint.inlay_hint.label:find(pattern) ~= nil
    end)
  end)
end

steps.open('configs/base.yaml')
steps.go_to('model_name')
steps.keys('dd')
wait_for_listed_files('late.yaml')
assert(vim.fn.bufloaded('configs/late.yaml') == 0, 'the child should be closed')

set_checking_of_closed_files(false)
wait_for_listed_files('')
set_checking_of_closed_files(true)
wait_for_listed_files('late.yaml')

steps.keys('u')
wait_for_listed_files('')

vim.lsp.inlay_hint.enable()
vim.cmd.split()
local child = steps.open('configs/late.yaml')
wait_for_hint('inherits gpt%-99$', child)
vim.cmd.wincmd('p')
steps.go_to('model_name')
steps.keys('A-mini<Esc>')
wait_for_hint('inherits gpt%-99%-mini$', child)

-- The child is in no window during this edit.
vim.cmd.only()
steps.keys('A-high<Esc>')
vim.wait(1000)
steps.open('configs/late.yaml')
wait_for_hint('inherits gpt%-99%-mini%-high$', child)
