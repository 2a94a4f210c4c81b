---@meta debug

---Inspection of the running program. Functions that take a stack level may take a thread first.
---@class (closed) debuglib
debug = {}

---Reads and runs commands from standard input until "cont".
function debug.debug() end

---@version 5.1, JIT
---Returns the environment table of a value.
---@param object any
---@return any
function debug.getfenv(object) end

---Returns the current hook function, its mask and its count.
---@param co? thread
---@return any hook
---@return any mask
---@return any count
function debug.gethook(co) end

---Describes a function or stack level: its source, line, name and more.
---@param f any
---@param ... any
---@return any
function debug.getinfo(f, ...) end

---Returns the name and value of a local variable on the stack.
---@param level any
---@param index any
---@param ... any
---@return any name
---@return any value
function debug.getlocal(level, index, ...) end

---Returns the metatable of any value, even a protected one.
---@param object any
---@return any
function debug.getmetatable(object) end

---Returns the registry table.
---@return any
function debug.getregistry() end

---Returns the name and value of an upvalue.
---@param f function
---@param index integer
---@return any name
---@return any value
function debug.getupvalue(f, index) end

---@version >5.2, JIT
---Returns a value attached to a userdata.
---@param u any
---@param n? integer
---@return any ...
function debug.getuservalue(u, n) end

---@version 5.4
---Once set the limit of nested C calls; it now does nothing.
---@param limit integer
---@return any
function debug.setcstacklimit(limit) end

---@version 5.1, JIT
---Sets the environment table of a value.
---@param object any
---@param env table
---@return any
function debug.setfenv(object, env) end

---Sets a function to run on calls, returns, lines or every few instructions; with no argument, removes it.
---@param ... any
function debug.sethook(...) end

---Assigns a local variable on the stack, and returns its name.
---@param level any
---@param index any
---@param value any
---@param ... any
---@return any
function debug.setlocal(level, index, value, ...) end

---Sets the metatable of any value.
---@param object any
---@param metatable table|nil
---@return any
function debug.setmetatable(object, metatable) end

---Assigns an upvalue, and returns its name.
---@param f function
---@param index integer
---@param value any
---@return any
function debug.setupvalue(f, index, value) end

---@version >5.2, JIT
---Attaches a value to a userdata.
---@param u any
---@param value any
---@param n? integer
---@return any
function debug.setuservalue(u, value, n) end

---Returns a message followed by a trace of the call stack.
---@param ... any
---@return string
function debug.traceback(...) end

---@version >5.2, JIT
---Returns a value that identifies an upvalue.
---@param f function
---@param index integer
---@return any
function debug.upvalueid(f, index) end

---@version >5.2, JIT
---Makes one function share an upvalue of another.
---@param f1 function
---@param index1 integer
---@param f2 function
---@param index2 integer
function debug.upvaluejoin(f1, index1, f2, index2) end

return debug
