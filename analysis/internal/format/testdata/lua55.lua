global<const>*
global print,pairs<const>
global limit=10
global function start() end
local handle<close>,size<const> =open(),1
local<const> a,b=1,2
local function sum(...values) return #values end
local bits=a//b|~a&b<<1~b>>2;;;
