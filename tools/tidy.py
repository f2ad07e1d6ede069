"""Runs clang-tidy on every source of a build, skipping those that passed with the same inputs.

Nearly all of its time goes into the libraries' headers, so sources that share their flags and
define no name in common are checked together, as one file.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sortie-tidy"
BATCH_SIZE = 24
# What an unindented line declares: a type, or else a constant or a function.
DECLARATION = re.compile(
    r"^(?:(?:class|struct|enum class|enum|using) (\w+)|\w[^=({\n]*?[ *&](\w+)(?: =|[({\[]))", re.M
)


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...]
    key: str

    def names(self) -> set[str]:
        return {kind or value for kind, value in DECLARATION.findall(self.path.read_text())}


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


def read_sources(build: Path) -> list[Source]:
    setup = output("clang-tidy", "--version").encode() + digest(ROOT / ".clang-tidy")
    includes = included_files(build)
    sources = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"]).resolve()
        if path.is_relative_to(build):
            continue
        # Only GCC can read its precompiled headers.
        unwanted = r" (-include \S+cmake_pch\.hxx|-fpch-preprocess|-Winvalid-pch|-[oc] \S+)"
        flags = re.sub(unwanted, "", entry["command"])
        contents = b"".join(digest(included) for included in includes[path])
        key = hashlib.sha256(setup + flags.replace(str(ROOT), "").encode() + contents).hexdigest()
        sources.append(Source(path, tuple(shlex.split(flags)[1:]), key))
    return sources


def batches(sources: list[Source]) -> list[list[Source]]:
    packed: list[tuple[list[Source], set[str]]] = []
    for source in sources:
        names = source.names()
        for batch, taken in packed:
            if batch[0].flags == source.flags and len(batch) < BATCH_SIZE and not names & taken:
                batch.append(source)
                taken |= names
                break
        else:
            packed.append(([source], names))
    return sorted((batch for batch, _ in packed), key=len, reverse=True)


def check(build: Path, batch: list[Source]) -> int:
    """Returns how many are not clean."""
    together = build / "tidy" / f"{batch[0].key}.cc"
    together.write_text("".join(f'#include "{source.path}"\n' for source in batch))
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(together)]
    result = subprocess.run(
        [*command, "--", *batch[0].flags, "-w"], capture_output=True, text=True, cwd=build
    )
    together.unlink()
    if result.returncode == 0:
        for source in batch:
            (CACHE / source.key).touch()
        return 0
    # The fault may be only that two of them do not go together.
    if len(batch) > 1 and "clang-diagnostic-error" in result.stdout:
        half = len(batch) // 2
        return check(build, batch[:half]) + check(build, batch[half:])
    print(result.stdout or result.stderr, flush=True)
    return max(1, sum(f"{source.path}:" in result.stdout for source in batch))


def main(build: Path) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    (build / "tidy").mkdir(exist_ok=True)
    sources = read_sources(build)
    unchecked = [source for source in sources if not (CACHE / source.key).exists()]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        faulty = sum(pool.map(lambda batch: check(build, batch), batches(unchecked)))
    print(f"clang-tidy: {len(sources) - faulty} of {len(sources)} files are clean")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
