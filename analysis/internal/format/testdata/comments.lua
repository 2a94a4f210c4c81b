-- A header.   


--[[ A block
  keeps its lines. ]]
local function lerp( from -- start
                   , to   -- finish
                   )
  -- before

  return from+to -- after

  -- dangling
end

if grounded -- standing
    or coyote>0 -- or only just left
then
  jump()
-- about the next branch
elseif falling then
  fall()
  -- about this branch
else
  -- nothing
end

local tracks={ -- music
  ("forest"),
  -- ("swamp"),
  ("caves"), --[[ loops ]]
  ( --[[ boss ]] "tower" )
}

local muted={
  -- nothing yet
}

local total=base+ -- flat
  bonus*
  -- scaled
  level

local node=find(--[[ deep ]]true,name--[[@as string]])

local value= -- why
  compute()

builder -- start
  :add(1) -- one
  -- :add(2)
  :build()

call(first, -- one
  second
  -- no third
)
