#include "proto/sheet_check.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sortie/v1/sheet.pb.h"

namespace sortie {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr int kMaxWeapons = 32;
constexpr int kMaxBlindZones = 32;
constexpr double kMaxUnmarkedValue = 1e6;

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

// The parsers take any number for an enum.
std::optional<SheetFault> CheckEnum(const Message& sheet, const FieldDescriptor& field,
                                    const std::string& path) {
  const int number = sheet.GetReflection()->GetEnumValue(sheet, &field);
  const auto& type = *field.enum_type();
  if (type.FindValueByNumber(number) != nullptr) return std::nullopt;
  std::string names;
  for (int i = 1; i < type.value_count(); ++i)
    absl::StrAppend(&names, i > 1 ? ", " : "", type.value(i)->name());
  return Fault(path, absl::StrCat("is ", number, "; use one of ", names));
}

std::optional<SheetFault> Complete(Message& sheet, const std::string& prefix) {
  const auto& reflection = *sheet.GetReflection();
  for (int i = 0; i < sheet.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *sheet.GetDescriptor()->field(i);
    const std::string path = prefix + std::string(field.name());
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
    } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_ENUM) {
      fault = CheckEnum(sheet, field, path);
    } else if (const v1::FieldSpec& spec = field.options().GetExtension(v1::spec);
               spec.has_fill() && !reflection.HasField(sheet, &field)) {
      reflection.SetBool(&sheet, &field, spec.fill() != 0);
    }
    if (fault) return fault;
  }
  return std::nullopt;
}

std::optional<SheetFault> CompleteHull(v1::Hull& hull) {
  if (hull.has_radius_m()) {
    if (!hull.has_length_m() && !hull.has_width_m()) return std::nullopt;
    return Fault("hull.radius_m",
                 "is given with a length or a width; use it alone, or with a height");
  }
  if (!hull.has_length_m() || !hull.has_width_m()) {
    return Fault(hull.has_length_m() ? "hull.width_m" : "hull.length_m",
                 "is missing; give a length and a width, or a radius");
  }
  if (!hull.has_height_m()) hull.set_height_m(hull.width_m());
  return std::nullopt;
}

void CompleteTurn(v1::TurnAxis& axis) {
  if (axis.commands() == v1::COMMAND_UNSPECIFIED) axis.set_commands(v1::COMMAND_RATE);
  if (!axis.has_accel_dps2()) axis.set_accel_dps2(axis.rate_dps() / kDefaultSecondsToTurnRate);
}

std::optional<SheetFault> CompleteTravel(v1::TravelAxis& axis, float cruise_mps, bool is_throttle,
                                         const std::string& path) {
  if (axis.commands() == v1::COMMAND_UNSPECIFIED) axis.set_commands(v1::COMMAND_ACCELERATION);
  if (!axis.has_reverse_accel_mps2()) axis.set_reverse_accel_mps2(axis.accel_mps2());
  if (!axis.has_speed_mps()) axis.set_speed_mps(cruise_mps);
  if (axis.reverse_accel_mps2() > 0 || is_throttle) return std::nullopt;
  return Fault(path + ".reverse_accel_mps2",
               "is 0; strafe must work both ways, or be left out altogether");
}

// What thrusters and planar ships have in common.
template <class Family>
std::optional<SheetFault> CompleteDrive(Family& drive, const std::string& name) {
  const float cruise_mps = drive.cruise_speed_mps();
  if (!drive.has_boost_speed_mps()) drive.set_boost_speed_mps(cruise_mps);
  if (drive.boost_speed_mps() < cruise_mps) {
    return Fault(name + ".boost_speed_mps", "is below the cruise speed; raise it or leave it out");
  }
  if (drive.min_speed_mps() >= cruise_mps)
    return Fault(name + ".min_speed_mps", "is not below the cruise speed; lower it");
  CompleteTurn(*drive.mutable_yaw());
  if (auto fault = CompleteTravel(*drive.mutable_throttle(), cruise_mps, true, name + ".throttle"))
    return fault;
  if (!drive.has_strafe_right()) return std::nullopt;
  return CompleteTravel(*drive.mutable_strafe_right(), cruise_mps, false, name + ".strafe_right");
}

std::optional<SheetFault> CompleteThrusters(v1::Thrusters& thrusters) {
  CompleteTurn(*thrusters.mutable_pitch());
  CompleteTurn(*thrusters.mutable_roll());
  if (auto fault = CompleteDrive(thrusters, "thrusters")) return fault;
  if (thrusters.feels_gravity() && !thrusters.has_strafe_up())
    return Fault("thrusters.feels_gravity", "is set, but no strafe_up holds the ship up; add one");
  if (!thrusters.has_strafe_up()) return std::nullopt;
  return CompleteTravel(*thrusters.mutable_strafe_up(), thrusters.cruise_speed_mps(), false,
                        "thrusters.strafe_up");
}

