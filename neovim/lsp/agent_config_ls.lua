local name = 'agent_config_ls'
local project_files = { 'lllm.toml', '.lllm.toml', 'LLLM.toml', 'orx.yaml', 'orx.yml', '.ll' }

--- YAML and TOML may be ours under any name. The other file types are too common to start a server for each.
local function is_wanted(buffer, root)
  local path, filetype = vim.api.nvim_buf_get_name(buffer), vim.bo[buffer].filetype
  if filetype == 'json' or filetype == 'jsonc' then
    return vim.fs.basename(path) == 'll-config.json'
  elseif filetype == 'markdown' then
    return vim.fs.basename(path) == 'll.local.md' or vim.fs.normalize(path):find('/.claude/commands/ll/', 1, true)
  elseif filetype == 'python' then
    return vim.fs.root(buffer, project_files)
      or vim.iter(vim.lsp.get_clients({ name = name })):any(function(client)
        return client.root_dir == root
      end)
  end
  return true
end

return {
  cmd = { 'agent-config-ls' },
  filetypes = { 'yaml', 'toml', 'json', 'jsonc', 'markdown', 'python' },
  -- The repository comes first, so that a package and the packages inside it share one server and its unsaved edits.
  root_markers = vim.list_extend({ '.git', 'agent-config-ls.toml', 'pyproject.toml', '.loops' }, project_files),
  root_dir = function(buffer, on_dir)
    local root = vim.fs.root(buffer, vim.lsp.config[name].root_markers)
    if is_wanted(buffer, root) then
      on_dir(root)
    end
  end,
  -- Neovim leaves file watching off on Linux.
  capabilities = { workspace = { didChangeWatchedFiles = { dynamicRegistration = true } } },
}
