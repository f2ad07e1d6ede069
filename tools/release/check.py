"""Flies what a release's zips hold, on Linux and under Wine."""

import contextlib
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from builds import LINUX, MINGW, ROOT, WINDOWS, System

HERE = Path(__file__).resolve().parent
SYSTEM_LIBRARIES = {
    LINUX: r"lib[cm]\.so\.6|ld-linux-x86-64\.so\.2",
    WINDOWS: r"(?i)(advapi32|bcrypt|crypt32|dbghelp|kernel32|msvcrt|mswsock|user32|ws2_32)\.dll"
    r"|api-ms-win-.*",
}
MOST_CPU_RATIO = 2


def output(*command: object, cwd: Path | None = None, expect: int = 0) -> str:
    """Both streams. They go to a file, since Wine's own servers would keep a pipe open."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as log:
        status = subprocess.run(words, cwd=cwd, stdout=log, stderr=log, timeout=600).returncode
        log.seek(0)
        text = log.read()
    if status != expect:
        raise AssertionError(f"{shlex.join(words)} exited with {status}:\n{text}")
    return text


class Zips(unittest.TestCase):
    unzipped: ClassVar[Path]
    dotnet: ClassVar[Path]

    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def folder(self, kind: str) -> Path:
        (found,) = self.unzipped.glob(f"sortie-{kind}-*")
        return found

    def run_on(self, system: System, program: Path) -> list[object]:
        return [program] if system == LINUX else ["wine", f"{program}.exe"]

    def program(self, system: System, name: str) -> list[object]:
        return self.run_on(system, self.folder(system.name) / "bin" / name)

    def game(self, system: System, *sources_and_flags: object) -> list[object]:
        """Builds it into a folder that has the library and the server, as a game's would."""
        sdk, game = self.folder(system.name), self.scratch / system.name / "game"
        shutil.copytree(sdk / "bin", game.parent, dirs_exist_ok=True)
        flags = [f"-I{sdk}/include", f"-L{sdk}/bin", f"-L{sdk}/lib", "-Wl,-rpath,$ORIGIN"]
        compiler = "cc" if system == LINUX else f"{MINGW}gcc-posix"
        output(compiler, *flags, *sources_and_flags, "-o", f"{game}{system.program_suffix}")
        return self.run_on(system, game)

    def two_copies(self, system: System, *more: object) -> list[object]:
        game = self.game(system, HERE / "two_copies.c", *more)
        library = self.scratch / system.name / system.library
        return [*game, library, shutil.copy(library, library.with_stem("copy"))]

    @contextlib.contextmanager
    def server(self, system: System, *flags: object, ports: int = 1) -> Iterator[list[str]]:
        command = [*self.program(system, "sortie-server"), "--log-level", "error", *flags]
        with subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            assert process.stdin and process.stdout
            if "--local" in flags:
                print("token", file=process.stdin, flush=True)
            try:
                yield [process.stdout.readline().split()[-1] for _ in range(ports)]
            finally:
                process.stdin.close()
                if "--local" not in flags:
                    process.kill()

    def test_each_has_its_licences_and_needs_only_the_systems_libraries(self) -> None:
        for kind in ("godot", "unity", "linux", "windows"):
            files = [file for file in self.folder(kind).rglob("*") if file.is_file()]
            notices = b"".join(f.read_bytes() for f in files if f.suffix in (".txt", ".md"))
            for owner in (b"Boost", b"Google", b"Intel", b"OpenSSL", b"Qhull"):
                self.assertTrue(owner in notices, (kind, owner))
            programs = [file for file in files if file.read_bytes().startswith((b"\x7fELF", b"MZ"))]
            self.assertGreaterEqual(len(programs), 4, kind)
            for program in programs:
                system = WINDOWS if program.suffix in (".exe", ".dll") else LINUX
                headers = output("objdump", "--private-headers", program)
                for needed in re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", headers):
                    self.assertTrue(
                        re.fullmatch(SYSTEM_LIBRARIES[system], needed), (program, needed)
                    )

    def test_the_c_example_flies_and_is_told_what_to_do_with_an_address_for_grpc(self) -> None:
        for system in (LINUX, WINDOWS):
            source = self.folder(system.name) / "examples/minimal_host.c"
            game = self.game(system, source, "-lsortie", "-lm")
            self.assertEqual(output(*game, "local://"), "arrived\n")
            self.assertIn("ws://HOST:PORT", output(*game, "127.0.0.1:7678", expect=1))

    def test_the_tutorials_fight_is_flown_and_recorded(self) -> None:
        for system in (LINUX, WINDOWS):
            source = self.folder(system.name) / "examples/tutorial/fight.cc"
            library = ["-static", "-l:libsortie.dll.a"] if system == WINDOWS else ["-lsortie"]
            game = self.game(system, "-std=c++20", source, *library, "-lstdc++", "-lm")
            self.assertIn(" wins.", output(*game, cwd=self.scratch / system.name))
            self.assertTrue(list((self.scratch / system.name).rglob("*.sortie")))

    def test_the_csharp_example_flies_on_windows_dotnet(self) -> None:
        sdk = self.folder("windows")
        shutil.copytree(sdk / "bin", self.scratch, dirs_exist_ok=True)
        host = self.scratch / "host.exe"
        output("mcs", f"-out:{host}", sdk / "csharp/Sortie.cs", sdk / "examples/MinimalHost.cs")
        framework = {"name": "Microsoft.NETCore.App", "version": "6.0.0"}
        settings = {"framework": framework, "rollForward": "LatestMajor"}
        host.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": settings}))
        self.assertEqual(output("wine", self.dotnet, host, "local://"), "arrived\n")

    def test_the_library_flies_beside_a_copy_another_grpc_and_another_protobuf(self) -> None:
        protos = self.folder("linux") / "proto"
        output("protoc", f"-I{protos}", f"--cpp_out={self.scratch}", "sortie/v1/space.proto")
        others = [
            f"-I{self.scratch}",
            HERE / "other_grpc.cc",
            self.scratch / "sortie/v1/space.pb.cc",
        ]
        others += output("pkg-config", "--libs", "grpc++", "protobuf").split()
        game = self.two_copies(LINUX, *others, "-lstdc++", "-rdynamic")
        self.assertEqual(output(*game, "local://"), "flown\n")
        self.assertEqual(output(*self.two_copies(WINDOWS), "local://"), "flown\n")

    def test_tls_and_tokens_work_from_each_system_to_the_other(self) -> None:
        cert, key, tokens = (self.scratch / name for name in ("crt", "key", "tokens"))
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext"
        output(
            "openssl", *request.split(), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert
        )
        tokens.write_text("secret\r\n")
        flags = ["--ws-listen", "127.0.0.1:0", "--tls-cert", cert, "--tls-key", key]
        for host, serving in ((LINUX, WINDOWS), (WINDOWS, LINUX)):
            game = self.two_copies(host)
            with self.server(serving, *flags, "--token-file", tokens) as (port,):
                game.append(f"wss://{port}")
                self.assertEqual(output(*game, "secret", cert.read_text()), "flown\n")
                self.assertIn(
                    "token is missing", output(*game, "wrong", cert.read_text(), expect=1)
                )
                self.assertIn("not trusted", output(*game, expect=1))

    def test_a_battle_among_meshes_is_recorded_and_debriefed_on_each_system(self) -> None:
        (self.scratch / "token").write_text("token\n")
        arena = [ROOT / "build/bin/sortie-arena", "battle", "--ships", 4, "--seconds", 30, "--json"]
        for system in (LINUX, WINDOWS):
            folder = self.scratch / f"{system.name} flüge 飛"
            with self.server(system, "--local", "--threads", 2, "--record-dir", folder) as (port,):
                access = ["--server", f"ws://{port}", "--token-file", self.scratch / "token"]
                figures = json.loads(output(*arena, *access))
            self.assertGreater(figures["hits"], 0)
            self.assertLessEqual(figures["wall_hits_per_ship_minute"], 0.1)
            (recording,) = folder.glob("*.sortie")
            replay = self.program(system, "sortie-replay")
            verdict = json.loads(output(*replay, "verify", recording, "--json", "--threads", 1))
            self.assertEqual((verdict["whole"], verdict["mismatches"]), (True, 0))
            output(*replay, "html", recording)
            self.assertGreater(recording.with_suffix(".html").stat().st_size, 500_000)
            sheets = (self.folder(system.name) / "sheets").iterdir()
            output(*self.program(system, "sortie-check"), *sheets)

    def cpu_us(self, system: System, load: list[str]) -> float:
        flags = ["--ws-listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0", "--threads", 1]
        with self.server(system, *flags, ports=2) as (metrics, port):
            command = [
                ROOT / "build/bin/sortie-load",
                "--server",
                f"ws://{port}",
                "--metrics",
                metrics,
            ]
            text = output(*command, *load, *"--lockstep --warm-up-s 2 --seconds 6 --json".split())
        return float(json.loads(text)["server_cpu_us_per_pilot_tick"])

    def test_windows_takes_little_more_cpu_than_linux(self) -> None:
        for load in (["--pilots", "1000"], ["--pilots", "300", "--vehicle", "fighter"]):
            rounds = [[self.cpu_us(system, load) for system in (LINUX, WINDOWS)] for _ in range(3)]
            linux, windows = (statistics.median(each) for each in zip(*rounds))
            print(
                f"\n  {' '.join(load)}: {linux:.1f} µs a pilot on Linux, {windows:.1f} on Windows"
            )
            self.assertLessEqual(windows / linux, MOST_CPU_RATIO)

    def test_the_godot_demo_flies(self) -> None:
        server = self.folder("godot") / "addons/sortie/bin/windows/sortie-server.exe"
        wrapper = self.scratch / "windows-server"
        wrapper.write_text(f'#!/bin/sh\nexec wine {shlex.quote(str(server))} "$@"\n')
        wrapper.chmod(0o755)
        print(
            "\n"
            + output(sys.executable, "-B", HERE / "check_godot.py", self.folder("godot"), wrapper)
        )


