"""Completes each partial square of a JSON list with OR-Tools CP-SAT, on one thread.

Prints a JSON list: the seconds spent in the solver, then whether each square has a completion.
"""

import json
import sys
import time

from ortools.sat.python import cp_model


def solve(rows):
    n, model = len(rows), cp_model.CpModel()
    cells = [[model.new_int_var(given or 1, given or n * n, "") for given in row] for row in rows]
    model.add_all_different(cell for row in cells for cell in row)
    diagonals = [[cells[i][i] for i in range(n)], [cells[i][-1 - i] for i in range(n)]]
    for line in [*cells, *zip(*cells), *diagonals]:
        model.add(sum(line) == n * (n * n + 1) // 2)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    start = time.perf_counter()
    status = solver.solve(model)
    return time.perf_counter() - start, status != cp_model.INFEASIBLE


seconds, solvable = zip(*map(solve, json.loads(sys.argv[1])))
print(json.dumps([sum(seconds), solvable]))
