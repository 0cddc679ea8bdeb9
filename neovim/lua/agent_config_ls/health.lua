--- What `:checkhealth agent_config_ls` reports.
local M = {}

local name = 'agent_config_ls'
local PATIENCE_MILLISECONDS = 10000
local INSTALL_ADVICE = {
  'Run `pipx install .` or `uv tool install .` in the clone, and restart Neovim.',
  "Or name the program: vim.lsp.config('agent_config_ls', { cmd = { '/path/to/agent-config-ls' } })",
}

--- Whether a command succeeds with `--version`, and what it prints.
local function ask_version(command, env)
  local arguments = vim.list_extend(vim.deepcopy(command), { '--version' })
  local has_started, process = pcall(vim.system, arguments, { text = true, env = env })
  if not has_started then
    return false, tostring(process)
  end
  local result = process:wait(PATIENCE_MILLISECONDS) or {}
  return result.code == 0, vim.trim((result.stdout or '') .. (result.stderr or ''))
end

local function check_server(config)
  if type(config.cmd) ~= 'table' then
    return vim.health.info('`cmd` is a function, so the server program is not checked.')
  end
  local program = vim.fn.exepath(config.cmd[1])
  if program == '' then
    return vim.health.error(('`%s` is not found, so no server starts.'):format(config.cmd[1]), INSTALL_ADVICE)
  end
  local succeeded, output = ask_version(config.cmd, config.cmd_env)
  local version = output:match('agent%-config%-ls %d%S*')
  if not succeeded or not version then
    local problem = ('%s does not run as agent-config-ls. To `--version` it answers: %s'):format(program, output)
    return vim.health.error(problem, INSTALL_ADVICE)
  end
  vim.health.ok(('%s, at %s'):format(version, program))
end

local function check_git()
  local succeeded, output = ask_version({ 'git' })
  if succeeded then
    return vim.health.ok(output)
  end
  vim.health.warn(
    'git does not run, so :AgentConfigDiff fails and the server cannot ask git which files are ignored.',
    'Install git, and put it on PATH.'
  )
end

local function check_enabled()
  -- Early releases of Neovim 0.11 have no `is_enabled`.
  if not vim.lsp.is_enabled then
    return vim.health.info('This Neovim cannot say whether the config is enabled. See :checkhealth vim.lsp')
  end
  if vim.lsp.is_enabled(name) then
    return vim.health.ok('The config is enabled.')
  end
  local advice = "Add to init.lua: vim.lsp.enable('agent_config_ls')"
  vim.health.error('The config is not enabled, so no server starts.', advice)
end

local function check_clients()
  local clients = vim.lsp.get_clients({ name = name })
  if #clients == 0 then
    vim.health.warn('No server is running.', {
      'Open a config, such as agents.yaml, and check again. See :help agent-config-ls-attaching',
      'If one is open, read the log: ' .. vim.lsp.log.get_filename(),
    })
  end
  for _, client in ipairs(clients) do
    local root = client.root_dir or 'files that have no root'
    local buffer_count = vim.tbl_count(client.attached_buffers)
    vim.health.ok(('Client %d runs for %s. Attached buffers: %d'):format(client.id, root, buffer_count))
  end
end

function M.check()
  vim.health.start('agent-config-ls')
  local version = vim.version()
  local neovim = ('Neovim %d.%d.%d'):format(version.major, version.minor, version.patch)
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error(neovim .. ' is too old for the plugin.', 'Install Neovim 0.11 or later.')
  end
  vim.health.ok(neovim)
  check_server(vim.lsp.config[name])
  check_git()
  check_enabled()
  check_clients()
end

return M