def windows_dotnet(folder: Path) -> Path:
    if not folder.exists():
        if shutil.which("micromamba") is None:
            sys.exit("The check takes .NET for Windows from conda-forge; put micromamba on PATH.")
        create = "micromamba create --yes --quiet --platform win-64 --channel conda-forge"
        output(*create.split(), "--prefix", folder, "dotnet-runtime")
    return next(folder.rglob("dotnet.exe"))


def passes(release: Path, work: Path, names: list[str] | None = None) -> bool:
    os.environ.update(
        WINEPREFIX=str(work / "wine"),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mshtml=",
        LC_ALL="C.UTF-8",
    )
    Zips.dotnet = windows_dotnet(work / "dotnet")
    if not (work / "wine").exists():
        output("env", "WINEDLLOVERRIDES=mscoree=;mshtml=", "wineboot", "--init")
    with tempfile.TemporaryDirectory() as folder:
        Zips.unzipped = Path(folder)
        for archive in release.glob("*.zip"):
            output("unzip", "-q", archive, "-d", folder)
        loader = unittest.TestLoader()
        loader.testNamePatterns = names
        tests = loader.loadTestsFromTestCase(Zips)
        return unittest.TextTestRunner(sys.stdout, verbosity=2).run(tests).wasSuccessful()
