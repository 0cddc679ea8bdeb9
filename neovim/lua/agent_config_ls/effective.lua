--- The effective config of a buffer, in a read-only split that follows edits.
local requests = require('agent_config_ls.requests')
local views = require('agent_config_ls.views')

local M = {}

local CHANGED = 'AgentConfigEffectiveChanged'

vim.lsp.handlers['agent-config-ls/effectiveConfigChanged'] = function(_, params)
  vim.api.nvim_exec_autocmds('User', { pattern = CHANGED, data = params })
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
  requests.ask('effectiveConfig', source, { agent = agent, follow = true, width = width_of(view) }, on_answer)
end

local function follow(view, source, agent)
  local function show(answer)
    views.update(view, answer)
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
  local source = views.current_source()
  local title = title_of(source, agent)
  ask(source, agent, nil, function(answer)
    if not answer.text then
      return vim.notify(answer.error, vim.log.levels.WARN)
    end
    local view = views.open(source, answer.text, { title = title, filetype = 'yaml', modifiers = modifiers })
    follow(view, source, agent)
  end)
end

return M
