---@meta ffi

---Calls to C functions, and C data structures.
---@class (closed) ffilib
---@field C any The C functions and variables that the process has loaded.
---@field arch string The processor, such as "x64" or "arm64".
---@field os string The operating system, such as "Linux", "Windows" or "OSX".
local ffi = {}

---Tells whether a property such as "64bit" or "le" holds on this machine.
---@param parameter string
---@return boolean
function ffi.abi(parameter) end

---Returns the alignment of a C type in bytes.
---@param ctype any
---@return integer
function ffi.alignof(ctype) end

---Converts a value to a C type.
---@param ctype any
---@param value any
---@return any
function ffi.cast(ctype, value) end

---Declares C types, functions and variables.
---@param declarations string
---@param ... any
function ffi.cdef(declarations, ...) end

---Copies bytes.
---@param destination any
---@param source any
---@param length? any
function ffi.copy(destination, source, length) end

---Returns the error number of the last C call, and may set it.
---@param new? integer
---@return integer
function ffi.errno(new) end

---Fills memory with one byte, zero by default.
---@param destination any
---@param length any
---@param byte? any
function ffi.fill(destination, length, byte) end

---Sets or removes the finalizer of C data, and returns the data.
---@param cdata any
---@param finalizer any
---@return any
function ffi.gc(cdata, finalizer) end

---Tells whether a value has a C type.
---@param ctype any
---@param value any
---@return boolean
function ffi.istype(ctype, value) end

---Loads a shared library and returns its namespace.
---@param name string
---@param global? any
---@return any
function ffi.load(name, global) end

---Gives a C type a metatable, and returns its constructor.
---@param ctype any
---@param metatable table
---@return any
function ffi.metatype(ctype, metatable) end

---Creates C data of a type.
---@param ctype any
---@param ... any
---@return any
function ffi.new(ctype, ...) end

---Returns the offset of a field in a struct.
---@param ctype any
---@param field string
---@return any ...
function ffi.offsetof(ctype, field) end

---Returns the size of a C type in bytes, or nil when it is not known.
---@param ctype any
---@param elements? any
---@return any
function ffi.sizeof(ctype, elements) end

---Copies C memory into a string.
---@param pointer any
---@param length? any
---@return string
function ffi.string(pointer, length) end

---Describes a C type from its number.
---@param id any
---@return any
function ffi.typeinfo(id) end

---Returns the constructor of a C type.
---@param ctype any
---@param ... any
---@return any
function ffi.typeof(ctype, ...) end

return ffi
