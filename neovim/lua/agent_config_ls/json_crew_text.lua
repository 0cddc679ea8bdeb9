--- The signs of a JSON crew in a file's text, which need not parse: it may be half typed.
local M = {}

local JSON_TOKENS = vim.re.compile([[
  tokens  <- {| (%s+ / comment / { string / . })* |}
  comment <- '//' [^%nl]* / '/*' (!'*/' .)* '*/'?
  string  <- '"' ('\' . / [^"%nl])* '"'?
]])

--- The first token in the list under a top-level key. Empty if there is no such list.
local function first_of_list(tokens, key)
  local depth = 0
  for index, token in ipairs(tokens) do
    if token == '{' or token == '[' then
      depth = depth + 1
    elseif token == '}' or token == ']' then
      depth = depth - 1
    elseif depth == 1 and token == key and tokens[index + 1] == ':' and tokens[index + 2] == '[' then
      return tokens[index + 3] or ''
    end
  end
  return ''
end

--- Whether the top-level `agents` begins as a list of text, and `tasks` as a list of objects.
function M.reads_like_crew(json)
  if not json:find('"agents"', 1, true) or not json:find('"tasks"', 1, true) then
    return false
  end
  local tokens = JSON_TOKENS:match(json)
  return vim.startswith(first_of_list(tokens, '"agents"'), '"') and first_of_list(tokens, '"tasks"') == '{'
end

--- The path that `[tool.crewai]` gives for a crew. A classic crew has none, and a flow's is no crew.
function M.crew_definition(pyproject)
  local after_header = ('\n' .. pyproject):match('\n[ \t]*%[[ \t]*tool%.crewai[ \t]*%](.*)') or ''
  local section = after_header:gsub('\n[ \t]*%[.*', '')
  if section:find('\n[ \t]*type[ \t]*=[ \t]*["\']flow["\']') then
    return nil
  end
  local _, definition = section:match('\n[ \t]*definition[ \t]*=[ \t]*(["\'])([^\n]-)%1')
  return definition
end

return M
