---@meta

---Behaviour trees for game AI.
---@class tua.behavior
BehaviorTree = {}

---Makes a leaf that does something.
---@param ... any
---@return any ...
function BehaviorTree.action(...) end

---Makes a leaf that tests something.
---@param ... any
---@return any ...
function BehaviorTree.condition(...) end

---Makes a tree; its `instance(ctx)` has `update` and `cancel`.
---@param ... any
---@return any ...
function BehaviorTree.new(...) end

---Makes a node that runs the first child that does not fail, chosen anew on each update.
---@param ... any
---@return any ...
function BehaviorTree.reactiveSelector(...) end

---Makes a node that runs its children in order, from the first on each update.
---@param ... any
---@return any ...
function BehaviorTree.reactiveSequence(...) end

---Queues of a fixed capacity.
---@class tua.boundedqueue
BoundedQueue = {}

---Creates a queue, whose `push`, `pop`, `count`, `capacity`, `rejected`, `clear` and `drain` are called with a dot.
---@param capacity? any
---@param list? any
---@param ... any
---@return any ...
function BoundedQueue.new(capacity, list, ...) end

---Runs `.tdialogue` scripts.
---@class tua.dialogue
---@field actionHandle any
---@field actions any
---@field context any
---@field events any
---@field reveal any
---@field schemaVersion any
---@field speechProfile any
Dialogue = {}

---Creates a runner for a dialogue script.
---@param ... any
---@return any ...
function Dialogue.new(...) end

---Logging.
---@class tua.log
Log = {}

---Logs a message.
---@param ... any
---@return any ...
function Log.info(...) end

---Returns a logger that labels its messages.
---@param ... any
---@return any ...
function Log.scope(...) end

---Logs a warning.
---@param ... any
---@return any ...
function Log.warn(...) end

---A roguelike toolkit: random numbers, maps, paths and noise.
---@class tua.rot
---@field Rng any Seeded random numbers, from `Rng.new` and `Rng.stream`.
Rot = {}

---Shaders that tolerate missing uniforms.
---@class tua.shaderscan
ShaderScan = {}

---Creates a manager of shaders.
---@param ... any
---@return any ...
function ShaderScan.new(...) end

---Sends a uniform to a shader, if the shader has it.
---@param ... any
---@return any ...
function ShaderScan.safe_send(...) end
