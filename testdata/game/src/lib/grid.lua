-- A grid of characters, in plain Lua so that other games can share it.

---@alias GridVisitor fun(column: number, row: number, tile: string)

---@class Grid
---@field width number
---@field height number
---@field rows string[]
local Grid = {}
Grid.__index = Grid

---@param rows string[] lines of equal length
---@return Grid
---@nodiscard
function Grid.parse(rows)
  local grid = setmetatable({}, Grid)
  grid.rows = rows
  grid.width = #rows[1]
  grid.height = #rows
  return grid
end

---@param column number
---@param row number
---@return boolean
function Grid:contains(column, row)
  return column >= 1 and column <= self.width and row >= 1 and row <= self.height
end

---Returns the character in a cell, or nil outside the grid.
---@param column number
---@param row number
---@return string?
function Grid:at(column, row)
  if not self:contains(column, row) then
    return nil
  end
  return self.rows[row]:sub(column, column)
end

---Calls `visit` on every cell, row by row.
---@param visit GridVisitor
function Grid:each(visit)
  for row, line in ipairs(self.rows) do
    for column = 1, self.width do
      visit(column, row, line:sub(column, column))
    end
  end
end

return Grid
