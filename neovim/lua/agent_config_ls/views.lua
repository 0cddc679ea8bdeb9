--- Read-only splits that show the server's answer about a buffer, their source.
local M = {}

--- The current buffer, or its source if it is a view.
function M.current_source()
  local source = vim.b.agent_config_source
  if source and vim.api.nvim_buf_is_valid(source) then
    return source
  end
  return vim.api.nvim_get_current_buf()
end

local function fill(view, text)
  vim.bo[view].modifiable = true
  vim.api.nvim_buf_set_lines(view, 0, -1, false, vim.split(text, '\n', { trimempty = true }))
  vim.bo[view].modifiable = false
end

--- Shows a later answer. An error stands above the last text, so that the view does not go blank.
function M.update(view, answer)
  if not vim.api.nvim_buf_is_valid(view) then
    return
  end
  if answer.text then
    vim.b[view].agent_config_text = answer.text
    return fill(view, answer.text)
  end
  local reason = answer.error:gsub('\n', ' ')
  fill(view, ('# %s\n# Out of date: this is the last result.\n%s'):format(reason, vim.b[view].agent_config_text))
end

local function delete_buffers_named(title)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_get_name(buffer) == title then
      vim.api.nvim_buf_delete(buffer, { force = true })
    end
  end
end

--- The user may have moved on while the server worked. With the source in no window, -1 splits the whole tab page.
local function window_to_split(source)
  if vim.api.nvim_get_current_buf() == source then
    return 0
  end
  return vim.fn.bufwinid(source)
end

--- Opens a view in place of any with the same title, and returns its buffer.
--- @param options { title: string, filetype: string, modifiers?: table } `modifiers` are those of the command
function M.open(source, text, options)
  delete_buffers_named(options.title)
  local view = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(view, options.title)
  vim.b[view].agent_config_source = source
  M.update(view, { text = text })
  local is_horizontal = options.modifiers and options.modifiers.horizontal
  vim.api.nvim_open_win(view, false, { win = window_to_split(source), vertical = not is_horizontal })
  vim.bo[view].bufhidden = 'wipe'
  vim.bo[view].filetype = options.filetype
  return view
end

return M
