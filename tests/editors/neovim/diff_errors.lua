local steps = require('steps')

local function assert_refused(reason)
  steps.assert_warns('AgentConfigDiff', reason)
  assert(#vim.api.nvim_list_wins() == 1, 'no view should open')
end

assert_refused('not attached')

steps.open('configs/base.yaml')
assert_refused('in no git repository')
