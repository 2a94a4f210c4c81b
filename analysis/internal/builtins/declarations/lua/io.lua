---@meta io

---An open file.
---@class (closed) io.file
local file = {}

---Closes the file.
---@return any ...
function file:close() end

---Writes out what is buffered.
---@return any ...
function file:flush() end

---Iterates over the lines of the file, or over what the formats read.
---@param ... string|integer
---@return function
function file:lines(...) end

---Reads a line ("*l"), the rest ("*a"), a number ("*n") or a count of bytes; gives nil at the end.
---@param ... string|integer
---@return any ...
function file:read(...) end

---Moves in the file, and returns the position from its start.
---@param whence? "set"|"cur"|"end"
---@param offset? integer
---@return any position
---@return any message
function file:seek(whence, offset) end

---Sets how output is buffered.
---@param mode "no"|"full"|"line"
---@param size? integer
---@return any ...
function file:setvbuf(mode, size) end

---Writes strings and numbers to the file.
---@param ... string|number
---@return any ...
function file:write(...) end

---Reading and writing files.
---@class (closed) iolib
---@field stdin io.file Standard input.
---@field stdout io.file Standard output.
---@field stderr io.file Standard error.
io = {}

---Closes a file, or the default output.
---@param handle? io.file
---@return any ...
function io.close(handle) end

---Writes out what the default output has buffered.
---@return any ...
function io.flush() end

---Sets or returns the default input.
---@param source? string|io.file
---@return io.file
function io.input(source) end

---Iterates over the lines of a file, and closes it at the end.
---@param filename? string
---@param ... string|integer
---@return function
function io.lines(filename, ...) end

---Opens a file to read ("r"), write ("w") or append ("a"), or gives nil and a message.
---@param filename string
---@param mode? string
---@return io.file? handle
---@return any message
---@return any code
function io.open(filename, mode) end

---Sets or returns the default output.
---@param destination? string|io.file
---@return io.file
function io.output(destination) end

---Starts a program and returns a file joined to its output or input.
---@param command string
---@param mode? string
---@return io.file? handle
---@return any message
---@return any code
function io.popen(command, mode) end

---Reads from the default input.
---@param ... string|integer
---@return any ...
function io.read(...) end

---Opens a temporary file that is deleted when the program ends.
---@return io.file
function io.tmpfile() end

---Gives "file" or "closed file" for a file, and nil for anything else.
---@param v any
---@return string?
function io.type(v) end

---Writes strings and numbers to the default output.
---@param ... string|number
---@return any ...
function io.write(...) end

return io
