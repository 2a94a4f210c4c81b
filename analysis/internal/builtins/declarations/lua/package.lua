---@meta package

---How `require` finds and remembers modules.
---@class (closed) packagelib
---@field config string The directory separator and the other characters used in paths, one on each line.
---@field cpath string The patterns that find C libraries.
---@field loaded any The modules already loaded, by name.
---@version <5.2, JIT
---@field loaders any The functions that look for a module.
---@field path string The patterns that find Lua files.
---@field preload any Functions that load modules, by name.
---@version >5.2, JIT
---@field searchers any The functions that look for a module.
package = {}

---Links a C library and returns one of its functions.
---@param library string
---@param symbol string
---@return any ...
function package.loadlib(library, symbol) end

---@version >5.2, JIT
---Finds the file that a module name matches in a list of patterns.
---@param name string
---@param path string
---@param sep? string
---@param rep? string
---@return string? filename
---@return any message
function package.searchpath(name, path, sep, rep) end

---@version <5.2, JIT
---Lets a module made by `module` read the globals.
---@param module table
function package.seeall(module) end

return package
