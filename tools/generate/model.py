"""The SDKs' enums and structs, which the protocol and exceptions.py decide between them."""

import functools
import re
from dataclasses import dataclass, field, replace

from errors import Unsupported
from exceptions import ENUMS, STRUCTS, EnumRules, StructRules
from layouts import Layouts
from protocol import Field, Protocol, Value
from text import pascal, snake


@dataclass(frozen=True)
class Type:
    """As each language spells it."""

    cpp: str
    c: str
    csharp: str
    initial: str = ""  # In C++, for a type that does not initialise itself.


@dataclass(frozen=True, kw_only=True)
class Enum(Type):
    proto: str
    values: list[Value]  # Their names are in lower case, without the enum's.
    default: str
    is_renumbered: bool = False

    def in_cpp(self, value: str) -> str:
        return f"{self.cpp}::k{pascal(value)}"

    def in_c(self, value: str) -> str:
        return f"SORTIE_{snake(re.sub('Kind$|Code$', '', self.csharp))}_{value}".upper()


@dataclass(frozen=True)
class Member:
    name: str
    field: str  # Its name in the protocol, or empty for one that is converted by hand.
    type: Type
    comment: str = ""
    is_optional: bool = False
    is_list: bool = False
    absent_at: str = ""  # For a plain member whose field is optional: the value that is not sent.
    choices: tuple["Member", ...] = ()  # For a oneof, of which one is required.

    @property
    def is_required(self) -> bool:
        """Whether an order makes no sense with a zero in its place."""
        if self.is_list:
            return self.type == VEC3
        return not self.is_optional and (self.type in (VEC3, SHIP_ID) or self.absent_at == "0")

    @property
    def leaves(self) -> tuple["Member", ...]:
        return self.choices or (self,)


@dataclass(frozen=True, kw_only=True)
class Struct(Type):
    name: str
    message: str
    members: list[Member]
    enums: list[Enum] = field(default_factory=list)  # Those that its message declares.
    heading: str = ""
    comment: str = ""
    has_columns: bool = False
    is_continuous: bool = False

    @property
    def leaves(self) -> list[Member]:
        return [leaf for member in self.members for leaf in member.leaves]

    def with_parts(self) -> list["Struct"]:
        """The structs that it holds at any depth, and then itself."""
        held = [it.type for it in self.leaves if isinstance(it.type, Struct)]
        parts = {part.name: part for struct in held for part in struct.with_parts()}
        return [*parts.values(), self]


BOOL = Type("bool", "bool", "bool", "false")
STRING = Type("std::string", "const char*", "string")
UINT64 = Type("uint64_t", "uint64_t", "ulong", "0")
SHIP_ID = replace(UINT64, cpp="ShipId")
VEC3 = Type("Vec3", "SortieVec3", "Vec3")
OFFSET = Type("Offset", "SortieOffset", "Offset")
BASIC_TYPES = {
    "bool": BOOL,
    "double": Type("double", "double", "double", "0"),
    "float": Type("float", "float", "float", "0"),
    "int32": Type("int32_t", "int32_t", "int", "0"),
    "string": STRING,
    "uint32": Type("uint32_t", "uint32_t", "uint", "0"),
    "uint64": UINT64,
    "Offset": OFFSET,
    "Vec3": VEC3,
}
OTHER_IDS = {"order_id": replace(UINT64, cpp="OrderId"), "squad_id": replace(UINT64, cpp="SquadId")}


def is_id(type: Type) -> bool:
    return type == SHIP_ID or type in OTHER_IDS.values()


def is_point(member: Member) -> bool:
    """Whether a member of an order moves when the origin does."""
    if member.type != VEC3 or re.search("(velocity|facing|direction|acceleration)$", member.name):
        return False
    if re.search("(position|point|points)$", member.name):
        return True
    raise Unsupported(
        f"the name {member.name} does not say whether it moves with the origin; end it in "
        "position, point or points if it does, and else in velocity, acceleration, facing or "
        "direction"
    )


def make_enum(proto: str, rules: EnumRules, values: list[Value]) -> Enum:
    cpp = rules.cpp or proto.replace(".", "::")
    default = rules.default or values[0].name
    return Enum(
        cpp=cpp,
        c="int32_t",
        csharp=rules.csharp or cpp.replace("::", ""),
        initial=f"{cpp}::k{pascal(default)}",
        proto=proto,
        values=values,
        default=default,
        is_renumbered=rules.is_renumbered,
    )


