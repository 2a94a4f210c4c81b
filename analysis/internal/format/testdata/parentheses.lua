local kept={(f()),(...),(-n)^2,(2^n)^2,n-(n-1),(not a)==b,("%s"):rep(2),(a or b).c,(function() end)()}
local dropped={(a),((a.b)),("s"),(-1),(#t)+1,2^(-n),((f())),({})}
local minus={- -a,a- -b,- - -a,-(-a),-((-a)),- -a^2,not not a}

replies[ [[bye]] ]=replies[([[a]])..b]
local keyed={[ [=[a]]b]=] ]=1}
