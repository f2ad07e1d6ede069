"""Benchmarks on the round Earth."""

import json
import subprocess
import sys
from pathlib import Path

from harness import BUILD, Bench, Target


def ferry(bench: Bench) -> None:
    """1,000 km over generated mountains, across the date line at 70 degrees north"""
    memory = Path(bench.folder.name) / "memory"
    command = [str(BUILD / "bin/sortie-jsbsim"), "ferry", "--seed", str(bench.seed), "--json"]
    if bench.quick:
        command += ["--from", "69.6,178", "--to", "69.6,-178"]
    rows = {}
    for aircraft in ["shrike"] if bench.quick else ["shrike", "pipit"]:
        flags = ["--aircraft", aircraft, "--altitude-ft", "10000"]
        timed = ["/usr/bin/time", "--format=%M", f"--output={memory}", *command, *flags]
        figures = json.loads(subprocess.check_output(timed))
        figures["reached_share"] = figures["reached"] / figures["waypoints"]
        figures["largest_process_mb"] = int(memory.read_text()) * 1024 / 1e6
        rows[aircraft] = figures
    targets = [
        Target("flown_km"),
        Target("reached_share", at_least=1),
        Target("worst_altitude_error_m", at_most=30),
        Target("least_clearance_m", at_least=0),
        Target("tiles"),
        Target("largest_process_mb", at_most=200),
    ]
    bench.table("Ferry", targets, rows)


def flightgear(bench: Bench) -> None:
    """a real FlightGear over Iceland, in real time: 50 minutes, or 15 with --quick"""
    folder = BUILD / "flightgear-bench"
    folder.mkdir(exist_ok=True)
    script = str(Path(__file__).with_name("flightgear_flights.py"))
    command = ["unshare", "--map-root-user", "--net", sys.executable, "-B", script, str(folder)]
    command += ["--seed", str(bench.seed), *(["--quick"] if bench.quick else [])]
    result = subprocess.run(command, stdout=subprocess.PIPE)
    if result.returncode != 0:
        sys.exit(f"this failed: {' '.join(command)}")
    figures = json.loads(result.stdout)
    routes = {name: figures[name] for name in ("c172p", "yasim")}
    autopilot = [
        Target("frames_per_s"),
        Target("flown_km"),
        Target("worst_height_error_m", at_most=30),
        Target("worst_miss_m", at_most=100),
        Target("least_clearance_m", at_least=150),
        Target("ground_error_m", at_most=30),
    ]
    bench.table("The autopilot", autopilot, routes)
    wingmen = [
        Target("rms_error_m", at_most=20),
        Target("worst_error_m"),
        Target("drawn_error_m", at_most=20),
        Target("wingmen_lost", at_most=0),
    ]
    bench.table("Three wingmen on it", wingmen, routes)
    bandit = [Target("seconds"), Target("hits_on_player", at_least=1), Target("shown", at_least=1)]
    bench.table("A bandit, until its first hit", bandit, {"c172p": figures["bandit"]})
    upsets = [Target("failed_steps", at_most=0), Target("crashes", at_most=0)]
    title = "A pause, calls, a reposition, a reset and the end"
    bench.table(title, upsets, {"c172p": figures["upsets"]})
    print(f"\nThe logs, traces and recordings are in {folder}.")
