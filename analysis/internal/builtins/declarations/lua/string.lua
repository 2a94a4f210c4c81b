---@meta string

---Text handling and pattern matching. Every string has these functions as methods.
---@class (closed) stringlib
string = {}

---Returns the byte values of the characters from `i` to `j`.
---@param s string
---@param i? integer
---@param j? integer
---@return integer ...
function string.byte(s, i, j) end

---Builds a string from byte values.
---@param ... integer
---@return string
function string.char(...) end

---Returns the bytecode of a Lua function.
---@param f function
---@param strip? any
---@return string
function string.dump(f, strip) end

---Searches for a pattern or plain substring; gives where it starts and ends and its captures, or nil.
---@param s string
---@param pattern string
---@param init? integer
---@param plain? any
---@return integer? first
---@return any last
---@return any ...
function string.find(s, pattern, init, plain) end

---Formats values into text, as C's printf does.
---@param format string
---@param ... any
---@return string
function string.format(format, ...) end

---@version 5.1
---The old name of `string.gmatch`.
---@param s string
---@param pattern string
---@return function
function string.gfind(s, pattern) end

---Iterates over the captures of every match of a pattern; often used to split a string.
---@param s string
---@param pattern string
---@param init? integer
---@return function
function string.gmatch(s, pattern, init) end

---Replaces the matches of a pattern; gives the new string and the number of matches.
---@param s string
---@param pattern string
---@param replacement string|number|table|function
---@param n? integer
---@return string
---@return integer count
function string.gsub(s, pattern, replacement, n) end

---Returns the length of a string in bytes.
---@param s string
---@return integer
function string.len(s) end

---Converts a string to lower case.
---@param s string
---@return string
function string.lower(s) end

---Returns the captures of the first match of a pattern, or nil.
---@param s string
---@param pattern string
---@param init? integer
---@return any ...
function string.match(s, pattern, init) end

---@version >5.3
---Packs values into a binary string.
---@param format string
---@param ... any
---@return string
function string.pack(format, ...) end

---@version >5.3
---Returns the size of the string that `string.pack` makes for a format.
---@param format string
---@return integer
function string.packsize(format) end

---Repeats a string `n` times, with an optional separator.
---@param s string
---@param n integer
---@param sep? string
---@return string
function string.rep(s, n, sep) end

---Reverses the bytes of a string.
---@param s string
---@return string
function string.reverse(s) end

---Returns the substring from `i` to `j`; negative positions count from the end.
---@param s string
---@param i integer
---@param j? integer
---@return string
function string.sub(s, i, j) end

---@version >5.3
---Unpacks values from a binary string, then gives the next position.
---@param format string
---@param s string
---@param pos? integer
---@return any ...
function string.unpack(format, s, pos) end

---Converts a string to upper case.
---@param s string
---@return string
function string.upper(s) end

return string
