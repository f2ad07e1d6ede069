"""Where the SDKs' names and shapes differ from the protocol's. A new order needs no entry."""

from dataclasses import dataclass, field

from protocol import Field


@dataclass(frozen=True)
class EnumRules:
    cpp: str = ""  # Default: as in the protocol.
    csharp: str = ""  # Default: the C++ name without its colons. C's prefix follows this.
    zero: str | None = "unspecified"  # The name of the protocol's zero, or None to leave it out.
    default: str = ""  # Default: the first value.
    is_renumbered: bool = False  # It counts from 0, and a hand-written ToProto converts it.


@dataclass(frozen=True)
class StructRules:
    message: str = ""  # Default: its own name.
    within: str = ""  # The struct that C++ nests it in.
    numbers: range = range(1, 1 << 29)  # Of the fields that it takes.
    omitted: tuple[str, ...] = ()  # Such as a name that the call takes by itself.
    renamed: dict[str, str] = field(default_factory=dict)
    # Optional fields that are plain members, with the value that stands for their absence.
    defaults: dict[str, str] = field(default_factory=dict)
    extras: tuple[Field, ...] = ()  # Members that hand-written code converts.
    has_columns: bool = False  # It is one row of its message.


def extra(name: str, type: str, comment: str = "", is_optional: bool = False) -> Field:
    return Field(name, 0, type, is_optional, is_repeated=False, oneof="", comment=comment)


FIRST_SYSTEM = 20  # The field of Controls at which an aircraft's systems begin.

ENUMS = {
    "BreakFormation.Side": EnumRules(csharp="Side", zero=None, default="outwards"),
    "FlownBy": EnumRules(zero=None, is_renumbered=True),
    "Formation": EnumRules(zero=None),
    "Outcome": EnumRules(zero="none"),
    "Problem.Code": EnumRules(zero="other"),
    "Radio.Call": EnumRules(zero="other"),
    "SetRelation.Relation": EnumRules(cpp="Relation", zero=None),
    "SetVisibility.Visibility": EnumRules(cpp="Visibility", zero="by_senses"),
    "Strike.Method": EnumRules(csharp="Method", zero="any"),
    "Zone.Kind": EnumRules(zero=None),
}

STRUCTS = {
    "Air": StructRules("SetAir"),
    "Airfield": StructRules(omitted=("name",)),
    "ControlArea": StructRules(defaults={"radius_m": "0"}),
    "Controls": StructRules(
        numbers=range(2, FIRST_SYSTEM), extras=(extra("systems", "Systems"),), has_columns=True
    ),
    "Explanation": StructRules(omitted=("ship_id",)),
    "Glow": StructRules("SetGlow", omitted=("ship_id",)),
    "Order": StructRules(omitted=("id",), renamed={"kind": "task"}),
    "Parking": StructRules(within="Airfield"),
    "Radio": StructRules(
        extras=(
            extra("name", "string", 'Of the call, such as "cleared_to_land", to find a voice by.'),
        )
    ),
    "Runway": StructRules(within="Airfield", defaults={"width_m": "45"}),
    "Ship": StructRules("Spawn", renamed={"ship_id": "id"}, defaults={"hull_scale": "1"}),
    "Squad": StructRules(
        "SetSquad",
        renamed={"squad_id": "id"},
        extras=(
            extra("doctrine", "string", "For every member. Default: each keeps its own.", True),
        ),
    ),
    "Systems": StructRules("Controls", numbers=range(FIRST_SYSTEM, 1 << 29), has_columns=True),
    "Taxiway": StructRules(within="Airfield"),
}

# Optional members for which a zero is never meant, so that C needs no `has_` flag.
NEVER_ZERO = {"direction", "facing", "height_m", "radius_m", "spacing_m", "speed_mps"}

# Optional ships of an order that its places are measured from, so that it ends with them.
FRAMES = {"frame_id", "ship_id"}
