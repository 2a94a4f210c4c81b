---@meta

---Named events and their handlers.
---@class SignalBus
local SignalBus = {}

---Removes the handlers of one event, or of all.
---@param name? any
---@param ... any
---@return any ...
function SignalBus:clear(name, ...) end

---Removes the handlers of every event that matches a pattern.
---@param pattern? any
---@param ... any
---@return any ...
function SignalBus:clearPattern(pattern, ...) end

---Declares an event, with a function whose parameters show its payload.
---@param name? any
---@param fn? any
---@param ... any
---@return any ...
function SignalBus:declare(name, fn, ...) end

---Calls the handlers of an event with the remaining arguments.
---@param name? any
---@param ... any
---@return any ...
function SignalBus:emit(name, ...) end

---Emits every event that matches a pattern.
---@param pattern? any
---@param ... any
---@return any ...
function SignalBus:emitPattern(pattern, ...) end

---Tells whether an event has a handler.
---@param name? any
---@param ... any
---@return any ...
function SignalBus:has(name, ...) end

---Reports the handlers of an event.
---@param name? any
---@param ... any
---@return any ...
function SignalBus:listeners(name, ...) end

---Removes one handler of an event, or all of them.
---@param name? any
---@param fn? any
---@param ... any
---@return any ...
function SignalBus:off(name, fn, ...) end

---Removes a handler from every event that matches a pattern.
---@param pattern? any
---@param fn? any
---@param ... any
---@return any ...
function SignalBus:offPattern(pattern, fn, ...) end

---Adds a handler to an event, and returns it.
---@param name? any
---@param fn? any
---@param ... any
---@return any handler
function SignalBus:on(name, fn, ...) end

---Adds a handler that runs once, and returns it.
---@param name? any
---@param fn? any
---@param ... any
---@return any handler
function SignalBus:once(name, fn, ...) end

---Adds a handler to every event that matches a pattern.
---@param pattern? any
---@param fn? any
---@param ... any
---@return any ...
function SignalBus:onPattern(pattern, fn, ...) end

---Another name for `on`.
---@param name? any
---@param fn? any
---@param ... any
---@return any ...
function SignalBus:register(name, fn, ...) end

---Another name for `onPattern`.
---@param pattern? any
---@param fn? any
---@param ... any
---@return any ...
function SignalBus:registerPattern(pattern, fn, ...) end

---Another name for `off`.
---@param name? any
---@param fn? any
---@param ... any
---@return any ...
function SignalBus:remove(name, fn, ...) end

---Another name for `offPattern`.
---@param pattern? any
---@param fn? any
---@param ... any
---@return any ...
function SignalBus:removePattern(pattern, fn, ...) end

---Creates an event bus.
---@return SignalBus
function signal() end
