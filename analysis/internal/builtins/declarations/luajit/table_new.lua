---@meta table.new

---Creates an empty table with room for a number of elements and fields.
---@param elements integer
---@param fields integer
---@return any
local function new(elements, fields) end

return new
