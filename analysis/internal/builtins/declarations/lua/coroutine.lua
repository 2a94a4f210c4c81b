---@meta coroutine

---Functions that can pause and be resumed.
---@class (closed) coroutinelib
coroutine = {}

---@version >5.4
---Closes a coroutine and its pending to-be-closed variables.
---@param co? thread
---@return boolean ok
---@return any error
function coroutine.close(co) end

---Creates a suspended coroutine.
---@param f function
---@return thread
function coroutine.create(f) end

---@version >5.3, JIT
---Tells whether a coroutine can yield.
---@param co? thread
---@return boolean
function coroutine.isyieldable(co) end

---Starts or continues a coroutine: gives true and what it yields, or false and its error.
---@param co thread
---@param ... any
---@return boolean ok
---@return any ...
function coroutine.resume(co, ...) end

---Returns the running coroutine; in Lua 5.1 that is nil on the main thread.
---@return any co
---@return any isMain
function coroutine.running() end

---Gives "running", "suspended", "normal" or "dead".
---@param co thread
---@return string
function coroutine.status(co) end

---Creates a coroutine and returns a function that resumes it.
---@param f function
---@return function
function coroutine.wrap(f) end

---Pauses the running coroutine, and returns what the next resume passes.
---@param ... any
---@return any ...
function coroutine.yield(...) end

return coroutine
