---@meta os

---Time, the environment and other services of the operating system.
---@class (closed) oslib
os = {}

---Returns the processor time that the program has used, in seconds.
---@return number
function os.clock() end

---Formats a time as a string, or as a table of date fields for "*t".
---@param format? string
---@param time? number
---@return any
function os.date(format, time) end

---Returns the seconds between two times.
---@param later number
---@param earlier? number
---@return number
function os.difftime(later, earlier) end

---Runs a shell command and reports how it ended.
---@param command? string
---@return any ...
function os.execute(command) end

---Ends the program.
---@param code? boolean|integer
---@param close? any
function os.exit(code, close) end

---Returns the value of an environment variable, or nil.
---@param name string
---@return string?
function os.getenv(name) end

---Deletes a file or an empty directory.
---@param filename string
---@return any ok
---@return any message
---@return any code
function os.remove(filename) end

---Renames or moves a file.
---@param from string
---@param to string
---@return any ok
---@return any message
---@return any code
function os.rename(from, to) end

---Sets or queries the locale.
---@param locale? string
---@param category? "all"|"collate"|"ctype"|"monetary"|"numeric"|"time"
---@return string?
function os.setlocale(locale, category) end

---Returns the current time, or the time that a table of date fields describes, in seconds.
---@param date? table
---@return integer
function os.time(date) end

---Returns a name for a temporary file.
---@return string
function os.tmpname() end

return os
