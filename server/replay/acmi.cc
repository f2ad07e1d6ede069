#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "server/replay/sampler.h"
#include "server/replay/sentences.h"
#include "server/viewer/drift_filter.h"

namespace sortie::server {
namespace {

using absl::StrFormat;

constexpr double kFrameEveryS = 0.1;
constexpr double kObstacleEveryS = 1;
constexpr double kMetresPerDegree = 111'320;  // At the equator, where a flat world is put.
constexpr std::array kColours = {"Blue", "Red", "Green", "Orange", "Violet"};

// The format has no way to write a backslash, so one that looks like it stands in.
std::string Text(const std::string& name) {
  return absl::StrReplaceAll(Printable(name), {{",", "\\,"}, {"\\", "\u29F5"}});
}

// The format has no colour for a neutral.
std::string Colour(uint32_t team) {
  return team == 0 ? "" : std::string(",Color=") + kColours[(team - 1) % kColours.size()];
}

const char* TypeOf(const pilot::Vehicle& vehicle) {
  if (vehicle.sheet.has_surface())
    return vehicle.armed() ? "Ground+AntiAircraft" : "Ground+Vehicle";
  if (vehicle.sheet.has_rotorcraft()) return "Air+Rotorcraft";
  if (vehicle.is_ship()) return "Air+FixedWing";
  return vehicle.sheet.has_missile() ? "Weapon+Missile" : "Misc+Container";
}

double Degrees(float radians) { return radians / pilot::Radians(1); }

// In a flat world, the host's forward axis is north.
class Map {
 public:
  Map(const Frame& frame, const Position& near)
      : frame_(frame), origin_(near.norm() > 1e6 ? near : Position::Zero()) {}

  std::string Place(const Position& position) const {
    if (frame_.is_round()) {
      const Position place = frame_.HostPoint(position);
      return StrFormat("%.8f|%.8f|%.2f", place.y(), place.x(), place.z());
    }
    const Position p = position - origin_;
    return StrFormat("%.8f|%.8f|%.2f", -p.y() / kMetresPerDegree, p.x() / kMetresPerDegree, p.z());
  }

  std::string Pose(const pilot::Motion& motion) const {
    const pilot::Mat3 axes = motion.world_from_body.toRotationMatrix();
    const float yaw = std::atan2(-axes(1, 0), axes(0, 0)) + frame_.At(motion.position).north();
    const double heading = std::fmod(Degrees(yaw) + 720, 360);
    const std::string pose = StrFormat(
        "%s|%.1f|%.1f|%.1f", Place(motion.position), Degrees(std::atan2(axes(2, 1), axes(2, 2))),
        Degrees(std::asin(std::clamp(axes(2, 0), -1.0F, 1.0F))), heading);
    if (frame_.is_round()) return pose;
    const Position p = motion.position - origin_;
    return StrFormat("%s|%.2f|%.2f|%.1f", pose, -p.y(), p.x(), heading);
  }

 private:
  const Frame& frame_;
  Position origin_;
};

void WriteArrival(const Cast::Actor& actor, const pilot::Ship& ship, const Map& map,
                  std::ostream& out) {
  const Vec3 size_m = 2 * ship.vehicle->hull.half_size_m;
  out << StrFormat(
      "%x,T=%s,Type=%s,Name=%s,Pilot=%s,Coalition=Team "
      "%d%s,Length=%g,Width=%g,Height=%g\n",
      actor.number, map.Pose(ship.motion), TypeOf(*ship.vehicle), Text(actor.vehicle),
      Text(actor.Label()), actor.team, Colour(actor.team), size_m.x(), size_m.y(), size_m.z());
}

void WriteStores(const Sampler& sampler, double time_s, const Map& map, std::ostream& out) {
  const Cast& cast = sampler.cast();
  const auto place = [&](const Cast::Store& store) {
    return map.Place(store.flight.After(time_s - store.released_at_s));
  };
  for (const Cast::Store& store : cast.released) {
    const char* kind = store.flight.is_bomb ? "Bomb" : "Rocket";
    out << StrFormat("%x,T=%s,Type=Weapon+%s,Name=%s,Parent=%x%s\n", store.number, place(store),
                     kind, kind, store.shooter, Colour(store.team));
  }
  for (const Cast::Store& store : cast.falling) {
    if (sampler.due()) out << StrFormat("%x,T=%s\n", store.number, place(store));
  }
  for (const Cast::Store& store : cast.fallen)
    out << StrFormat("%x,T=%s\n-%x\n", store.number, place(store), store.number);
}

void WriteTick(const Replay& replay, const Sampler& sampler, DriftFilter& drift, const Map& map,
               std::ostream& out) {
  const Cast& cast = sampler.cast();
  const pilot::Ships& ships = replay.world().ships();
  for (const Cast::Actor& actor : cast.arrived)
    WriteArrival(actor, ships[actor.handle.slot], map, out);
  for (const pilot::Ship& ship : ships) {
    if (!sampler.due() || !ship.present || !drift.HasNews(ship, replay.time_s(), kObstacleEveryS))
      continue;
    out << StrFormat("%x,T=%s,Health=%.2f\n", cast.Of(ship).number, map.Pose(ship.motion),
                     ship.health);
  }
  for (const Cast::Round& round : cast.fired) {
    out << StrFormat("%x,T=%s,Type=Projectile+Bullet,Parent=%x%s\n", round.number,
                     map.Place(round.At(replay.time_s())), round.shooter, Colour(round.team));
  }
  for (const Cast::Round& round : cast.spent) {
    out << StrFormat("%x,T=%s\n-%x\n", round.number, map.Place(round.At(round.ends_at_s)),
                     round.number);
  }
  WriteStores(sampler, replay.time_s(), map, out);
  for (const Cast::Actor& actor : cast.left) {
    out << StrFormat("0,Event=%s|%x|\n-%x\n", actor.destroyed ? "Destroyed" : "LeftArea",
                     actor.number, actor.number);
  }
}

}  // namespace

void WriteAcmi(Replay& replay, const TimeSpan& span, std::ostream& out) {
  const std::string start = absl::FormatTime(
      "%Y-%m-%dT%H:%M:%SZ", absl::FromUnixSeconds(replay.reader().header().started_at_s()),
      absl::UTCTimeZone());
  out << "FileType=text/acmi/tacview\nFileVersion=2.2\n0,ReferenceTime=" << start
      << "\n0,DataSource=Sortie\n";
  Sampler sampler(replay, span, kFrameEveryS);
  DriftFilter drift;
  std::optional<Map> map;
  std::optional<double> zero_s;
  while (sampler.Next()) {
    const Cast& cast = sampler.cast();
    if (!zero_s) zero_s = std::min(0.0, replay.time_s());
    if (!map && !cast.arrived.empty())
      map.emplace(replay.frame(),
                  replay.world().ships()[cast.arrived[0].handle.slot].motion.position);
    const bool eventful = !cast.arrived.empty() || !cast.left.empty() || !cast.fired.empty() ||
                          !cast.spent.empty() || !cast.released.empty() || !cast.fallen.empty();
    if (!map || !(eventful || sampler.due())) continue;
    out << StrFormat("#%.3f\n", replay.time_s() - *zero_s);
    WriteTick(replay, sampler, drift, *map, out);
  }
}

}  // namespace sortie::server
