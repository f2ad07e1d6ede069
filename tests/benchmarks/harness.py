"""Flies the hosts, and prints figures beside their targets."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from levels import Level

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SORTIE_BUILD_DIR", ROOT / "build"))
Figures = dict[str, Any]


@dataclass(frozen=True)
class Target:
    key: str
    at_most: float | None = None
    at_least: float | None = None

    def is_met(self, value: float) -> bool:
        return (self.at_most is None or value <= self.at_most) and (
            self.at_least is None or value >= self.at_least
        )

    def __str__(self) -> str:
        if self.at_most is not None and self.at_least is not None:
            return f"{self.at_least:g}-{self.at_most:g}"
        if self.at_most is not None:
            return f"<= {self.at_most:g}"
        return "" if self.at_least is None else f">= {self.at_least:g}"


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.quick: bool = options.quick
        self.seed: int = options.seed
        self.levels: Path = options.levels or ROOT.parent / "shared/levels"
        self.jsbsim_root: Path = options.jsbsim_root or ROOT.parent / "shared/jsbsim"
        self.extras: bool = not options.no_extras
        self.missed = 0
        self.folder = tempfile.TemporaryDirectory()

    def level_files(self, level: Level) -> list[Path]:
        """The generated level, and then the outside one of its kind if that is present."""
        generated, outside = Path(self.folder.name) / level.file, self.levels / level.outside_file
        if not generated.exists():
            level.write(generated.parent)
        return [generated, outside] if self.extras and outside.is_file() else [generated]

    def commands(self, command: list[str], *levels: Level) -> dict[str, list[str]]:
        """The command in each of those files, by its name."""
        return {
            path.stem: command + level.flags(path)
            for level in levels
            for path in self.level_files(level)
        }

    def doctrine(self, name: str, sheet: str) -> str:
        """Writes a doctrine file, and returns its path."""
        path = Path(self.folder.name) / name
        path.write_text(sheet)
        return str(path)

    def host(self, program: str, *words: str, seed: int | None = None) -> Figures:
        seed = self.seed if seed is None else seed
        command = [str(BUILD / "bin" / program), *words, "--seed", str(seed), "--json"]
        result = subprocess.run(command, stdout=subprocess.PIPE)
        if result.returncode != 0:
            sys.exit(f"this failed: {' '.join(command)}")
        figures: Figures = json.loads(result.stdout)
        if "decided" in figures:
            figures["decided_share"] = figures["decided"] / figures["runs"]
            figures["win_share"] = figures["wins"][0] / max(figures["decided"], 1)
        return figures

    def arena(self, *words: str, seed: int | None = None) -> Figures:
        figures = self.host("sortie-arena", *words, seed=seed)
        if "arrived" in figures:
            goals = figures["arrived"] + figures["timed_out"]
            figures["timed_out_share"] = figures["timed_out"] / max(goals, 1)
        figures["collisions_per_ship_minute"] = figures["ship_collisions"] / figures["ship_minutes"]
        return figures

    def table(
        self, title: str, targets: list[Target], rows: Mapping[str, list[str] | Figures]
    ) -> None:
        """Prints a line for each row, which is either figures or an arena command to fly."""

        def line(name: str, cells: list[str]) -> None:
            columns = (cell.rjust(len(target.key)) for cell, target in zip(cells, targets))
            print(f"  {name:<19}", *columns, sep="  ", flush=True)

        print(f"\n{title}")
        line("", [target.key for target in targets])
        line("target", [str(target) for target in targets])
        for name, row in rows.items():
            figures = self.arena(*row) if isinstance(row, list) else row
            met = [target.is_met(figures[target.key]) for target in targets]
            self.missed += met.count(False)
            marks = ["" if is_met else "MISSED " for is_met in met]
            line(name, [f"{mark}{figures[t.key]:.3f}" for mark, t in zip(marks, targets)])
