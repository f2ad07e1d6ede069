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
  const std::string type(message.GetDescriptor()->name());
  const int number = unknown.field(0).number();
  return Unsupported(absl::StrCat(type, ".", number), absl::StrCat("field ", number, " of ", type));
}

std::optional<Refusal> FindUnknownWithin(const Message& message) {
  const auto [type, reflection] = std::pair(message.GetDescriptor(), message.GetReflection());
  if (!reflection->GetUnknownFields(message).empty()) return FindUnknownIn(message);
  for (int i = 0; i < type->field_count(); ++i) {
    const FieldDescriptor* field = type->field(i);
    // Of a oneof's fields, which are declared together, only one can be set.
    if (const auto* oneof = field->real_containing_oneof()) {
      i += oneof->field_count() - 1;
      field = reflection->GetOneofFieldDescriptor(message, oneof);
      if (field == nullptr) continue;
    }
    const bool nested = field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE;
    if (field->is_repeated()) {
      for (int row = 0; nested && row < reflection->FieldSize(message, field); ++row) {
        if (auto found = FindUnknownWithin(reflection->GetRepeatedMessage(message, field, row)))
          return found;
      }
    } else if (nested && reflection->HasField(message, field)) {
      if (auto found = FindUnknownWithin(reflection->GetMessage(message, field))) return found;
    } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_ENUM) {
      const int value = reflection->GetEnumValue(message, field);
      if (field->enum_type()->FindValueByNumber(value) == nullptr)
        return Unsupported(std::string(field->name()),
                           absl::StrCat("value ", value, " of ", field->name()));
    }
  }
  return std::nullopt;
}

}  // namespace sortie::server
