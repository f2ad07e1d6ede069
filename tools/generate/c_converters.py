"""The functions that convert between sortie.h's structs and the C++ SDK's."""

from c_layout import has_flag, members_of
from model import OFFSET, STRING, VEC3, Enum, Member, Sdk, Struct, is_id
from text import indented, spaced


def from_c(member: Member, value: str) -> str:
    type = member.type
    if isinstance(type, Struct):
        return f"{type.name}Of({value})"
    if isinstance(type, Enum):
        ends = (type.in_cpp(type.values[it].name) for it in (0, -1))
        return f'OneOf({value}, {", ".join(ends)}, "{member.name}")'
    if is_id(type) and member.is_optional:
        return f"UnlessNoId({value})"
    if type == STRING:
        return f"Text({value})"
    return f"ToSdk({value})" if type in (VEC3, OFFSET) else value


def take_member(member: Member) -> str:
    """Zero is every member's default."""
    target = f"to.{member.name}"
    if member.is_list:
        span = "ReadAll" if isinstance(member.type, Struct) else "Array"
        items = f'{span}(from.{member.name}, from.{member.name}_count, "{member.name}")'
        return f"for (const auto& it : {items}) {target}.push_back({from_c(member, 'it')});"
    branches = []
    for leaf in member.leaves:
        value = f"from.{leaf.name}"
        branch = f"{target} = {from_c(leaf, value)};"
        has_default = leaf.absent_at or (isinstance(leaf.type, Enum) and not member.choices)
        if leaf.is_optional or has_default or leaf is not member.leaves[-1]:
            flag = f"from.has_{leaf.name} || " * has_flag(leaf, member)
            branch = f"if ({flag}IsSet({value})) {branch}"
        branches.append(branch)
    return " else ".join(branches)


def taker(struct: Struct, source: str) -> list[str]:
    body = [f"{struct.cpp} to{{}};", *map(take_member, struct.members), "return to;"]
    return [f"{struct.cpp} {struct.name}Of(const {source}& from) {{", *indented(body), "}"]


def to_c(member: Member) -> str:
    value = f"from.{member.name}"
    if isinstance(member.type, Enum):
        return f"static_cast<int32_t>({value})"
    if member.is_optional:
        return f"{value}.value_or(SORTIE_NO_ID)"
    if member.type == STRING:
        return f"{value}.c_str()"
    return f"ToC({value})" if member.type == VEC3 else value


def inputs(sdk: Sdk, *names: str) -> list[str]:
    return spaced([taker(part, part.c) for name in names for part in sdk.struct(name).with_parts()])


def outputs(sdk: Sdk, *names: str) -> list[str]:
    functions = []
    for name in names:
        copies = [f"to.{it.name} = {to_c(it)};" for it in members_of(sdk, name)]
        body = [f"Sortie{name} to{{}};", *copies, "return to;"]
        functions.append([f"Sortie{name} Flatten(const {name}& from) {{", *indented(body), "}"])
    return spaced(functions)


def order_input(sdk: Sdk) -> list[str]:
    kinds = sdk.enum("Order.Kind")
    cases = [
        f"case {kinds.in_c(kind)}: return {it.name}{'Of(from)' if it.members else '{}'};"
        for kind, it in sdk.orders
    ]
    switch = ["switch (from.kind) {", *cases, 'default: RefuseValue("kind", from.kind);', "}"]
    settings = ["Order to = TaskOf(from);", *map(take_member, sdk.order_settings), "return to;"]
    return spaced(
        [
            *(taker(struct, "SortieOrder") for _, struct in sdk.orders if struct.members),
            ["Order TaskOf(const SortieOrder& from) {", *indented(switch), "}"],
            ["Order OrderOf(const SortieOrder& from) {", *indented(settings), "}"],
        ]
    )


def control_pairs(sdk: Sdk) -> list[str]:
    places = {"Controls": "controls", "Systems": "controls.systems"}
    return [
        f"pair(flat.{it.name}, {place}.{it.name});"
        for name, place in places.items()
        for it in sdk.struct(name).members
        if it.field
    ]
