---@meta string.buffer

---A string that grows at its end and is consumed from its start.
---@class (closed) string.buffer.object
local object = {}

---Appends bytes that were written into reserved space.
---@param used integer
---@return string.buffer.object
function object:commit(used) end

---Consumes and deserializes one value.
---@return any
function object:decode() end

---Serializes a value and appends it.
---@param value any
---@return string.buffer.object
function object:encode(value) end

---Releases the memory of the buffer.
---@return any
function object:free() end

---Consumes the given numbers of bytes, or everything.
---@param ... integer|nil
---@return string ...
function object:get(...) end

---Appends strings, numbers and other buffers.
---@param ... any
---@return string.buffer.object
function object:put(...) end

---Appends bytes from C memory.
---@param pointer any
---@param length any
---@return string.buffer.object
function object:putcdata(pointer, length) end

---Appends formatted text.
---@param format string
---@param ... any
---@return string.buffer.object
function object:putf(format, ...) end

---Returns a pointer to the contents, and their length.
---@return any pointer
---@return integer length
function object:ref() end

---Reserves space to write into through a pointer.
---@param size integer
---@return any pointer
---@return integer length
function object:reserve(size) end

---Empties the buffer and keeps its memory.
---@return string.buffer.object
function object:reset() end

---Makes the buffer refer to a string or C memory, without copying.
---@param data any
---@param length? any
---@return string.buffer.object
function object:set(data, length) end

---Consumes bytes without returning them.
---@param length integer
---@return string.buffer.object
function object:skip(length) end

---Returns the contents without consuming them.
---@return string
function object:tostring() end

---String buffers and fast serialization.
---@class (closed) string.buffer
local buffer = {}

---Deserializes a value from a string.
---@param data string
---@return any
function buffer.decode(data) end

---Serializes a value to a string.
---@param value any
---@return string
function buffer.encode(value) end

---Creates an empty buffer.
---@param size? integer|table
---@param options? table
---@return string.buffer.object
function buffer.new(size, options) end

return buffer
