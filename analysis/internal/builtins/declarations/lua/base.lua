---@meta

---The table of all globals.
---@type any
_G = nil

---The running Lua version, such as "Lua 5.1".
---@type string
_VERSION = nil

---The command-line arguments of the script.
---@type any
arg = nil

---Raises an error when `v` is false or nil, and otherwise returns all its arguments.
---@param v any
---@param ... any
---@return any ...
function assert(v, ...) end

---Controls the garbage collector; "count" gives the memory in use in kilobytes.
---@param opt? "collect"|"stop"|"restart"|"count"|"step"|"isrunning"|"setpause"|"setstepmul"|"setmajorinc"|"incremental"|"generational"|"param"
---@param ... any
---@return any ...
function collectgarbage(opt, ...) end

---Runs a Lua file and returns what it returns.
---@param filename? string
---@return any ...
function dofile(filename) end

---Raises an error; `level` picks the caller that the message blames.
---@param message? any
---@param level? integer
function error(message, level) end

---@version 5.1, JIT
---Returns the memory in use in kilobytes.
---@return number
function gcinfo() end

---@version 5.1, JIT
---Returns the environment table of a function or stack level.
---@param f? function|integer
---@return any
function getfenv(f) end

---Returns the metatable of a value, or nil.
---@param object any
---@return any
function getmetatable(object) end

---@version Tua
---Loads a module like `require`, also by a path relative to the file. It must initialize a top-level local.
---@param name string
---@return any
function import(name) end

---Iterates over the elements of a list in order, up to the first nil.
---@param list any
---@return function iterator
---@return any state
---@return integer start
function ipairs(list) end

---Compiles a chunk of source into a function, or gives nil and a message.
---@param chunk string|function
---@param chunkname? string
---@param mode? string
---@param env? any
---@return function? chunk
---@return any message
function load(chunk, chunkname, mode, env) end

---Compiles a file into a function, or gives nil and a message.
---@param filename? string
---@param mode? string
---@param env? any
---@return function? chunk
---@return any message
function loadfile(filename, mode, env) end

---@version <5.2, JIT
---Compiles a string into a function, or gives nil and a message.
---@param text string
---@param chunkname? string
---@param mode? string
---@param env? any
---@return function? chunk
---@return any message
function loadstring(text, chunkname, mode, env) end

---@version <5.2, JIT
---Makes a module table, and turns it into the environment of the file.
---@param name string
---@param ... any
function module(name, ...) end

---@version 5.1, JIT
---Creates an empty userdata, with a new or shared metatable on request.
---@param metatable? any
---@return any
function newproxy(metatable) end

---Returns the key and value that follow `key` in a table; nil starts and ends the walk.
---@param t table
---@param key? any
---@return any key
---@return any value
function next(t, key) end

---Iterates over every key and value of a table, in no fixed order.
---@param t any
---@return function iterator
---@return any state
---@return nil start
function pairs(t) end

---Calls a function and catches its error: gives true and the results, or false and the error.
---@param f any
---@param ... any
---@return boolean ok
---@return any ...
function pcall(f, ...) end

---Writes its arguments to standard output, separated by tabs.
---@param ... any
function print(...) end

---Compares two values without calling `__eq`.
---@param a any
---@param b any
---@return boolean
function rawequal(a, b) end

---Reads a table without calling `__index`.
---@param t table
---@param key any
---@return any
function rawget(t, key) end

---@version >5.2, JIT
---Returns the length of a table or string without calling `__len`.
---@param v table|string
---@return integer
function rawlen(v) end

---Writes to a table without calling `__newindex`, and returns the table.
---@param t table
---@param key any
---@param value any
---@return any
function rawset(t, key, value) end

---Loads a module once and returns its value.
---@param name string
---@param ... any
---@return any
function require(name, ...) end

---Returns the arguments from position `index` on, or their count for "#".
---@param index integer|string
---@param ... any
---@return any ...
function select(index, ...) end

---@version 5.1, JIT
---Sets the environment table of a function or stack level.
---@param f function|integer
---@param env table
---@return any
function setfenv(f, env) end

---Sets or removes the metatable of a table, and returns the table.
---@param t table
---@param metatable table|nil
---@return any
function setmetatable(t, metatable) end

---Converts a value to a number, or gives nil.
---@param v any
---@param base? integer
---@return number?
function tonumber(v, base) end

---Converts any value to a string, calling `__tostring` when there is one.
---@param v any
---@return string
function tostring(v) end

---Names the type of a value: "nil", "number", "string", "boolean", "table", "function", "thread" or "userdata".
---@param v any
---@return string
function type(v) end

---@version <5.2, JIT
---Returns the elements of a list from `i` to `j` as separate values.
---@param list table
---@param i? integer
---@param j? integer
---@return any ...
function unpack(list, i, j) end

---@version >5.4
---Emits a warning made of its arguments.
---@param message string
---@param ... string
function warn(message, ...) end

---Calls a function like `pcall`, passing any error through `handler` first.
---@param f any
---@param handler function
---@param ... any
---@return boolean ok
---@return any ...
function xpcall(f, handler, ...) end
