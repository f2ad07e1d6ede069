"""Builds the zips for Godot, Unity, Windows and Linux in build/release/."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import builds
import check
import sources
import unity
from builds import LINUX, ROOT, WINDOWS, System

RELEASE = ROOT / "build/release"
WORK = ROOT / "build/release-work"
IN_ENGINES = ["sortie-server", "sortie-replay"]
# Examples for the C++ SDK, or for gRPC.
NEED_A_CHECKOUT = ["minimal_host.cc", "boss_fight.cc", "minimal_host.py"]


def version() -> str:
    (found,) = re.findall(r"project\(Sortie VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    return str(found)


def copy_tracked(source: str, folder: Path) -> None:
    """Without what an editor or a test has left there."""
    listing = sources.output(
        "git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT / source
    )
    for name in filter(None, listing.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / source / name, folder / name)


def copy_programs(system: System, names: list[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        shutil.copy(WORK / system.name / "bin" / (name + system.program_suffix), folder)


def add_licences(folder: Path) -> None:
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    (folder / "licences").mkdir()
    for name, text in sources.licences(WORK / "sources").items():
        (folder / "licences" / f"{name}.txt").write_text(text)


def add_manual(folder: Path) -> None:
    """Call it after the rest. A link to what the zip lacks is left as its words."""
    copy_tracked("docs", folder / "docs")
    for page in (folder / "docs").glob("*.md"):

        def checked(link: re.Match[str]) -> str:
            return link[0] if (page.parent / link[2]).exists() else link[1]

        page.write_text(re.sub(r"\[([^]]*)\]\((\.\./[^)#]*)[^)]*\)", checked, page.read_text()))


def lay_out_sdk(system: System, folder: Path) -> None:
    built = WORK / system.name
    copy_programs(system, builds.PROGRAMS, folder / "bin")
    shutil.copy(built / "bin" / system.library, folder / "bin")
    if system == WINDOWS:
        (folder / "lib").mkdir()
        for file in (built / "client_sdk/libsortie.dll.a", built / "sortie.def"):
            shutil.copy(file, folder / "lib")
    (folder / "include/sortie").mkdir(parents=True)
    shutil.copy(ROOT / "client_sdk/include/sortie/sortie.h", folder / "include/sortie")
    copy_tracked("client_sdk/csharp", folder / "csharp")
    copy_tracked("proto/sortie", folder / "proto/sortie")
    for name in ("examples", "sheets"):
        copy_tracked(name, folder / name)
    for name in NEED_A_CHECKOUT:
        (folder / "examples" / name).unlink()
    add_manual(folder)
    shutil.copy(ROOT / "tools/release/README.txt", folder)
    add_licences(folder)


def lay_out_godot(folder: Path) -> None:
    copy_tracked("client_sdk/godot", folder)
    add_on = folder / "addons/sortie"
    for system in (LINUX, WINDOWS):
        copy_programs(system, IN_ENGINES, add_on / "bin" / system.name)
    add_licences(add_on)
    add_manual(folder)
    (folder / "docs/.gdignore").touch()


def lay_out_unity(folder: Path) -> None:
    unity.assemble(folder, WORK / LINUX.name / "bin", WORK / WINDOWS.name / "bin")
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.md")
    notices = (
        f"## {name}\n\n````text\n{text}\n````\n"
        for name, text in sources.licences(WORK / "sources").items()
    )
    (folder / "Third Party Notices.md").write_text("\n".join(notices))


def make_zips() -> None:
    sources.fetch(WORK / "sources")
    for system in (LINUX, WINDOWS):
        builds.build(system, WORK / "sources", WORK / system.name)
    shutil.rmtree(RELEASE, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        kinds = ("godot", "unity", "linux", "windows")
        folders = {kind: Path(scratch) / f"sortie-{kind}-{version()}" for kind in kinds}
        lay_out_godot(folders["godot"])
        lay_out_unity(folders["unity"])
        for system in (LINUX, WINDOWS):
            lay_out_sdk(system, folders[system.name])
        for folder in folders.values():
            print(shutil.make_archive(str(RELEASE / folder.name), "zip", scratch, folder.name))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev release", description=__doc__)
    parser.add_argument("--check", action="store_true", help="then fly what the zips hold")
    wants_check = parser.parse_args().check
    try:
        make_zips()
    except subprocess.CalledProcessError as error:
        sys.exit(f"this failed: {' '.join(error.cmd)}")
    return 0 if not wants_check or check.passes(RELEASE, WORK) else 1


if __name__ == "__main__":
    sys.exit(main())
