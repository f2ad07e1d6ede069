#include "server/session/unknown_fields.h"

#include <google/protobuf/unknown_field_set.h>

namespace sortie::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

Refusal Unsupported(const std::string& field, const std::string& what) {
  return {v1::Problem::CODE_UNSUPPORTED, field,
          absl::StrCat(what, " is not known to this server; leave it out, or use a newer server")};
}

}  // namespace

std::optional<Refusal> FindUnknownIn(const Message& message) {
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  if (unknown.empty()) return std::nullopt;
  const std::string& type = message.GetDescriptor()->name();
  const int number = unknown.field(0).number();
  return Unsupported(absl::StrCat(type, ".", number), absl::StrCat("field ", number, " of ", type));
}

std::optional<Refusal> FindUnknownWithin(const Message& message) {
  std::optional<Refusal> found = FindUnknownIn(message);
  const auto& reflection = *message.GetReflection();
  for (int i = 0; !found && i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    const bool nested = field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE;
    if (field->is_repeated()) {
      for (int row = 0; nested && !found && row < reflection.FieldSize(message, field); ++row) {
        found = FindUnknownWithin(reflection.GetRepeatedMessage(message, field, row));
      }
    } else if (nested && reflection.HasField(message, field)) {
      found = FindUnknownWithin(reflection.GetMessage(message, field));
    } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_ENUM) {
      const int value = reflection.GetEnumValue(message, field);
      if (field->enum_type()->FindValueByNumber(value) == nullptr) {
        found = Unsupported(field->name(), absl::StrCat("value ", value, " of ", field->name()));
      }
    }
  }
  return found;
}

}  // namespace sortie::server
