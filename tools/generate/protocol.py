"""Reads the proto files through protoc, with their comments."""

import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, empty_pb2, unknown_fields

FileProto = descriptor_pb2.FileDescriptorProto
MessageProto = descriptor_pb2.DescriptorProto
EnumProto = descriptor_pb2.EnumDescriptorProto
FieldProto = descriptor_pb2.FieldDescriptorProto


@dataclass(frozen=True)
class Spec:
    """The range and default of a data sheet's field, as in FieldSpec."""

    least: float | None = None
    most: float | None = None
    fill: float | None = None
    is_required: bool = False


@dataclass(frozen=True)
class Field:
    name: str
    number: int
    type: str  # Such as "float", "Vec3" or "Strike.Method".
    is_optional: bool
    is_repeated: bool
    oneof: str
    comment: str
    spec: Spec = Spec()


@dataclass(frozen=True)
class Message:
    fields: list[Field]
    options: set[str]  # The protocol's own flags that are set, such as "continuous".
    heading: str  # A comment that stands apart, above its own.
    comment: str


@dataclass(frozen=True)
class Value:
    name: str
    number: int
    comment: str


def paragraphs(comment: str) -> str:
    return "\n".join(" ".join(part.split()) for part in comment.split("\n\n") if part.strip())


class Protocol:
    """Its messages and enums, by their names within the package."""

    def __init__(self, folder: Path) -> None:
        sources = sorted(str(file.relative_to(folder)) for file in folder.rglob("*.proto"))
        with tempfile.TemporaryDirectory() as scratch:
            out = Path(scratch, "protocol.binpb")
            command = ["protoc", "--include_source_info", f"--descriptor_set_out={out}", *sources]
            subprocess.run(command, cwd=folder, check=True)
            files = descriptor_pb2.FileDescriptorSet.FromString(out.read_bytes()).file
        self.messages: dict[str, Message] = {}
        self.enums: dict[str, list[Value]] = {}
        self._options = {it.number: it.name for file in files for it in file.extension}
        for file in files:
            self._places = {tuple(it.path): it for it in file.source_code_info.location}
            for i, message in enumerate(file.message_type):
                self._add_message("", message, (FileProto.MESSAGE_TYPE_FIELD_NUMBER, i))
            for i, enum in enumerate(file.enum_type):
                self._add_enum("", enum, (FileProto.ENUM_TYPE_FIELD_NUMBER, i))

    def _comment(self, *path: int) -> str:
        return paragraphs(self._places[path].leading_comments)

    def _spec(self, field: Any) -> Spec:
        parts = {
            part.field_number: part.data
            for option in unknown_fields.UnknownFieldSet(field.options)
            if self._options[option.field_number] == "spec"
            for part in unknown_fields.UnknownFieldSet(empty_pb2.Empty.FromString(option.data))
        }
        least, most, fill = (
            struct.unpack("<d", struct.pack("<Q", parts[number]))[0] if number in parts else None
            for number in (1, 2, 3)
        )
        return Spec(least, most, fill, is_required=bool(parts.get(4)))

    def _add_enum(self, scope: str, enum: Any, path: tuple[int, ...]) -> None:
        self.enums[scope + enum.name] = [
            Value(it.name, it.number, self._comment(*path, EnumProto.VALUE_FIELD_NUMBER, i))
            for i, it in enumerate(enum.value)
        ]

    def _add_message(self, scope: str, message: Any, path: tuple[int, ...]) -> None:
        name = scope + message.name
        fields = []
        for i, it in enumerate(message.field):
            scalar = FieldProto.Type.Name(it.type).removeprefix("TYPE_").lower()
            in_oneof = it.HasField("oneof_index") and not it.proto3_optional
            fields.append(
                Field(
                    name=it.name,
                    number=it.number,
                    type=it.type_name.removeprefix(".sortie.v1.") or scalar,
                    is_optional=it.proto3_optional,
                    is_repeated=it.label == it.LABEL_REPEATED,
                    oneof=message.oneof_decl[it.oneof_index].name if in_oneof else "",
                    comment=self._comment(*path, MessageProto.FIELD_FIELD_NUMBER, i),
                    spec=self._spec(it),
                )
            )
        flags = unknown_fields.UnknownFieldSet(message.options)
        self.messages[name] = Message(
            fields=fields,
            options={self._options[it.field_number] for it in flags if it.data},
            heading=paragraphs("\n".join(self._places[path].leading_detached_comments)),
            comment=self._comment(*path),
        )
        for i, nested in enumerate(message.nested_type):
            self._add_message(f"{name}.", nested, (*path, MessageProto.NESTED_TYPE_FIELD_NUMBER, i))
        for i, enum in enumerate(message.enum_type):
            self._add_enum(f"{name}.", enum, (*path, MessageProto.ENUM_TYPE_FIELD_NUMBER, i))
