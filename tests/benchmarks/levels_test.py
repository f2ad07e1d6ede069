"""The benchmarks need no files from outside, and take those that there are as extra cases."""

import argparse
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import aircraft
from harness import ROOT, Bench
from levels import ALLEYS, ALPS, CITIES, MORE_ALLEYS


class Levels(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.outside = Path(folder.name)
        options = argparse.Namespace(quick=True, seed=1, no_extras=False)
        options.levels = options.jsbsim_root = self.outside
        self.bench = Bench(options)
        self.addCleanup(self.bench.folder.cleanup)

    def test_a_town_depends_only_on_its_seed(self) -> None:
        for level in CITIES:
            self.assertEqual(level.generate(), level.generate())
        self.assertNotEqual(ALLEYS.generate(), MORE_ALLEYS.generate())

    def test_racers_reach_goals_in_each_town(self) -> None:
        commands = self.bench.commands(["race", "--ships", "4", "--seconds", "30"], *CITIES)
        self.assertEqual(list(commands), ["alleys_1", "alleys_2", "blocks", "old_town"])
        for name, command in commands.items():
            self.assertGreater(self.bench.arena(*command)["arrived"], 0, name)

    def test_fighters_fly_over_the_mountains(self) -> None:
        duel = ["duel", "--vehicle", "fighter", "--seconds", "5"]
        figures = self.bench.arena(*self.bench.commands(duel, ALPS)["alps"])
        self.assertEqual((figures["aircraft"], figures["crashes"]), (2, 0))

    def test_an_outside_level_is_an_extra_case(self) -> None:
        (self.outside / ALLEYS.outside_file).touch()
        self.assertEqual(list(self.bench.commands([], ALLEYS)), ["alleys_1", "tight_city_1"])

    def test_the_built_in_aircraft_flies_without_the_outside_ones(self) -> None:
        rows = aircraft.jsbsim(self.bench, list(aircraft.OUTSIDE), "duel", "--seconds", "1")
        self.assertEqual(list(rows), ["shrike"])

    def test_a_wrong_folder_is_named(self) -> None:
        bench = [sys.executable, "-B", str(ROOT / "tests/benchmarks/bench.py"), "duel"]
        for flag in ("--levels", "--jsbsim-root"):
            result = subprocess.run([*bench, flag, self.outside], capture_output=True, text=True)
            self.assertEqual(result.returncode, 2)
            self.assertIn(f"{flag}: {self.outside} has none of", result.stderr)


if __name__ == "__main__":
    unittest.main()
