"""Times CayleyPy's breadth-first search of the LRX graph, on two threads of the CPU.

Prints the seconds, without Python's start, and then the size of each sphere, or `stopped` after five minutes.
"""

import os
import sys
import threading
import time

import torch
from cayleypy import CayleyGraph, PermutationGroups


def give_up() -> None:
    print(time.perf_counter() - start, "stopped", flush=True)
    os._exit(0)


torch.set_num_threads(2)
graph = CayleyGraph(PermutationGroups.lrx(int(sys.argv[1])), device="cpu")
start = time.perf_counter()
timer = threading.Timer(300, give_up)
timer.daemon = True
timer.start()
spheres = graph.bfs(max_layer_size_to_store=1).layer_sizes
print(time.perf_counter() - start, *spheres)
