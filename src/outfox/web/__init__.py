"""The static page and its builder.

static/ is served as it is written. It draws and takes input, and knows no rule: it calls bridge/,
with JSON in and out. Python runs in a worker, and every request carries its whole game, so Stop can
end the worker, which a bare `except:` cannot catch, and carry on with a spare.

The worker puts Python's memory back after a learner's program. That, and the marking frame, reach
into Pyodide's private parts: see that they hold when you upgrade it. A package's entry in
packages.json has the hash that `npm view NAME@VERSION dist.integrity` prints.

A piece of work in storage has its `history`, of up to 200 versions or 200,000 characters, and a
`revision`, by which a tab notices that another wrote at the same moment. Text that cannot be read
is copied to its key with `.damaged` added, before anything replaces it.
"""
