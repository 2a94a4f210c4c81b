local ship=spawnShipAtTheNearestHarbour(world.harbours.north,world.fleet.flagship,options.crew)

spawnShipAtTheNearestHarbour(world.harbours.north,world.fleet.flagship,options.crewSize,options.cargo)

local description="The ship "..ship.name.." sails from "..ship.harbour.." with "..#ship.crew.." hands"

local speed=ship.sails.raised and wind.strength*ship.sails.area*trimFactor(ship,wind) or ship.rowers.count*ROWER_POWER

if ship.hull.integrity<MINIMUM_INTEGRITY and not ship.docked and(weather.storm or weather.fog)and crew.awake then sink(ship) end

while ship.hull.integrity<MINIMUM_INTEGRITY and not ship.docked and weather.storm and crew.awake and not done do bail() end

repeat bail() until ship.hull.integrity>MINIMUM_INTEGRITY or ship.docked or not weather.storm or not crew.awake or done

for index,harbour in ipairs(findEveryHarbourWithinReach(world.harbours,ship.position,ship.range*2)) do visit(harbour) end

for _,side in ipairs({"the port side of the ship","the starboard side of the ship","the bow","the stern"}) do end

local route=planner:from(ship.harbour):to(destination.harbour):avoiding(world.reefs):within(ship.range):build()

Route.from(ship.harbour):to(destination.harbour):avoiding(world.reefs):within(ship.range):build(true,1)

timer.after(3,function() ring(bell) end,"once")

race(function() row() end,"against",function() sail() end)

configure({title="A very long title for the window of the game",width=1280,height=720,vsync=true,msaa=4})

local palette={
red=1,green=2;

blue={0,0,1},draw=function() paint() end}

local function launch(ship,harbour,destination,crewSize,cargoManifest,weatherForecast,onArrival,onLoss) return ship end

local function position() return ship.position.x+ship.velocity.x*elapsedTime,ship.position.y+ship.velocity.y*elapsedTime,ship.depth end

local width,height=measureTheWidthOfTheWholeFleet(fleet,formation),measureTheHeightOfTheFleet(fleet)

local afloat=not(ship.hull.integrity<MINIMUM_INTEGRITY or ship.water.level>ship.hull.freeboard or ship.aground)
