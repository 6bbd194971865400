-- Drives Neovim's own client through the shipped plugin, and prints what it saw as JSON.
local seen = {}

local function wait_for_diagnostics(count)
  assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == count end, 10), "no diagnostics came")
  return vim.tbl_map(function(found) return { found.lnum + 1, found.code } end, vim.diagnostic.get(0))
end

local function ask(method, line, column, parameters)
  vim.api.nvim_win_set_cursor(0, { line, column })
  local answers = vim.lsp.buf_request_sync(0, method, parameters or vim.lsp.util.make_position_params(), 60000)
  return select(2, next(answers)).result
end

local function group_at(line, text)
  local column = vim.fn.getline(line):find(text, 1, true)
  return vim.fn.synIDattr(vim.fn.synID(line, column, true), "name")
end

local function run()
  vim.cmd("edit main.clef")
  seen.opened = wait_for_diagnostics(1)
  vim.api.nvim_buf_set_text(0, 2, 23, 2, 26, { "level" })
  seen.mended = wait_for_diagnostics(0)
  repeat
    seen.hover = ask("textDocument/hover", 3, 24).contents.value
  until not seen.hover:find("still being worked out")
  seen.definition = ask("textDocument/definition", 3, 24).range.start
  local whole = { start = { line = 0, character = 0 }, ["end"] = { line = 9, character = 0 } }
  seen.hints = ask("textDocument/inlayHint", 1, 0, { textDocument = { uri = vim.uri_from_bufnr(0) }, range = whole })
  vim.api.nvim_buf_set_lines(0, -1, -1, true, { 'let size = ("é😀".Len' })
  seen.typing = wait_for_diagnostics(2)
  seen.completions = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion", 4, 23).items)
  seen.clef_groups = { group_at(1, "let"), group_at(2, "1023") }

  vim.cmd("edit! fold.def")
  seen.def_groups = {}
  for _, place in ipairs({ { 1, "//" }, { 2, "pass" }, { 2, "fold" }, { 3, "Add" }, { 3, "=>" }, { 3, "when" },
    { 4, '"n' }, { 4, "if" }, { 4, " and" }, { 5, "return" }, { 6, "state" }, { 6, "source" } }) do
    table.insert(seen.def_groups, group_at(place[1], place[2]))
  end
end

local is_done, problem = pcall(run)
io.stdout:write(vim.json.encode(is_done and seen or { problem = problem }))
vim.cmd("qall!")
