---@meta

---Lua's `assert`, and also Busted's table of assertions, such as `assert.are.same`.
---@type any
assert = nil

---Matchers for the arguments that a spy was called with.
---@type any
match = nil

---Replaces every function of a table with a spy or stub.
---@type any
mock = nil

---Records the calls of a function.
---@type any
spy = nil

---Replaces a function with one that only records its calls.
---@type any
stub = nil

---Runs a function after each test of the group.
---@param body any
---@param ... any
function after_each(body, ...) end

---Runs a function before each test of the group.
---@param body any
---@param ... any
function before_each(body, ...) end

---Another name for `describe`.
---@param name any
---@param body? any
function context(name, body) end

---Defines a group of tests.
---@param name any
---@param body? any
function describe(name, body) end

---Defines a group whose changes to globals and modules outlive it.
---@param name any
---@param body? any
function expose(name, body) end

---Runs a function when the current test ends, however it ends.
---@param body any
function finally(body) end

---Defines a group whose changes to globals and modules are undone.
---@param name any
---@param body? any
function insulate(name, body) end

---Defines a test.
---@param name any
---@param body? any
function it(name, body) end

---Runs a function before the group, if any of its tests runs.
---@param body any
---@param ... any
function lazy_setup(body, ...) end

---Runs a function after the group, if any of its tests ran.
---@param body any
---@param ... any
function lazy_teardown(body, ...) end

---Marks a test as not written yet.
---@param name? any
---@param body? any
function pending(name, body) end

---Runs a function once before the group.
---@param body any
---@param ... any
function setup(body, ...) end

---Another name for `it`.
---@param name any
---@param body? any
function spec(name, body) end

---Runs a function before the group, even if none of its tests runs.
---@param body any
---@param ... any
function strict_setup(body, ...) end

---Runs a function after the group, even if none of its tests ran.
---@param body any
---@param ... any
function strict_teardown(body, ...) end

---Runs a function once after the group.
---@param body any
---@param ... any
function teardown(body, ...) end

---Another name for `it`.
---@param name any
---@param body? any
function test(name, body) end
