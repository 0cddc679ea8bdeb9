--- Sending the server's own requests, whose answer is a `text` or an `error`.
local M = {}

--- @param name string such as `diff`
--- @param source integer the buffer that is asked about
--- @param options table the parameters besides `uri`
--- @return function cancel after which `on_answer` is not called
function M.ask(name, source, options, on_answer)
  local client = vim.lsp.get_clients({ name = 'agent_config_ls', bufnr = source })[1]
  if not client then
    on_answer({ error = 'agent-config-ls is not attached to this buffer. See :checkhealth agent_config_ls' })
    return function() end
  end

  local is_awaited = true
  local function receive(_, answer)
    if is_awaited then
      is_awaited = false
      on_answer(answer or { error = 'The server did not answer.' })
    end
  end

  local params = vim.tbl_extend('error', { uri = vim.uri_from_bufnr(source) }, options)
  local _, id = client:request('agent-config-ls/' .. name, params, receive, source)
  return function()
    if is_awaited and id then
      client:cancel_request(id)
    end
    is_awaited = false
  end
end

return M
