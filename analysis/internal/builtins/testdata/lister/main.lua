-- Prints every function of the running LÖVE, one on each line, as `love.module.name` or `Type:name`.

---@param prefix string
---@param members table
local function list(prefix, members)
  for name, value in pairs(members) do
    if type(value) == "function" and name:sub(1, 1) ~= "_" then
      print(prefix .. name)
    end
  end
end

for name, module in pairs(love) do
  if package.loaded["love." .. name] == module then
    list("love." .. name .. ".", module)
  end
end
list("love.", love)

-- Loading a module puts the metatables of its object types in the registry.
for name, metatable in pairs(debug.getregistry()) do
  if type(metatable) == "table" and rawget(metatable, "typeOf") then
    list(name .. ":", metatable)
  end
end

love.event.quit()
