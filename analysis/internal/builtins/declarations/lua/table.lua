---@meta table

---Operations on lists.
---@class (closed) tablelib
table = {}

---@version JIT
---Empties a table and keeps its memory. It exists after `require("table.clear")`.
---@param t table
function table.clear(t) end

---Joins the strings and numbers of a list into one string.
---@param list table
---@param sep? string
---@param i? integer
---@param j? integer
---@return string
function table.concat(list, sep, i, j) end

---@version 5.5
---Creates an empty table with room for a number of elements and fields.
---@param elements integer
---@param fields? integer
---@return any
function table.create(elements, fields) end

---@version 5.1, JIT
---Calls a function on each key and value until it returns something.
---@param t table
---@param f function
---@return any
function table.foreach(t, f) end

---@version 5.1, JIT
---Calls a function on each index and element until it returns something.
---@param list table
---@param f function
---@return any
function table.foreachi(list, f) end

---@version 5.1, JIT
---Returns the length of a list, like `#`.
---@param list table
---@return integer
function table.getn(list) end

---Appends a value to a list, or inserts it at a position.
---@overload fun(list: table, pos: integer, value: any)
---@param list table
---@param value any
function table.insert(list, value) end

---@version <5.2, JIT
---Returns the largest positive numeric key of a table.
---@param t table
---@return integer
function table.maxn(t) end

---@version >5.3, JIT
---Copies a run of elements to another position or list, and returns the destination.
---@param source table
---@param first integer
---@param last integer
---@param to integer
---@param destination? table
---@return any
function table.move(source, first, last, to, destination) end

---@version JIT
---Creates an empty table with room reserved. It exists after `require("table.new")`.
---@param elements integer
---@param fields integer
---@return any
function table.new(elements, fields) end

---@version >5.2, JIT
---Puts its arguments in a new list, with their count in the field `n`.
---@param ... any
---@return any
function table.pack(...) end

---Removes and returns the last element of a list, or the one at a position.
---@param list table
---@param pos? integer
---@return any
function table.remove(list, pos) end

---@version 5.1
---Sets the recorded length of a list, in builds that keep one.
---@param list table
---@param n integer
function table.setn(list, n) end

---Sorts a list in place, by `<` or by a comparison function.
---@param list table
---@param less? function
function table.sort(list, less) end

---@version >5.2, JIT
---Returns the elements of a list from `i` to `j` as separate values.
---@param list table
---@param i? integer
---@param j? integer
---@return any ...
function table.unpack(list, i, j) end

return table
