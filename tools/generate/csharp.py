"""The types of Sortie.cs."""

from c_layout import Role, Slot, layout
from model import BOOL, OFFSET, STRING, VEC3, Enum, Member, Sdk, Struct, Type, is_id
from text import WIDTH, camel, indented, pascal, spaced, wrapped

POINTER_TYPES = {Role.POINTER: "IntPtr", Role.COUNT: "UIntPtr"}


def declare_enum(enum: Enum) -> list[str]:
    values, implied = [], 0
    for it in enum.values:
        values.append(pascal(it.name) + f" = {it.number}" * (it.number != implied))
        implied = it.number + 1
    head, body = f"public enum {enum.csharp} {{", ", ".join(values)
    line = f"{head} {body} }}"
    return [line] if len(line) <= WIDTH else [head, *wrapped(body, "  ", "  "), "}"]


def declare_slot(slot: Slot) -> str:
    """As it lies in memory."""
    if slot.c_type == BOOL.c:
        return f"[MarshalAs(UnmanagedType.U1)] public bool {pascal(slot.name)};"
    type = "IntPtr" if slot.member.type == STRING else slot.member.type.csharp
    access = "internal" if slot.role in (Role.SIZE, Role.RESERVED) else "public"
    return f"{access} {POINTER_TYPES.get(slot.role, type)} {pascal(slot.name)};"


def is_bare_list(type: Type) -> bool:
    """A struct that holds nothing but a list is only that list."""
    return isinstance(type, Struct) and [it.is_list for it in type.members] == [True]


def is_nullable(slot: Slot, struct: str, slots: list[Slot]) -> bool:
    """An order's kind decides which of its ids and vectors are needed, so each may be null."""
    if slot.role != Role.VALUE:
        return False
    type = slot.member.type
    is_flagged = any(it.name == f"has_{slot.name}" for it in slots)
    return is_flagged or (struct == "Order" and (is_id(type) or type in (VEC3, OFFSET)))


def class_type(member: Member) -> str:
    type = member.type
    bare = isinstance(type, Struct) and is_bare_list(type) and class_type(type.members[0])
    return (bare or type.csharp) + "[]" * member.is_list


def to_native(sdk: Sdk, name: str, owner: str) -> list[str]:
    """The expression that makes a native struct of the object `owner`."""
    slots = layout(sdk, name)
    lines = []
    for slot in slots:
        type = slot.member.type
        value = owner if is_bare_list(sdk.struct(name)) else f"{owner}.{pascal(slot.member.name)}"
        if slot.role == Role.POINTER and isinstance(type, Struct):
            head, *body, tail = to_native(sdk, type.name, "it")
            lines += [f"{pascal(slot.name)} = lent.Each({value}, it => {head}", *body, tail + "),"]
            continue
        plain = value + ".GetValueOrDefault()" * is_nullable(slot, name, slots)
        expressions = {
            Role.SIZE: f"SizeOf<Native.{name}>.Value",
            Role.VALUE: f"lent.Text({value})" if type == STRING else plain,
            Role.FLAG: f"{value}.HasValue",
            Role.POINTER: f"lent.Pin({value})",
            Role.COUNT: f"World.Count({value})",
            Role.RESERVED: "0",
        }
        lines.append(f"{pascal(slot.name)} = {expressions[slot.role]},")
    return [f"new Native.{name} {{", *indented(lines), "}"]


def class_fields(sdk: Sdk, name: str) -> list[str]:
    slots = layout(sdk, name)
    return [
        f"public {class_type(it.member)}{'?' * is_nullable(it, name, slots)} {pascal(it.name)};"
        for it in slots
        if it.role in (Role.VALUE, Role.POINTER)
    ]


def conversion(sdk: Sdk, name: str) -> list[str]:
    head, *body, tail = to_native(sdk, name, "this")
    return [f"internal Native.{name} ToNative(Lent lent) => {head}", *body, tail + ";"]


def check_for_missing(sdk: Sdk) -> list[str]:
    slots = layout(sdk, "Order")
    nullable = {it.name for it in slots if is_nullable(it, "Order", slots)}
    lines = []
    for kind, task in sdk.orders:
        for member in task.members:
            names = [pascal(it.name) for it in member.leaves if it.name in nullable]
            if len(names) == len(member.leaves) and (member.is_required or member.choices):
                lacks = "".join(f" && {it} == null" for it in names)
                lines += [f"if (Kind == OrderKind.{pascal(kind)}{lacks})"]
                lines += [f'  return "{" or ".join(names)}";']
    return [
        "// What its kind needs and it lacks, or null. The C API would take a zero for it.",
        "internal string Missing() {",
        *indented([*lines, "return null;"]),
        "}",
    ]


def declare_class(name: str, *blocks: list[str]) -> list[str]:
    return [f"public sealed class {name} {{", *indented(spaced(list(blocks))), "}"]


def enums(sdk: Sdk, *names: str) -> list[str]:
    return [line for name in names for line in declare_enum(sdk.enum(name))]


def order_enums(sdk: Sdk) -> list[str]:
    return enums(sdk, "Order.Kind", *(it.proto for it in sdk.order_enums))


def classes(sdk: Sdk, *names: str) -> list[str]:
    """For what holds strings or lists, and so has to be copied to cross."""
    found = []
    for name in names:
        parts = [it.name for it in sdk.struct(name).with_parts()[:-1] if not is_bare_list(it)]
        found += [declare_class(it, class_fields(sdk, it)) for it in parts]
        found.append(declare_class(name, class_fields(sdk, name), conversion(sdk, name)))
    return spaced(found)


def order(sdk: Sdk) -> list[str]:
    constructor = ["public Order(OrderKind kind) { Kind = kind; }"]
    methods = constructor, check_for_missing(sdk), conversion(sdk, "Order")
    return declare_class("Order", class_fields(sdk, "Order"), *methods)


def native_structs(sdk: Sdk, *names: str) -> list[str]:
    blocks = [
        [f"public struct {name} {{", *indented([declare_slot(it) for it in layout(sdk, name)]), "}"]
        for name in names
    ]
    return indented(spaced(blocks))


def struct(sdk: Sdk, name: str, texts: str = "") -> list[str]:
    """For what crosses as it is. `texts` is the Texts that keeps its strings."""
    fields, readers, keepers = [], [], []
    for slot in layout(sdk, name):
        if slot.member.type != STRING:
            fields.append(declare_slot(slot))
            continue
        # `field` is a keyword inside a property.
        hidden = "fieldName" if slot.name == "field" else camel(slot.name)
        fields.append(f"IntPtr {hidden};")
        readers.append(f"public string {pascal(slot.name)} => Texts.{texts}.Read({hidden});")
        keepers.append(f"Texts.{texts}.Keep(ref {hidden});")
    keep = ["internal void KeepTexts() {", *indented(keepers), "}"] if keepers else []
    return [f"public struct {name} {{", *indented(spaced([fields, readers, keep])), "}"]
