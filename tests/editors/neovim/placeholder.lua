local steps = require('steps')

steps.open('orx.yaml')
steps.go_to('writer]')
steps.keys('ciwcritic<Esc>')
steps.wait_for_errors(1)
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.title:find('Create') ~= nil
  end,
})
steps.wait('the cursor on the placeholder', function()
  local column = vim.api.nvim_win_get_cursor(0)[2]
  return vim.api.nvim_get_current_line():sub(column + 1) == 'Describe the task.'
end)
