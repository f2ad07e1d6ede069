"""What the Godot tests share: scratch projects, which the release's check also uses."""

import os
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tools/release"))

from check_godot import Game, Project, Trouble  # noqa: E402

__all__ = ["Game", "Project", "Trouble"]

BUILD = Path(os.environ.get("SORTIE_BUILD_DIR", ROOT / "build")).resolve()
SERVER = BUILD / "bin/sortie-server"
SOURCE = ROOT / "client_sdk/godot"
SCRIPTS = ROOT / "tests/godot/scripts"
PHYSICS_ENGINES = ("GodotPhysics3D", "Jolt Physics")


def add_programs(project: Project) -> None:
    """As in a release that Godot has unzipped, so they may not be executed yet."""
    folder = project.folder / "addons/sortie/bin/linux"
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("sortie-server", "sortie-replay"):
        shutil.copyfile(BUILD / "bin" / name, folder / name)


def use_physics(project: Project, engine: str) -> None:
    (project.folder / "override.cfg").write_text(f'[physics]\n3d/physics_engine="{engine}"\n')
