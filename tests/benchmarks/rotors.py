"""Helicopters and multirotors."""

import statistics
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import serving
from harness import Bench, Figures, Target
from levels import ALLEYS

REVERSALS = Target("stick_reversals_per_s", at_most=2)
NO_CRASH = Target("crashes", at_most=0)


def in_jsbsim(bench: Bench) -> None:
    if not (bench.extras and (bench.jsbsim_root / "aircraft/ah1s").is_dir()):
        print("\nJSBSim's ah1s is left out; give its root with --jsbsim-root.")
        return

    def fly(game: str, runs: int, *words: str) -> Figures:
        craft = ["--root", str(bench.jsbsim_root), "--aircraft", "ah1s", "--rotorcraft"]
        return bench.host("sortie-jsbsim", game, "--runs", str(runs), *craft, *words)

    runs = 2 if bench.quick else 4
    targets = [Target("worst_error_m", at_most=1), NO_CRASH, REVERSALS]
    hover = fly("hover", runs, "--wind-kts", "15")
    bench.table("A hover in a crosswind of 15 knots", targets, {"ah1s": hover})
    course = fly("course", runs)
    course["reached_share"] = course["reached"] / course["waypoints"]
    targets = [Target("reached_share", at_least=1), NO_CRASH, REVERSALS]
    bench.table("The course", targets, {"ah1s": course})
    hops = fly("circuit", 5 * runs)
    hops["on_pad_share"] = hops["parked"] / hops["runs"]
    worsts = [Target("worst_off_centre_m"), Target("worst_sink_mps")]
    targets = [Target("on_pad_share", at_least=0.95), *worsts, NO_CRASH, REVERSALS]
    bench.table("From pad to pad", targets, {"ah1s": hops})


def race(bench: Bench, command: list[str]) -> Figures:
    """Each seed draws another multirotor."""
    draws = 4 if bench.quick else 20
    seeds = range(bench.seed * draws, (bench.seed + 1) * draws)
    with ThreadPoolExecutor(2) as pool:
        flights = list(pool.map(lambda seed: bench.arena(*command, seed=seed), seeds))
    shares = [flight["mean_speed_mps"] / flight["cruise_mps"] for flight in flights]
    hits = "wall_hits_per_ship_minute"
    return {
        hits: statistics.mean(flight[hits] for flight in flights),
        "cruise_share": statistics.mean(shares),
        "least_cruise_share": min(shares),
        REVERSALS.key: max(flight[REVERSALS.key] for flight in flights),
    }


def in_the_arena(bench: Bench) -> None:
    command = ["race", "--vehicle", "multirotor", "--ships", "4"]
    command += ["--seconds", "100" if bench.quick else "300"]
    targets = [
        Target("wall_hits_per_ship_minute", at_most=0.05),
        Target("cruise_share", at_least=0.6),
        Target("least_cruise_share"),
        REVERSALS,
    ]
    rows = {city: race(bench, words) for city, words in bench.commands(command, ALLEYS).items()}
    bench.table("Drawn multirotors race through a tight city", targets, rows)

    rows = {}
    for vehicle in ("multirotor", "helicopter"):
        rows[vehicle] = figures = bench.arena("docking", "--vehicle", vehicle, "--runs", "20")
        figures["on_deck_share"] = figures["docked"] / figures["runs"]
    worsts = [Target("worst_offset_m"), Target("worst_sink_mps")]
    targets = [Target("on_deck_share", at_least=0.95), *worsts, REVERSALS]
    bench.table("Landings on a deck that makes 10 m/s", targets, rows)


def cost(bench: Bench) -> None:
    city = ALLEYS.flags(bench.level_files(ALLEYS)[0])
    places: dict[str, tuple[int, list[str]]] = {
        "open space": (1000, []),
        "a tight city": (200, city),
    }
    for place, (pilots, flags) in places.items():
        seconds = (2000 if bench.quick else 10_000) / pilots
        fly = partial(serving.fly, bench, pilots, seconds, "--lockstep", "--warm-up-s", "5", *flags)
        runs: dict[str, Callable[[], Figures]] = {
            vehicle: partial(fly, "--vehicle", vehicle) for vehicle in ("hover", "multirotor")
        }
        rows = serving.medians(1 if bench.quick else 3, runs)
        ratio = rows["multirotor"][serving.CPU] / rows["hover"][serving.CPU]
        serving.ratio(bench, "A multirotor's pilot against a hover ship's", place, ratio, 1.5)


def rotorcraft(bench: Bench) -> None:
    """JSBSim's helicopter, drawn multirotors in a city and onto a deck, and their pilots' CPU"""
    in_jsbsim(bench)
    in_the_arena(bench)
    cost(bench)
