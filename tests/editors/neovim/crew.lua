local steps = require('steps')

local function wait_for_cursor(file, line)
  steps.wait(('line %d of %s'):format(line, file), function()
    return vim.fn.expand('%:t') == file and vim.fn.line('.') == line
  end)
end

local crew = steps.open('src/blog/crew.py')
local tasks = steps.open('src/blog/config/tasks.yaml')
local agents = steps.open('src/blog/config/agents.yaml')

steps.keys('ggix<Esc>')
steps.wait('an error on the subscript', function()
  return vim.iter(vim.diagnostic.get(crew, { lnum = 8 })):any(function(found)
    return found.code == 'unknown-entry' and found.severity == vim.diagnostic.severity.ERROR
  end)
end)
steps.keys('x')
steps.wait_for_errors(0, crew)

steps.open('src/blog/crew.py')
steps.go_to('writer"]')
vim.lsp.buf.definition()
wait_for_cursor('agents.yaml', 1)
vim.lsp.buf.definition()
wait_for_cursor('crew.py', 8)

steps.open('src/blog/config/tasks.yaml')
steps.go_to('writer')
vim.lsp.buf.definition()
wait_for_cursor('crew.py', 8)

vim.lsp.buf.rename('author')
steps.wait_for_text('def author%(self%).*agents_config%["author"%].*agent=self%.author%(%)', crew)
steps.wait_for_text('^author:\n', agents)
steps.wait_for_text('\n  agent: author\n', tasks)

vim.cmd('AgentConfigEffective')
steps.wait_for_text('max_iter: 7', vim.api.nvim_win_get_buf(steps.wait_for_other_window()))

steps.open('src/blog/main.py')
steps.go_to('topic')
steps.keys('x')
steps.wait('an error for the placeholder, from the unsaved main.py', function()
  return #vim.diagnostic.get(tasks, { severity = vim.diagnostic.severity.ERROR }) > 0
end)
