---@version 5.2, 5.3
---@meta bit32

---Operations on the bits of unsigned 32-bit numbers.
---@class (closed) bit32lib
bit32 = {}

---Shifts right, copying the sign bit.
---@param x integer
---@param n integer
---@return integer
function bit32.arshift(x, n) end

---Returns the bitwise and of its arguments.
---@param ... integer
---@return integer
function bit32.band(...) end

---Inverts every bit.
---@param x integer
---@return integer
function bit32.bnot(x) end

---Returns the bitwise or of its arguments.
---@param ... integer
---@return integer
function bit32.bor(...) end

---Tells whether its arguments share a set bit.
---@param ... integer
---@return boolean
function bit32.btest(...) end

---Returns the bitwise exclusive or of its arguments.
---@param ... integer
---@return integer
function bit32.bxor(...) end

---Reads a run of bits.
---@param x integer
---@param field integer
---@param width? integer
---@return integer
function bit32.extract(x, field, width) end

---Rotates left.
---@param x integer
---@param n integer
---@return integer
function bit32.lrotate(x, n) end

---Shifts left.
---@param x integer
---@param n integer
---@return integer
function bit32.lshift(x, n) end

---Overwrites a run of bits.
---@param x integer
---@param v integer
---@param field integer
---@param width? integer
---@return integer
function bit32.replace(x, v, field, width) end

---Rotates right.
---@param x integer
---@param n integer
---@return integer
function bit32.rrotate(x, n) end

---Shifts right, filling with zeros.
---@param x integer
---@param n integer
---@return integer
function bit32.rshift(x, n) end

return bit32
