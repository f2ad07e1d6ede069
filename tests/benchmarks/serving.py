"""The server under load: its CPU, its round trips and its memory."""

import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import BUILD, Bench, Figures, Target
from levels import ALLEYS
from watcher import Watcher

CPU = "server_cpu_us_per_pilot_tick"


def run(program: str, *words: str) -> Figures:
    command = [str(BUILD / program), *words]
    result = subprocess.run(command, stdout=subprocess.PIPE)
    if result.returncode != 0:
        sys.exit(f"this failed: {' '.join(command)}")
    figures: Figures = json.loads(result.stdout)
    return figures


def fly(bench: Bench, pilots: int, seconds: float, *words: str) -> Figures:
    figures = bench.host("sortie-load", "--pilots", str(pilots), "--seconds", str(seconds), *words)
    for key in ("shots", "kills", "ship_collisions", "strays"):
        figures[f"{key.removeprefix('ship_')}_per_min"] = figures[key] / figures["ship_minutes"]
    return figures


def medians(rounds: int, runs: dict[str, Callable[[], Figures]]) -> dict[str, Figures]:
    """Takes turns, so that a change in the machine's speed falls on all of them."""
    results = [{name: measure() for name, measure in runs.items()} for _ in range(rounds)]
    return {
        name: {
            key: statistics.median(result[name][key] for result in results)
            for key, value in first.items()
            if isinstance(value, int | float)
        }
        for name, first in results[0].items()
    }


def ratio(bench: Bench, title: str, name: str, value: float, at_most: float) -> None:
    bench.table(title, [Target("cpu_ratio", at_most=at_most)], {name: {"cpu_ratio": value}})


def load(bench: Bench) -> None:
    """the server's CPU and memory for each pilot, against DetourCrowd and at scale"""
    seconds, warm_up = (3, "2") if bench.quick else (15, "5")
    lockstep = ["--lockstep", "--warm-up-s", warm_up]
    cities = {path.stem: path for path in bench.level_files(ALLEYS)}
    runs: dict[str, Callable[[], Figures]] = {}
    for city, path in cities.items():
        peer = [str(path), str(4 * seconds), str(bench.seed)]
        runs[f"DetourCrowd in {city}"] = partial(run, "tests/benchmarks/detour_crowd", *peer)
        level = ALLEYS.flags(path)
        runs[f"200 in {city}"] = partial(fly, bench, 200, 4 * seconds, *lockstep, *level)
    in_space: list[tuple[str, int, list[str]]] = [
        ("10,000 in space", 10_000, []),
        ("10,000, every tick", 10_000, ["--skill", bench.doctrine("restless", "calm_hz: 1000")]),
        ("1,000 in space", 1000, []),
        ("1,000 in furball", 1000, ["--spacing-m", "20"]),
        ("1,000 planar", 1000, ["--vehicle", "planar"]),
        ("1,000 fighters", 1000, ["--vehicle", "fighter"]),
    ]
    for name, pilots, flags in in_space:
        runs[name] = partial(fly, bench, pilots, seconds, *lockstep, *flags)
    rows = medians(1 if bench.quick else 3, runs)
    detour = {city: rows.pop(f"DetourCrowd in {city}") for city in cities}
    moves = [Target("mean_speed_mps", at_least=5), Target("arrived", at_least=1)]
    bench.table("DetourCrowd's 200 agents", [Target("cpu_us_per_agent_tick"), *moves], detour)
    fight = [Target("mean_spacing_m"), Target("shots_per_min", at_least=1)]
    fight += [Target(f"{key}_per_min") for key in ("kills", "collisions", "strays")]
    bench.table("Sortie at 60 Hz, in lockstep; rates are for one ship", [Target(CPU), *fight], rows)

    few = [Target("collisions_per_min", at_most=0.1)]
    bench.table("In a crowd", few, {"1,000 in furball": rows["1,000 in furball"]})

    cpu = {name: figures[CPU] for name, figures in rows.items()}
    cpu |= {f"DetourCrowd in {city}": detour[city]["cpu_us_per_agent_tick"] for city in cities}
    for name, against, at_most in (
        *((f"200 in {city}", f"DetourCrowd in {city}", 0.8) for city in cities),
        *(("10,000 in space", f"DetourCrowd in {city}", 0.15) for city in cities),
        *(("1,000 fighters", f"DetourCrowd in {city}", 0.8) for city in cities),
        ("10,000 in space", "1,000 in space", 1.3),
        ("1,000 in furball", "1,000 in space", 3),
    ):
        ratio(bench, f"Against {against}", name, cpu[name] / cpu[against], at_most)
    memory = [Target("server_kb_per_pilot", at_most=8), Target("server_peak_rss_mb")]
    bench.table("Memory", memory, {"10,000 in space": rows["10,000 in space"]})

    rates = ("shots_per_min", "kills_per_min")
    shares = {key: rows["10,000 in space"][key] / rows["10,000, every tick"][key] for key in rates}
    alike = [Target(key, at_least=0.85, at_most=1.15) for key in rates]
    bench.table("Against pilots that fly every tick", alike, {"10,000 in space": shares})
    real_time = fly(bench, 10_000, seconds, "--worlds", "10", "--hz", "30", "--warm-up-s", warm_up)
    targets = [Target("late_share", at_most=0.01), Target("least_thinking_share")]
    bench.table("In real time, at 30 Hz", targets, {"10,000 in 10 worlds": real_time})


