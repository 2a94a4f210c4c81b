---@version >5.3, LOVE
---@meta utf8

---UTF-8 text. LÖVE has it as `require("utf8")` only.
---@class (closed) utf8lib
---@field charpattern string A pattern that matches one character.
local library = {}

---Builds a string from code points.
---@param ... integer
---@return string
function library.char(...) end

---Returns the code points of the characters that start from byte `i` to `j`.
---@param s string
---@param i? integer
---@param j? integer
---@param lax? any
---@return integer ...
function library.codepoint(s, i, j, lax) end

---Iterates over the byte position and code point of each character.
---@param s string
---@param lax? any
---@return function iterator
---@return any state
---@return any start
function library.codes(s, lax) end

---Counts characters, or gives nil and the position of the first invalid byte.
---@param s string
---@param i? integer
---@param j? integer
---@param lax? any
---@return any length
---@return any position
function library.len(s, i, j, lax) end

---Returns the byte position at which character `n` starts, or nil.
---@param s string
---@param n integer
---@param i? integer
---@return any ...
function library.offset(s, n, i) end

---@version >5.3
---UTF-8 text.
---@type utf8lib
utf8 = nil

return library
