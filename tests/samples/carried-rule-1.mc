[M2] (Lifelab 0.1.0)
#R Runner
#N Runner
#@ @RULE Runner
#@ @TABLE
#@ n_states:3
#@ neighborhood:oneDimensional
#@ symmetries:none
#@ var a={0,1,2}
#@ var b={0,1,2}
#@ 0,1,a,1
#@ 1,a,b,2
#@ 2,a,b,0
#@ @COLORS
#@ 1 255 255 255
#@ @NAMES
#@ 1 head
1 0 0 2 1
2 0 0 1 0
3 0 0 2 0
4 0 3 0 0
