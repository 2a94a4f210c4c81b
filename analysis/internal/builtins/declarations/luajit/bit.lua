---@meta bit

---Operations on the bits of 32-bit numbers.
---@class (closed) bitlib
bit = {}

---Shifts right, copying the sign bit.
---@param x integer
---@param n integer
---@return integer
function bit.arshift(x, n) end

---Returns the bitwise and of its arguments.
---@param x integer
---@param ... integer
---@return integer
function bit.band(x, ...) end

---Inverts every bit.
---@param x integer
---@return integer
function bit.bnot(x) end

---Returns the bitwise or of its arguments.
---@param x integer
---@param ... integer
---@return integer
function bit.bor(x, ...) end

---Reverses the order of the bytes.
---@param x integer
---@return integer
function bit.bswap(x) end

---Returns the bitwise exclusive or of its arguments.
---@param x integer
---@param ... integer
---@return integer
function bit.bxor(x, ...) end

---Shifts left.
---@param x integer
---@param n integer
---@return integer
function bit.lshift(x, n) end

---Rotates left.
---@param x integer
---@param n integer
---@return integer
function bit.rol(x, n) end

---Rotates right.
---@param x integer
---@param n integer
---@return integer
function bit.ror(x, n) end

---Shifts right, filling with zeros.
---@param x integer
---@param n integer
---@return integer
function bit.rshift(x, n) end

---Wraps a number into the signed 32-bit range.
---@param x number
---@return integer
function bit.tobit(x) end

---Formats a number as hexadecimal; a negative count of digits gives upper case.
---@param x integer
---@param digits? integer
---@return string
function bit.tohex(x, digits) end

return bit
