---@param t table
function love.conf(t)
  t.window = false
  t.console = false
end
