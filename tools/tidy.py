"""Runs clang-tidy on all that a build compiles, skipping what passed with the same inputs."""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sortie-tidy"


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def included_files(build: Path) -> dict[Path, list[Path]]:
    """Maps each source to everything that the compiler read for it, itself first."""
    files = {}
    for record in output("ninja", "-C", str(build), "-t", "deps").split("\n\n"):
        paths = [build / line.strip() for line in record.splitlines() if line.startswith(" ")]
        if paths:
            files[paths[0].resolve()] = paths
    return files


def read_sources(build: Path) -> dict[Path, Path]:
    """Maps each source to the file that marks it as clean."""
    setup = output("clang-tidy", "--version").encode() + digest(ROOT / ".clang-tidy")
    includes = included_files(build)
    marks = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"]).resolve()
        # A unity file includes a folder's sources. The rest of the build folder is generated.
        if path.is_relative_to(build) and path.parent.name != "Unity":
            continue
        flags = entry["command"].replace(str(ROOT), "").encode()
        contents = b"".join(digest(included) for included in includes[path])
        marks[path] = CACHE / hashlib.sha256(setup + flags + contents).hexdigest()
    return marks


def is_clean(build: Path, source: Path, mark: Path) -> bool:
    if mark.exists():
        return True
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", "--extra-arg=-w"]
    result = subprocess.run([*command, "-p", build, source], capture_output=True, text=True)
    if result.returncode == 0:
        mark.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(build: Path) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    marks = read_sources(build)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = sum(pool.map(lambda source: is_clean(build, source, marks[source]), marks))
    print(f"clang-tidy: {clean} of {len(marks)} translation units are clean")
    return 0 if clean == len(marks) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
