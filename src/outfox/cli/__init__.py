"""The `outfox` command: one module a command group, and all terminal drawing."""
