"""What the tests of Sortie from the outside share."""

import contextlib
import os
import signal
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SORTIE_BUILD_DIR", ROOT / "build"))
HEADERS = ROOT / "client_sdk/include"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-missing-field-initializers"]
LINK_C = [f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lsortie", "-lm"]


@contextlib.contextmanager
def server(*flags: str) -> Iterator[list[str]]:
    """Gives its address, and one more for each other port that the flags open."""
    command = [str(BUILD / "bin/sortie-server"), "--listen", "127.0.0.1:0", "--log-level", "error"]
    with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        ports = 1 + sum(flag.endswith("-listen") for flag in flags)
        try:
            yield [process.stdout.readline().split()[-1] for _ in range(ports)]
        finally:
            process.send_signal(signal.SIGINT)  # It finishes its recordings, and does not drain.


class Case(unittest.TestCase):
    """Runs each test in an empty folder of its own, outside the checkout."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def attempt(self, *words: object, **variables: object) -> subprocess.CompletedProcess[str]:
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        command = [str(word) for word in words]
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=1200
        )

    def output(self, *words: object, **variables: object) -> str:
        result = self.attempt(*words, **variables)
        self.assertEqual(result.returncode, 0, f"{words}\n{result.stdout}{result.stderr}")
        return result.stdout

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def assert_flies(self, *words: object, **variables: object) -> None:
        """The words start one of the example hosts."""
        with server() as (address,):
            result = self.attempt(*words, address, **variables)
        self.assertEqual((result.stdout, result.stderr, result.returncode), ("arrived\n", "", 0))
