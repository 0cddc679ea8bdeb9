--- Moving a file or a folder together with what refers to it. Neovim itself tells no server of a move.
local M = {}

local PATIENCE_MILLISECONDS = 30000

local function absolute(path)
  return vim.fs.normalize(vim.fn.fnamemodify(path, ':p'))
end

--- The server of the project that holds a path, or else that of the current buffer.
local function client_for(path)
  local in_project = vim.iter(vim.lsp.get_clients({ name = 'agent_config_ls' })):find(function(client)
    return client.root_dir ~= nil and vim.fs.relpath(client.root_dir, path) ~= nil
  end)
  return in_project or vim.lsp.get_clients({ name = 'agent_config_ls', bufnr = 0 })[1]
end

local function refuse(reason)
  vim.notify(reason .. ' Nothing was moved.', vim.log.levels.WARN)
end

--- @param paths string[] the new path of the current file, or an old path and a new one. That may be a folder.
function M.move(paths)
  if #paths > 2 then
    return refuse('Give the new path, or the old path and the new one.')
  end
  local old = absolute(#paths == 2 and paths[1] or vim.api.nvim_buf_get_name(0))
  local new = absolute(paths[#paths])
  if vim.fn.isdirectory(new) == 1 or vim.endswith(paths[#paths], '/') then
    new = vim.fs.joinpath(new, vim.fs.basename(old))
  end
  if not vim.uv.fs_stat(old) or (#paths == 1 and vim.api.nvim_buf_get_name(0) == '') then
    return refuse(('There is no file %s.'):format(old))
  end
  if vim.uv.fs_stat(new) then
    return refuse(('%s exists already.'):format(new))
  end
  if vim.fs.relpath(old, new) then
    return refuse('A folder cannot move into itself.')
  end
  local client = client_for(old)
  if not client then
    return refuse('agent-config-ls is not running for this project. Open one of its configs first.')
  end

  local files = { { oldUri = vim.uri_from_fname(old), newUri = vim.uri_from_fname(new) } }
  local response = client:request_sync('workspace/willRenameFiles', { files = files }, PATIENCE_MILLISECONDS)
  if not response or response.err then
    return refuse(response and response.err.message or 'The server did not answer.')
  end
  if response.result then
    vim.lsp.util.apply_workspace_edit(response.result, client.offset_encoding)
  end
  vim.lsp.util.rename(old, new)
  if response.result then
    vim.notify('The references are updated in their buffers. Save them with :wall')
  end
end

return M
