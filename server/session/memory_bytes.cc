#include "server/session/memory_bytes.h"

#include <zlib.h>

#include <cmath>

#include "google/protobuf/io/coded_stream.h"

namespace sortie::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr size_t kMemoryWordBytes = 4;
constexpr size_t kMemoryHeadBytes = 2 * kMemoryWordBytes;

uint32_t ChecksumOf(std::string_view bytes) {
  const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
  return static_cast<uint32_t>(crc32_z(crc32_z(0, data, kMemoryWordBytes), data + kMemoryHeadBytes,
                                       bytes.size() - kMemoryHeadBytes));
}

uint32_t MemoryWord(std::string_view bytes, size_t word) {
  uint32_t value = 0;
  google::protobuf::io::CodedInputStream::ReadLittleEndian32FromArray(
      reinterpret_cast<const uint8_t*>(bytes.data()) + word * kMemoryWordBytes, &value);
  return value;
}

bool IsSoundMemory(const Message& message);

// `row` counts only in a repeated field.
bool IsSoundValue(const Message& message, const FieldDescriptor* field, int row) {
  constexpr size_t kMaxTextBytes = 256;
  constexpr int kMaxRows = 64;
  const auto& values = *message.GetReflection();
  const bool many = field->is_repeated();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_FLOAT:
      return std::isfinite(many ? values.GetRepeatedFloat(message, field, row)
                                : values.GetFloat(message, field));
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return std::isfinite(many ? values.GetRepeatedDouble(message, field, row)
                                : values.GetDouble(message, field));
    case FieldDescriptor::CPPTYPE_STRING:
      return row < kMaxRows && (many ? values.GetRepeatedString(message, field, row)
                                     : values.GetString(message, field))
                                       .size() <= kMaxTextBytes;
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return row < kMaxRows && IsSoundMemory(many ? values.GetRepeatedMessage(message, field, row)
                                                  : values.GetMessage(message, field));
    default:
      return true;
  }
}

bool IsSoundMemory(const Message& message) {
  const auto& values = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    const int rows = field->is_repeated()              ? values.FieldSize(message, field)
                     : values.HasField(message, field) ? 1
                                                       : 0;
    for (int row = 0; row < rows; ++row) {
      if (!IsSoundValue(message, field, row)) return false;
    }
  }
  return true;
}

}  // namespace

Refusal BadMemory(const std::string& fault) {
  return {v1::Problem::CODE_BAD_MEMORY, "load_memory.data",
          absl::StrCat("its memory ", fault, ". The pilot flies on without it")};
}

void PackMemory(const saved::Pilot& memory, std::string& bytes) {
  using google::protobuf::io::CodedOutputStream;
  bytes.resize(kMemoryHeadBytes + memory.ByteSizeLong());
  auto* data = reinterpret_cast<uint8_t*>(bytes.data());
  CodedOutputStream::WriteLittleEndian32ToArray(kMemoryVersion, data);
  memory.SerializeWithCachedSizesToArray(data + kMemoryHeadBytes);
  CodedOutputStream::WriteLittleEndian32ToArray(ChecksumOf(bytes), data + kMemoryWordBytes);
}

void UnpackMemory(std::string_view bytes, saved::Pilot& memory) {
  constexpr const char* kDamaged = "is damaged; give back the very bytes that a reply brought";
  if (bytes.size() > kMaxMemoryBytes)
    throw BadMemory(absl::StrCat("is longer than ", kMaxMemoryBytes, " bytes, so it ", kDamaged));
  if (bytes.size() < kMemoryHeadBytes || MemoryWord(bytes, 1) != ChecksumOf(bytes))
    throw BadMemory(kDamaged);
  const uint32_t version = MemoryWord(bytes, 0);
  if (version > kMemoryVersion) {
    throw BadMemory(absl::StrCat("has version ", version, ", but this server reads up to ",
                                 kMemoryVersion, "; use a newer server"));
  }
  bytes.remove_prefix(kMemoryHeadBytes);
  if (version == 0 || !memory.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      !IsSoundMemory(memory))
    throw BadMemory(kDamaged);
  memory.DiscardUnknownFields();
}

}  // namespace sortie::server
