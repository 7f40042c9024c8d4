"""wasmtime's settings, which must be the same where the image is compiled and where it runs."""

import platform
import sys

import wasmtime
from wasmtime import _ffi

STACK_BYTES = 64 * 1024 * 1024  # so that Python's own limit on recursion comes first


def new_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = STACK_BYTES
    # wasmtime refuses a stack that is larger than this setting, which its Python class lacks.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), 2 * STACK_BYTES)
    if sys.platform == "linux":  # for any processor: Gradescope builds and runs on different ones
        config.target = f"{platform.machine()}-unknown-linux-gnu"
    return wasmtime.Engine(config)
