"""Runs clang-tidy on every source of a build, skipping those that passed with the same inputs."""

import functools
import hashlib
import json
import os
import re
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
        paths = [path for path in paths if "cmake_pch" not in path.name]
        if paths:
            files[paths[0].resolve()] = paths
    return files


def write_commands(build: Path) -> list[dict[str, str]]:
    """The build's commands without its precompiled headers, which only GCC can read."""
    text = (build / "compile_commands.json").read_text()
    text = re.sub(r" (-include \S+cmake_pch\.hxx|-fpch-preprocess|-Winvalid-pch)", "", text)
    (build / "tidy").mkdir(exist_ok=True)
    (build / "tidy/compile_commands.json").write_text(text)
    entries: list[dict[str, str]] = json.loads(text)
    return entries


def check(build: Path, source: Path, key: str) -> bool:
    if (CACHE / key).exists():
        return True
    result = subprocess.run(
        ["clang-tidy", "--quiet", "-p", str(build / "tidy"), "--extra-arg=-w", str(source)],
        capture_output=True,
        text=True,
    )
    if result.returncode == 0:
        (CACHE / key).touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(build: Path) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    setup = output("clang-tidy", "--version").encode() + digest(ROOT / ".clang-tidy")
    includes = included_files(build)
    keys = {}
    for entry in write_commands(build):
        source = Path(entry["file"]).resolve()
        if not source.is_relative_to(build):
            flags = entry["command"].replace(str(ROOT), "").encode()
            contents = b"".join(digest(path) for path in includes[source])
            keys[source] = hashlib.sha256(setup + flags + contents).hexdigest()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(lambda source: check(build, source, keys[source]), keys))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
