"""The Godot add-on's SortieControls, which is one ship's row of the Controls columns."""

from gdscript import call, doc, indented, script
from gdscript_messages import PLAIN
from protocol import Field, Protocol


def controls(protocol: Protocol) -> str:
    """Most worlds have no aircraft, and skip the columns that only they use."""
    fields = [it for it in protocol.messages["Controls"].fields if it.name != "ship_ids"]
    split = [it.name for it in fields].index("fire") + 1
    columns = "columns: SortieProto.ControlsPb"

    common = fields[:split]
    pads = [f"columns.{it.name}.resize(rows)" for it in fields]

    def cell(field: Field, column: str) -> str:
        return column.format(field.name) + "[row]" + " != 0" * (field.type == "bool")

    def function(text: str, head: str, body: list[str]) -> list[str]:
        return [*doc(text), head + ":", *indented(body)]

    members = [
        line
        for it in fields
        for line in [*doc(it.comment), f"var {it.name} := {PLAIN[it.type].default}"]
    ]
    filled = [f"not columns.{it.name}.is_empty()" for it in fields[split:]]
    functions = [
        function(
            "Whether any row has something that only an aircraft has.",
            f"static func has_aircraft({columns}) -> bool",
            ["return (", *indented([filled[0], *("or " + it for it in filled[1:])]), ")"],
        ),
        function(
            "Fills the empty columns with zeros.",
            f"static func pad({columns}, rows: int, has_aircraft_rows: bool) -> void",
            [*pads[:split], "if has_aircraft_rows:", *indented(pads[split:])],
        ),
        function(
            "Copies what every ship has from padded columns, to each that is not null.",
            f"static func take_rows({columns}, rows: Array[SortieControls]) -> void",
            [
                *(f"var {it.name}_column := columns.{it.name}" for it in fields[:split]),
                "for row in rows.size():",
                "\tvar it := rows[row]",
                "\tif it != null:",
                *indented(indented(call("it._assign", [cell(it, "{}_column") for it in common]))),
            ],
        ),
        function(
            "Whether the trigger of this weapon, a gun or a beam, is held down.",
            "func is_firing(weapon: int = 0) -> bool",
            ["return fire & (1 << weapon) != 0"],
        ),
        function(
            "Centres everything.",
            "func clear() -> void",
            [f"{it.name} = {PLAIN[it.type].default}" for it in fields],
        ),
        function(
            "Copies all of a row from padded columns.",
            f"func take_row({columns}, row: int) -> void",
            [f"{it.name} = {cell(it, 'columns.{}')}" for it in fields],
        ),
        function(
            "Adds these controls as a row.",
            f"func add_row({columns}, ship_id: int) -> void",
            ["columns.ship_ids.append(ship_id)"]
            + [
                f"columns.{it.name}.append({f'int({it.name})' if it.type == 'bool' else it.name})"
                for it in fields
            ],
        ),
    ]
    # One call with these as arguments costs half as much as setting each from outside.
    parameters = [f"new_{it.name}: {PLAIN[it.type].type}" for it in common]
    assignments = [f"{it.name} = new_{it.name}" for it in common]
    functions.append(call("func _assign", parameters, " -> void:") + indented(assignments))
    head = ["class_name SortieControls", "extends RefCounted", "## One ship's controls."]
    return script(head, [members], functions)


def scripts(protocol: Protocol) -> dict[str, str]:
    return {"controls.gd": controls(protocol)}
