"""Runs the suites of scripts/ in Godot. `add_on_test.py AddOn.test_level` picks one."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from godot_support import PHYSICS_ENGINES, SCRIPTS, SERVER, SOURCE, Project, use_physics

COMPLAINT = re.compile(r"^(?:SCRIPT )?ERROR: .*|^WARNING: .*leaked.*", re.M)


class AddOn(unittest.TestCase):
    project: Project

    @classmethod
    def setUpClass(cls) -> None:
        cls.project = Project(SOURCE, Path(cls.enterClassContext(tempfile.TemporaryDirectory())))
        shutil.copytree(SCRIPTS, cls.project.folder / "tests")
        cls.project.open()

    def run_suite(self, name: str, engines: int = 1, errors: tuple[str, ...] = ()) -> None:
        """Godot must report those errors, and no others."""
        game = self.project.game.with_server(SERVER)
        command = [*game.command, "--fixed-fps", "60", "--script", "tests/run.gd", "--", name]
        for engine in PHYSICS_ENGINES[:engines]:
            use_physics(self.project, engine)
            result = subprocess.run(
                command, env=game.environment, capture_output=True, text=True, timeout=300
            )
            reported = COMPLAINT.findall(result.stderr)
            with self.subTest(engine):
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
                self.assertEqual(len(reported), len(errors), result.stderr)
                for words, line in zip(errors, reported):
                    self.assertIn(words, line)

    def test_level(self) -> None:
        self.run_suite("level", engines=2)

    def test_flight(self) -> None:
        self.run_suite("flight", engines=2)

    def test_flat(self) -> None:
        self.run_suite("flat")

    def test_orders(self) -> None:
        self.run_suite("orders")

    def test_space(self) -> None:
        self.run_suite("space")

    def test_restore(self) -> None:
        self.run_suite("restore")

    def test_remote(self) -> None:
        self.run_suite("remote", errors=("refused the world: the token",))

    def test_sheets(self) -> None:
        self.run_suite("sheets")

    def test_game(self) -> None:
        self.run_suite("game")


if __name__ == "__main__":
    unittest.main()