def replay(file: Path, threads: int) -> Figures:
    def children_cpu_s() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start_s, cpu_before_s = time.monotonic(), children_cpu_s()
    figures = run("bin/sortie-replay", "verify", str(file), "--threads", str(threads), "--json")
    figures["wall_s"] = time.monotonic() - start_s
    figures["cpu_s"] = children_cpu_s() - cpu_before_s
    return figures


def steering(bench: Bench) -> None:
    """what a steer order on every tick costs the server, against a ship's state"""
    runs: dict[str, Callable[[], Figures]] = {
        "1,000 ships": partial(run, "tests/benchmarks/steer_cost")
    }
    rows = medians(3 if bench.quick else 9, runs)
    for figures in rows.values():
        figures["row_ratio"] = figures["steer_row_ns"] / figures["state_row_ns"]
    times = [Target(f"{what}_ns") for what in ("state_row", "steer_row", "steer_change")]
    bench.table("Steering", [*times, Target("row_ratio", at_most=1)], rows)


def watched(bench: Bench, seconds: float, vehicle: str, viewers: int) -> Figures:
    """A world of 1,000 pilots on a server with the inspector, and what its viewers were sent."""
    ports = [f"--{flag}=127.0.0.1:0" for flag in ("listen", "metrics-listen", "inspect")]
    command = [str(BUILD / "bin/sortie-server"), "--log-level=error", *ports]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            door, metrics, page = (server.stdout.readline().split()[-1] for _ in ports)
            watchers = [Watcher(page) for _ in range(viewers)]
            flags = ["--lockstep", "--vehicle", vehicle, "--server", door, "--metrics", metrics]
            # A viewer hears of a new world within a second.
            figures = fly(bench, 1000, seconds, *flags, "--warm-up-s", "30")
        finally:
            server.terminate()
    return figures | {"samples": sum(watcher.count_samples() for watcher in watchers)}


def watching(bench: Bench) -> None:
    """what a viewer costs the server, in a world of 1,000 pilots"""
    seconds = 5 if bench.quick else 15
    for vehicle in ("hover", "fighter"):
        runs: dict[str, Callable[[], Figures]] = {
            name: partial(watched, bench, seconds, vehicle, viewers)
            for name, viewers in (("alone", 0), ("watched", 1))
        }
        rows = medians(1 if bench.quick else 5, runs)
        figures = rows["watched"] | {"cpu_ratio": rows["watched"][CPU] / rows["alone"][CPU]}
        targets = [Target(CPU), Target("samples", at_least=9.9 * seconds)]
        bench.table("Watched", [*targets, Target("cpu_ratio", at_most=1.1)], {vehicle: figures})


