[Fishcore "1"]
[Event "Sample"]
[A "The \"red\" side"]
[B "青\nside"]
[Start "A1123..../......../......../......../......../......../......../B1121.... turn=A place=0,0 fish=0,0 floes=0,0 rules=classic"]

{Two lanes.}
1. a1-b1 2. a8-d8 {Back \u007d again?}
3. b1-c1 4. d8-c8 5. c1-d1 6. c8-b8
A wins

[Fishcore "1"]
[Start "A1123..../......../......../......../......../......../......../B1121.... turn=A place=0,0 fish=0,0 floes=0,0 rules=classic"]
[Ending "timeout by B"]

1. a1-d1
A wins

[Fishcore "1"]
[Start "A1123..../......../......../......../......../......../......../B1121.... turn=A place=0,0 fish=0,0 floes=0,0 rules=classic"]

*

