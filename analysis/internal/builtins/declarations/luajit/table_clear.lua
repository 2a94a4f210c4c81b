---@meta table.clear

---Empties a table and keeps its memory.
---@param t table
local function clear(t) end

return clear
