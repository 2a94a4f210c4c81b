---@meta

---A source of input, such as "key:space", "button:a" or "axis:leftx-".
---@alias InputSource string

---The controls of a player.
---@class InputConfig
---@field controls any Lists of sources, by the name of the control.
---@field pairs? any Lists of four controls (left, right, up, down), by the name of the pair.

---Keyboard, mouse and gamepad input, read by the names of controls.
---@class Input
---@field config any
local Input = {}

---Tells whether a control is held.
---@param name? any
---@param ... any
---@return boolean
function Input:down(name, ...) end

---Returns the value of a control, or both axes of a pair.
---@param name? any
---@param ... any
---@return number x
---@return number y
function Input:get(name, ...) end

---Names the kind of device that was used last.
---@param ... any
---@return any ...
function Input:getActiveDevice(...) end

---Like `get`, without the dead zone.
---@param name? any
---@param ... any
---@return number x
---@return number y
function Input:getRaw(name, ...) end

---Returns the position of the pointer.
---@param ... any
---@return any ...
function Input:pointer(...) end

---Returns how far the pointer has moved.
---@param ... any
---@return any ...
function Input:pointerDelta(...) end

---Tells whether a control went down in this frame.
---@param name? any
---@param ... any
---@return boolean
function Input:pressed(name, ...) end

---Tells whether a control came up in this frame.
---@param name? any
---@param ... any
---@return boolean
function Input:released(name, ...) end

---Reads the devices; call it once in each frame.
---@param ... any
---@return any ...
function Input:update(...) end

---Creates named controls over the keyboard, mouse and gamepad.
---@param config InputConfig
---@return Input
function input(config) end
