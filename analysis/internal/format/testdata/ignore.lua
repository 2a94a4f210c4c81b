-- stylua: ignore
local identity  = { 1, 0,
                    0, 1 };   -- as drawn
local after  = 1

do
    -- stylua: ignore start
    local x   = 1


    local why = 2
    -- stylua: ignore end
    local z   = 3
end

do
  -- stylua: ignore start
  local toTheEnd   = 1
end
local outside   = 2

local keys = {
  -- stylua: ignore
  up    = { 0,-1 },
  down  = { 0,1 },
}
