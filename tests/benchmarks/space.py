"""What space games need: docking, a fleet action and paths."""

from harness import Bench, Target


def docking(bench: Bench) -> None:
    """100 dockings, on a carrier under way and on a rolling station"""
    figures = bench.arena("docking", "--runs", "20" if bench.quick else "100")
    figures["docked_share"] = figures["docked"] / figures["runs"]
    worsts = [Target(key) for key in ("worst_offset_m", "worst_angle_deg", "longest_docking_s")]
    bench.table("Docking", [Target("docked_share", at_least=0.99), *worsts], {"hover": figures})


def carrier(bench: Bench) -> None:
    """two carriers launch fighters and bombers at each other"""
    done = ("dockings", "turrets_destroyed", "torpedoes", "torpedoes_shot_down")
    targets = [Target("collisions_per_ship_minute", at_most=0.02)]
    targets += [Target(key, at_least=1) for key in done]
    command = ["carrier", "--runs", "2" if bench.quick else "16"]
    bench.table("Fleet action", targets, {"hover": command})


def gates(bench: Bench) -> None:
    """races through gates against a point mass, and paths with a timetable"""
    command = ["gates", "--runs", "8" if bench.quick else "32"]
    none_missed = Target("missed", at_most=0)
    for name, model, most in (("hover", "ideal", 1.15), ("every model", "mixed", None)):
        figures = bench.arena(*command, "--model", model)
        figures["time_ratio"] = figures["time_s"] / figures["point_mass_s"]
        times = [Target("time_ratio", at_most=most), Target("worst_time_ratio")]
        bench.table("Against a point mass", [none_missed, *times], {name: figures})
    targets = [
        none_missed,
        Target("worst_miss_m", at_most=2),
        Target("worst_timing_s", at_most=0.25),
    ]
    timed = [*command, "--timed"]
    bench.table("On time", targets, {"hover": timed, "every model": [*timed, "--model", "mixed"]})
