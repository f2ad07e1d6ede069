"""Thruster craft on the flight models of real games, and where the pilots stop coping."""

import os
import signal
import subprocess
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


def kind_of(flight: Figures) -> str:
    if flight.get("least_speed_mps", 0) > 0:
        return "cannot stop"
    return "strafes" if flight.get("strafes", True) else "cannot strafe"


def report(bench: Bench, title: str, flown: dict[str, list[Figures]]) -> None:
    """A table for each kind of ship. `mixed` has a row in each, for its draws of that kind."""
    ideal = flown["ideal"]
    for kind, hits, arrivals, gun_hits in (
        ("strafes", 0.05, 0.8, 0.85),
        ("cannot strafe", 0.05, 0.5, 0.5),
        ("cannot stop", 0.2, 0.5, 0.5),
    ):
        rows = {}
        for model, flights in flown.items():
            own = [flight for flight in flights if kind_of(flight) == kind]
            if own:
                rows[f"{model} ({len(own)})"] = {
                    HITS: mean(own, HITS),
                    "arrivals_ratio": mean(own, "arrivals") / mean(ideal, "arrivals"),
                    "gun_hits_ratio": mean(own, "gun_hits") / mean(ideal, "gun_hits"),
                    "problems": sum(flight["problems"] for flight in own),
                    "cpu_ratio": mean(own, "cpu_s") / mean(ideal, "cpu_s"),
                }
        targets = [
            Target(HITS, at_most=hits),
            Target("arrivals_ratio", at_least=arrivals),
            Target("gun_hits_ratio", at_least=gun_hits),
            Target("problems", at_most=0),
            Target("cpu_ratio", at_most=1.3),
        ]
        bench.table(f"{title}: a ship that {kind}", targets, rows)
    usual = {key: mean(ideal, key) for key in ("arrivals", "gun_hits")}
    bench.table("Those of ideal, in a minute", [Target(key) for key in usual], {"ideal": usual})


def models(bench: Bench) -> None:
    """20 draws of each flight model, racing in a tight city and shooting at a weaving target"""
    count, seconds = (4, 45) if bench.quick else (20, 90)
    cities = bench.commands([], ALLEYS)
    if bench.quick:
        cities = dict([next(iter(cities.items()))])

    def shoot(model: str) -> list[Figures]:
        game = ["gunnery", "--model", model, "--seconds", str(seconds * 2 // 3)]
        return draws(bench, count, lambda seed: bench.arena(*game, seed=seed))

    def fly(model: str, *words: str) -> list[Figures]:
        return draws(bench, count, lambda seed: race(bench, seed, seconds, "--model", model, *words))

    gunnery = {model: shoot(model) for model in MODELS}
    for city, level in cities.items():
        flown = {model: fly(model, *level) for model in MODELS}
        for model, flights in flown.items():
            for flight, shots in zip(flights, gunnery[model]):
                flight["gun_hits"] = shots["hits_per_gunner_minute"]
                flight["problems"] += shots["problems"]
        report(bench, city, flown)

    stuck = {
        model: mean(fly(model, *level, "--thrust-scale", "0.01"), "cpu_s")
        for model in ("ideal", "on_rails")
    }
    ideal_s = mean(flown["ideal"], "cpu_s")
    rows = {model: {"cpu_ratio": cpu_s / ideal_s} for model, cpu_s in stuck.items()}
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
        return next((value for value in values if breaks(model, flag, value)), float("nan"))

    # Ships with a least speed are near that rate with no stress at all.
    names = ["ideal", "on_rails"] if bench.quick else MODELS[:-2]
    rows = {
        model: {key: first(model, flag, values) for key, (flag, values) in STRESSES.items()}
        for model in names
    }
    title = f"The first step with {BREAKS_AT_HITS} wall hits per ship-minute; nan is none"
    bench.table(title, [Target(key) for key in STRESSES], rows)
