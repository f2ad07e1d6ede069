#include "server/session/mission_orders.h"

#include "absl/strings/str_join.h"
#include "pilot/weapon/stores.h"
#include "server/session/order_fields.h"

namespace sortie::server {
namespace {

using pilot::Airfield;
using pilot::Order;
using pilot::Ship;

constexpr float kBombingHeightM = 600;

const Airfield& AirfieldFor(const std::string& name, const char* field, const Context& context) {
  const Airfield* airfield = context.world.FindAirfield(name);
  if (airfield != nullptr) return *airfield;
  throw Refusal(v1::Problem::CODE_UNKNOWN_ID, field,
                absl::StrCat("there is no airfield ", Quoted(name), "; place it first"));
}

void CheckRunway(const Airfield& airfield, const std::string& name, const std::string& field) {
  if (name.empty() || airfield.RunwayNamed(name) != nullptr) return;
  const std::string others = absl::StrJoin(
      airfield.runways, ", ",
      [](std::string* out, const pilot::Runway& runway) { *out += Quoted(runway.name); });
  throw Refusal(v1::Problem::CODE_UNKNOWN_ID, field,
                absl::StrCat("airfield ", Quoted(airfield.name), " has no runway ", Quoted(name),
                             others.empty() ? "" : "; use one of ", others));
}

void CheckRadio(const Ship& ship, const char* field) {
  if (!ship.vehicle->has_radio())
    throw BadValue(field, "needs a radio, and ship ", ship.id, " has senses.no_radio");
}

const char* WeaponFor(v1::Strike::Method method, bool on_a_point) {
  if (method == v1::Strike::METHOD_UNSPECIFIED)
    return on_a_point ? "bombs or rockets" : "bombs, rockets or guns that fire ahead";
  if (method == v1::Strike::METHOD_STRAFE) return "guns that fire ahead";
  return method == v1::Strike::METHOD_ROCKETS ? "rockets" : "bombs";
}

}  // namespace

Order::TakeOff ReadTakeOff(const v1::TakeOff& given, const Ship& self, const Context& context) {
  if (!self.vehicle->hovers && !self.vehicle->wheeled)
    throw BadValue("take_off", "needs wheels; add fixed_wing.wheels to the vehicle type");
  CheckName(given.runway(), "take_off.runway");
  if (!given.airfield().empty()) {
    CheckRunway(AirfieldFor(given.airfield(), "take_off.airfield", context), given.runway(),
                "take_off.runway");
  } else if (!given.runway().empty() && !context.world.HasRunway(given.runway())) {
    // Any airfield's would do, since it may stand somewhere else by the time that it flies this.
    const Airfield* nearest = nullptr;
    context.world.VisitAirfields([&](const Airfield& airfield) {
      if (nearest == nullptr || pilot::Distance(self.motion.position, airfield.centre()) <
                                    pilot::Distance(self.motion.position, nearest->centre()))
        nearest = &airfield;
    });
    if (nearest == nullptr)
      throw BadValue("take_off.runway",
                     "names a runway, but there is no airfield; place one first");
    if (self.present || context.world.airfield_count() == 1)
      CheckRunway(*nearest, given.runway(), "take_off.runway");
    throw Refusal(v1::Problem::CODE_UNKNOWN_ID, "take_off.runway",
                  absl::StrCat("there is no runway ", Quoted(given.runway()),
                               " at any airfield; name another, or leave it out"));
  }
  return {given.airfield(), given.runway()};
}

Order::Land ReadLand(const v1::Land& given, const Ship& self, const Context& context) {
  if (!self.vehicle->hovers && !self.vehicle->wheeled)
    throw BadValue("land", "needs wheels; add fixed_wing.wheels to the vehicle type");
  if (given.airfield().empty()) {
    if (!given.runway().empty() || !given.parking().empty())
      throw BadValue("land.airfield",
                     "is missing; name it when you name a runway or a parking place");
    if (!context.world.HasBaseFor(self, ""))
      throw BadValue("land",
                     "has no airfield that would take this ship; place one for its team first");
    return {};
  }
  const Airfield& airfield = AirfieldFor(given.airfield(), "land.airfield", context);
  if (!context.world.HasBaseFor(self, airfield.name)) {
    throw BadValue("land.airfield", "names ", Quoted(airfield.name),
                   !self.vehicle->hovers && airfield.runways.empty()
                       ? ", which has no runway"
                       : ", which is for another team",
                   "; name another");
  }
  CheckRunway(airfield, given.runway(), "land.runway");
  if (!given.parking().empty() && !airfield.ParkingNamed(given.parking())) {
    throw Refusal(v1::Problem::CODE_UNKNOWN_ID, "land.parking",
                  absl::StrCat("airfield ", Quoted(airfield.name), " has no parking place ",
                               Quoted(given.parking()), "; name another, or leave it out"));
  }
  return {given.airfield(), given.runway(), given.parking()};
}

Order::Strike ReadStrike(const v1::Strike& given, std::span<const pilot::ShipHandle> attackers,
                         const Ship& self, const Context& context) {
  if (!self.vehicle->strikes)
    throw BadValue("strike", "is for aircraft; give other ships an attack order");
  Order::Strike task{
      .position = Position::Zero(),
      .radius_m = Positive(given.has_radius_m(), given.radius_m(), 0, "strike.radius_m"),
      .method = given.method(),
      .height_m =
          Positive(given.has_height_m(), given.height_m(), kBombingHeightM, "strike.height_m")};
  if (given.has_target_id()) {
    const Ship& target = OtherShip(given.target_id(), "strike.target_id", self, context);
    if (given.has_radius_m())
      throw BadValue("strike.radius_m", "needs a position, not a target_id; leave it out");
    if (!target.vehicle->sheet.has_surface() && !target.vehicle->wheeled)
      throw BadValue("strike.target_id",
                     "names a ship that is never on the ground; give an attack order");
    task.target = target.handle;
  } else if (given.has_position()) {
    task.position = context.frame.CheckedPoint(given.position(), "strike.position");
  } else {
    throw BadValue("strike.target", "is missing; give a target_id or a position");
  }
  if (task.is_on_a_point() && task.method == v1::Strike::METHOD_STRAFE)
    throw BadValue("strike.method", "is to strafe a bare point; give a target_id, or a radius_m");
  const auto can_do_it = [&](pilot::ShipHandle attacker) {
    return pilot::LoadoutFor(context.world.ships()[attacker.slot], task.method,
                             task.is_on_a_point())
        .has_value();
  };
  if (std::ranges::none_of(attackers, can_do_it))
    throw BadValue("strike.method", "needs ", WeaponFor(task.method, task.is_on_a_point()),
                   ", and it has none, or none left; choose another, or rearm it first");
  return task;
}

Order::ControlArea ReadControlArea(const v1::ControlArea& given, const Ship& self,
                                   const Context& context) {
  CheckRadio(self, "control_area");
  if (!given.has_position()) throw BadValue("control_area.position", "is missing; it is required");
  if (!given.has_radius_m()) throw BadValue("control_area.radius_m", "is missing; it is required");
  return {context.frame.CheckedPoint(given.position(), "control_area.position"),
          Positive(true, given.radius_m(), 0, "control_area.radius_m")};
}

Order::Support ReadSupport(const v1::Support& given, const Ship& self, const Context& context) {
  const Ship& controller = OtherShip(given.controller_id(), "support.controller_id", self, context);
  if (!self.vehicle->armed() && !self.vehicle->has_stores())
    throw BadValue("support", "needs a weapon; add one to the vehicle type");
  CheckRadio(self, "support");
  CheckRadio(controller, "support");
  if (!context.world.relations().AreAllies(self.team, controller.team))
    throw BadValue("support.controller_id", "names a ship that is no ally; name another");
  Order::Support task{.controller = controller.handle};
  if (given.has_position())
    task.position = context.frame.CheckedPoint(given.position(), "support.position");
  return task;
}

}  // namespace sortie::server
