"""Sortie as a program outside the checkout gets it: installed, packaged or fetched."""

import json
import re
import shutil
import unittest
from pathlib import Path

from manual import snippets
from support import BUILD, ROOT, Case

PROJECT = "cmake_minimum_required(VERSION 3.25)\nproject(Game C CXX)\n"


class Install(Case):
    def build_game(self, recipe: str, examples: Path, *flags: str) -> None:
        """The recipe links my_game as C++, and a C host is built beside it."""
        for source in ("minimal_host.cc", "minimal_host.c"):
            self.write(f"game/{source}", (examples / source).read_text())
        self.write(
            "game/CMakeLists.txt",
            f"{PROJECT}add_executable(my_game minimal_host.cc)\n{recipe}"
            "add_executable(c_game minimal_host.c)\n"
            "target_link_libraries(c_game PRIVATE Sortie::c m)\n",
        )
        self.output("cmake", "-G", "Ninja", "-S", "game", "-B", "out", *flags)
        self.output("cmake", "--build", "out", "--parallel", "2")
        self.assert_flies("out/my_game")
        self.assert_flies("out/c_game")

    def test_from_the_package_a_game_flies_and_the_demo_runs(self) -> None:
        self.output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("sortie_*.deb")
        self.assertIn("libembree", self.output("dpkg-deb", "--field", package, "Depends"))
        self.output("dpkg-deb", "--extract", package, "root")
        usr = self.folder / "root/usr"
        for file in usr.rglob("*"):
            if file.suffix in (".cmake", ".pc"):
                # From a path's start, since a checkout at /sortie is also part of share/sortie.
                whole_path = r"(?:^|[\s\"';=]|-[IL])" + re.escape(str(ROOT))
                self.assertNotRegex(file.read_text(), whole_path, file)
            if file.suffix == ".md":
                for link in re.findall(r"(?<![&\[])\]\((?!http)([^)#]+)", file.read_text()):
                    self.assertTrue((file.parent / link).exists(), f"{file.name}: {link}")

        (recipe,) = snippets("cmake", "From an installation")
        self.build_game(recipe.text, usr / "share/sortie/examples", f"-DCMAKE_PREFIX_PATH={usr}")

        demo = ["battle", "--ships", "2", "--seconds", "5", "--record", "demo.sortie", "--json"]
        self.assertGreater(
            json.loads(self.output(usr / "bin/sortie-arena", *demo))["ship_minutes"], 0
        )
        self.output(usr / "bin/sortie-replay", "html", "demo.sortie")
        self.assertGreater((self.folder / "demo.html").stat().st_size, 500_000)
        self.output(usr / "bin/sortie-check", *(usr / "share/sortie/sheets").iterdir())

    def test_pkg_config_finds_an_installation(self) -> None:
        self.output("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        (found,) = self.folder.glob("prefix/**/pkgconfig")
        for source in ("minimal_host.cc", "minimal_host.c"):
            shutil.copy(ROOT / "examples" / source, self.folder)
        (recipe,) = snippets("sh", "From an installation")
        self.output("sh", "-ec", recipe.text, PKG_CONFIG_PATH=found)
        for host in ("./cpp_host", "./c_host"):
            self.assert_flies(host, LD_LIBRARY_PATH=found.parent)

    def test_the_sdk_is_fetched_and_built_alone_with_its_dependencies_hidden(self) -> None:
        # Without pilot/, server/ and hosts/, nothing can ask for Embree or Bullet.
        for part in ("client_sdk", "cmake", "net", "proto"):
            shutil.copytree(ROOT / part, self.folder / "origin" / part)
        shutil.copy(ROOT / "CMakeLists.txt", self.folder / "origin")
        git = ["git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Sortie"]):
            self.output(*git, *words)
        (recipe,) = snippets("cmake", "From source")
        flags = [f"-DSORTIE_URL=file://{self.folder}/origin", "-DSORTIE_STATIC_DEPENDENCIES=ON"]
        self.build_game(recipe.text, ROOT / "examples", *flags)

        (library,) = self.folder.glob("out/**/libsortie.so")
        self.assertNotIn("libgrpc", self.output("objdump", "--private-headers", library))
        exported = self.output(
            "nm", "--dynamic", "--defined-only", "--format=just-symbols", library
        )
        self.assertEqual(
            [name for name in exported.split() if not name.lower().startswith("sortie_")], []
        )


if __name__ == "__main__":
    unittest.main()
