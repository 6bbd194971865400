-- Starts one `clefc lsp` for all Clef buffers. g:clefc names the compiler if it is not on the path.
local client

local function attach(event)
  if not (client and vim.lsp.get_client_by_id(client)) then
    local start = vim.lsp.start or vim.lsp.start_client -- before 0.8, only the second
    client = start({ name = "clefc", cmd = { vim.g.clefc or "clefc", "lsp" } })
  end
  if client then
    vim.lsp.buf_attach_client(event.buf, client)
    vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
    vim.keymap.set("n", "K", vim.lsp.buf.hover, { buffer = event.buf })
    vim.keymap.set("n", "gd", vim.lsp.buf.definition, { buffer = event.buf })
    if type(vim.lsp.inlay_hint) == "table" then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
    end
  end
end

vim.api.nvim_create_autocmd("FileType", { pattern = "clef", callback = attach })
