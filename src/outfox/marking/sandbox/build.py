"""The steps of the image's build. Each is run as a process, which Ctrl-C can end at once.

python -m outfox.marking.sandbox.build STEP FOLDER
"""

import shutil
import sys
from pathlib import Path

import componentize_py  # type: ignore[import-untyped]
import wasmtime
from wasmtime.component import Component

from outfox.marking.sandbox.engine import new_engine

_GUEST = Path(__file__).with_name("guest")
_PACKAGE = "_outfox_guest"


def assemble(folder: Path) -> None:
    sources = folder / "sources"
    shutil.copytree(_GUEST, sources / _PACKAGE, ignore=shutil.ignore_patterns("__pycache__"))
    library = wasmtime.wat2wasm((_GUEST / "hash_seed.wat").read_text(encoding="utf-8"))
    (sources / "hash_seed.abi3.so").write_bytes(library)
    componentize_py.componentize(
        wit_path=[_GUEST / "world.wit"],
        python_path=[str(sources)],
        app_name=f"{_PACKAGE}.app",
        output_path=folder / "component",
        worlds=[],
        features=[],
        all_features=False,
        world_module=None,
        module_worlds=[],
        stub_wasi=False,
        import_interface_names=[],
        export_interface_names=[],
        full_names=False,
        intersect_world=None,
    )


def compile_image(folder: Path) -> None:
    component = Component(new_engine(), (folder / "component").read_bytes())
    (folder / "image").write_bytes(component.serialize())


if __name__ == "__main__":
    {"assemble": assemble, "compile": compile_image}[sys.argv[1]](Path(sys.argv[2]))
