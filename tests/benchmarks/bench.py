"""The benchmarks behind `./dev bench`. Each prints its figures beside their targets."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

import aircraft
import canyons
import earth
import league
import models
import rotors
import serving
import space
from harness import Bench, Figures, Target
from levels import ALLEYS, ALPS, BLOCKS, CITIES, OLD_TOWN

HARSH = ["--hz", "20", "--delay-ms", "100", "--thrust-scale", "0.8"]


def duel(bench: Bench) -> None:
    """16 duels through the crooked streets of an old town"""
    targets = [
        Target("wall_hits_per_ship_minute", at_most=1),
        Target("mean_speed_mps", at_least=12),
        Target("decided_share", at_least=0.5),
    ]
    command = ["duel", "--runs", "16", "--seconds", "150"]
    bench.table("Duels", targets, bench.commands(command, OLD_TOWN))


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
    bench.table(title, targets, bench.commands(command, *CITIES))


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


def asteroids(bench: Bench) -> None:
    """32 ships race through drifting rocks, in a plane and in space"""
    race = ["asteroids", "--ships", "32", "--runs", "2" if bench.quick else "4"]
    race += ["--seconds", "100" if bench.quick else "300"]
    for vehicle, cruise_mps in {"planar": 60, "hover": 30}.items():
        targets = [
            Target("rock_hits_per_ship_minute", at_most=0.05),
            Target("collisions_per_ship_minute", at_most=0.02),
            Target("mean_speed_mps", at_least=0.6 * cruise_mps),
            Target("timed_out_share"),
        ]
        bench.table("Asteroids", targets, {vehicle: [*race, "--vehicle", vehicle]})


def rock_fight(bench: Bench) -> None:
    """planar fights among rocks, against a doctrine that makes every response drastic"""
    drastic = bench.doctrine("drastic", "dodging { drastic_urgency: 0 }")
    rows = {}
    for name, ships, runs in (("1 a side", 1, 200), ("4 a side", 4, 60)):
        fight = ["battle", "--ships", str(ships), "--vehicle", "planar", "--rocks"]
        fight += ["--runs", str(runs // 5 if bench.quick else runs)]
        usual, other = bench.arena(*fight), bench.arena(*fight, "--skill", drastic)
        crashes = [
            f["rock_hits_per_ship_minute"] + f["collisions_per_ship_minute"] for f in (usual, other)
        ]
        rows[name] = {
            "on_target_share": usual["on_target_share"],
            "when_drastic": other["on_target_share"],
            "on_target_ratio": usual["on_target_share"] / other["on_target_share"],
            "crashes_per_ship_minute": crashes[0],
            "more_than_drastic": crashes[0] - crashes[1],
        }
    targets = [
        Target("on_target_share"),
        Target("when_drastic"),
        Target("on_target_ratio", at_least=1.3),
        Target("crashes_per_ship_minute"),
        Target("more_than_drastic", at_most=0),
    ]
    bench.table("Planar fights among rocks", targets, rows)


def missiles(bench: Bench) -> None:
    """the reference missile against a hover pilot, and against a ship that flees"""
    trial = ["missiles", "--runs", "50" if bench.quick else "400"]
    rows = {"hover": bench.arena(*trial), "harsh": bench.arena(*trial, *HARSH)}
    for figures in rows.values():
        figures["hit_share"] = figures["missile_hits"] / figures["runs"]
        figures["when_fleeing"] = figures["missile_hits_when_fleeing"] / figures["runs"]
        figures["against_fleeing"] = figures["hit_share"] / figures["when_fleeing"]
    targets = [Target("hit_share"), Target("when_fleeing"), Target("against_fleeing", at_most=0.5)]
    bench.table("Missiles", targets, rows)


def battle(bench: Bench) -> None:
    """16 hover ships a side in a tight city"""
    targets = [
        Target("collisions_per_ship_minute", at_most=0.1),
        Target("wall_hits_per_ship_minute", at_most=0.2),
        Target("decided_share"),
    ]
    command = ["battle", "--ships", "16", "--runs", "4" if bench.quick else "16"]
    bench.table("Battle", targets, bench.commands(command, ALLEYS))


def fights(bench: Bench, command: list[str]) -> Figures:
    """Adds the share of the hits that were friendly."""
    figures = bench.arena(*command, "--runs", "30" if bench.quick else "200")
    figures["friendly_hit_share"] = figures["friendly_hits"] / max(figures["hits"], 1)
    return figures


def skill(bench: Bench) -> None:
    """duels between the presets, in the built-in city"""
    presets = ["easy", "medium", "hard", "ace"]
    steps = [f"{above},{below}" for below, above in zip(presets, presets[1:])]
    for title, pairs, wins in (
        ("Each preset against the one below", steps, Target("win_share", at_least=0.65)),
        ("Equal presets", presets, Target("win_share", at_least=0.4, at_most=0.6)),
    ):
        rows = {pair: fights(bench, ["duel", "--skill", pair]) for pair in pairs}
        bench.table(title, [wins, Target("decided_share")], rows)


NEAREST = """
preset: "ace"
filters { max_odds: 1000 max_chasers: 1000 }
targeting {
  speed_mps_per_point: 1e6 damage_points: 0 crowding_points: 0 attacker_points: 0 hidden_points: 0
  loyalty_points: 0 climb_points: 0 height_points: 0 company_points: 0
}
"""


def squads(bench: Bench) -> None:
    """a squad of four aces against four that each take the nearest target"""
    battle = ["battle", "--ships", "4", "--squads", "4,1"]
    battle += ["--skill", f"ace,{bench.doctrine('nearest', NEAREST)}"]
    targets = [
        Target("win_share", at_least=0.6),
        Target("friendly_hit_share", at_most=0.005),
        Target("decided_share"),
    ]
    commands = {"built-in city": battle} | bench.commands(battle, BLOCKS)
    rows = {name: fights(bench, command) for name, command in commands.items()}
    bench.table("Squads", targets, rows)


BENCHMARKS: list[Callable[[Bench], None]] = [
    duel,
    cities,
    whiskers,
    models.models,
    models.breaking,
    asteroids,
    rock_fight,
    missiles,
    battle,
    skill,
    squads,
    space.docking,
    space.carrier,
    space.gates,
    aircraft.course,
    aircraft.dives,
    aircraft.dogfight,
    league.league,
    aircraft.mountains,
    canyons.canyons,
    aircraft.formation,
    aircraft.maneuvers,
    aircraft.circuit,
    aircraft.bombing,
    aircraft.mission,
    rotors.rotorcraft,
    earth.ferry,
    earth.flightgear,
    serving.load,
    serving.steering,
    serving.watching,
    serving.threads,
    serving.capacity,
    serving.soak,
    serving.chaos,
]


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
        default=os.environ.get("SORTIE_LEVELS"),
        help="outside levels, as extra cases; default: $SORTIE_LEVELS, or ../shared/levels",
    )
    parser.add_argument(
        "--jsbsim-root",
        type=Path,
        metavar="DIR",
        default=os.environ.get("SORTIE_JSBSIM_ROOT"),
        help="JSBSim's aircraft, as extra cases; default: $SORTIE_JSBSIM_ROOT, or ../shared/jsbsim",
    )
    parser.add_argument("--no-extras", action="store_true", help="leave out the outside files")
    options = parser.parse_args()
    if options.name is None:
        parser.print_help()
        return 0
    for flag, folder, names in (
        ("--levels", options.levels, [level.outside_file for level in (*CITIES, ALPS)]),
        ("--jsbsim-root", options.jsbsim_root, [f"aircraft/{name}" for name in aircraft.OUTSIDE]),
    ):
        if folder is not None and not any((folder / name).exists() for name in names):
            parser.error(f"{flag}: {folder} has none of {', '.join(names)}")
    bench = Bench(options)
    for benchmark in BENCHMARKS if options.name == "all" else [by_name[options.name]]:
        benchmark(bench)
    print(f"\n{bench.missed} figures missed their targets.")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
