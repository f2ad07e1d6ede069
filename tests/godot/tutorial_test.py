"""Follows the tutorial from an empty project, and compiles the manual's GDScript."""

import json
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from godot_support import ROOT, SCRIPTS, SOURCE, Project, add_programs

TUTORIAL = (ROOT / "docs/tutorial_godot.md").read_text(encoding="utf-8")
MANUAL = (ROOT / "docs/godot.md").read_text(encoding="utf-8")
SETTINGS = """config_version=5
[application]
config/name="Tutorial"
[debug]
gdscript/warnings/unsafe_method_access=2
gdscript/warnings/unsafe_property_access=2
[editor_plugins]
enabled=PackedStringArray("res://addons/sortie/plugin.cfg")
"""
# What the manual's fragments take as given.
PREAMBLE = """extends Node
var world: SortieWorld
var pilot: SortiePilot
var squad: SortieSquad
var body: RigidBody3D
var enemy: Node3D
"""


def scripts() -> list[tuple[str, str]]:
    """Each with the file that the text names last before it."""
    return re.findall(r"`(\w+\.gd)`[^`]*```gdscript\n(.*?)```", TUTORIAL, re.S)


def tables() -> dict[str, list[list[str]]]:
    found = re.findall(r"`(\w+)\.tscn`[^|]*\| Node .*\n.*\n((?:\|.*\n)+)", TUTORIAL)
    return {
        scene: [[cell.strip() for cell in row.split("|")[1:4]] for row in rows.splitlines()]
        for scene, rows in found
    }


def new_project(scratch: Path) -> Project:
    empty = scratch / "empty"
    shutil.copytree(SOURCE / "addons", empty / "addons")
    shutil.copy(SCRIPTS / "tutorial_reader.gd", empty)
    (empty / "project.godot").write_text(SETTINGS)
    (empty / "tables.json").write_text(json.dumps(tables()))
    project = Project(empty, scratch)
    add_programs(project)
    # Godot hands a page to xdg-open.
    browser = scratch / "browser/xdg-open"
    browser.parent.mkdir()
    browser.write_text(f'#!/bin/sh\ncp "$1" "$0.page" && mv "$0.page" "{project.folder}/shown"\n')
    browser.chmod(0o755)
    project.environment["PATH"] = f"{browser.parent}:{project.environment['PATH']}"
    project.open()
    project.game.run("--script", "tutorial_reader.gd")
    return project


class Tutorial(unittest.TestCase):
    project: Project

    @classmethod
    def setUpClass(cls) -> None:
        cls.project = new_project(Path(cls.enterClassContext(tempfile.TemporaryDirectory())))

    def play(self, files: list[tuple[str, str]]) -> str:
        for name, text in files:
            (self.project.folder / name).write_text(text)
        self.project.open()
        words = ["--fixed-fps", "60", "--script", "tutorial_reader.gd", "--", "--play"]
        output = self.project.game.run(*words)
        self.assertNotIn("WARNING", output)
        return output

    def test_a_ship_a_fight_and_its_debrief(self) -> None:
        self.assertEqual(len(scripts()), TUTORIAL.count("```gdscript"))
        self.assertIn("\nARRIVED\n", self.play(scripts()[:1]))
        self.assertRegex(self.play(scripts()[1:]), "(Blue|Red) has lost")
        self.assertIn("<canvas", (self.project.folder / "shown").read_text(encoding="utf-8"))

    def test_a_game_may_give_its_own_classes_any_plain_name(self) -> None:
        sources = "".join(it.read_text(encoding="utf-8") for it in SOURCE.glob("addons/**/*.gd"))
        names = set(re.findall(r"(?:class|enum|const) _?([A-Z][a-z]\w*?)(?:Pb)?\b", sources))
        folder = self.project.folder / "namesakes"
        folder.mkdir()
        self.addCleanup(shutil.rmtree, folder)
        for name in names - {"Mesh", "Shot"}:  # Godot and the tutorial have these.
            (folder / f"{name}.gd").write_text(f"class_name {name} extends Node")
        self.assertIn("ARRIVED", self.play(scripts()[:1]))

    def test_the_manuals_fragments_compile(self) -> None:
        fragments = re.findall(r"```gdscript\n(.*?)```", MANUAL, re.S)
        self.assertTrue(fragments)
        functions = [
            f"func fragment_{i}() -> void:\n" + re.sub(r"(?m)^(?=.)", "\t", text)
            for i, text in enumerate(fragments)
        ]
        (self.project.folder / "manual.gd").write_text(PREAMBLE + "".join(functions))
        self.project.game.run("--check-only", "--script", "manual.gd")


if __name__ == "__main__":
    unittest.main()
