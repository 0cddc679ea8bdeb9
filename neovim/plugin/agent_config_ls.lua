vim.api.nvim_create_user_command('AgentConfigEffective', function(command)
  require('agent_config_ls.effective').open(command.args ~= '' and command.args or nil, command.smods)
end, { nargs = '?', desc = 'Open the effective config of this file, or of one agent, in a split' })
