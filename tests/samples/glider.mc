[M2] (Lifelab 0.1.0)
#R B3/S23
#G 8
#N Glider
#O Richard K. Guy
#C The smallest spaceship.
$$$$$$*$.*$
.......*$
**$
4 0 1 2 3
