"""The package for Unity, as it is released, on stand-ins for Unity and against the real server."""

import json
import re
import sys
import unittest
from pathlib import Path

sys.path += [str(Path(__file__).parents[2] / part) for part in ("tests/adoption", "tools/release")]

import unity  # noqa: E402
from manual import snippets  # noqa: E402
from support import BUILD, ROOT, Case  # noqa: E402

HERE = ROOT / "tests/unity"
COMPILE = ["mcs", "-warnaserror", "-langversion:7.2", "-debug"]


class Package(Case):
    def setUp(self) -> None:
        super().setUp()
        self.linux, self.windows = self.folder / "linux", self.folder / "windows"
        for name in unity.WINDOWS_FILES:
            self.write(f"windows/{name}", f"stands for {name}")
        self.linux.mkdir()
        for name in unity.LINUX_FILES:
            built = BUILD / ("lib" if name.endswith(".so") else "bin") / name
            (self.linux / name).symlink_to(built)
        self.package = self.folder / "package"
        unity.assemble(self.package, self.linux, self.windows)
        for name in unity.LICENCES:
            self.write(f"package/{name}", "a licence")

    def compile(self, name: str, sources: list[Path], *references: str) -> None:
        flags = [f"-r:{reference}.dll" for reference in references]
        target = "-target:exe" if name.endswith(".exe") else "-target:library"
        self.output(*COMPILE, target, f"-out:{name}", *flags, *sources)

    def sources(self, folder: str) -> list[Path]:
        return sorted((self.package / folder).rglob("*.cs"))

    def compile_as_unity_does(self) -> list[str]:
        """An assembly for each definition, and one for the game's own scripts. Returns all."""
        editor = HERE / "stand_ins/UnityEditor.cs"
        self.compile("UnityEngine.dll", sorted(set(HERE.glob("stand_ins/*.cs")) - {editor}))
        self.compile("UnityEditor.dll", [editor], "UnityEngine")
        runtime = ["UnityEngine", "Sortie.Runtime"]
        self.compile("Sortie.Runtime.dll", self.sources("Runtime"), "UnityEngine")
        self.compile("Sortie.Editor.dll", self.sources("Editor"), *runtime, "UnityEditor")
        page = [it.text for it in snippets("csharp") if it.page.name == "unity.md"]
        self.assertTrue(page)
        scripts = [self.write(f"snippet{i}.cs", text) for i, text in enumerate(page)]
        self.compile("Game.dll", [*self.sources("Samples~"), *scripts], *runtime)
        return [*runtime, "UnityEditor", "Sortie.Editor", "Game"]

    def run_checks(self, name: str, plugins: Path) -> None:
        report = self.output(
            "mono", "--debug", "Sortie.Tests.exe", self.package, name, LD_LIBRARY_PATH=plugins
        )
        self.assertRegex(report, r"^[1-9]\d* passed, 0 failed")


class Flights(Package):
    def test_the_checks_pass(self) -> None:
        assemblies = self.compile_as_unity_does()
        self.compile("Sortie.Tests.exe", sorted(HERE.glob("checks/*.cs")), *assemblies)
        plugins = self.package / "Plugins/Linux"
        for name in ("SumChecks", "LevelChecks", "PilotChecks", "ServerChecks"):
            with self.subTest(name):
                self.run_checks(name, plugins)

        for file in plugins.iterdir():
            file.chmod(0o644)
        self.run_checks("EditorChecks", plugins)
        built = self.folder / "My Game 1.0_Data/Plugins"
        (built / "sortie-server").chmod(0o644)
        self.run_checks("PlayerChecks", built)


class Files(Package):
    def meta(self, name: str) -> str:
        return (self.package / f"{name}.meta").read_text()

    def test_every_file_has_a_meta_with_a_guid_of_its_own(self) -> None:
        found = {str(path.relative_to(self.package)) for path in self.package.rglob("*")}
        assets = {name for name in found if not name.endswith((".meta", "~"))}
        self.assertEqual(found - assets - {"Samples~"}, {f"{name}.meta" for name in assets})
        guids = {re.findall(r"^guid: ([0-9a-f]{32})$", self.meta(it), re.M)[0] for it in assets}
        self.assertEqual(len(guids), len(assets))

    def test_what_games_refer_to_keeps_its_guid(self) -> None:
        for line in (HERE / "guids.txt").read_text().splitlines():
            guid, name = line.split()
            self.assertIn(f"guid: {guid}\n", self.meta(name), f"{name} must keep its path")

    def test_each_library_is_for_its_own_system_alone(self) -> None:
        for name, system, player in (
            ("Linux/libsortie.so", "Linux", "Linux64"),
            ("Windows/sortie.dll", "Windows", "Win64"),
        ):
            meta = self.meta(f"Plugins/{name}")
            enabled = re.findall(r"(\w+)\n    second:\n      enabled: 1", meta)
            self.assertEqual(enabled, ["Editor", player])
            self.assertIn(f"OS: {system}\n", meta)

    def test_the_manifest_names_what_is_there(self) -> None:
        manifest = json.loads((self.package / "package.json").read_text())
        self.assertIn(manifest["version"], self.output(BUILD / "bin/sortie-server", "--version"))
        for sample in manifest["samples"]:
            self.assertTrue(self.sources(sample["path"]))
        # On Windows, an assembly named Sortie would be taken for sortie.dll.
        names = {json.loads(it.read_text())["name"] for it in self.package.rglob("*.asmdef")}
        self.assertEqual(names, {"Sortie.Runtime", "Sortie.Editor"})
        self.assertNotIn(".md)", (self.package / "README.md").read_text())

    def test_a_missing_program_or_a_used_folder_is_refused(self) -> None:
        with self.assertRaisesRegex(FileExistsError, "not empty"):
            unity.assemble(self.package, self.linux, self.windows)
        (self.windows / "sortie-server.exe").unlink()
        with self.assertRaisesRegex(FileNotFoundError, "sortie-server.exe"):
            unity.assemble(self.folder / "another", self.linux, self.windows)


if __name__ == "__main__":
    unittest.main()
