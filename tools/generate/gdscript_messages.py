"""The Godot add-on's codec: a class for each message, which writes itself, is read, or both.

A game's own classes and autoloads hide any type of the same name in any script. So no class here
has a plain name such as Shot, and enums are always named with their script.
"""

from dataclasses import dataclass

from errors import Unsupported
from gdscript import call, doc, enum, has_presence, indented, joined, reachable, script, type_name
from protocol import Field, Protocol
from text import snake


@dataclass(frozen=True)
class Form:
    """How GDScript holds a field."""

    type: str
    default: str
    codec: str  # The writer's method is put_CODEC, and the reader's take_CODEC.
    is_set: str  # A condition, with {} for the member.


WHOLE = Form("int", "0", "varint", "{} != 0")
BYTES = Form("PackedByteArray", "PackedByteArray()", "bytes", "not {}.is_empty()")
PLAIN = {
    "uint32": WHOLE,
    "uint64": WHOLE,
    "bool": Form("bool", "false", "bool", "{}"),
    "float": Form("float", "0.0", "float", "{} != 0.0"),
    "double": Form("float", "0.0", "double", "{} != 0.0"),
    "string": Form("String", '""', "string", "not {}.is_empty()"),
    "bytes": BYTES,
    "Vec3": Form("Vector3", "Vector3.ZERO", "vec3", ""),
    "Quat": Form("Quaternion", "Quaternion.IDENTITY", "quat", ""),
    # Resources write these, as gdscript_sheets.py says.
    "VehicleType": BYTES,
    "Doctrine": BYTES,
    # A world keeps each change as bytes, for its next server.
    "Change": BYTES,
    # Every reply has one, and it is seldom read.
    "Fallback": BYTES,
}
OPTIONAL = {
    "uint32": Form("int", "SortieProto.NONE", "varint", "{} != SortieProto.NONE"),
    "uint64": Form("int", "SortieProto.NONE", "varint", "{} != SortieProto.NONE"),
    "float": Form("float", "NAN", "float", "not is_nan({})"),
    "double": Form("float", "NAN", "double", "not is_nan({})"),
    "Vec3": Form("Vector3", "Vector3.INF", "vec3", "{} != Vector3.INF"),
}
COLUMNS = {
    "float": ("PackedFloat32Array", "floats"),
    "double": ("PackedFloat64Array", "doubles"),
    "fixed32": ("PackedInt32Array", "fixed32s"),
    "fixed64": ("PackedInt64Array", "fixed64s"),
    "uint32": ("PackedInt64Array", "varints"),
    "uint64": ("PackedInt64Array", "varints"),
    "bool": ("PackedByteArray", "bytes"),
}
# A game sees these and their parts, so each is a global class.
PUBLIC = ("Problem", "Radio", "Explanation", "Zone", "Airfield", "SetAir")
HEAD = """The protocol's enums, and its messages. A field that is not set is null,
[constant NONE], NAN or Vector3.INF, as its type allows. Of the fields of a oneof, set one."""


def is_public(protocol: Protocol, name: str) -> bool:
    return name in reachable(protocol, *PUBLIC, without=tuple(PLAIN))


def class_of(protocol: Protocol, name: str) -> str:
    if name in protocol.enums:
        return "SortieProto." + type_name(name)
    if is_public(protocol, name):
        return "Sortie" + type_name(name)
    return f"SortieProto.{type_name(name)}Pb"


def is_column(field: Field) -> bool:
    return field.is_repeated and field.type in COLUMNS


def form_of(protocol: Protocol, field: Field) -> Form:
    """Of one element, for a list that is not a column."""
    name = class_of(protocol, field.type)
    if is_column(field):
        packed, codec = COLUMNS[field.type]
        return Form(packed, packed + "()", codec, "not {}.is_empty()")
    if field.type in protocol.enums:
        return Form(name, name + ".UNSPECIFIED", "varint", "{} != 0")
    if field.type in protocol.messages and field.type not in PLAIN:
        return Form(name, "null", "", "{} != null")
    forms = OPTIONAL if has_presence(field) else PLAIN
    if field.type not in forms:
        raise Unsupported(
            f"GDScript has no form for the {field.type} field {field.name}; "
            "add one to tools/generate/gdscript_messages.py"
        )
    return forms[field.type]


