--- The effective config of a buffer, in a read-only split that follows edits.
local M = {}

local CHANGED = 'AgentConfigEffectiveChanged'

vim.lsp.handlers['agent-config-ls/effectiveConfigChanged'] = function(_, params)
  vim.api.nvim_exec_autocmds('User', { pattern = CHANGED, data = params })
end

local function lines_of(text)
  return vim.split(text, '\n', { trimempty = true })
end

local function title_of(source, agent)
  return ('agent-config://%s%s'):format(vim.api.nvim_buf_get_name(source), agent and '#' .. agent or '')
end

--- The columns that a view has for its text, or nil while it is in no window.
local function width_of(view)
  local window = view and vim.fn.getwininfo(vim.fn.bufwinid(view))[1]
  return window and window.width - window.textoff
end

local function ask(source, agent, view, on_answer)
  local client = vim.lsp.get_clients({ name = 'agent_config_ls', bufnr = source })[1]
  if not client then
    return on_answer({ error = 'agent-config-ls is not attached to this buffer. See :checkhealth vim.lsp' })
  end
  local params = { uri = vim.uri_from_bufnr(source), agent = agent, follow = true, width = width_of(view) }
  client:request('agent-config-ls/effectiveConfig', params, function(_, answer)
    on_answer(answer or { error = 'The server did not answer.' })
  end, source)
end

local function fill(view, lines)
  if vim.api.nvim_buf_is_valid(view) then
    vim.bo[view].modifiable = true
    vim.api.nvim_buf_set_lines(view, 0, -1, false, lines)
    vim.bo[view].modifiable = false
  end
end

local function follow(view, source, agent, last_good)
  local function show(answer)
    last_good = answer.text or last_good
    -- A file is broken for most of the time that it is typed in, and the view should not go blank meanwhile.
    local note = answer.text and '' or ('# %s\n# Out of date: this is the last result.\n'):format(answer.error:gsub('\n', ' '))
    fill(view, lines_of(note .. last_good))
  end

  local function is_open()
    return vim.api.nvim_buf_is_valid(view) and vim.api.nvim_buf_is_valid(source)
  end

  local function ask_again()
    if is_open() then
      vim.api.nvim_buf_set_name(view, title_of(source, agent))
      ask(source, agent, view, show)
    end
  end

  local function ask_again_if(is_concerned)
    return function(event)
      if not is_open() then
        return true
      end
      if is_concerned(event.data, event) then
        -- A buffer that was renamed is opened on the server only once all that this event sets off is done.
        vim.schedule(ask_again)
      end
    end
  end

  vim.api.nvim_create_autocmd('User', {
    pattern = CHANGED,
    callback = ask_again_if(function(params)
      return params.uri == vim.uri_from_bufnr(source)
    end),
  })
  -- A server that was restarted does not know of this view.
  vim.api.nvim_create_autocmd('LspAttach', {
    buffer = source,
    callback = ask_again_if(function(attached)
      return vim.lsp.get_client_by_id(attached.client_id).name == 'agent_config_ls'
    end),
  })
  vim.api.nvim_create_autocmd({ 'BufFilePost', 'WinResized' }, {
    callback = ask_again_if(function(_, event)
      return event.event == 'WinResized' or event.buf == source
    end),
  })
  ask_again()
end

--- @param agent? string show this agent alone
--- @param modifiers? table command modifiers, such as `horizontal`
function M.open(agent, modifiers)
  local source = vim.api.nvim_get_current_buf()
  local title = title_of(source, agent)
  ask(source, agent, nil, function(answer)
    if not answer.text then
      return vim.notify(answer.error, vim.log.levels.WARN)
    end
    for _, earlier in ipairs(vim.api.nvim_list_bufs()) do
      if vim.api.nvim_buf_get_name(earlier) == title then
        vim.api.nvim_buf_delete(earlier, { force = true })
      end
    end
    local view = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_name(view, title)
    fill(view, lines_of(answer.text))
    vim.api.nvim_open_win(view, false, { vertical = not (modifiers and modifiers.horizontal) })
    vim.bo[view].bufhidden = 'wipe'
    vim.bo[view].filetype = 'yaml'
    follow(view, source, agent, answer.text)
  end)
end

return M
