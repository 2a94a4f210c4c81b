---@meta math

---Arithmetic, trigonometry and random numbers.
---@class (closed) mathlib
---@field huge number Positive infinity.
---@field pi number Half a turn, in radians.
---@version Tua
---@field tau number A whole turn, in radians.
---@version >5.3
---@field maxinteger integer The largest integer.
---@version >5.3
---@field mininteger integer The smallest integer.
math = {}

---Returns the absolute value.
---@param x number
---@return number
function math.abs(x) end

---Returns the arc cosine, in radians.
---@param x number
---@return number
function math.acos(x) end

---Returns the arc sine, in radians.
---@param x number
---@return number
function math.asin(x) end

---Returns the arc tangent, in radians. Only Lua 5.3 and later read `x`.
---@param y number
---@param x? number
---@return number
function math.atan(y, x) end

---@version <5.4, JIT
---Returns the angle of the point (x, y), in radians.
---@param y number
---@param x number
---@return number
function math.atan2(y, x) end

---Rounds up to an integer.
---@param x number
---@return integer
function math.ceil(x) end

---Returns the cosine of an angle in radians.
---@param x number
---@return number
function math.cos(x) end

---@version <5.4, JIT
---Returns the hyperbolic cosine.
---@param x number
---@return number
function math.cosh(x) end

---Converts radians to degrees.
---@param radians number
---@return number
function math.deg(radians) end

---Returns e to the power `x`.
---@param x number
---@return number
function math.exp(x) end

---Rounds down to an integer.
---@param x number
---@return integer
function math.floor(x) end

---Returns the remainder of a division that rounds towards zero.
---@param x number
---@param y number
---@return number
function math.fmod(x, y) end

---Splits a number into a mantissa and a power of two.
---@param x number
---@return number mantissa
---@return integer exponent
function math.frexp(x) end

---Multiplies a mantissa by a power of two.
---@param mantissa number
---@param exponent integer
---@return number
function math.ldexp(mantissa, exponent) end

---Returns the logarithm, natural unless a base is given.
---@param x number
---@param base? number
---@return number
function math.log(x, base) end

---@version <5.4, JIT
---Returns the base-10 logarithm.
---@param x number
---@return number
function math.log10(x) end

---Returns the largest of its arguments.
---@param x number
---@param ... number
---@return number
function math.max(x, ...) end

---Returns the smallest of its arguments.
---@param x number
---@param ... number
---@return number
function math.min(x, ...) end

---@version 5.1, JIT
---The old name of `math.fmod`; LuaJIT 2.1 has dropped it.
---@param x number
---@param y number
---@return number
function math.mod(x, y) end

---Splits a number into its integral and fractional parts.
---@param x number
---@return number integral
---@return number fraction
function math.modf(x) end

---@version <5.4, JIT
---Returns `x` to the power `y`.
---@param x number
---@param y number
---@return number
function math.pow(x, y) end

---Converts degrees to radians.
---@param degrees number
---@return number
function math.rad(degrees) end

---Returns a random number in [0, 1), or a random integer in [1, m] or [m, n].
---@param m? number
---@param n? number
---@return number
function math.random(m, n) end

---@version <5.3
---Seeds the random number generator.
---@param seed number
function math.randomseed(seed) end

---@version >5.4, JIT
---Seeds the random number generator.
---@param seed? number
---@param more? number
---@return any ...
function math.randomseed(seed, more) end

---Returns the sine of an angle in radians.
---@param x number
---@return number
function math.sin(x) end

---@version <5.4, JIT
---Returns the hyperbolic sine.
---@param x number
---@return number
function math.sinh(x) end

---Returns the square root.
---@param x number
---@return number
function math.sqrt(x) end

---Returns the tangent of an angle in radians.
---@param x number
---@return number
function math.tan(x) end

---@version <5.4, JIT
---Returns the hyperbolic tangent.
---@param x number
---@return number
function math.tanh(x) end

---@version >5.3
---Converts a value to an integer, or gives nil when that would lose something.
---@param x any
---@return integer?
function math.tointeger(x) end

---@version >5.3
---Gives "integer" or "float" for a number, and nil for anything else.
---@param x any
---@return string?
function math.type(x) end

---@version >5.3
---Compares two integers as unsigned.
---@param m integer
---@param n integer
---@return boolean
function math.ult(m, n) end

---@version Tua
---Limits a value to a range.
---@param v number
---@param lo number
---@param hi number
---@return number
function math.clamp(v, lo, hi) end

---@version Tua
---Returns how far `v` lies from `a` to `b`, as a fraction.
---@param a number
---@param b number
---@param v number
---@return number
function math.inverseLerp(a, b, v) end

---@version Tua
---Interpolates linearly from `a` to `b`.
---@param a number
---@param b number
---@param t number
---@return number
function math.lerp(a, b, t) end

---@version Tua
---Maps a value from the range a..b to the range c..d.
---@param v number
---@param a number
---@param b number
---@param c number
---@param d number
---@return number
function math.remap(v, a, b, c, d) end

---@version Tua
---Makes a colour from red, green and blue.
---@param r number
---@param g number
---@param b number
---@return number[]
function math.rgb(r, g, b) end

---@version Tua
---Makes a colour from red, green, blue and alpha.
---@param r number
---@param g number
---@param b number
---@param a number
---@return number[]
function math.rgba(r, g, b, a) end

---@version Tua
---Rounds to the nearest integer, or to a number of decimal places.
---@param v number
---@param places? number
---@return number
function math.round(v, places) end

---@version Tua
---Returns -1, 0 or 1, by the sign of a value.
---@param v number
---@return number
function math.sign(v) end

---@version Tua
---Eases from 0 to 1 as `v` goes from `a` to `b`.
---@param a number
---@param b number
---@param v number
---@return number
function math.smoothstep(a, b, v) end

return math