class Sdk:
    def __init__(self, protocol: Protocol, layouts: Layouts) -> None:
        self.protocol = protocol
        self.layouts = layouts

    @functools.cached_property
    def orders(self) -> list[tuple[str, Struct]]:
        """Each kind's name and struct."""
        (task,) = (it for it in self.struct("Order").members if it.choices)
        return [(it.name, self.struct(it.type.cpp)) for it in task.choices]

    @functools.cached_property
    def order_settings(self) -> list[Member]:
        """The members of Order that are for every kind."""
        return [it for it in self.struct("Order").members if not it.choices]

    @functools.cached_property
    def order_enums(self) -> list[Enum]:
        """Those that are declared for the orders' sake."""
        structs = [self.struct("Order"), *(struct for _, struct in self.orders)]
        own = [enum for struct in structs for enum in struct.enums]
        used = [it.type for struct in structs for it in struct.leaves if isinstance(it.type, Enum)]
        unlisted = [it for it in used if it.proto not in ENUMS]
        return list({it.proto: it for it in own + unlisted}.values())

    def enum(self, name: str) -> Enum:
        if name == "Order.Kind":
            kinds = [Value(kind, i, "") for i, (kind, _) in enumerate(self.orders, start=1)]
            return make_enum(name, EnumRules(), kinds)
        if name == "Event.Kind":
            messages = self.protocol.messages
            fields = [it for it in messages["Event"].fields if it.oneof]
            names = self.layouts.arrange(name, (it.name for it in fields))
            comments = {it.name: messages[it.type].comment for it in fields}
            kinds = [Value(kind, i, comments[kind]) for i, kind in enumerate(names)]
            return make_enum(name, EnumRules(), kinds)
        rules = ENUMS.get(name, EnumRules())
        prefix = snake(name.split(".")[-1]) + "_"
        zero, *values = (
            replace(it, name=it.name.lower().removeprefix(prefix))
            for it in self.protocol.enums[name]
        )
        if rules.is_renumbered:
            values = [replace(it, number=it.number - 1) for it in values]
        if rules.zero is not None:
            values.insert(0, replace(zero, name=rules.zero if name in ENUMS else zero.name))
        return make_enum(name, rules, values)

    def struct(self, name: str) -> Struct:
        rules = STRUCTS.get(name, StructRules())
        source = rules.message or name
        message = self.protocol.messages[source]
        taken = (it for it in message.fields if it.number in rules.numbers)
        fields = [it for it in taken if it.name not in rules.omitted]
        members: dict[str, Member] = {}
        for it in [*fields, *rules.extras]:
            if it.oneof:
                member = self._choice(name, rules, [f for f in fields if f.oneof == it.oneof])
            else:
                member = self._member(name, rules, it)
            members[member.name] = member
        enums = [self.enum(it) for it in self.protocol.enums if it.rpartition(".")[0] == source]
        return Struct(
            cpp=f"{rules.within}::{name}" if rules.within else name,
            c=f"Sortie{name}",
            csharp=name,
            name=name,
            message=source,
            members=[members[it] for it in self.layouts.arrange(name, members)],
            enums=enums,
            heading=message.heading,
            comment=message.comment,
            has_columns=rules.has_columns,
            is_continuous="continuous" in message.options,
        )

    def _choice(self, struct: str, rules: StructRules, fields: list[Field]) -> Member:
        name = rules.renamed.get(fields[0].oneof, fields[0].oneof)
        by_name = {it.name: self._member(struct, rules, it) for it in fields}
        choices = tuple(by_name[it] for it in self.layouts.arrange(f"{struct}.{name}", by_name))
        types = [it.type.cpp for it in choices]
        if len(set(types)) < len(types):
            raise Unsupported(f"{struct}.{name} has two fields of one type; make them optional")
        comments = (f"{it.type.cpp}: {it.comment}" for it in choices if it.comment)
        variant = Type(f"std::variant<{', '.join(types)}>", "", "")
        return Member(name, "", variant, " ".join(comments), choices=choices)

    def _member(self, struct: str, rules: StructRules, source: Field) -> Member:
        return Member(
            name=rules.renamed.get(source.name, source.name),
            field=source.name if source.number else "",
            type=self._type(struct, source),
            comment=source.comment,
            is_optional=source.is_optional and source.name not in rules.defaults,
            is_list=source.is_repeated and not rules.has_columns,
            absent_at=rules.defaults.get(source.name, ""),
        )

    def _type(self, struct: str, source: Field) -> Type:
        if source.type == "uint64" and source.name.endswith(("_id", "_ids")):
            return OTHER_IDS.get(source.name.removesuffix("s"), SHIP_ID)
        if source.type in BASIC_TYPES:
            return BASIC_TYPES[source.type]
        if source.type in self.protocol.enums:
            return self.enum(source.type)
        if source.type in (*STRUCTS, *self.protocol.messages) and "." not in source.type:
            return self.struct(source.type)
        raise Unsupported(
            f"{struct}.{source.name} is a {source.type}; use an enum, a message that is not "
            f"nested, or one of {', '.join(BASIC_TYPES)}"
        )
