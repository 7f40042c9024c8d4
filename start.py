"""Runs outfox from this folder, on a machine that has only Python.

python start.py                 the menu
python start.py ARGUMENTS       any outfox command
python start.py test            the tests; pytest's own arguments may follow
python start.py setup [EXTRAS]  only install, with extras such as test,lint, and print the folder

The first run installs outfox and its libraries into a folder here, such as .venv-3.12-5f0c1e, and
changes nothing else. Each Python gets a folder of its own, which is remade if it is damaged.
"""

# An old Python must be able to read this file, so as to say that it is too old.
try:
    import contextlib
    import errno
    import json
    import os
    import signal
    import subprocess
    import sys
    import time
    import zlib
    from pathlib import Path
except KeyboardInterrupt:
    raise SystemExit(130) from None

HERE = Path(__file__).resolve().parent
WINDOWS = sys.platform == "win32"


def environment_folder() -> Path:
    """Two Pythons of one version cannot share a folder, so its name says where Python is."""
    python = os.path.realpath(sys.base_prefix) + sys.implementation.name
    tag = zlib.crc32(os.fsencode(python + getattr(sys, "abiflags", ""))) % 16**6
    return HERE / f".venv-{sys.version_info[0]}.{sys.version_info[1]}-{tag:06x}"


ENVIRONMENT = environment_folder()
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if WINDOWS else "bin/python")
RECEIPT = ENVIRONMENT / "installed.json"  # written last, so that half an installation has none


def say(text: str) -> None:
    if sys.stderr:
        print(text, file=sys.stderr, flush=True)


def owner() -> "list[str]":
    return [str(HERE), sys.version]


def project() -> str:
    return (HERE / "pyproject.toml").read_text("utf-8")


def vital_files() -> "list[str]":
    """Enough of the environment to tell later whether it is still whole."""
    libraries = "Lib/site-packages" if WINDOWS else "lib/*/site-packages"
    paths = [PYTHON, ENVIRONMENT / "pyvenv.cfg"]
    for pattern in "*.pth", "*/__init__.py":
        paths += ENVIRONMENT.glob(f"{libraries}/{pattern}")
    return [str(path.relative_to(ENVIRONMENT)) for path in paths]


def read_receipt() -> dict:
    """What is installed: nothing, if it is damaged or was made for another folder or Python."""
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        receipt = json.loads(RECEIPT.read_text("utf-8"))
        is_whole = all((ENVIRONMENT / name).exists() for name in receipt["files"])
        if is_whole and receipt["owner"] == owner():
            return receipt
    return {}


def is_installed(extras: "set[str]") -> bool:
    receipt = read_receipt()
    return receipt.get("project") == project() and extras <= set(receipt["extras"])


@contextlib.contextmanager
def one_at_a_time():
    """A second window waits, since it would take the first one's work for damage."""
    with Path(f"{ENVIRONMENT}.lock").open("w") as file:
        if WINDOWS:
            import msvcrt

            while True:
                with contextlib.suppress(PermissionError):
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                time.sleep(0.5)
        else:
            import fcntl

            with contextlib.suppress(OSError):  # some network folders have no locks
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


def make_environment() -> None:
    import importlib.util
    import venv

    if not importlib.util.find_spec("ensurepip"):
        sys.exit(
            "This Python lacks a part that outfox needs. On a Chromebook, Debian or Ubuntu, "
            "first run: sudo apt install python3-venv"
        )
    venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=not WINDOWS)


def install_libraries(extras: "set[str]") -> None:
    if can_have_sandbox():
        pip_install("--editable", f".[{','.join(sorted(extras))}]" if extras else ".")
        return
    pip_install("--no-deps", "--editable", ".")
    listing = "import importlib.metadata as m; print(*m.requires('outfox'), sep='\\n')"
    wanted = subprocess.check_output([str(PYTHON), "-c", listing], universal_newlines=True)
    for extra in extras:
        wanted = wanted.replace(f"extra == '{extra}'", "python_version >= '3'")
    pip_install(*(line for line in wanted.splitlines() if not line.startswith("componentize-py")))


def can_have_sandbox() -> bool:
    """Its builder has no wheel for these, and pyproject.toml has no way to name them."""
    import platform

    glibc = [int(part) for part in platform.libc_ver()[1].split(".")[:2] if part.isdigit()]
    return sys.maxsize > 2**32 and (sys.platform != "linux" or glibc >= [2, 28])


def pip_install(*arguments: str) -> None:
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Otherwise pip would leave out whatever it found on this one run's PYTHONPATH.
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    output = sys.stderr or subprocess.DEVNULL
    subprocess.run(
        [*pip, "--no-user", *arguments], cwd=HERE, env=variables, stdout=output, check=True
    )


def why_not_installed(error: Exception) -> str:
    import shutil

    code = getattr(error, "errno", None)
    if code in (errno.ENOSPC, errno.EDQUOT) or shutil.disk_usage(HERE).free < 20_000_000:
        return "The disk is full. Free some space, then run the same command again."
    if isinstance(error, subprocess.CalledProcessError) and "install" in error.cmd:
        return "The libraries could not be installed. Check the connection, and try again."
    return (
        f"outfox could not be set up in {HERE}: {error}\n"
        "Close any other window that is running it, or copy its folder into your home folder."
    )


def install(extras: "set[str]") -> None:
    if not (HERE / "pyproject.toml").is_file():
        sys.exit("start.py needs the rest of outfox's folder. Unpack the whole zip file first.")
    if is_installed(extras):
        return
    say("Setting up outfox. This happens once, and needs the internet.")
    try:
        with one_at_a_time():
            if is_installed(extras):
                return
            before = read_receipt()
            if not before:
                make_environment()
            extras = extras | set(before.get("extras", []))
            install_libraries(extras)
            receipt = {"owner": owner(), "project": project(), "extras": sorted(extras)}
            RECEIPT.write_text(json.dumps({**receipt, "files": vital_files()}), "utf-8")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(why_not_installed(error))


def pytest_arguments(given: "list[str]") -> "list[str]":
    """Use every core, unless the arguments need one process. A later -n overrides ours."""
    serial = {"-s", "--capture=no", "--pdb", "--trace", "no:xdist", "-pno:xdist"}
    return given if serial & set(given) else ["-n", "auto", "--dist", "loadfile", *given]


def hand_over(module: str, arguments: "list[str]") -> int:
    command = [str(PYTHON), "-m", module, *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the child gets Ctrl-C too, and tidies up
    return subprocess.call(command)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("outfox needs Python 3.10 or later. Get it from python.org.")
    if arguments[:1] == ["setup"]:
        install(set(",".join(arguments[1:]).split(",")) - {""})
        print(ENVIRONMENT)
        return 0
    if arguments[:1] == ["test"]:
        install({"test"})
        os.chdir(HERE)
        return hand_over("pytest", pytest_arguments(arguments[1:]))
    install(set())
    # outfox suggests commands to type next, and here they have to start this way.
    os.environ.update(OUTFOX_START=str(HERE / "start.py"), OUTFOX_START_PYTHON=sys.executable)
    return hand_over("outfox", arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
