"""Runs clang-tidy on every source file of a finished Ninja build.

clang-tidy takes half a minute on a Qt file, so a clean result is remembered under a hash of all that went
into it. The hash leaves out where the checkout is, and so holds for every clone.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TIDY = "clang-tidy-16"
ROOT = Path(__file__).resolve().parent.parent
OURS = (ROOT / "src", ROOT / "tests")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lockstep" / "clang-tidy"


@dataclass(frozen=True)
class Unit:
    source: Path
    command: str
    inputs: tuple[Path, ...]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def inputs_by_object(build: Path) -> dict[str, list[Path]]:
    """The files that the compiler read for each object, as Ninja recorded them."""
    found: dict[str, list[Path]] = {}
    current: list[Path] = []
    for line in output_of("ninja", "-C", build, "-t", "deps").splitlines():
        if line.startswith(" "):
            current.append(Path(os.path.normpath(build / line.strip())))
        elif line:
            current = found.setdefault(line.partition(": ")[0], [])
    return found


def units_of(build: Path) -> list[Unit]:
    inputs = inputs_by_object(build)
    units: list[Unit] = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if any(source.is_relative_to(folder) for folder in OURS):
            target = entry["command"].split(" -o ")[1].split()[0]
            units.append(Unit(source, entry["command"], tuple(inputs[target])))
    return units


def anywhere(text: bytes) -> bytes:
    return text.replace(bytes(ROOT), b".")


@functools.cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(anywhere(bytes(path) + path.read_bytes())).digest()


def key_of(unit: Unit, version: str) -> str:
    configs = [folder / ".clang-tidy" for folder in unit.source.parents if folder.is_relative_to(ROOT)]
    key = hashlib.sha256(anywhere((version + unit.command).encode()))
    for path in (*unit.inputs, *filter(Path.exists, configs)):
        key.update(digest_of(path))
    return key.hexdigest()


def is_clean(unit: Unit, build: Path, version: str) -> bool:
    stamp = CACHE / key_of(unit, version)
    if stamp.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", "-p", str(build), str(unit.source)], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main(build: Path) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    version = output_of(TIDY, "--version").split("Host CPU")[0]
    units = units_of(build)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: is_clean(unit, build, version), units))

    included = {path for unit in units for path in unit.inputs}
    unchecked = [header for folder in OURS for header in folder.rglob("*.h") if header not in included]
    for header in unchecked:
        print(f"{header}: no source file includes it, so clang-tidy never sees it")
    print(f"clang-tidy: {results.count(True)} of {len(results)} files are clean")
    return 0 if all(results) and not unchecked else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
