"""The benchmarks' levels. Run by itself, it writes the generated ones into a folder."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import terrain
import towns


@dataclass(frozen=True)
class Level:
    """A generated level, and the outside one of its kind, which is an extra case."""

    file: str
    generate: Callable[[], bytes]
    outside_file: str
    ceiling_m: int | None = None

    def flags(self, path: Path) -> list[str]:
        ceiling = [] if self.ceiling_m is None else ["--ceiling", str(self.ceiling_m)]
        return ["--level", str(path), *ceiling]

    def write(self, folder: Path) -> Path:
        path = folder / self.file
        path.write_bytes(self.generate())
        return path


ALLEYS = Level("alleys_1.obj", lambda: towns.alleys(1), "tight_city_1.obj", 40)
MORE_ALLEYS = Level("alleys_2.obj", lambda: towns.alleys(2), "tight_city_2.obj", 40)
BLOCKS = Level("blocks.obj", lambda: towns.scattered_blocks(1), "block_arena.obj", 40)
OLD_TOWN = Level("old_town.obj", lambda: towns.old_town(1), "paris_etoile.obj", 14)
ALPS = Level("alps.png", lambda: terrain.alps(1), "mont_blanc.png")
CITIES = (ALLEYS, MORE_ALLEYS, BLOCKS, OLD_TOWN)


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the benchmarks' generated levels.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for level in (*CITIES, ALPS):
        print(level.write(folder))


if __name__ == "__main__":
    main()
