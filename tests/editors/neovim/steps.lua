--- What a user does in Neovim, and waiting for its effect.
local M = {}

function M.wait(what, condition)
  assert(vim.wait(30000, condition, 10), 'timed out waiting for ' .. what)
end

function M.open(file)
  vim.cmd('hide edit ' .. file)
  M.wait('the server in ' .. file, function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
  return vim.api.nvim_get_current_buf()
end

--- A server is started on the next turn of the event loop, and listed before it has answered.
function M.assert_no_server()
  vim.wait(200)
  assert(#vim.lsp.get_clients({ _uninitialized = true }) == 0, vim.fn.expand('%') .. ' should start no server')
end

function M.keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

--- Types keys that end in Insert mode, and accepts the first completion.
function M.complete(keys)
  -- The menu exists only in Insert mode, so the keys that accept an item are sent from a timer while it lasts.
  vim.o.completeopt = 'menuone,noinsert'
  local timer, deadline = vim.uv.new_timer(), vim.uv.now() + 30000
  timer:start(10, 10, vim.schedule_wrap(function()
    if timer:is_active() and (vim.fn.pumvisible() == 1 or vim.uv.now() > deadline) then
      timer:stop()
      vim.api.nvim_input('<C-y><Esc>')
    end
  end))
  vim.api.nvim_feedkeys(vim.keycode(keys .. '<C-x><C-o>'), 'tx!', false)
end

function M.go_to(text)
  assert(vim.fn.search('\\V' .. text, 'cw') > 0, text .. ' is not in the buffer')
end

function M.wait_for_errors(count, buffer)
  M.wait(count .. ' errors', function()
    return #vim.diagnostic.get(buffer or 0, { severity = vim.diagnostic.severity.ERROR }) == count
  end)
end

function M.wait_for_text(pattern, buffer)
  M.wait(pattern, function()
    return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), '\n'):find(pattern) ~= nil
  end)
end

function M.wait_for_other_window()
  M.wait('a second window', function()
    return #vim.api.nvim_list_wins() == 2
  end)
  return vim.iter(vim.api.nvim_list_wins()):find(function(window)
    return window ~= vim.api.nvim_get_current_win()
  end)
end

--- The buffer of the view that takes the place of this one.
function M.wait_for_replacement(view)
  M.wait('the view to be replaced', function()
    return not vim.api.nvim_buf_is_valid(view)
  end)
  return vim.api.nvim_win_get_buf(M.wait_for_other_window())
end

function M.assert_warns(command, text)
  local notify = vim.notify
  local warning
  vim.notify = function(message)
    warning = message
  end
  vim.cmd(command)
  M.wait('a warning from ' .. command, function()
    return warning ~= nil
  end)
  vim.notify = notify
  assert(warning:find(text, 1, true), warning)
end

function M.wait_for_hover(pattern)
  vim.lsp.buf.hover()
  local window = M.wait_for_other_window()
  M.wait_for_text(pattern, vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
end

return M
