"""How the SDK's structs lie in C, which Sortie.cs mirrors."""

from dataclasses import dataclass
from enum import Enum, auto

from errors import Unsupported
from exceptions import NEVER_ZERO
from model import BASIC_TYPES, BOOL, STRING, UINT64, VEC3, Member, Sdk, Struct, Type, is_id

# The library fills these in. The host fills in the others.
OUTPUTS = {"Commands", "Explanation", "Problem"}


class Role(Enum):
    SIZE = auto()  # Of the struct.
    VALUE = auto()
    FLAG = auto()  # Says that a member's zero is meant.
    POINTER = auto()  # To a list.
    COUNT = auto()
    RESERVED = auto()


@dataclass(frozen=True)
class Slot:
    """One member of a C struct."""

    name: str
    role: Role
    member: Member

    @property
    def c_type(self) -> str:
        type = self.member.type.c
        others = {Role.FLAG: "bool", Role.POINTER: f"const {type}*", Role.COUNT: "size_t"}
        return others.get(self.role, type)

    @property
    def is_widest(self) -> bool:
        """Whether it is aligned as strictly as a struct can be, on any machine."""
        return self.c_type in (UINT64.c, VEC3.c, "double")


def has_flag(leaf: Member, member: Member) -> bool:
    """A oneof's last choice is what is left when no other is set, so it needs none."""
    may_be_absent = leaf.is_optional or leaf in member.choices[:-1]
    return may_be_absent and leaf.type != STRING and leaf.name not in NEVER_ZERO


def members_of(sdk: Sdk, name: str) -> list[Member]:
    if name == "Order":
        kinds = [member for _, struct in sdk.orders for member in struct.members]
        return [Member("kind", "", sdk.enum("Order.Kind")), *kinds, *sdk.order_settings]
    if name == "Commands":
        source = Member("source", "", Type("", "int32_t", "Source"))
        controls = [it for part in sdk.struct("Controls").with_parts() for it in part.members]
        age = Member("age_s", "", BASIC_TYPES["double"])
        return [source, age, *(it for it in controls if it.field)]
    members = sdk.struct(name).members
    if name not in OUTPUTS:
        return members
    flat = (it for it in members if not it.is_list and not isinstance(it.type, Struct))
    return [it for it in flat if not it.is_optional or is_id(it.type)]


def slots_of(member: Member, is_output: bool) -> list[Slot]:
    if member.is_list:
        count = Slot(f"{member.name}_count", Role.COUNT, member)
        return [Slot(member.name, Role.POINTER, member), count]
    flagged = [it for it in member.leaves if has_flag(it, member) and not is_output]
    values = [Slot(it.name, Role.VALUE, it) for it in member.leaves]
    return values + [Slot(f"has_{it.name}", Role.FLAG, it) for it in flagged]


def layout(sdk: Sdk, name: str) -> list[Slot]:
    """Kinds of order share the members that they name alike."""
    slots = {"size": Slot("size", Role.SIZE, Member("size", "", BASIC_TYPES["uint32"]))}
    for member in members_of(sdk, name):
        for slot in slots_of(member, name in OUTPUTS):
            first = slots.setdefault(slot.name, slot)
            if (first.role, first.member.type) != (slot.role, slot.member.type):
                raise Unsupported(f"Sortie{name} would have two types of {slot.name}; rename one")
    known = sdk.layouts.members(f"Sortie{name}")

    def grow(new: list[str]) -> list[str]:
        """An older caller leaves anything in the padding at a struct's end, so this skips it."""
        if not known:
            return new
        new.sort(key=lambda it: (not slots[it].is_widest, slots[it].c_type == BOOL.c))
        return new if slots[new[0]].is_widest else [f"reserved_{len(known)}", *new]

    return [
        slots.get(it) or Slot(it, Role.RESERVED, Member(it, "", UINT64))
        for it in sdk.layouts.arrange(f"Sortie{name}", slots, grow)
    ]
