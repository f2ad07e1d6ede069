"""The declarations of the C++ SDK's headers."""

import re

from errors import Unsupported
from exceptions import ENUMS
from exceptions import FRAMES
from model import SHIP_ID, STRING, UINT64, VEC3, Enum, Member, Sdk, Struct, is_point
from text import comment, indented, pascal, spaced


def documentation(sdk: Sdk, text: str, depth: int) -> list[str]:
    """A comment of the protocol's, with its enums' values as C++ names them."""
    for name in [*ENUMS, *(it.proto for it in sdk.order_enums)]:
        renamed = reversed(sdk.enum(name).values)
        for proto, value in zip(reversed(sdk.protocol.enums[name]), renamed):
            text = re.sub(rf"\b{proto.name}\b", f"k{pascal(value.name)}", text)
    return comment(text, depth)


def declare_enum(sdk: Sdk, enum: Enum, depth: int) -> list[str]:
    lines, implied = [], 0
    for value in enum.values:
        lines += documentation(sdk, value.comment, depth + 1)
        lines.append(f"k{pascal(value.name)}{f' = {value.number}' * (value.number != implied)},")
        implied = value.number + 1
    return [f"enum class {enum.cpp.split('::')[-1]} {{", *indented(lines), "};"]


def declare_members(sdk: Sdk, owner: str, members: list[Member], depth: int = 1) -> list[str]:
    lines = []
    for member in members:
        type = member.type.cpp.removeprefix(f"{owner}::")
        initial = member.absent_at or member.type.initial.removeprefix(f"{owner}::")
        if member.is_list or member.is_optional:
            type, initial = f"std::{'vector' if member.is_list else 'optional'}<{type}>", ""
        lines += documentation(sdk, member.comment, depth)
        lines.append(f"{type} {member.name}{initial and ' = '}{initial};")
    return lines


def declare_struct(sdk: Sdk, struct: Struct, depth: int = 0) -> list[str]:
    nested = [it for it in struct.with_parts() if it.cpp.startswith(f"{struct.cpp}::")]
    body = spaced(
        [
            *(declare_enum(sdk, it, depth + 1) for it in struct.enums),
            *(declare_struct(sdk, it, depth + 1) for it in nested),
            declare_members(sdk, struct.cpp, struct.members, depth + 1),
        ]
    )
    whole = [f"struct {struct.name} {{", *indented(body), "};"]
    return spaced([comment(struct.heading), documentation(sdk, struct.comment, depth) + whole])


def enums(sdk: Sdk, *names: str) -> list[str]:
    return spaced([declare_enum(sdk, sdk.enum(it), sdk.enum(it).cpp.count("::")) for it in names])


def structs(sdk: Sdk, *names: str) -> list[str]:
    """With the structs that they hold."""
    parts = [part for name in names for part in sdk.struct(name).with_parts()]
    return spaced([declare_struct(sdk, it) for it in parts if it.cpp == it.name])


def members(sdk: Sdk, name: str) -> list[str]:
    """For a struct that also has methods."""
    return declare_members(sdk, name, sdk.struct(name).members)


def orders(sdk: Sdk) -> list[str]:
    shared = [declare_enum(sdk, it, 0) for it in sdk.order_enums if "::" not in it.cpp]
    return spaced(shared + [declare_struct(sdk, struct) for _, struct in sdk.orders])


def order_types(sdk: Sdk) -> list[str]:
    order = sdk.struct("Order")
    tasks = [f"using Task = {it.type.cpp};" for it in order.members if it.choices]
    return spaced([*(declare_enum(sdk, it, 1) for it in order.enums), tasks])


def order_settings(sdk: Sdk) -> list[str]:
    return declare_members(sdk, "Order", sdk.order_settings)


def check_in_order(owner: str, member: Member) -> None:
    """What a C struct and a mission file can hold without help."""
    if isinstance(member.type, Struct):
        advice = "give the order its fields, or use Vec3 or Offset"
    elif member.type.c == UINT64.c and member.type != SHIP_ID:
        advice = "a uint64 in an order is a ship's id, with a name that ends in _id or _ids"
    elif member.is_list and member.type not in (VEC3, SHIP_ID):
        advice = "an order's lists are of points or of ships"
    elif member.is_optional and member.type == STRING:
        advice = "leave out `optional`, and let an empty string stand for none"
    else:
        return
    raise Unsupported(f"{owner}.{member.name} does not fit an order; {advice}")


def reflect_fields(owner: str, all_members: list[Member]) -> list[str]:
    visits = []
    for member in all_members:
        for index, leaf in enumerate(member.leaves):
            check_in_order(owner, leaf)
            facts = [f'.name = "{leaf.name}"']
            facts += [f'.oneof = "{member.name}"'] * bool(member.choices)
            facts += [".is_required = true"] * leaf.is_required
            facts += [".is_point = true"] * is_point(leaf)
            facts += [".is_frame = true"] * (leaf.is_optional and leaf.name in FRAMES)
            value = f"order.{member.name}"
            value = f"AlternativeOf<{index}>({value})" if member.choices else value
            visits.append(f"visit(FieldInfo{{{', '.join(facts)}}}, {value});")
    parameters = "auto& order, auto&& visit" if visits else "auto& /*order*/, auto&& /*visit*/"
    return [f"static void ForEachField({parameters}) {{", *indented(visits), "}"]


def reflection(sdk: Sdk) -> list[str]:
    bodies = {"Order": reflect_fields("Order", sdk.order_settings)}
    for kind, struct in sdk.orders:
        bodies[struct.cpp] = [
            f'static constexpr std::string_view kName = "{kind}";',
            f"static constexpr bool kIsContinuous = {str(struct.is_continuous).lower()};",
            *reflect_fields(struct.name, struct.members),
        ]
    leaves = [*sdk.order_settings, *(it for _, struct in sdk.orders for it in struct.leaves)]
    for enum in (it.type for it in leaves if isinstance(it.type, Enum)):
        rows = [f'{{"{it.name}", {enum.in_cpp(it.name)}}},' for it in enum.values]
        array = f"static constexpr std::pair<std::string_view, {enum.cpp}> kValues[]"
        bodies[enum.cpp] = [f"{array} = {{", *indented(rows), "};"]
    return spaced(
        [
            ["template <>", f"struct Reflect<{name}> {{", *indented(body), "};"]
            for name, body in bodies.items()
        ]
    )