std::optional<SheetFault> CompleteWing(v1::FixedWing& wing) {
  const float stall_mps = wing.stall_speed_mps();
  const float corner_mps = stall_mps * std::sqrt(wing.max_g());
  if (wing.steering() == v1::FixedWing::STEERING_UNSPECIFIED)
    wing.set_steering(v1::FixedWing::STEERING_STICK);
  if (wing.has_wheels() && wing.steering() != v1::FixedWing::STEERING_STICK)
    return Fault(
        "fixed_wing.wheels",
        "need STEERING_STICK, since a bank and a load cannot taxi; leave one of the two out");
  if (!wing.has_min_g()) wing.set_min_g(-0.25F * wing.max_g());
  if (!wing.has_max_speed_mps())
    wing.set_max_speed_mps(std::min(std::max(1.7F * corner_mps, wing.cruise_speed_mps()), 1e4F));
  if (wing.max_speed_mps() < 1.5F * stall_mps) {
    return Fault("fixed_wing.max_speed_mps",
                 absl::StrCat("is ", wing.max_speed_mps(), ", too near to the stall speed; use ",
                              1.5F * stall_mps, " or more"));
  }
  if (!wing.has_cruise_speed_mps()) {
    wing.set_cruise_speed_mps(
        std::max(1.4F * stall_mps, 0.9F * std::min(corner_mps, wing.max_speed_mps())));
  }
  if (wing.cruise_speed_mps() >= 1.2F * stall_mps &&
      wing.cruise_speed_mps() <= wing.max_speed_mps())
    return std::nullopt;
  return Fault("fixed_wing.cruise_speed_mps",
               absl::StrCat("is ", wing.cruise_speed_mps(), "; use a value from ", 1.2F * stall_mps,
                            " to ", wing.max_speed_mps()));
}

std::optional<SheetFault> CheckWeapon(const v1::Weapon& weapon, const std::string& path) {
  if (weapon.kind_case() == v1::Weapon::KIND_NOT_SET) {
    return Fault(
        path, "has no kind; give it a gun, a beam, a launcher, a countermeasure, rockets or bombs");
  }
  if (weapon.turret().min_pitch_deg() > weapon.turret().max_pitch_deg()) {
    return Fault(path + ".turret.min_pitch_deg", "is above max_pitch_deg; swap them");
  }
  if ((weapon.has_rockets() || weapon.has_bombs()) && weapon.has_turret()) {
    return Fault(path + ".turret",
                 "is given for rockets or bombs, which the whole aircraft aims; remove it");
  }
  if (weapon.has_countermeasure() && weapon.has_turret()) {
    return Fault(path + ".turret", "is given for a countermeasure, which is not aimed; remove it");
  }
  if (weapon.has_launcher() && weapon.launcher().min_range_m() >= weapon.launcher().range_m()) {
    return Fault(path + ".launcher.min_range_m", "is not below range_m; lower it");
  }
  return std::nullopt;
}

}  // namespace

std::optional<SheetFault> CompleteSheet(Message& sheet) { return Complete(sheet, ""); }

void NormalizeShipClass(std::string& name) {
  absl::StripAsciiWhitespace(&name);
  absl::AsciiStrToLower(&name);
}

std::optional<SheetFault> CompleteVehicle(v1::VehicleType& type) {
  if (type.weapons_size() > kMaxWeapons) {
    return Fault("weapons",
                 absl::StrCat("has ", type.weapons_size(), " entries; the most is ", kMaxWeapons));
  }
  if (type.has_missile() && !type.has_hit_points()) type.set_hit_points(kUnbreakable);
  if (auto fault = CompleteSheet(type)) return fault;
  if (auto fault = CompleteHull(*type.mutable_hull())) return fault;
  for (int i = 0; i < type.weapons_size(); ++i) {
    const v1::Weapon& weapon = type.weapons(i);
    const std::string path = absl::StrCat("weapons[", i, "]");
    if (auto fault = CheckWeapon(weapon, path)) return fault;
    if (weapon.has_bombs() && !type.has_fixed_wing())
      return Fault(path, "is bombs, which only a fixed_wing delivers; remove it");
    if (weapon.has_rockets() && !type.has_fixed_wing() && !type.has_rotorcraft())
      return Fault(path, "is rockets, which only a fixed_wing or a rotorcraft delivers; remove it");
  }
  if (type.has_systems() && !type.has_fixed_wing())
    return Fault("systems", "are those of an aircraft; add fixed_wing, or leave them out");
  NormalizeShipClass(*type.mutable_ship_class());
  if (type.ship_class().empty()) type.set_ship_class(type.has_surface() ? "surface" : "fighter");
  if (type.senses().blind_zones_size() > kMaxBlindZones)
    return Fault("senses.blind_zones", absl::StrCat("has more than ", kMaxBlindZones, " entries"));
  const auto& rows = type.performance().rows();
  for (int i = 1; i < rows.size(); ++i) {
    if (rows[i].altitude_m() > rows[i - 1].altitude_m()) continue;
    return Fault(absl::StrCat("performance.rows[", i, "].altitude_m"),
                 "is not above the row before; sort the rows");
  }
  if (type.has_fixed_wing()) return CompleteWing(*type.mutable_fixed_wing());
  if (type.has_planar()) return CompleteDrive(*type.mutable_planar(), "planar");
  return type.has_thrusters() ? CompleteThrusters(*type.mutable_thrusters()) : std::nullopt;
}

std::optional<SheetFault> ScaleHull(float scale, v1::Hull& hull) {
  if (hull.has_length_m()) hull.set_length_m(hull.length_m() * scale);
  if (hull.has_width_m()) hull.set_width_m(hull.width_m() * scale);
  if (hull.has_height_m()) hull.set_height_m(hull.height_m() * scale);
  if (hull.has_radius_m()) hull.set_radius_m(hull.radius_m() * scale);
  const std::optional<SheetFault> fault = CompleteSheet(hull);
  if (!fault) return std::nullopt;
  return Fault("hull_scale",
               absl::StrCat("is ", scale, ", with which the hull's ", fault->message));
}

}  // namespace sortie
