-- Edits the open identity through `advisorlint lsp`, and prints what happened as JSON.
local complaints = {}
vim.lsp.handlers["window/showMessage"] = function(_, params) table.insert(complaints, params.message) end
vim.notify = function(message) table.insert(complaints, message) end
local client = vim.lsp.start_client({ cmd = { "advisorlint", "lsp" }, root_dir = vim.fn.getcwd() })
vim.lsp.buf_attach_client(0, client)

local function ask(method, params)
  return vim.lsp.buf_request_sync(0, method, params, 30000)[client].result
end

local function wait_for(count)
  assert(vim.wait(30000, function() return #vim.diagnostic.get(0) == count end), "no diagnostics came")
end

local seen = {}
wait_for(1)
local found = vim.diagnostic.get(0)[1]
seen.marked = vim.api.nvim_buf_get_lines(0, found.lnum, found.lnum + 1, true)[1]:sub(found.col + 1, found.end_col)

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col + 1 })
local here = vim.lsp.util.make_position_params(0, "utf-16")
seen.offers = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion", here))
seen.hover = ask("textDocument/hover", here).contents.value

local range = vim.lsp.util.make_range_params(0, "utf-16")
range.context = { diagnostics = {} }
vim.lsp.util.apply_workspace_edit(ask("textDocument/codeAction", range)[1].edit, "utf-16")
wait_for(0)
seen.line = vim.api.nvim_get_current_line()
vim.cmd("silent write")
ask("textDocument/hover", here) -- The save has been handled once this is answered.
seen.complaints = complaints
seen.log = vim.fn.filereadable(vim.lsp.get_log_path()) == 1 and vim.fn.readfile(vim.lsp.get_log_path()) or {}
io.stdout:write(vim.fn.json_encode(seen))
