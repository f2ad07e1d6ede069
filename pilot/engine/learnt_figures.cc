#include "pilot/engine/learnt_figures.h"

#include "absl/strings/str_cat.h"

namespace sortie::pilot {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// These are given even where the sheet has proved right.
bool IsMainFigure(const FieldDescriptor& field) {
  const std::string_view name = field.name();
  return name == "accel_mps2" || name == "rate_dps" || name == "stall_speed_mps" ||
         name == "max_alpha_deg";
}

void AddFigures(const std::string& path, const Message& declared, const Message& learnt,
                v1::Explanation& why) {
  const google::protobuf::Reflection& read = *declared.GetReflection();
  for (int i = 0; i < declared.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = declared.GetDescriptor()->field(i);
    if (field->is_repeated() || !(read.HasField(declared, field) || read.HasField(learnt, field)))
      continue;
    const std::string name = absl::StrCat(path, ".", field->name());
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE)
      AddFigures(name, read.GetMessage(declared, field), read.GetMessage(learnt, field), why);
    if (field->cpp_type() != FieldDescriptor::CPPTYPE_FLOAT) continue;
    const float was = read.GetFloat(declared, field);
    const float is = read.GetFloat(learnt, field);
    if (!IsMainFigure(*field) && std::abs(is - was) <= 0.02F * std::abs(was)) continue;
    v1::LearntFigure& figure = *why.add_learnt();
    figure.set_field(name);
    figure.set_declared(was);
    figure.set_learnt(is);
  }
}

}  // namespace

void ExplainLearnt(const v1::VehicleType& declared, const v1::VehicleType& learnt,
                   v1::Explanation& why) {
  const FieldDescriptor* family =
      v1::VehicleType::descriptor()->FindFieldByNumber(declared.family_case());
  const google::protobuf::Reflection& read = *v1::VehicleType::GetReflection();
  why.clear_learnt();
  AddFigures(std::string(family->name()), read.GetMessage(declared, family),
             read.GetMessage(learnt, family), why);
}

}  // namespace sortie::pilot
