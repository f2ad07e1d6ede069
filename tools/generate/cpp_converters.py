"""The functions that convert between the C++ SDK's structs and the protocol's messages."""

from model import OFFSET, VEC3, Enum, Member, Sdk, Struct, Type
from text import indented, spaced


def is_message(type: Type) -> bool:
    return isinstance(type, Struct) or type in (VEC3, OFFSET)


def proto_enum(enum: Enum) -> str:
    return "v1::" + enum.proto.replace(".", "::")


def write_value(member: Member, value: str) -> str:
    if is_message(member.type):
        return f"Write({value}, to->{'add' if member.is_list else 'mutable'}_{member.field}());"
    if isinstance(member.type, Enum):
        cast = "ToProto" if member.type.is_renumbered else f"static_cast<{proto_enum(member.type)}>"
        value = f"{cast}({value})"
    return f"to->{'add' if member.is_list else 'set'}_{member.field}({value});"


def write_member(member: Member) -> list[str]:
    value = f"from.{member.name}"
    if member.choices:
        return [
            f"if (const auto* it = std::get_if<{it.type.cpp}>(&{value})) {write_value(it, '*it')}"
            for it in member.choices
        ]
    if not member.field:
        return []
    if member.is_list:
        return [f"for (const auto& it : {value}) {write_value(member, 'it')}"]
    if member.is_optional:
        return [f"if ({value}) {write_value(member, '*' + value)}"]
    if member.absent_at:
        return [f"if ({value} != {member.absent_at}) {write_value(member, value)}"]
    return [write_value(member, value)]


def writer(struct: Struct) -> list[str]:
    body = [line for member in struct.members for line in write_member(member)]
    source, target = ("from", "to") if body else ("/*from*/", "/*to*/")
    head = f"void Write(const {struct.cpp}& {source}, v1::{struct.message}* {target})"
    return [head + " {", *indented(body), "}"]


def read_value(type: Type, value: str) -> str:
    if isinstance(type, Enum):
        is_known = f"{proto_enum(type)}_IsValid({value})"
        return f"{is_known} ? static_cast<{type.cpp}>({value}) : {type.initial}"
    return f"Read({value})" if is_message(type) else value


def read_member(member: Member) -> str:
    target, source = f"to.{member.name}", f"from.{member.field}()"
    if member.is_list:
        item = read_value(member.type, "it")
        return f"for (const auto& it : {source}) {target}.push_back({item});"
    condition = f"if (from.has_{member.field}()) " * bool(member.is_optional or member.absent_at)
    return f"{condition}{target} = {read_value(member.type, source)};"


def read_cell(member: Member) -> str:
    if isinstance(member.type, Struct):
        return f"to.{member.name} = Read{member.type.name}(from, row);"
    return f"to.{member.name} = Cell(from.{member.field}(), row);"


def reader(struct: Struct) -> list[str]:
    if struct.has_columns:
        head = f"{struct.cpp} Read{struct.name}(const v1::{struct.message}& from, int row)"
        body = [read_cell(it) for it in struct.members]
    else:
        head = f"{struct.cpp} Read(const v1::{struct.message}& from)"
        body = [read_member(it) for it in struct.members if it.field]
    return [head + " {", *indented([f"{struct.cpp} to;", *body, "return to;"]), "}"]


def writers(sdk: Sdk, *names: str) -> list[str]:
    return spaced([writer(part) for name in names for part in sdk.struct(name).with_parts()])


def readers(sdk: Sdk, *names: str) -> list[str]:
    return spaced([reader(part) for name in names for part in sdk.struct(name).with_parts()])
