vim.api.nvim_create_user_command('AgentConfigEffective', function(command)
  require('agent_config_ls.effective').open(command.args ~= '' and command.args or nil, command.smods)
end, { nargs = '?', desc = 'Open the effective config of this file, or of one agent, in a split' })

vim.api.nvim_create_user_command('AgentConfigDiff', function(command)
  require('agent_config_ls.diff').open(command.args ~= '' and command.args or nil, command.smods)
end, { nargs = '?', desc = 'Open in a split how this file changes the effective configs since HEAD, or a revision' })

vim.api.nvim_create_user_command('AgentConfigMove', function(command)
  require('agent_config_ls.move').move(command.fargs)
end, { nargs = '+', complete = 'file', desc = 'Move this file, or the one named first, and update what refers to it' })

-- When another file changes a buffer's inlay hints, Neovim asks for them again only if the buffer is in a window.
vim.api.nvim_create_autocmd('BufWinEnter', {
  group = vim.api.nvim_create_augroup('agent_config_ls_hints', {}),
  callback = function(event)
    local buffer = { bufnr = event.buf }
    local is_ours = #vim.lsp.get_clients({ name = 'agent_config_ls', bufnr = event.buf }) > 0
    if is_ours and vim.lsp.inlay_hint.is_enabled(buffer) then
      vim.lsp.inlay_hint.enable(true, buffer)
    end
  end,
})
