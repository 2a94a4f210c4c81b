---@meta

---@alias SpriteAnimation any
---@alias SpriteAnimationConfig any
---@alias SpriteFrameConfig any

---An image, the size of its frames, and the animations made of them.
---@class SpriteSheetConfig
---@field image any A path or an Image.
---@field frame? any
---@field animations? any

---Plays the animations of a sprite sheet.
---@class SpritePlayer
---@field name any The current animation.
---@field playing any
---@field speed any
local SpritePlayer = {}

---Adds the current frame to a sprite batch.
---@param ... any
---@return any ...
function SpritePlayer:addToBatch(...) end

---Returns a nested player.
---@param ... any
---@return any ...
function SpritePlayer:child(...) end

---Draws the current frame.
---@param ... any
---@return any ...
function SpritePlayer:draw(...) end

---Jumps to a frame and plays from there.
---@param ... any
---@return any ...
function SpritePlayer:gotoAndPlay(...) end

---Jumps to a frame and stops there.
---@param ... any
---@return any ...
function SpritePlayer:gotoAndStop(...) end

---Removes an event handler.
---@param ... any
---@return any ...
function SpritePlayer:off(...) end

---Adds an event handler.
---@param ... any
---@return any ...
function SpritePlayer:on(...) end

---Starts an animation.
---@param name? any
---@param ... any
---@return any ...
function SpritePlayer:play(name, ...) end

---Continues a stopped animation.
---@param ... any
---@return any ...
function SpritePlayer:resume(...) end

---Moves to a time in the animation.
---@param ... any
---@return any ...
function SpritePlayer:seek(...) end

---Moves to a frame of the animation.
---@param ... any
---@return any ...
function SpritePlayer:seekFrame(...) end

---Stops the animation.
---@param ... any
---@return any ...
function SpritePlayer:stop(...) end

---Advances the animation.
---@param dt? any
---@param ... any
---@return any ...
function SpritePlayer:update(dt, ...) end

---An image cut into frames.
---@class SpriteSheet
---@field image any
---@field grid any
---@field frame any
---@field animations any
local SpriteSheet = {}

---Creates a player, which may start on an animation.
---@param name? any
---@param ... any
---@return SpritePlayer
function SpriteSheet:player(name, ...) end

---Creates a sprite sheet with named animations.
---@param config SpriteSheetConfig
---@return SpriteSheet
function spriteSheet(config) end
