---@meta

---How a pool makes and recycles its objects.
---@class ObjectPoolOptions<T>
---@field create (fun(): T)|function Makes a new object.
---@field reset? any Prepares an object for reuse.
---@field dispose? any Frees an object that the pool drops.
---@field initial? any How many objects to make at once.

---Objects that are reused instead of collected.
---@class ObjectPool<T>
local ObjectPool = {}

---Takes an object from the pool, making one if none is free.
---@param ... any
---@return T
function ObjectPool:acquire(...) end

---Counts the objects in use.
---@param ... any
---@return any ...
function ObjectPool:activeCount(...) end

---Counts the free objects.
---@param ... any
---@return any ...
function ObjectPool:availableCount(...) end

---Counts all the objects of the pool.
---@param ... any
---@return any ...
function ObjectPool:capacity(...) end

---Drops the objects of the pool.
---@param ... any
---@return any ...
function ObjectPool:clear(...) end

---Tells whether an object came from this pool.
---@param object T
---@param ... any
---@return any ...
function ObjectPool:owns(object, ...) end

---Makes objects ahead of need.
---@param n? any
---@param ... any
---@return any ...
function ObjectPool:prewarm(n, ...) end

---Gives an object back to the pool.
---@param object T
---@param ... any
---@return any ...
function ObjectPool:release(object, ...) end

---Creates a pool of reusable objects.
---@generic T
---@param options ObjectPoolOptions<T>
---@return ObjectPool<T>
function objectPool(options) end
