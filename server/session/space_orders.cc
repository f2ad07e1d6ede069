#include "server/session/space_orders.h"

#include "server/session/order_fields.h"

namespace sortie::server {
namespace {

// Further from now than this, a time is taken to be in another unit or on another clock.
constexpr double kFurthestTimeS = 1e6;

template <class Task>
const pilot::Ship& HostOf(const Task& given, const char* field, const char* piece_field,
                          const pilot::Ship& self, const Context& context) {
  const pilot::Ship* named =
      FrameOf(given.has_ship_id() ? std::optional(given.ship_id()) : std::nullopt, field,
              given.piece(), piece_field, self, context);
  if (named == nullptr) throw BadValue(field, "is missing; it or ", piece_field, " is required");
  const pilot::Ship& host = *named;
  if (!self.vehicle->strafes) {
    throw BadValue(field, "cannot be flown to, since this ship cannot hold a pose; ",
                   self.vehicle->hovers ? "give it side thrusters and a reverse, or use Follow"
                                        : "use Land and TakeOff");
  }
  if (host.vehicle->sheet.has_missile()) throw BadValue(field, "names a missile; name a ship");
  return host;
}

Vec3 ReadPlace(const v1::Offset& given, const char* field, const pilot::Ship& self) {
  Vec3 place = ReadOffset(given, field);
  if (self.vehicle->planar && std::abs(place.z()) > self.vehicle->radius_m)
    throw BadValue(field, "is ", given.up_m(),
                   " m up, where a planar ship cannot go; leave out up_m");
  return place;
}

Vec3 ReadEntry(const v1::Offset& given, const char* field, const pilot::Ship& self,
               const pilot::Ship& host, const Context& context) {
  Vec3 entry = ReadPlace(given, field, self);
  // The box round a hull of pieces may have open space in it.
  if (host.piece == nullptr && !context.world.level().HasPieces(host.handle) &&
      host.vehicle->hull.Nearest(entry) == entry)
    throw BadValue(field, "lies within the hull of ship ", host.id, "; put it outside");
  return entry;
}

float ReadAngle(float degrees, const char* field) {
  if (!(std::abs(degrees) <= 180)) throw BadValue(field, "is ", degrees, "; use -180 to 180");
  return pilot::Radians(degrees);
}

}  // namespace

pilot::Order::FollowPath ReadFollowPath(const v1::FollowPath& given, const pilot::Ship& self,
                                        const Context& context) {
  pilot::Order::FollowPath task{
      .points = ReadPoints(given.points(), "follow_path.points", context),
      .radius_m = Positive(given.has_radius_m(), given.radius_m(), 2 * ArrivalRadius(*self.vehicle),
                           "follow_path.radius_m"),
      .loops = given.loops(),
      .points_passed = given.points_passed()};
  task.left_m.resize(task.points.size());
  for (size_t i = task.points.size() - 1; i > 0; --i)
    task.left_m[i - 1] = task.left_m[i] + pilot::Distance(task.points[i - 1], task.points[i]);
  if (task.loops && std::ranges::all_of(task.points, [&](const Position& point) {
        return pilot::Distance(point, task.points[0]) <= 2 * task.radius_m;
      })) {
    throw BadValue("follow_path.loops",
                   "needs points that are over twice radius_m apart; to stay at one, use Hold");
  }
  if (!task.loops && task.points_passed >= task.points.size()) {
    throw BadValue("follow_path.points_passed", "is ", task.points_passed,
                   ", which leaves none of ", task.points.size(), " to fly");
  }
  if (given.has_direction())
    task.direction = ReadFacing(given.direction(), "follow_path.direction",
                                context.frame.At(task.points.back()));
  if (!given.has_arrive_at_s()) return task;
  if (task.loops)
    throw BadValue("follow_path.arrive_at_s", "cannot be kept on every lap; leave out loops");
  const double in_s = given.arrive_at_s() - context.world.host_time_s();
  if (!(std::abs(in_s) <= kFurthestTimeS)) {
    throw BadValue("follow_path.arrive_at_s", "is ", given.arrive_at_s(), " while the time is ",
                   context.world.host_time_s(), "; use the clock of Tick.time_s");
  }
  task.due_at_s = context.world.now_s() + in_s;
  return task;
}

pilot::Order::Flee ReadFlee(const v1::Flee& given, const Context& context) {
  pilot::Order::Flee task{.radius_m =
                              Positive(given.has_radius_m(), given.radius_m(), 0, "flee.radius_m")};
  if (given.has_position())
    task.position = context.frame.CheckedPoint(given.position(), "flee.position");
  return task;
}

pilot::Order::Dock ReadDock(const v1::Dock& given, const pilot::Ship& self,
                            const Context& context) {
  const pilot::Ship& host = HostOf(given, "dock.ship_id", "dock.piece", self, context);
  if (!given.has_berth()) throw BadValue("dock.berth", "is missing; it is required");
  const Vec3 place = ReadPlace(given.berth(), "dock.berth", self);
  return {{host.handle, place,
           given.has_entry() ? ReadEntry(given.entry(), "dock.entry", self, host, context)
                             : pilot::Berth::UsualEntry(*host.vehicle, *self.vehicle, place),
           pilot::Rotation(-Vec3::UnitZ() * ReadAngle(given.yaw_deg(), "dock.yaw_deg")) *
               pilot::Rotation(-Vec3::UnitY() * ReadAngle(given.pitch_deg(), "dock.pitch_deg")) *
               pilot::Rotation(Vec3::UnitX() * ReadAngle(given.roll_deg(), "dock.roll_deg"))}};
}

pilot::Order::Launch ReadLaunch(const v1::LaunchFrom& given, const pilot::Ship& self,
                                const Context& context) {
  const pilot::Ship& host = HostOf(given, "launch.ship_id", "launch.piece", self, context);
  pilot::Order::Launch task{host.handle};
  if (given.has_entry()) task.entry = ReadEntry(given.entry(), "launch.entry", self, host, context);
  return task;
}

}  // namespace sortie::server
