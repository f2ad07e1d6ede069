"""The Godot add-on's data sheets and doctrines: a Resource for each message, for the inspector."""

from errors import Unsupported
from gdscript import call, doc, indented, reachable, script, type_name, value_names
from protocol import Field, Protocol
from text import pascal, snake

UNITS = {
    "_per_s": "1/s",
    "_per_m": "1/m",
    "_m": "m",
    "_s": "s",
    "_mps": "m/s",
    "_mps2": "m/s²",
    "_deg": "°",
    "_dps": "°/s",
    "_dps2": "°/s²",
    "_hz": "Hz",
    "_g": "g",
}
RENAMED = {
    "VehicleType": "Vehicle",
    "Obstacle": "ObstacleFamily",
    "Missile": "MissileFamily",
    "Surface": "SurfaceFamily",
    "Targeting.Class": "TargetClass",
}


def short_name(message: str) -> str:
    return RENAMED.get(message, type_name(message))


def class_name(message: str) -> str:
    return "Sortie" + short_name(message)


def choice_name(message: str, oneof: str) -> str:
    return short_name(message) + pascal(oneof)


def unit_of(field: Field) -> str:
    return next((unit for end, unit in UNITS.items() if field.name.endswith(end)), "")


class Sheet:
    """The script of one Resource: its members, and the table by which SortieSheet writes them."""

    def __init__(self, protocol: Protocol, name: str) -> None:
        self.protocol = protocol
        self.name = name
        # A doctrine's defaults are its preset's, so any value at all may be an override.
        self.has_defaults = name not in reachable(protocol, "Doctrine")
        self.members: list[str] = []
        self.table: list[str] = []
        choices: dict[str, list[Field]] = {}
        for field in protocol.messages[name].fields:
            if field.oneof:
                choices.setdefault(field.oneof, []).append(field)
        for field in protocol.messages[name].fields:
            if field.oneof:
                self.add_choice(field.oneof, choices.pop(field.oneof, []))
            elif name == "Doctrine" and field.type in protocol.messages:
                self.add_group(field)
            else:
                self.add(field)

    def row(self, head: str, arguments: list[str]) -> None:
        self.table += call("_SheetField." + head, arguments, ",", depth=2)

    def add_choice(self, oneof: str, fields: list[Field]) -> None:
        if fields:
            self.members.append(f"@export var {oneof}: Sortie{choice_name(self.name, oneof)}")
        for field in fields:
            self.row("choice", [f'&"{oneof}"', f"[{field.number}]", class_name(field.type)])

    def add_group(self, group: Field) -> None:
        """A doctrine is one Resource, whose parts are the inspector's groups."""
        self.members += ["", f'@export_group("{group.name.capitalize()}", "{group.name}_")']
        for field in self.protocol.messages[group.type].fields:
            self.add(field, group)

    def add(self, field: Field, group: Field | None = None) -> None:
        name = f"{group.name}_{field.name}" if group else field.name
        place = [f'&"{name}"', str([it.number for it in (group, field) if it])]
        self.members += doc(field.comment)
        if field.type == "float":
            self.add_number(field, name, place)
        elif field.type == "bool" and field.is_optional:
            self.members.append(f"var {name}: Variant = null")
            self.row("optional_flag", [*place, str(bool(field.spec.fill)).lower()])
        else:
            self.members.append(self.declaration(field, name))
            self.row("required" if field.spec.is_required else "plain", place)

    def add_number(self, field: Field, name: str, place: list[str]) -> None:
        spec = field.spec
        least = "-INF" if spec.least is None else repr(spec.least)
        most = "INF" if spec.most is None else repr(spec.most)
        limits = [*place, least, most, f'"{unit_of(field)}"']
        fill = spec.fill if field.is_optional else 0.0
        if spec.is_required:
            self.members.append(f"@export var {name} := 0.0")
            self.row("required_number", limits)
        elif fill is not None and self.has_defaults:
            self.members.append(f"@export var {name} := {fill!r}")
            self.row("number", [*limits, repr(fill)])
        else:
            self.members.append(f"var {name}: Variant = null")
            self.row("optional_number", [*limits, repr(fill or max(spec.least or 0.0, 0.0))])

    def declaration(self, field: Field, name: str) -> str:
        if field.type in self.protocol.enums:
            kind = "SortieProto." + type_name(field.type)
            return f"@export var {name} := {kind}.{value_names(self.protocol, field.type)[0]}"
        if field.type in self.protocol.messages:
            kind = class_name(field.type)
            return f"@export var {name}: " + (f"Array[{kind}] = []" if field.is_repeated else kind)
        if field.type == "string" and field.is_repeated:
            return f"@export var {name}: Array[String] = []"
        if (self.name, name) == ("Doctrine", "preset"):
            return (
                f'@export_enum("easy", "medium", "hard", "ace") var {name} := "hard":\n'
                f'\tget:\n\t\treturn {name} if skill == null else ""'
            )
        if field.type in ("string", "bool") and not field.is_repeated:
            return f"@export var {name} := " + ('""' if field.type == "string" else "false")
        raise Unsupported(
            f"a Godot Resource has no form for {self.name}.{field.name}; "
            "add one to tools/generate/gdscript_sheets.py"
        )

    def text(self, base: str) -> str:
        head = ["@tool", f"class_name {class_name(self.name)}", f"extends {base}"]
        body = ["return [", *indented(self.table), "]"] if self.table else ["return []"]
        function = ["func _fields() -> Array[_SheetField]:", *indented(body)]
        about = doc(self.protocol.messages[self.name].comment)
        return script(head + about, [self.members], [function])


def scripts(protocol: Protocol) -> dict[str, str]:
    groups = {it.type for it in protocol.messages["Doctrine"].fields}
    names = [it for it in reachable(protocol, "VehicleType", "Doctrine") if it not in groups]
    bases = {
        field.type: choice_name(name, field.oneof)
        for name in names
        for field in protocol.messages[name].fields
        if field.oneof
    }
    texts = {}
    for base in bases.values():
        head = ["@tool", "@abstract", f"class_name Sortie{base}", "extends SortieSheet"]
        texts[base] = script([*head, "## One of several kinds, which extend this."], [], [])
    for name in names:
        texts[short_name(name)] = Sheet(protocol, name).text("Sortie" + bases.get(name, "Sheet"))
    return {f"sheets/{snake(name)}.gd": text for name, text in texts.items()}
