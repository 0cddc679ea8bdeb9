local json_crew = require('agent_config_ls.json_crew')

local name = 'agent_config_ls'
local project_files = { 'lllm.toml', '.lllm.toml', 'LLLM.toml', 'orx.yaml', 'orx.yml', '.ll' }

-- The repository comes first, so that a package and the packages inside it share one server and its unsaved edits.
local root_markers = { '.git', 'agent-config-ls.toml', 'pyproject.toml', '.loops' }
vim.list_extend(root_markers, project_files)
-- These give a root to a crew that has neither a repository nor a pyproject.toml.
vim.list_extend(root_markers, { 'requirements.txt', 'crew.py', 'crew.jsonc' })

--- Whether Python has a `@CrewBase` class or a base class for one, or kicks off what a method such as `crew()` returns.
local function reads_like_crew(buffer)
  local text = '\n' .. table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
  if text:find('\n[ \t]*@[%w_.]*CrewBase') or text:find('\nfrom crewai%.project import') then
    return true
  end
  return text:find('%.a?kickoff') ~= nil and text:find('%.[%l_]*crew%(%)') ~= nil
end

local function is_running_in(root)
  return vim.iter(vim.lsp.get_clients({ name = name })):any(function(client)
    return client.root_dir == root
  end)
end

local function is_json(buffer)
  return vim.list_contains({ 'json', 'jsonc' }, vim.bo[buffer].filetype)
end

local function is_installed(path)
  return vim.fs.normalize(path):find('/site-packages/', 1, true) ~= nil
end

--- The folder of the JSON crew that a buffer is, or is an agent file of.
local function json_crew_folder(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  if not is_json(buffer) or is_installed(path) then
    return nil
  end
  return json_crew.folder_of(vim.fs.normalize(path))
end

--- YAML and TOML may be ours under any name. The other file types are too common to start a server for each.
local function is_wanted(buffer, root)
  local path, filetype = vim.api.nvim_buf_get_name(buffer), vim.bo[buffer].filetype
  if is_json(buffer) then
    return vim.fs.basename(path) == 'll-config.json'
  elseif filetype == 'markdown' then
    return vim.fs.basename(path) == 'll.local.md' or vim.fs.normalize(path):find('/.claude/commands/ll/', 1, true)
  elseif filetype == 'python' then
    if is_installed(path) then
      return false
    end
    return vim.fs.root(buffer, project_files) or is_running_in(root) or reads_like_crew(buffer)
  end
  return true
end

--- The folder of the first marker that is found. Given them all, Neovim before 0.11.3 would take the nearest.
local function root_of(buffer)
  for _, marker in ipairs(vim.lsp.config[name].root_markers) do
    local root = vim.fs.root(buffer, { marker })
    if root then
      return root
    end
  end
  return nil
end

local function attach_if_wanted(buffer, on_dir)
  local root = root_of(buffer)
  local crew_folder = json_crew_folder(buffer)
  if not crew_folder and not is_wanted(buffer, root) then
    return false
  end
  on_dir(root or crew_folder)
  return true
end

--- A crew may be typed into a buffer, or the server may start for another file of its project.
local function attach_later(buffer, on_dir)
  local group = vim.api.nvim_create_augroup(name, { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd({ 'BufEnter', 'BufWritePost', 'InsertLeave' }, {
    group = group,
    buffer = buffer,
    callback = function()
      -- Early releases of Neovim 0.11 have no `is_enabled`.
      local is_disabled = vim.lsp.is_enabled and not vim.lsp.is_enabled(name)
      if is_disabled or attach_if_wanted(buffer, on_dir) then
        vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
      end
    end,
  })
end

return {
  cmd = { 'agent-config-ls' },
  filetypes = { 'yaml', 'toml', 'json', 'jsonc', 'markdown', 'python' },
  root_markers = root_markers,
  root_dir = function(buffer, on_dir)
    local may_become_ours = is_json(buffer) or vim.bo[buffer].filetype == 'python'
    if not attach_if_wanted(buffer, on_dir) and may_become_ours then
      attach_later(buffer, on_dir)
    end
  end,
  capabilities = {
    -- Neovim leaves file watching off on Linux.
    workspace = { didChangeWatchedFiles = { dynamicRegistration = true } },
    experimental = { commands = { commands = { 'editor.action.triggerSuggest' } } },
  },
  commands = {
    -- The server sends this with a key whose values it can complete.
    ['editor.action.triggerSuggest'] = function()
      vim.schedule(vim.lsp.completion.get)
    end,
  },
}
