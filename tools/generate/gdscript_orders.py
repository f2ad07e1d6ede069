"""The Godot add-on's orders: a method for each kind, on pilots and on squads."""

from exceptions import FRAMES
from gdscript import call, doc, has_presence, indented, script
from gdscript_messages import class_of, form_of
from protocol import Field, Protocol

SQUADS_ONLY = ("attack_my_target", "cover_me", "break_formation")
ABOUT = """A place or a direction is a Vector3, or a Vector2 in 2D. A node will do for a place. A
ship is its body or its SortieShip. Each method replaces the present orders, unless `queued()` is
called on what it returns."""


def is_ship(field: Field) -> bool:
    return field.type == "uint64" and field.name.endswith(("_id", "_ids"))


def is_required(field: Field) -> bool:
    return not has_presence(field) and (is_ship(field) or field.type == "Vec3")


def parameter_name(field: Field) -> str:
    if not is_ship(field):
        return field.name
    return field.name.removesuffix("_id").replace("_ids", "s")


def parameter(protocol: Protocol, field: Field) -> str:
    name = parameter_name(field)
    if field.is_repeated:
        return f"{name}: Array"
    if is_ship(field) or field.type == "Vec3":
        kind = "Node" if is_ship(field) else "Variant"
        return f"{name}: {kind}" + " = null" * has_presence(field)
    if field.type == "Offset":
        return f"{name}: Variant = null"
    form = form_of(protocol, field)
    return f"{name}: {form.type} = {form.default}"


def assignment(field: Field) -> str:
    name = parameter_name(field)
    if field.name in FRAMES and field.is_optional:
        return f'order._name_frame(task, &"{field.name}", &"piece", {name})'
    if is_ship(field):
        is_needed = str(is_required(field) and not field.is_repeated or bool(field.oneof)).lower()
        return f'order._name_ships(task, &"{field.name}", {name}, {is_needed})'
    if field.type == "Offset":
        return f"task.{field.name} = order._offset({name})"
    if field.type == "Vec3":
        method = "_vectors" if field.is_repeated else "_vector"
        return f'task.{field.name} = order.{method}({name}, "{name}")'
    return f"task.{field.name} = {name}"


def method(protocol: Protocol, kind: Field) -> list[str]:
    message = protocol.messages[kind.type]
    # A solid node is given in the ship's place.
    named = [it for it in message.fields if it.name != "piece"]
    fields = sorted(named, key=lambda it: not (is_required(it) or it.is_repeated))
    about = doc(message.comment)
    for field in fields:
        if field.comment not in ("", "Required."):
            about += doc(field.comment, label=f"[br][param {parameter_name(field)}]: ")
    is_continuous = str("continuous" in message.options).lower()
    body = [
        f"var task := {class_of(protocol, kind.type)}.new()",
        f'var order := SortieOrder.new(&"{kind.name}", task, {is_continuous})',
        *(assignment(field) for field in fields),
        "return _give(order)",
    ]
    parameters = [parameter(protocol, field) for field in fields]
    return [*about, *call(f"func {kind.name}", parameters, " -> SortieOrder:"), *indented(body)]


def orders(protocol: Protocol, taker: str, base: str, without: tuple[str, ...]) -> str:
    kinds = [it for it in protocol.messages["Order"].fields if it.oneof and it.name not in without]
    head = ["@tool", "@abstract", f"class_name {taker}Orders", f"extends {base}"]
    head += [f"## The orders that a [{taker}] takes.", "##", *doc(ABOUT)]
    give = ["@abstract func _give(order: SortieOrder) -> SortieOrder"]
    return script(head, [], [*(method(protocol, kind) for kind in kinds), give])


def scripts(protocol: Protocol) -> dict[str, str]:
    return {
        "pilot_orders.gd": orders(protocol, "SortiePilot", "SortieShip", SQUADS_ONLY),
        "squad_orders.gd": orders(protocol, "SortieSquad", "Node", ()),
    }
