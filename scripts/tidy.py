"""Usage: tidy.py BUILD [PATH...]. Runs clang-tidy on the sources of a finished Ninja build, or those under PATH.

Debian's clang-tidy 16 spends half a minute on a Qt file, nearly all of it in the system's headers. So files
that are compiled alike are joined and read as one, and a clean result is remembered under a hash of all that
went into it. The hash leaves out where the checkout is, and so holds for every clone.

Version 22 skips those headers, and is five times as fast. Where there is micromamba it is fetched from
conda-forge into the same cache, and runs the checks that 16 has.
"""

import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

DEBIANS = "clang-tidy-16"
BATCH = 24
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


def checks_of(program: str | Path) -> set[str]:
    return set(output_of(program, "--list-checks", "--checks=*").split()[2:])


@functools.cache
def tidy() -> tuple[str, ...]:
    prefix = CACHE.parent / "clang-22"
    newer = prefix / "bin" / "clang-tidy"
    if not newer.exists() and shutil.which("micromamba"):
        print(f"installing clang-tidy 22 from conda-forge in {prefix}", flush=True)
        packages = ["-c", "conda-forge", "clang-tools=22", "clang-22"]
        subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", prefix, *packages])
    if not newer.exists():
        return (DEBIANS,)
    added = sorted(checks_of(newer) - checks_of(DEBIANS))
    return (str(newer), "--checks=" + ",".join(f"-{check}" for check in added))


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


@functools.cache
def private_names(source: Path) -> frozenset[str]:
    """Roughly what the file keeps to itself, and would clash with another's. A miss costs only time."""
    text = source.read_text()
    hidden = "".join(re.findall(r"^namespace \{$(.*?)^\} // namespace$", text, re.DOTALL | re.MULTILINE))
    declared = re.findall(r"^(?:template <.*> )?(?=\w)[^(={\n]*?(\w+)(?:\(| =| ?\{| : | final)", hidden, re.MULTILINE)
    return frozenset(declared + re.findall(r"^using (enum|\w+(?= =))", text, re.MULTILINE))


def batches_of(units: list[Unit]) -> list[list[Unit]]:
    def fits(unit: Unit, other: Unit) -> bool:
        alike = unit.command.partition(" -o ")[0] == other.command.partition(" -o ")[0]
        return alike and private_names(unit.source).isdisjoint(private_names(other.source))

    batches: list[list[Unit]] = []
    for unit in units:
        roomy = (batch for batch in batches if len(batch) < BATCH)
        if home := next((batch for batch in roomy if all(fits(unit, other) for other in batch)), None):
            home.append(unit)
        else:
            batches.append([unit])
    return sorted(batches, key=len, reverse=True)


def joined(batch: list[Unit]) -> list[tuple[str, str]]:
    """Each line with its place, less the includes that an earlier file has made."""
    lines: list[tuple[str, str]] = []
    for unit in batch:
        included = {line for line, _ in lines if line.startswith("#include")}
        numbered = enumerate(unit.source.read_text().splitlines(), 1)
        lines += [(line, f"{unit.source}:{number}") for number, line in numbered if line not in included]
    return lines


def findings_in(batch: list[Unit], build: Path) -> str:
    first = batch[0].source  # the joined text stands in for it, and so gets its flags and its configuration
    lines = joined(batch)
    with tempfile.TemporaryDirectory() as folder:
        text, overlay = Path(folder, "batch.cpp"), Path(folder, "overlay.json")
        text.write_text("".join(f"{line}\n" for line, _ in lines))
        root = {"name": str(first), "type": "file", "external-contents": str(text)}
        overlay.write_text(json.dumps({"version": 0, "use-external-names": False, "roots": [root]}))
        # Warnings are the compiler's job, and joining files would cause false ones.
        command = [*tidy(), "--quiet", "--extra-arg=-w", f"--vfsoverlay={overlay}", "-p", str(build), str(first)]
        result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 0:
        return ""
    found = result.stdout or result.stderr or f"{first}: clang-tidy ended with status {result.returncode}"
    found = re.sub(rf"{re.escape(str(first))}:(\d+)", lambda place: lines[int(place[1]) - 1][1], found)
    clash = re.search(r".*\[clang-diagnostic-error\]", found)
    if clash and len(batch) > 1:
        print(f"These files do not compile as one, so they are read in halves: {clash[0]}", flush=True)
        return findings_in(batch[: len(batch) // 2], build) + findings_in(batch[len(batch) // 2 :], build)
    return found


def main(build: Path, wanted: list[Path]) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    version = output_of(*tidy(), "--version").split("Host CPU")[0]
    units = units_of(build)
    stamps = {unit: CACHE / key_of(unit, version) for unit in units}
    due = [unit for unit in units if any(map(unit.source.is_relative_to, wanted)) and not stamps[unit].exists()]

    def is_clean(batch: list[Unit]) -> bool:
        if found := findings_in(batch, build):
            print(found, flush=True)
            return False
        for unit in batch:
            stamps[unit].touch()
        return True

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(is_clean, batches_of(due)))

    included = {path for unit in units for path in unit.inputs}
    unchecked = [header for folder in OURS for header in folder.rglob("*.h") if header not in included]
    for header in unchecked:
        print(f"{header}: no source file includes it, so clang-tidy never sees it")
    print(f"clang-tidy: read {len(due)} files in {len(results)} batches, {results.count(False)} with findings")
    return 0 if all(results) and not unchecked else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), [Path(path).resolve() for path in sys.argv[2:]] or [ROOT]))
