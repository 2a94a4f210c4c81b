local a,b=1,2;local c
a,b=b,a

do


  local   empty=function() end


end
do end

if(a)then return elseif b then c=1 else c=2 end
while(a and b)do break end
repeat local done=step() until(done)
for i=1,10,2 do goto next ::next:: end
for key,value in pairs(t)do print(key,value)end

function game.world:update(dt,...) return end
local function noop() end

local held=value;(print)(held)
require"hud" setup{debug=true} object:method"text"

local numbers={.5,0xFFULL,1e3,2i,5.}
local strings={'plain','say "hi"',"it\'s",'\65\x41\z
   \u{41}',[==[
long ]] text]==]}
