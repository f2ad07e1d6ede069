"""Writes Sortie's package for Unity."""

import hashlib
import json
import re
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "client_sdk/unity"
LINUX_FILES = ("libsortie.so", "sortie-server", "sortie-replay")
WINDOWS_FILES = ("sortie.dll", "sortie-server.exe", "sortie-replay.exe")
# The caller adds these, and finds their .meta files waiting.
LICENCES = ("LICENSE.md", "Third Party Notices.md")
# UnityEngine has types of these names, so the package's are SortieEvent and so on.
CLASHES = ("Event", "Pose", "Ray")

IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
}
SCRIPT_SETTINGS = """\
  serializedVersion: 2
  defaultReferences: []
  executionOrder: 0
  icon: {instanceID: 0}
"""
# The editor's name for a library's system, and the player's.
PLATFORMS = {".so": ("Linux", "Linux64"), ".dll": ("Windows", "Win64")}
PLAYERS = ("Linux64", "OSXUniversal", "Win", "Win64")


def assemble(folder: Path, linux: Path, windows: Path) -> None:
    """Fills `folder`, which must be new or empty, with all but the two LICENCES."""
    natives = {f"Plugins/Linux/{name}": linux / name for name in LINUX_FILES}
    natives |= {f"Plugins/Windows/{name}": windows / name for name in WINDOWS_FILES}
    if missing := [str(file) for file in natives.values() if not file.is_file()]:
        raise FileNotFoundError(f"the Unity package needs {', '.join(missing)}; build them first")
    if folder.exists() and any(folder.iterdir()):
        raise FileExistsError(f"{folder} is not empty; give a new folder for the Unity package")

    shutil.copytree(SOURCE, folder, dirs_exist_ok=True)
    shutil.copytree(ROOT / "sheets", folder / "Sheets")
    for name, file in natives.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / name)
        (folder / name).chmod(0o755)
    write(folder / "package.json", manifest())
    write(folder / "Runtime/Core/Sortie.cs", renamed(read(ROOT / "client_sdk/csharp/Sortie.cs")))
    write(folder / "README.md", without_links(read(ROOT / "docs/unity.md")))

    for path in [*folder.rglob("*"), *(folder / name for name in LICENCES)]:
        # Unity skips such a folder, but takes a sample's own files with their GUIDs.
        if not path.name.endswith("~"):
            write(Path(f"{path}.meta"), meta(path.relative_to(folder), path.is_dir()))


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def write(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8")


def manifest() -> str:
    (version,) = re.findall(r"project\(Sortie VERSION (\S+)", read(ROOT / "CMakeLists.txt"))
    fields = json.loads(read(SOURCE / "package.json"))
    return json.dumps({"name": fields["name"], "version": version} | fields, indent=2) + "\n"


def renamed(csharp: str) -> str:
    """A name before a semicolon is a field's, and one before a dot is the protocol's."""
    return re.sub(rf"\b({'|'.join(CLASHES)})\b(?![;.])", r"Sortie\1", csharp)


def without_links(page: str) -> str:
    """The manual's other pages are not in the package."""
    return re.sub(r"\[([^]]+)\]\((?!#|http)[^)]+\)", r"\1", page)


def guid(path: Path) -> str:
    """Games' scenes know a script by this, so a released file must keep its path."""
    return hashlib.sha256(f"sortie/{path.as_posix()}".encode()).hexdigest()[:32]


def meta(path: Path, is_folder: bool) -> str:
    head = f"fileFormatVersion: 2\nguid: {guid(path)}\n" + "folderAsset: yes\n" * is_folder
    importer, settings = IMPORTERS.get(path.suffix, "DefaultImporter"), ""
    if path.suffix in PLATFORMS:
        importer, settings = "PluginImporter", plugin_settings(*PLATFORMS[path.suffix])
    elif path.suffix == ".cs":
        settings = SCRIPT_SETTINGS
    elif path.suffix == ".txtpb":
        script = guid(Path("Editor/SheetImporter.cs"))
        importer = "ScriptedImporter"
        settings = "  internalIDToNameTable: []\n  serializedVersion: 2\n"
        settings += f"  script: {{fileID: 11500000, guid: {script}, type: 3}}\n"
    tail = "  userData:\n  assetBundleName:\n  assetBundleVariant:\n"
    return f"{head}{importer}:\n  externalObjects: {{}}\n{settings}{tail}"


def plugin_settings(system: str, player: str) -> str:
    def platform(name: str, is_enabled: bool, *settings: str) -> str:
        head = f"  - first:\n      {name}\n    second:\n      enabled: {int(is_enabled)}\n"
        return head + "      settings:\n" + "".join(f"        {line}\n" for line in settings)

    excluded = [f"Exclude {other}: {int(other != player)}" for other in PLAYERS]
    cpus = {other: "x86_64" if other == player else "None" for other in PLAYERS}
    editor = ("CPU: x86_64", "DefaultValueInitialized: true", f"OS: {system}")
    return (
        "  serializedVersion: 2\n  iconMap: {}\n  executionOrder: {}\n  defineConstraints: []\n"
        "  isPreloaded: 0\n  isOverridable: 0\n  isExplicitlyReferenced: 0\n"
        "  validateReferences: 1\n  platformData:\n"
        + platform("'': Any", False, "Exclude Editor: 0", *excluded)
        + platform("Editor: Editor", True, *editor)
        + "".join(platform(f"Standalone: {p}", p == player, f"CPU: {cpus[p]}") for p in PLAYERS)
    )
