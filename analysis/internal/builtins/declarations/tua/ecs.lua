---@version ECS
---@meta

---@alias EcsEntityId number
---@alias EcsComponent any

---The entities that have a set of components.
---@class EcsQuery
local EcsQuery = {}

---Counts the matching entities.
---@param ... any
---@return any ...
function EcsQuery:count(...) end

---Calls a function with the id and components of each matching entity.
---@param fn? any
---@param ... any
---@return any ...
function EcsQuery:each(fn, ...) end

---A function that runs on every matching entity.
---@class EcsSystem
local EcsSystem = {}

---Runs the system once.
---@param dt? any
---@param ... any
---@return any ...
function EcsSystem:update(dt, ...) end

---A set of entities and their components.
---@class EcsWorld
local EcsWorld = {}

---Gives an entity a component.
---@param id? any
---@param component? any
---@param value? any
---@param ... any
---@return any ...
function EcsWorld:add(id, component, value, ...) end

---Removes every entity.
---@param ... any
---@return any ...
function EcsWorld:clear(...) end

---Creates an entity.
---@param ... any
---@return EcsEntityId
function EcsWorld:create(...) end

---Removes an entity.
---@param id? any
---@param ... any
---@return any ...
function EcsWorld:destroy(id, ...) end

---Returns a component of an entity, or nil.
---@param id? any
---@param component? any
---@param ... any
---@return any ...
function EcsWorld:get(id, component, ...) end

---Tells whether an entity has a component.
---@param id? any
---@param component? any
---@param ... any
---@return any ...
function EcsWorld:has(id, component, ...) end

---Selects the entities that have some components.
---@param components? any
---@param ... any
---@return EcsQuery
function EcsWorld:query(components, ...) end

---Returns a function that reads one component of any entity.
---@param component? any
---@param ... any
---@return any ...
function EcsWorld:reader(component, ...) end

---Takes a component from an entity.
---@param id? any
---@param component? any
---@param ... any
---@return any ...
function EcsWorld:remove(id, component, ...) end

---An entity component system.
---@class tua.ecs
ECS = {}

---Defines a component; the values of its schema are strings that name types.
---@param name? any
---@param schema? any
---@param ... any
---@return EcsComponent
function ECS.component(name, schema, ...) end

---Defines a function that runs on every entity with some components.
---@param world? any
---@param components? any
---@param fn? any
---@param ... any
---@return EcsSystem
function ECS.system(world, components, fn, ...) end

---Creates an empty world.
---@param ... any
---@return EcsWorld
function ECS.world(...) end

---Another name for `ECS`.
---@type tua.ecs
ecs = nil
