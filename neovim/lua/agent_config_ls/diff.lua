--- How a buffer changes the effective configs since a git revision, in a read-only split that follows writes.
local requests = require('agent_config_ls.requests')
local views = require('agent_config_ls.views')

local M = {}

-- An answer can take seconds, and that to an earlier command must not replace the view of a later one.
local cancel_by_source = {}

local function title_of(source)
  return 'agent-config-diff://' .. vim.api.nvim_buf_get_name(source)
end

local function follow(view, source, revision)
  local cancel = function() end

  local function is_open()
    return vim.api.nvim_buf_is_valid(view) and vim.api.nvim_buf_is_valid(source)
  end

  local function ask_again()
    cancel()
    if is_open() then
      vim.api.nvim_buf_set_name(view, title_of(source))
      cancel = requests.ask('diff', source, { revision = revision }, function(answer)
        views.update(view, answer)
      end)
    end
  end

  vim.api.nvim_create_autocmd('BufWritePost', {
    callback = function()
      if not is_open() then
        return true
      end
      -- A buffer that is written under a new name is opened on the server only after this event.
      vim.schedule(ask_again)
    end,
  })
end

--- @param revision? string HEAD by default
--- @param modifiers? table command modifiers, such as `horizontal`
function M.open(revision, modifiers)
  local source = views.current_source()
  local title = title_of(source)
  if cancel_by_source[source] then
    cancel_by_source[source]()
  end
  cancel_by_source[source] = requests.ask('diff', source, { revision = revision }, function(answer)
    if not answer.text then
      return vim.notify(answer.error, vim.log.levels.WARN)
    end
    local view = views.open(source, answer.text, { title = title, filetype = 'diff', modifiers = modifiers })
    follow(view, source, revision)
  end)
end

return M
