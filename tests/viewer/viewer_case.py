"""What the viewer's tests share."""

import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser

BUILD = Path(os.environ["SORTIE_BUILD_DIR"])


def run(program: str, *words: object) -> str:
    command = [str(BUILD / program), *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Program:
    """One that runs until it is stopped."""

    def __init__(self, name: str, *words: object) -> None:
        command = [str(BUILD / "bin" / name), *map(str, words)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    def last_word_of_line(self) -> str:
        assert self.process.stdout
        return str(self.process.stdout.readline().split()[-1])

    def stop(self) -> int:
        self.process.send_signal(signal.SIGINT)
        self.process.communicate()
        return self.process.returncode


class ViewerCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.browser = Browser(1100, 700)
        self.addCleanup(self.browser.close)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.errors(), [])

    def start(self, name: str, *words: object) -> Program:
        program = Program(name, *words)
        self.addCleanup(lambda: program.process.returncode is None and program.stop())
        return program
