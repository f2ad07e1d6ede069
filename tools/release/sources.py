"""Fetches Debian 12's sources of the libraries that a release has linked in."""

import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

SUITE = "bookworm"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
# With Debian's patches.
PATCHED = ("abseil civetweb geographiclib libzstd onetbb openssl prometheus-cpp protobuf qhull "
           "zlib").split()
# Debian's patches to this are for other processors.
UPSTREAM = ["embree"]
# Libraries that are only headers, each with the installed package that holds its licence.
HEADERS = {
    "boost": "libboost1.74-dev",
    "CLI": "libcli11-dev",
    "eigen3/Eigen": "libeigen3-dev",
    "fmt": "libfmt-dev",
    "nlohmann": "nlohmann-json3-dev",
    "spdlog": "libspdlog-dev",
}
# The debrief's three.js, and the compilers' own libraries.
OTHERS = ["libjs-three", "gcc-12-base", "mingw-w64-common"]


def output(*command: object, cwd: Path | None = None) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def private_apt(scratch: Path) -> list[str]:
    """An apt-get that knows the sources at this system's mirror, and changes nothing there."""
    targets = output(
        "apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE)"
    )
    lines = {
        f"deb-src [signed-by={KEYRING}] {line} main\n"
        for line in targets.splitlines()
        if line.split()[-1] == SUITE
    }
    if not lines:
        raise SystemExit("A release is built on Debian 12, and apt has no source for bookworm.")
    (scratch / "sources.list").write_text("".join(sorted(lines)))
    (scratch / "lists/partial").mkdir(parents=True)
    settings = {
        "Dir::Etc::SourceList": scratch / "sources.list",
        "Dir::Etc::SourceParts": "/dev/null",
        "Dir::State::Lists": scratch / "lists",
        "Dir::Cache": scratch,
        "APT::Sandbox::User": output("id", "-un").strip(),
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    output(*apt, "update")
    return apt


def unpack_upstream(apt: list[str], name: str, scratch: Path) -> None:
    listing = output(*apt, "source", "--print-uris", name, cwd=scratch)
    ((uri, file, _, digest),) = [shlex.split(it) for it in listing.splitlines() if ".orig." in it]
    output("/usr/lib/apt/apt-helper", *apt[1:], "download-file", uri, scratch / file, digest)
    (scratch / name).mkdir()
    output("tar", "--extract", "--strip-components=1", "-f", scratch / file, "-C", scratch / name)


def fetch(folder: Path) -> None:
    """Leaves a folder for each library, and `headers`. It keeps those that are there."""
    (folder / "headers").mkdir(parents=True, exist_ok=True)
    for name in HEADERS:
        link = folder / "headers" / Path(name).name
        if not link.is_symlink():
            link.symlink_to(Path("/usr/include") / name)
    missing = [name for name in PATCHED + UPSTREAM if not (folder / name).exists()]
    if not missing:
        return
    with tempfile.TemporaryDirectory(dir=folder) as name_of_scratch:
        scratch = Path(name_of_scratch)
        apt = private_apt(scratch)
        for name in missing:
            print(f"Fetching the source of {name}.", flush=True)
            if name in UPSTREAM:
                unpack_upstream(apt, name, scratch)
            else:
                output(*apt, "source", "--download-only", name, cwd=scratch)
                (description,) = scratch.glob(f"{name}_*.dsc")
                # apt has checked it against the archive's signature.
                output("dpkg-source", "--no-check", "--extract", description, scratch / name)
            shutil.move(scratch / name, folder / name)


def licences(folder: Path) -> dict[str, str]:
    """The text for each library, and of the common licences that Debian's files only name."""
    files = {name: folder / name / "debian/copyright" for name in PATCHED}
    files |= {name: folder / name / "LICENSE.txt" for name in UPSTREAM}
    for package in [*HEADERS.values(), *OTHERS]:
        files[package.removesuffix("-dev")] = Path("/usr/share/doc") / package / "copyright"
    for name in ("Apache-2.0", "MPL-2.0", "GPL-3"):
        files[name] = Path("/usr/share/common-licenses") / name
    return {name: file.read_text(errors="replace") for name, file in sorted(files.items())}
