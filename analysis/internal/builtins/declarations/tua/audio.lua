---@meta

---@alias AudioAnalysisJob any
---@alias AudioControlState any
---@alias AudioEventPayload any

---The state of an audio system at one moment.
---@class AudioSnapshot

---One playing instance of a cue.
---@class AudioVoice

---The buses, cues and music of an audio system.
---@class AudioSystemOptions
---@field buses? any
---@field cues? any
---@field music? any

---A mixer that plays named cues and layered music through buses.
---@class AudioSystem
local AudioSystem = {}

---Removes an event handler.
---@param ... any
---@return any ...
function AudioSystem:off(...) end

---Adds an event handler.
---@param ... any
---@return any ...
function AudioSystem:on(...) end

---Adds an event handler that runs once.
---@param ... any
---@return any ...
function AudioSystem:once(...) end

---Pauses everything on a bus.
---@param ... any
---@return any ...
function AudioSystem:pauseBus(...) end

---Plays a cue; gives its voice or nil, then a status.
---@param cue? any
---@param opts? any
---@param ... any
---@return AudioVoice? voice
---@return any status
function AudioSystem:play(cue, opts, ...) end

---Starts an analysis of a sound.
---@param ... any
---@return any ...
function AudioSystem:requestAnalysis(...) end

---Resumes a paused bus.
---@param ... any
---@return any ...
function AudioSystem:resumeBus(...) end

---Mutes or unmutes a bus.
---@param ... any
---@return any ...
function AudioSystem:setBusMuted(...) end

---Sets the volume of a bus.
---@param ... any
---@return any ...
function AudioSystem:setBusVolume(...) end

---Sets a layer of the music.
---@param ... any
---@return any ...
function AudioSystem:setMusicLayer(...) end

---Switches the music to a state.
---@param ... any
---@return any ...
function AudioSystem:setMusicState(...) end

---Returns the current state of the system.
---@param ... any
---@return any ...
function AudioSystem:snapshot(...) end

---Stops everything on a bus.
---@param ... any
---@return any ...
function AudioSystem:stopBus(...) end

---Calls a function when the system changes.
---@param ... any
---@return any ...
function AudioSystem:subscribe(...) end

---Advances the system; call it once in each frame.
---@param dt? any
---@param ... any
---@return any ...
function AudioSystem:update(dt, ...) end

---Creates an audio mixer.
---@param options? AudioSystemOptions
---@return AudioSystem
function audioSystem(options) end

---Sounds synthesized from a description.
---@class tua.audio.design
AudioDesign = {}

---Synthesizes a sound.
---@param options? any
---@param ... any
---@return Source
function AudioDesign.render(options, ...) end
