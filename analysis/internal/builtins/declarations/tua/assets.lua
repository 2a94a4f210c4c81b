---@meta

-- Each helper stands for a LÖVE constructor, and takes that constructor's other argument lists too.

---Loads an image to draw, as `love.graphics.newImage` does.
---@param path string|Data|File
---@param settings? table
---@return Image
function image(path, settings) end

---Loads the pixels of an image, as `love.image.newImageData` does.
---@overload fun(width: number, height: number, format?: PixelFormat, data?: string|Data): ImageData
---@param path string|Data|File
---@return ImageData
function imageData(path) end

---Loads a sound effect, held in memory unless `mode` is "stream".
---@param path string|Data|File|Decoder
---@param mode? SourceType
---@return Source
function sound(path, mode) end

---Opens music that is streamed as it plays.
---@param path string|Data|File|Decoder
---@param mode? SourceType
---@return Source
function music(path, mode) end

---Loads a font at a size, as `love.graphics.newFont` does.
---@overload fun(size?: number, hinting?: HintingMode, dpiscale?: number): Font
---@param path string|Data|File|Rasterizer
---@param size? number|string|table|Data
---@param hinting? HintingMode
---@param dpiscale? number
---@return Font
function font(path, size, hinting, dpiscale) end

---Compiles a shader from a file or from source, as `love.graphics.newShader` does.
---@param path string|Data|File
---@param other? string|Data|File
---@return Shader
function shader(path, other) end

---Creates an off-screen surface to draw on.
---@param w? number
---@param h? number
---@param layersOrSettings? number|table
---@param settings? table
---@return Canvas
function canvas(w, h, layersOrSettings, settings) end

---Names a rectangle within a texture of size `sw` by `sh`.
---@overload fun(x: number, y: number, w: number, h: number, texture: Texture): Quad
---@param x number
---@param y number
---@param w number
---@param h number
---@param sw number
---@param sh number
---@return Quad
function quad(x, y, w, h, sw, sh) end

---Creates a batch that draws many sprites of one image at once.
---@param image Texture
---@param count? number
---@param usage? SpriteBatchUsage
---@return SpriteBatch
function spriteBatch(image, count, usage) end

---Creates a particle system of at most `count` particles.
---@param image Texture
---@param count? number
---@return ParticleSystem
function particles(image, count) end
