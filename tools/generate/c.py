"""The declarations of sortie.h."""

from c_layout import OUTPUTS, Role, Slot, layout
from model import Enum, Member, Sdk, Struct, is_id
from text import WIDTH, spaced, wrapped


def noted(code: str, note: str) -> list[str]:
    """A member's line, with the note beside it if there is room, and else above."""
    beside = f"  {code} /* {note} */" if note else f"  {code}"
    if len(beside) <= WIDTH:
        return [beside]
    return [*wrapped(f"{note} */", "  /* ", "   * "), f"  {code}"]


def declare_enum(enum: Enum, notes: dict[str, str]) -> list[str]:
    lines = []
    for it in enum.values:
        comma = "," * (it is not enum.values[-1])
        lines += noted(f"{enum.in_c(it.name)} = {it.number}{comma}", notes.get(it.name, ""))
    return ["enum {", *lines, "};"]


def note_on(slot: Slot, is_output: bool) -> str:
    member, type = slot.member, slot.member.type
    if slot.role == Role.RESERVED:
        return "Leave it 0."
    if slot.role == Role.FLAG:
        return f"Says that a zero `{member.name}` is meant."
    if slot.role != Role.VALUE:
        return ""
    if isinstance(type, Enum):
        has_default = type.values[0].number != 0 and member.field
        return type.in_c("") + (f"; default {type.default.upper()}." if has_default else "")
    if type.csharp == "Source":
        return "SORTIE_SOURCE_"
    if is_id(type) and member.is_optional:
        return "Or SORTIE_NO_ID." if is_output else "0 is none, unless its `has_` flag is set."
    return f"Default {member.absent_at}." if member.absent_at not in ("", "0") else ""


def declare_struct(sdk: Sdk, name: str) -> list[str]:
    lines = []
    for slot in layout(sdk, name):
        lines += noted(f"{slot.c_type} {slot.name};", note_on(slot, name in OUTPUTS))
    return [f"typedef struct Sortie{name} {{", *lines, f"}} Sortie{name};"]


def members_read(struct: Struct) -> str:
    def is_needed(member: Member) -> bool:
        return member.is_required or bool(member.choices)

    needed = [" or else ".join(x.name for x in it.leaves) for it in struct.members if is_needed(it)]
    optional = ", ".join(it.name for it in struct.members if not is_needed(it))
    return ", ".join(needed + [f"[{optional}]"] * bool(optional))


def enums(sdk: Sdk, *names: str) -> list[str]:
    return [line for name in names for line in declare_enum(sdk.enum(name), {})]


def structs(sdk: Sdk, *names: str) -> list[str]:
    return spaced([declare_struct(sdk, name) for name in names])


def orders(sdk: Sdk) -> list[str]:
    notes = {kind: members_read(struct) for kind, struct in sdk.orders}
    constants = declare_enum(sdk.enum("Order.Kind"), notes)
    constants += enums(sdk, *(it.proto for it in sdk.order_enums))
    common = ", ".join(it.name for it in sdk.order_settings)
    head = wrapped(f"Every kind also reads [{common}]. */", "/* ", " * ")
    return spaced([constants, head + declare_struct(sdk, "Order")])