def member(protocol: Protocol, field: Field) -> list[str]:
    form = form_of(protocol, field)
    if field.is_repeated and not is_column(field):
        return [*doc(field.comment, 1), f"var {field.name}: Array[{form.type}] = []"]
    return [*doc(field.comment, 1), f"var {field.name}: {form.type} = {form.default}"]


def put(protocol: Protocol, field: Field) -> list[str]:
    form = form_of(protocol, field)

    def line(value: str) -> str:
        if form.codec:
            return f"out.put_{form.codec}({field.number}, {value})"
        return f"out.put_bytes({field.number}, {value}.to_bytes())"

    if field.is_repeated and not is_column(field):
        return [f"for each in {field.name}:", "\t" + line("each")]
    if not form.is_set:
        return [line(field.name)]
    return [f"if {form.is_set.format(field.name)}:", "\t" + line(field.name)]


def take(protocol: Protocol, field: Field) -> list[str]:
    form = form_of(protocol, field)
    value = f"from.take_{form.codec}()"
    if not form.codec:
        value = f"{form.type.removeprefix('SortieProto.')}.read(from, from.enter())"
    if field.type in protocol.enums:
        value += f" as {form.type}"
    is_delimited = field.is_repeated or form.codec not in ("varint", "bool", "float", "double")
    wire_type = 2 if is_delimited else {"float": 5, "double": 1}.get(form.codec, 0)
    if is_column(field):
        action = f"it.{field.name}.append_array({value})"
    elif field.is_repeated:
        action = f"it.{field.name}.append({value})"
    else:
        action = f"it.{field.name} = {value}"
    return [f"{field.number << 3 | wire_type}:", "\t" + action]


def writer(protocol: Protocol, fields: list[Field]) -> list[str]:
    puts = [line for field in fields for line in put(protocol, field)]
    body = ["var out := SortieProto._Writer.new()", *puts, "return out.bytes"]
    return ["func to_bytes() -> PackedByteArray:", *indented(body)]


def reader(protocol: Protocol, name: str, fields: list[Field]) -> list[str]:
    cases = [line for field in fields for line in take(protocol, field)]
    match = ["match from.take_varint():", *indented([*cases, "var tag:", "\tfrom.skip(tag)"])]
    body = [f"var it := {name}.new()", "while from.at < until:", *indented(match), "return it"]
    head = call("static func read", ["from: SortieProto._Reader", "until: int"], f" -> {name}:", 1)
    return head + indented(body)


def scripts(protocol: Protocol) -> dict[str, str]:
    written = reachable(protocol, "FlyRequest", without=tuple(PLAIN))
    written += reachable(protocol, "Change", without=tuple(set(PLAIN) - {"Change"}))
    read = reachable(protocol, "FlyResponse", without=tuple(PLAIN)) + ["Fallback"]
    # Fields keep the protocol's names, such as `seed` and `call`.
    warnings = '"shadowed_global_identifier", "shadowed_variable_base_class"'
    lenience = [f"@warning_ignore_start({warnings})"]
    texts = {}
    classes = []
    for name, message in protocol.messages.items():
        own_name = class_of(protocol, name).removeprefix("SortieProto.")
        functions = [writer(protocol, message.fields)] if name in written else []
        functions += [reader(protocol, own_name, message.fields)] if name in read else []
        if not functions:
            continue
        members = [line for field in message.fields for line in member(protocol, field)]
        if is_public(protocol, name):
            head = [f"class_name {own_name}", "extends RefCounted", *doc(message.comment)]
            file = f"messages/{snake(type_name(name))}.gd"
            texts[file] = script(head, [lenience, members], functions)
        else:
            head = [*doc(message.comment), f"class {own_name}:"]
            classes.append(head + indented(joined([members, *functions], 1)))
    constants = [
        'const _Reader := preload("../link/wire_reader.gd")',
        'const _Writer := preload("../link/wire_writer.gd")',
        "## An id that is not set.",
        "const NONE := -1",
    ]
    head = ["@tool", "@abstract", "class_name SortieProto", "extends RefCounted"]
    head += ["## " + line for line in HEAD.splitlines()]
    enums = [enum(protocol, name) for name in protocol.enums]
    return texts | {"proto.gd": script(head, [lenience, *enums, constants], classes)}
