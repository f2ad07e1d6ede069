#include "proto/sheet_check.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "sortie/v1/sheet.pb.h"

namespace sortie {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr int kMaxWeapons = 32;
constexpr double kMaxUnmarkedValue = 1e6;
constexpr float kDefaultSecondsToTurnRate = 0.25F;

SheetFault Fault(const std::string& field, const std::string& what) {
  return {field, absl::StrCat(field, " ", what)};
}

std::optional<SheetFault> CompleteNumber(Message& sheet, const FieldDescriptor& field,
                                         const std::string& path) {
  const v1::FieldSpec& spec = field.options().GetExtension(v1::spec);
  const auto& reflection = *sheet.GetReflection();
  if (!reflection.HasField(sheet, &field)) {
    if (spec.has_fill()) reflection.SetFloat(&sheet, &field, static_cast<float>(spec.fill()));
    return std::nullopt;
  }
  const float value = reflection.GetFloat(sheet, &field);
  const auto min = static_cast<float>(spec.has_min() ? spec.min() : -kMaxUnmarkedValue);
  const auto max = static_cast<float>(spec.has_max() ? spec.max() : kMaxUnmarkedValue);
  if (value >= min && value <= max) return std::nullopt;
  return Fault(path, absl::StrCat("is ", value, "; use a value from ", min, " to ", max));
}

std::optional<SheetFault> Complete(Message& sheet, const std::string& prefix) {
  const auto& reflection = *sheet.GetReflection();
  for (int i = 0; i < sheet.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *sheet.GetDescriptor()->field(i);
    const std::string path = prefix + field.name();
    const bool nested = field.cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE;
    std::optional<SheetFault> fault;
    if (field.is_repeated()) {
      for (int row = 0; nested && !fault && row < reflection.FieldSize(sheet, &field); ++row) {
        fault = Complete(*reflection.MutableRepeatedMessage(&sheet, &field, row),
                         absl::StrCat(path, "[", row, "]."));
      }
    } else if (field.options().GetExtension(v1::spec).required() &&
               !reflection.HasField(sheet, &field)) {
      fault = Fault(path, "is missing; it is required");
    } else if (nested && reflection.HasField(sheet, &field)) {
      fault = Complete(*reflection.MutableMessage(&sheet, &field), path + ".");
    } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_FLOAT) {
      fault = CompleteNumber(sheet, field, path);
    }
    if (fault) return fault;
  }
  return std::nullopt;
}

std::optional<SheetFault> CompleteThrusters(v1::Thrusters& thrusters) {
  if (!thrusters.has_boost_speed_mps()) thrusters.set_boost_speed_mps(thrusters.cruise_speed_mps());
  if (thrusters.boost_speed_mps() < thrusters.cruise_speed_mps()) {
    return Fault("thrusters.boost_speed_mps",
                 "is below the cruise speed; raise it or leave it out");
  }
  for (v1::TravelAxis* axis : {thrusters.mutable_throttle(), thrusters.mutable_strafe_right(),
                               thrusters.mutable_strafe_up()}) {
    if (axis->commands() == v1::COMMAND_UNSPECIFIED) axis->set_commands(v1::COMMAND_ACCELERATION);
    if (!axis->has_reverse_accel_mps2()) axis->set_reverse_accel_mps2(axis->accel_mps2());
    if (!axis->has_speed_mps()) axis->set_speed_mps(thrusters.cruise_speed_mps());
  }
  for (v1::TurnAxis* axis :
       {thrusters.mutable_pitch(), thrusters.mutable_yaw(), thrusters.mutable_roll()}) {
    if (axis->commands() == v1::COMMAND_UNSPECIFIED) axis->set_commands(v1::COMMAND_RATE);
    if (!axis->has_accel_dps2()) axis->set_accel_dps2(axis->rate_dps() / kDefaultSecondsToTurnRate);
  }
  return std::nullopt;
}

}  // namespace

std::optional<SheetFault> CompleteSheet(Message& sheet) { return Complete(sheet, ""); }

std::optional<SheetFault> CompleteVehicle(v1::VehicleType& type) {
  if (type.weapons_size() > kMaxWeapons) {
    return Fault("weapons",
                 absl::StrCat("has ", type.weapons_size(), " entries; the most is ", kMaxWeapons));
  }
  if (auto fault = CompleteSheet(type)) return fault;
  for (int i = 0; i < type.weapons_size(); ++i) {
    if (type.weapons(i).kind_case() == v1::Weapon::KIND_NOT_SET) {
      return Fault(absl::StrCat("weapons[", i, "]"), "has no kind; give it a gun");
    }
  }
  return type.has_thrusters() ? CompleteThrusters(*type.mutable_thrusters()) : std::nullopt;
}

}  // namespace sortie
