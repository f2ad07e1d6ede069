"""The benchmarks behind `./dev bench`. Each prints its figures beside their targets."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Figures = dict[str, Any]

CITY_CEILINGS_M = {"tight_city_1": 40, "tight_city_2": 40, "block_arena": 40, "paris_etoile": 14}
HARSH = ["--hz", "20", "--delay-ms", "100", "--thrust-scale", "0.8"]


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
        if self.at_most is not None:
            return f"<= {self.at_most:g}"
        return "" if self.at_least is None else f">= {self.at_least:g}"


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.quick: bool = options.quick
        self.seed: int = options.seed
        self.levels: Path = options.levels
        self.missed = 0

    def level(self, name: str) -> list[str]:
        path = self.levels / f"{name}.obj"
        if not path.is_file():
            sys.exit(f"{path} is missing; say where the benchmark levels are with --levels DIR")
        return ["--level", str(path), "--ceiling", str(CITY_CEILINGS_M[name])]

    def arena(self, *words: str) -> Figures:
        command = [str(ROOT / "build/bin/sortie-arena"), *words, "--seed", str(self.seed), "--json"]
        result = subprocess.run(command, stdout=subprocess.PIPE)
        if result.returncode != 0:
            sys.exit(f"this failed: {' '.join(command)}")
        figures: Figures = json.loads(result.stdout)
        if "decided" in figures:
            figures["decided_share"] = figures["decided"] / figures["runs"]
        else:
            goals = figures["arrived"] + figures["timed_out"]
            figures["timed_out_share"] = figures["timed_out"] / max(goals, 1)
        figures["collisions_per_ship_minute"] = figures["ship_collisions"] / figures["ship_minutes"]
        return figures

    def table(self, title: str, targets: list[Target], rows: dict[str, list[str]]) -> None:
        """Flies each row's arena command, and prints a line for it."""

        def line(name: str, cells: list[str]) -> None:
            columns = (cell.rjust(len(target.key)) for cell, target in zip(cells, targets))
            print(f"  {name:<14}", *columns, sep="  ", flush=True)

        print(f"\n{title}")
        line("", [target.key for target in targets])
        line("target", [str(target) for target in targets])
        for name, command in rows.items():
            figures = self.arena(*command)
            met = [target.is_met(figures[target.key]) for target in targets]
            self.missed += met.count(False)
            marks = ["" if is_met else "MISSED " for is_met in met]
            line(name, [f"{mark}{figures[t.key]:.3f}" for mark, t in zip(marks, targets)])


def duel(bench: Bench) -> None:
    """16 duels through the streets of Paris"""
    targets = [
        Target("wall_hits_per_ship_minute", at_most=1),
        Target("mean_speed_mps", at_least=12),
        Target("decided_share", at_least=0.5),
    ]
    command = ["duel", "--runs", "16", "--seconds", "150", *bench.level("paris_etoile")]
    bench.table("Duels", targets, {"paris_etoile": command})


def city_table(bench: Bench, title: str, command: list[str], limits: tuple[float, ...]) -> None:
    hits, stalled, speed, share = limits
    targets = [
        Target("wall_hits_per_ship_minute", at_most=hits),
        Target("stalled_share", at_most=stalled),
        Target("mean_speed_mps", at_least=speed),
        Target("decided_share", at_least=share)
        if command[0] == "duel"
        else Target("timed_out_share", at_most=share),
        Target("collisions_per_ship_minute"),
    ]
    bench.table(title, targets, {name: command + bench.level(name) for name in CITY_CEILINGS_M})


def cities(bench: Bench) -> None:
    """duels and races in the four city levels, also with delay and weak thrust"""
    duels = ["duel", "--runs", "8" if bench.quick else "64", "--seconds", "150"]
    race = ["race", "--ships", "16", "--seconds", "60" if bench.quick else "300"]
    city_table(bench, "Duels", duels, (0.1, 0.01, 14, 0.9))
    city_table(bench, "Race", race, (0.1, 0.01, 18, 0.01))
    city_table(bench, f"Duels, {' '.join(HARSH)}", duels + HARSH, (0.3, 0.02, 12, 0.85))
    city_table(bench, f"Race, {' '.join(HARSH)}", race + HARSH, (0.3, 0.02, 15, 0.02))


def whiskers(bench: Bench) -> None:
    """duels in the four city levels, with rays instead of geometry"""
    duels = ["duel", "--runs", "4" if bench.quick else "64", "--seconds", "150"]
    city_table(bench, "Duels, whiskers only", [*duels, "--senses", "whiskers"], (1, 0.04, 10, 0.6))


BENCHMARKS: list[Callable[[Bench], None]] = [duel, cities, whiskers]


def main() -> int:
    by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="benchmarks:\n" + "\n".join(f"  {n:<10} {b.__doc__}" for n, b in by_name.items()),
    )
    parser.add_argument("name", nargs="?", choices=[*by_name, "all"])
    parser.add_argument("--quick", action="store_true", help="fewer runs, in under 2 minutes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--levels",
        type=Path,
        metavar="DIR",
        default=os.environ.get("SORTIE_LEVELS", ROOT.parent / "shared/levels"),
        help="the benchmark levels; default: $SORTIE_LEVELS, or ../shared/levels",
    )
    options = parser.parse_args()
    if options.name is None:
        parser.print_help()
        return 0
    bench = Bench(options)
    for benchmark in BENCHMARKS if options.name == "all" else [by_name[options.name]]:
        benchmark(bench)
    print(f"\n{bench.missed} figures missed their targets.")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
