---@meta

---@alias SaveIssue any

---Saved games, checked against a schema.
---@class tua.save
Save = {}

---Describes a list.
---@param ... any
---@return any ...
function Save.array(...) end

---Describes a boolean.
---@param ... any
---@return any ...
function Save.boolean(...) end

---Defines a save file; the result has `defaults`, `load`, `save`, `bind`, `acceptRecovery` and `reset`.
---@param ... any
---@return any ...
function Save.contract(...) end

---Describes one of a set of strings.
---@param ... any
---@return any ...
function Save.enum(...) end

---Describes a number.
---@param ... any
---@return any ...
function Save.number(...) end

---Describes a value that may be absent.
---@param ... any
---@return any ...
function Save.optional(...) end

---Describes a dictionary.
---@param ... any
---@return any ...
function Save.record(...) end

---Describes a table with named fields.
---@param ... any
---@return any ...
function Save.shape(...) end

---Describes a string.
---@param ... any
---@return any ...
function Save.string(...) end
