---@meta

---A view onto the world.
---@class tua.camera.Camera
---@field x any
---@field y any
local view = {}

---Draws through the camera.
---@param ... any
---@return any ...
function view:draw(...) end

---Makes the camera track a target.
---@param ... any
---@return any ...
function view:follow(...) end

---Centres the camera on a point.
---@param ... any
---@return any ...
function view:lookAt(...) end

---Shakes the camera.
---@param ... any
---@return any ...
function view:shake(...) end

---Converts a position on the screen to one in the world.
---@param ... any
---@return any ...
function view:toWorld(...) end

---Advances the camera; call it once in each frame.
---@param dt? any
---@param ... any
---@return any ...
function view:update(dt, ...) end

---2D cameras.
---@class tua.camera
Camera = {}

---Creates a camera.
---@param options? any
---@param ... any
---@return tua.camera.Camera
function Camera.new(options, ...) end
