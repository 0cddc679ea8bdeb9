local steps = require('steps')

steps.open('configs/breaking.yaml')

steps.keys('ggAs<Esc>')
steps.wait_for_errors(1)
steps.keys('x')
steps.wait_for_errors(0)

steps.keys('ciwbreif<Esc>')
steps.wait_for_errors(1)
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.title:find('brief') ~= nil
  end,
})
steps.wait_for_text('^base: brief\n')
steps.wait_for_errors(0)

steps.go_to('desk/write')
steps.complete('Cdesk/ve')
steps.wait_for_text('\n    system_prompt_path: newsroom%.prompts:desk/verify$')

steps.go_to('writer')
steps.wait_for_hover('temperature: 0%.15.*max_tokens: 512')

vim.lsp.inlay_hint.enable(true)
steps.wait('an inlay hint', function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(found)
    return found.inlay_hint.position.line == 2 and found.inlay_hint.label:find('overrides.*gpt%-99') ~= nil
  end)
end)

steps.go_to('model_name')
vim.lsp.buf.definition()
steps.wait('the key in the base of the base', function()
  return vim.fn.expand('%:t') == 'base.yaml' and vim.fn.line('.') == 2
end)
