"""Finds short routes through a house, and proves how short a route can be.

It is a travelling salesman's problem with keys. `search` tries ever stronger methods, which offer
routes and lower bounds to one `BestSoFar`, until the two meet or the `Budget` runs out:

1. `walks`: a sweep of the flood fill, whatever the budget; then the nearest-first route, and a
   spanning tree as a bound.
2. `tours`: take out a few stops that lie close together, and put each back where it adds least.
3. `astar`, with the penalties of `held_karp`: for few treasures, and wherever there is no HiGHS.
4. `large`, for a great many cells. `cells` thins the house, by walling up bare dead ends and
   corners, which makes no way longer. Taking out its forks one by one then gives all distances.
5. `branching`: branch and cut.
   - `folding` makes each dead end a fixed cost.
   - Orders of keys that give the same `layers` are one family (`key_orders`). At first few keys
     are tracked, and the other doors count as open wherever they might be.
   - The `relaxation` lets a route be a flow in fractions, and `cuts` stop it circling in a room
     that it never walked to.
   - A case splits on a key whose door the flow passes too early, or on a passage that it walks in
     part. Of the cases with a low bound the newest goes first, as deep ones suggest the best tours.

No bound rests on floats. Any dual values give a true bound (weak duality), so `program` works one
out from HiGHS's in whole numbers: an error can weaken it, but cannot make it wrong. Each move
changes the colour of a chessboard's cell, which may round a bound up by one. We split cases
ourselves, since HiGHS would give no dual values, and would start afresh at each new cut.

`house solve` has a budget of time. Hints, scores and the page count work and use no library, so
they answer alike on every machine. The tests, and `benchmarks/house_sweep.py`, hold each method
equal to breadth-first search.
"""
