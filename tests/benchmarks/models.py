"""Thruster craft on the flight models of real games, and where the pilots stop coping."""

import os
import signal
import subprocess
from bisect import bisect_left
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

from harness import BUILD, Bench, Figures, Target
from levels import ALLEYS

MODELS = [
    "ideal",
    "damped",
    "quadratic",
    "set_point",
    "curved",
    "trailing",
    "on_rails",
    "never_stops",
    "mixed",
]
SHIPS = 10
HITS = "wall_hits_per_ship_minute"


def draws(bench: Bench, count: int, fly: Callable[[int], Figures]) -> list[Figures]:
    """Flies one seed after another, side by side."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(fly, range(bench.seed, bench.seed + count)))


def race(bench: Bench, seed: int, seconds: int, *words: str) -> Figures:
    """Flies against a server of its own, and adds the CPU time of that."""
    command = [str(BUILD / "bin/sortie-server"), "--listen", "127.0.0.1:0", "--threads", "1"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout is not None
            address = server.stdout.readline().split()[-1]
            game = ["race", "--ships", str(SHIPS), "--seconds", str(seconds), "--server", address]
            figures = bench.arena(*game, *words, seed=seed)
        finally:
            server.send_signal(signal.SIGINT)
        _, _, usage = os.wait4(server.pid, 0)
    figures["cpu_s"] = usage.ru_utime + usage.ru_stime
    figures["arrivals"] = figures["arrived"] / figures["ship_minutes"]
    return figures


def mean(flights: Iterable[Figures], key: str) -> float:
    return fmean(flight[key] for flight in flights)


def report(bench: Bench, title: str, flown: dict[str, list[Figures]]) -> None:
    ideal = flown["ideal"]
    rows = {
        model: {
            HITS: mean(flights, HITS),
            "problems": sum(flight["problems"] for flight in flights),
            "cpu_ratio": mean(flights, "cpu_s") / mean(ideal, "cpu_s"),
        }
        for model, flights in flown.items()
    }
    others = [Target("problems", at_most=0), Target("cpu_ratio", at_most=1.3)]
    never_stops = {"never_stops": rows.pop("never_stops")}
    bench.table(title, [Target(HITS, at_most=0.05), *others], rows)
    bench.table(f"{title}, with a least speed", [Target(HITS, at_most=0.2), *others], never_stops)

    # `mixed` has a row in both tables, each for its draws of that kind.
    for strafes, arrivals, gun_hits in ((True, 0.8, 0.85), (False, 0.5, 0.5)):
        rows = {
            f"{model} ({len(own)})": {
                f"{key}_ratio": mean(own, key) / mean(ideal, key)
                for key in ("arrivals", "gun_hits")
            }
            for model, flights in flown.items()
            if (own := [flight for flight in flights if flight.get("strafes", True) == strafes])
        }
        targets = [
            Target("arrivals_ratio", at_least=arrivals),
            Target("gun_hits_ratio", at_least=gun_hits),
        ]
        bench.table(f"{title}, {'with' if strafes else 'without'} strafe", targets, rows)
    usual = {key: mean(ideal, key) for key in ("arrivals", "gun_hits")}
    bench.table("For one ship and minute", [Target(key) for key in usual], {"ideal": usual})


def models(bench: Bench) -> None:
    """20 draws of each flight model, racing in a tight city and shooting at a weaving target"""
    count, seconds = (4, 45) if bench.quick else (20, 90)
    cities = bench.commands([], ALLEYS)
    if bench.quick:
        cities = dict([next(iter(cities.items()))])

    def shoot(model: str) -> list[Figures]:
        game = ["gunnery", "--model", model, "--seconds", str(seconds * 2 // 3)]
        return draws(bench, count, lambda seed: bench.arena(*game, seed=seed))

    def fly(cases: dict[str, list[str]]) -> dict[str, list[Figures]]:
        """They take turns, so that a change in the machine's speed falls on all of them."""

        def each(seed: int) -> Figures:
            return {name: race(bench, seed, seconds, *words) for name, words in cases.items()}

        rounds = draws(bench, count, each)
        return {name: [figures[name] for figures in rounds] for name in cases}

    gunnery = {model: shoot(model) for model in MODELS}
    for city, level in cities.items():
        flown = fly({model: ["--model", model, *level] for model in MODELS})
        for model, flights in flown.items():
            for flight, shots in zip(flights, gunnery[model]):
                flight["gun_hits"] = shots["hits_per_gunner_minute"]
                flight["problems"] += shots["problems"]
        report(bench, city, flown)

    stuck = {
        model: ["--model", model, *level, "--thrust-scale", "0.01"]
        for model in ("ideal", "on_rails")
    }
    flown = fly({"free": level} | stuck)
    free_s = mean(flown["free"], "cpu_s")
    rows = {model: {"cpu_ratio": mean(flown[model], "cpu_s") / free_s} for model in stuck}
    bench.table("Stuck, with 1% of its thrust", [Target("cpu_ratio", at_most=1.3)], rows)


BREAKS_AT_HITS = 0.1
STRESSES: dict[str, tuple[str, list[float]]] = {
    "delay_ms": ("--delay-ms", [50, 100, 150, 200, 300, 400, 600, 800, 1000]),
    "hz": ("--hz", [30, 20, 15, 10, 7, 5, 3, 2]),
    "thrust_scale": ("--thrust-scale", [0.8, 0.65, 0.5, 0.4, 0.3, 0.2, 0.1]),
}


def breaking(bench: Bench) -> None:
    """the delay, the tick rate and the sheet error at which each flight model hits walls"""
    count, seconds = (2, 30) if bench.quick else (6, 60)
    level = next(iter(bench.commands([], ALLEYS).values()))

    def breaks(model: str, flag: str, value: float) -> bool:
        game = ["race", "--ships", str(SHIPS), "--seconds", str(seconds), "--model", model]
        game += [*level, flag, str(value)]
        flights = draws(bench, count, lambda seed: bench.arena(*game, seed=seed))
        return mean(flights, HITS) >= BREAKS_AT_HITS

    def first(model: str, flag: str, values: list[float]) -> float:
        """By halving, which takes what breaks at one step to break at the later ones too."""
        step = bisect_left(values, True, key=lambda value: breaks(model, flag, value))
        return values[step] if step < len(values) else float("nan")

    names = ["ideal", "on_rails"] if bench.quick else MODELS
    rows = {
        model: {key: first(model, flag, values) for key, (flag, values) in STRESSES.items()}
        for model in names
    }
    title = f"The first step with {BREAKS_AT_HITS} wall hits per ship-minute; nan is none"
    bench.table(title, [Target(key) for key in STRESSES], rows)
