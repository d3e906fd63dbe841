import sys

DEPTH = {"S1": 30}
print(DEPTH[sys.argv[1]])