def threads(bench: Bench) -> None:
    """the speed-up of one world of 10,000 pilots on 2 threads, in replay"""
    file = Path(bench.folder.name) / "world.sortie"
    seconds = 2 if bench.quick else 8
    fly(bench, 10_000, seconds, "--lockstep", "--warm-up-s", "0", "--record", str(file))
    rows = medians(
        1 if bench.quick else 3,
        {"1 thread": lambda: replay(file, 1), "2 threads": lambda: replay(file, 2)},
    )
    # A recording that stopped early would make a poor measure.
    whole = [Target("ticks", at_least=60 * seconds), Target("mismatches", at_most=0)]
    bench.table("sortie-replay verify", [Target("wall_s"), Target("cpu_s"), *whole], rows)
    speed_up = {"speed_up": rows["1 thread"]["wall_s"] / rows["2 threads"]["wall_s"]}
    bench.table("Against 1 thread", [Target("speed_up", at_least=1.8)], {"2 threads": speed_up})


def capacity(bench: Bench) -> None:
    """the most pilots that hold 60 Hz, and the round trips at half as many"""
    seconds, warm_up = (2, "1") if bench.quick else (10, "3")
    rows = {}
    for worlds in (8,) if bench.quick else (1, 8):
        flags = ["--worlds", str(worlds), "--warm-up-s", warm_up]
        most = fly(bench, 6000, seconds, *flags, "--find-capacity")["most_pilots"]
        half = fly(bench, max(most // 2, 2 * worlds), 3 * seconds, *flags)
        half["p99_ratio"] = half["round_trip_ms_p99"] / half["round_trip_ms_p50"]
        rows[f"{worlds} world{'s' if worlds > 1 else ''}"] = half | {"most_pilots": most}
    targets = [Target("most_pilots", at_least=1), Target("round_trip_ms_p50")]
    targets += [Target("round_trip_ms_p99"), Target("p99_ratio", at_most=2), Target("late_share")]
    bench.table("Full load, with up to 1% of ticks late; the rest is at half of it", targets, rows)


def soak(bench: Bench) -> None:
    """the server's memory over 10 minutes, while ships and worlds come and go"""
    seconds, life_s = (35, 3) if bench.quick else (600, 20)
    churn = ["--worlds", "4", "--churn-s", str(life_s), "--warm-up-s", str(3 * life_s)]
    city = ALLEYS.flags(bench.level_files(ALLEYS)[0])
    rows = {
        "800 in space": fly(bench, 800, seconds, *churn),
        "120 in the city": fly(bench, 120, seconds, *churn, *city),
    }
    targets = [
        # Resident memory wanders by about this much as worlds are freed and built.
        Target("server_rss_growth_mb", at_most=1),
        Target("server_peak_rss_mb"),
        Target("worlds_replaced", at_least=1),
        Target("ships_replaced", at_least=1),
        Target("late_share"),
    ]
    bench.table(f"{seconds} s with 4 worlds, each replaced after {life_s} s", targets, rows)


def chaos(bench: Bench) -> None:
    """200 kills, freezes and drains of three replicas, with missions and battles in flight"""
    figures = run("bin/chaos", "30" if bench.quick else "200", str(bench.seed))
    done = ("kills", "freezes", "drains", "breaks", "worlds", "orders", "events")
    counts = [*(Target(key, at_least=1) for key in done), Target("overloads")]
    bench.table("The campaign", counts, {"all": figures})
    none = ("lost_worlds", "lost_orders", "lost_events", "repeated_events", "problems", "crashes")
    targets = [*(Target(key, at_most=0) for key in none), Target("longest_wait_s", at_most=2)]
    bench.table("What it cost", targets, {"all": figures})
