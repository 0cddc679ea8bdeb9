--- Which files belong to a CrewAI JSON crew. Most called `crew.json` or `agents/NAME.json` are other programs'.
local signs = require('agent_config_ls.json_crew_text')

local M = {}

local MOST_FILES = 100
local MOST_BYTES = 500000

local function is_json_file(path)
  return path:find('%.jsonc?$') ~= nil
end

--- The loaded buffers, by their paths.
local function open_files()
  local buffers = {}
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) then
      buffers[vim.fs.normalize(vim.api.nvim_buf_get_name(buffer))] = buffer
    end
  end
  return buffers
end

local function text_of_buffer(buffer)
  local size = vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer))
  if size > MOST_BYTES then
    return ''
  end
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

--- With unsaved edits. Empty for a file that is too large or cannot be read.
local function text_of(path)
  local buffer = open_files()[path]
  if buffer then
    return text_of_buffer(buffer)
  end
  if vim.fn.filereadable(path) == 0 or vim.fn.getfsize(path) > MOST_BYTES then
    return ''
  end
  return table.concat(vim.fn.readfile(path), '\n')
end

--- The crew that the nearest `pyproject.toml` names.
local function named_crew(folder)
  local pyproject = vim.fs.find('pyproject.toml', { path = folder, upward = true })[1]
  local definition = pyproject and signs.crew_definition(text_of(pyproject))
  return definition and vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(pyproject), definition))
end

local function shows_crew(path)
  return vim.fs.basename(path) == 'crew.jsonc' or signs.reads_like_crew(text_of(path))
end

--- Buffers count too, since a new crew may not be written yet.
local function json_files_in(folder)
  local paths = vim.tbl_filter(function(path)
    return vim.fs.dirname(path) == folder
  end, vim.tbl_keys(open_files()))
  for name in vim.fs.dir(folder) do
    table.insert(paths, vim.fs.joinpath(folder, name))
  end
  return vim.list_slice(vim.tbl_filter(is_json_file, paths), 1, MOST_FILES)
end

local function holds_crew(folder)
  local named = named_crew(folder)
  if named and vim.fs.dirname(named) == folder then
    return true
  end
  return vim.iter(json_files_in(folder)):any(shows_crew)
end

--- The folder of the crew that a file is, or is an agent file of. Nil for any other file.
function M.folder_of(path)
  if not is_json_file(path) then
    return nil
  end
  local own_folder = vim.fs.dirname(path)
  if shows_crew(path) or named_crew(own_folder) == path then
    return own_folder
  end
  for folder in vim.fs.parents(path) do
    if vim.fs.basename(folder) == 'agents' and holds_crew(vim.fs.dirname(folder)) then
      return vim.fs.dirname(folder)
    end
  end
  return nil
end

return M
