---@meta jit

---Control of LuaJIT's compiler, and facts about the machine.
---@class (closed) jitlib
---@field arch string The processor, such as "x64" or "arm64".
---@field os string The operating system, such as "Linux", "Windows" or "OSX".
---@field opt any The optimiser's settings.
---@field util any Access to bytecode and traces.
---@field version string The version, such as "LuaJIT 2.1.0".
---@field version_num integer The version as a number, such as 20100.
jit = {}

---Calls a function on compiler events, or detaches it.
---@param callback function
---@param event? string
function jit.attach(callback, event) end

---Throws away compiled code.
---@param f? any
---@param recursive? any
function jit.flush(f, recursive) end

---Turns the compiler off, wholly or for one function.
---@param f? any
---@param recursive? any
function jit.off(f, recursive) end

---Turns the compiler on, wholly or for one function.
---@param f? any
---@param recursive? any
function jit.on(f, recursive) end

---Returns a hardening setting of this build.
---@param name string
---@return any
function jit.security(name) end

---Tells whether the compiler is on, then lists the features in use.
---@return boolean enabled
---@return string ...
function jit.status() end

return jit
