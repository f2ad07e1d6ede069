"""Builds the programs and the C library for one system, with all else linked in."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORES = str(len(os.sched_getaffinity(0)))
PROGRAMS = ["sortie-server", "sortie-replay", "sortie-check"]
MINGW = "x86_64-w64-mingw32-"
# TLS 1.2 and 1.3 need none of these.
LEFT_OUT_OF_OPENSSL = """shared module dso engine legacy tests ui-console async cmp cms comp
    ct dgram dtls srp srtp ts aria bf blake2 camellia cast idea md4 mdc2 ocb rc2 rc4 rmd160 scrypt
    seed siv sm2 sm3 sm4 whirlpool""".split()


@dataclass(frozen=True)
class System:
    name: str
    library: str
    program_suffix: str


LINUX = System("linux", "libsortie.so", "")
WINDOWS = System("windows", "sortie.dll", ".exe")


def run(*command: object, cwd: Path | None = None) -> None:
    subprocess.run([str(word) for word in command], cwd=cwd, check=True)


def openssl_for_windows(sources: Path, folder: Path) -> Path:
    prefix = folder / "openssl"
    if prefix.exists():
        return prefix
    print("Building OpenSSL for Windows.", flush=True)
    work = folder / "openssl-work"
    work.mkdir(parents=True, exist_ok=True)
    flags = [f"--cross-compile-prefix={MINGW}", f"--prefix={work / 'prefix'}", "--libdir=lib"]
    # Nothing is read from where anyone could write.
    flags += ["--openssldir=C:/Program Files/Common Files/SSL", "no-autoload-config"]
    flags += [f"no-{feature}" for feature in LEFT_OUT_OF_OPENSSL]
    run(sources / "openssl/Configure", "mingw64", "CC=gcc-posix", "-O1", *flags, cwd=work)
    run("make", "--silent", "--jobs", CORES, "build_libs", cwd=work)
    subprocess.run(["make", "install_dev"], cwd=work, check=True, stdout=subprocess.DEVNULL)
    shutil.move(work / "prefix", prefix)
    shutil.rmtree(work)
    return prefix


def build(system: System, sources: Path, folder: Path) -> Path:
    """Returns a folder with the programs, and the library that starts the server from there."""
    flags = [f"-DSORTIE_BUNDLE_DIR={sources}", "-DSORTIE_CPU=x86-64-v3"]
    flags += ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG"]
    flags += ["-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG"]
    if system == WINDOWS:
        flags += [f"-DOPENSSL_ROOT_DIR={openssl_for_windows(sources, folder)}"]
        flags += ["--toolchain", str(ROOT / "tools/release/windows/toolchain.cmake")]
    run("cmake", "-G", "Ninja", "-S", ROOT, "-B", folder, "--log-level=WARNING", *flags)
    run("cmake", "--build", folder, "--parallel", CORES, "--target", "programs")
    if system == LINUX:
        shutil.copy(folder / "lib" / system.library, folder / "bin")
    return folder / "bin"
