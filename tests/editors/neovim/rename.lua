local steps = require('steps')

steps.open('orx.yaml')
-- Neovim counts bytes, so text before the name would show a wrong encoding.
steps.go_to('researcher')
vim.lsp.buf.rename('éclaireur')
steps.wait_for_text('\n  éclaireur:\n.*%[éclaireur, writer%]')
steps.go_to('writer]')
vim.lsp.buf.rename('author')
steps.wait_for_text('\n  author:\n.*%[éclaireur, author%]')
