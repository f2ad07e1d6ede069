#include "hosts/arena/tally.h"

#include <algorithm>
#include <cmath>

namespace sortie::arena {
namespace {

constexpr double kSameHitWithinS = 0.5;
constexpr double kCountAgainAfterS = 1;
constexpr double kStallRadiusM = 6;
constexpr double kStallS = 3;
constexpr double kSampleEveryS = 0.1;
constexpr double kDepartureAlphaDeg = 22;
constexpr double kDepartureSideslipDeg = 25;
constexpr double kOnItsStop = 0.99;
constexpr double kHighG = 6;
constexpr double kDepartureS = 1;
constexpr double kRounding = 1e-6;

template <size_t kSize>
void Add(const std::array<int, kSize>& more, std::array<int, kSize>& sums) {
  for (size_t i = 0; i < kSize; ++i) sums[i] += more[i];
}

// Whether a gun or a beam points near to where an enemy within its range will be.
bool IsOnTarget(const Craft& craft, const std::map<ShipId, Craft>& crafts) {
  constexpr double kWithinDeg = 10;
  for (const auto& [id, other] : crafts) {
    for (size_t i = 0; other.team != craft.team && i < craft.weapons.size(); ++i) {
      const WeaponSpec& weapon = craft.spec.weapons[i];
      const btVector3 line = other.position() - craft.position();
      if (weapon.kind > WeaponSpec::Kind::kBeam || line.length() > weapon.range_m) continue;
      const double flight_s =
          weapon.kind == WeaponSpec::Kind::kGun ? line.length() / weapon.round_mps : 0;
      btVector3 lead = line + other.velocity * flight_s;
      if (weapon.inherits_velocity) lead -= craft.velocity * flight_s;
      if (craft.LineOf(i).dot(lead) > lead.length() * btCos(btRadians(kWithinDeg))) return true;
    }
  }
  return false;
}

}  // namespace

Figures& Figures::operator+=(const Figures& other) {
  for (const auto member :
       {&Figures::ship_s, &Figures::distance_m, &Figures::stalled_s, &Figures::on_target_s,
        &Figures::piloted_s, &Figures::rudder_stop_s, &Figures::high_g_s})
    this->*member += other.*member;
  for (const auto member :
       {&Figures::wall_hits, &Figures::ship_collisions, &Figures::shots, &Figures::hits,
        &Figures::friendly_hits, &Figures::decided, &Figures::arrived, &Figures::timed_out,
        &Figures::rock_hits, &Figures::missiles, &Figures::missile_hits, &Figures::hits_on_fleeing,
        &Figures::aircraft, &Figures::crashes, &Figures::undamaged_crashes, &Figures::departures,
        &Figures::rival_crashes, &Figures::maneuver_changes, &Figures::problems}) {
    this->*member += other.*member;
  }
  Add(other.wall_hits_by_side, wall_hits_by_side);
  Add(other.wall_hits_by_speed, wall_hits_by_speed);
  Add(other.wins, wins);
  Add(other.losses, losses);
  max_g = std::max(max_g, other.max_g);
  slowest_pull_s = std::max(slowest_pull_s, other.slowest_pull_s);
  for (const auto& [name, seconds] : other.maneuver_s) maneuver_s[name] += seconds;
  for (const auto& [key, value] : other.sums) sums[key] += value;
  for (const auto& [key, value] : other.worsts) worsts[key] = std::max(worsts[key], value);
  return *this;
}

void Referee::CountLoss(size_t side, Happenings::Loss::Cause cause) {
  if (cause == Happenings::Loss::Cause::kEnemyFire) ++lost_to_enemy_[side];
  if (++lost_[side] == ships_ && !winner_ && 2 * lost_to_enemy_[side] > ships_) winner_ = 1 - side;
}

bool Tally::Touching::IsNewHit(double time_s) {
  const bool is_new = time_s - last_s >= kSameHitWithinS - kRounding ||
                      time_s - counted_s >= kCountAgainAfterS - kRounding;
  last_s = time_s;
  if (is_new) counted_s = time_s;
  return is_new;
}

void Tally::CountContact(double time_s, const Happenings::Contact& contact) {
  if (contact.other) {
    if (pairs_[std::minmax(contact.ship, *contact.other)].IsNewHit(time_s))
      ++(contact.with_rock ? figures_.rock_hits : figures_.ship_collisions);
  } else if (tracks_[contact.ship].wall.IsNewHit(time_s)) {
    ++figures_.wall_hits;
    const int axis = contact.side.closestAxis();
    ++figures_.wall_hits_by_side[2 * axis + (contact.side[axis] < 0 ? 1 : 0)];
    ++figures_.wall_hits_by_speed[std::ranges::count_if(
        std::array{5, 10, 20}, [&](int mps) { return contact.speed_mps >= mps; })];
  }
}

void Tally::CountAirwork(const Craft& craft, double dt_s, Track& track) {
  const AirData& air = craft.air;
  track.is_rival = craft.is_rival;
  if (craft.is_rival) return;
  if (track.samples.empty()) ++figures_.aircraft;
  figures_.piloted_s += dt_s;
  if (std::abs(craft.controls.yaw) > kOnItsStop) figures_.rudder_stop_s += dt_s;
  if (air.load_g > kHighG) figures_.high_g_s += dt_s;
  figures_.max_g = std::max(figures_.max_g, air.load_g);
  const bool had_departed = track.departing_s > kDepartureS + kRounding;
  const bool is_high =
      (air.alpha_deg > kDepartureAlphaDeg || std::abs(air.sideslip_deg) > kDepartureSideslipDeg) &&
      !craft.footing.on_ground;
  track.departing_s = is_high ? track.departing_s + dt_s : 0;
  if (!had_departed && track.departing_s > kDepartureS + kRounding) ++figures_.departures;
}

void Tally::Count(double time_s, double dt_s, const std::map<ShipId, Craft>& crafts,
                  const Happenings& happenings) {
  for (const Happenings::Contact& contact : happenings.contacts) CountContact(time_s, contact);
  figures_.shots += static_cast<int>(happenings.shots.size());
  figures_.missiles += static_cast<int>(happenings.launched.size());
  for (const Happenings::Hit& hit : happenings.hits) {
    ++figures_.hits;
    if (hit.by_missile) ++figures_.missile_hits;
    ++(hit.friendly ? figures_.friendly_hits : tracks_[hit.shooter].hits);
  }
  for (const Happenings::Loss& loss : happenings.losses) {
    if (loss.cause != Happenings::Loss::Cause::kLevel) continue;
    const bool is_rival = tracks_[loss.ship].is_rival;
    ++(is_rival ? figures_.rival_crashes : figures_.crashes);
    if (loss.was_undamaged && !is_rival) ++figures_.undamaged_crashes;
  }
  for (const auto& [id, craft] : crafts) {
    if (craft.spec.surface || craft.spec.is_part || !craft.piece.empty()) continue;
    figures_.ship_s += dt_s;
    if (IsOnTarget(craft, crafts)) figures_.on_target_s += dt_s;
    figures_.distance_m += craft.velocity.length() * dt_s;
    Track& track = tracks_[id];
    if (craft.spec.airframe) CountAirwork(craft, dt_s, track);
    if (track.samples.empty()) track.samples.push_back({time_s - dt_s, craft.position(), 0});
    // An aircraft that waits on the ground has not stalled.
    if (craft.footing.on_ground) continue;
    if (time_s - track.samples.back().time_s >= kSampleEveryS - kRounding) {
      track.samples.push_back({time_s, craft.position(), track.hits});
    }
  }
}

// Of the smallest ball around them, to a few centimetres, by Badoiu and Clarkson's iteration.
btVector3 Tally::CentreOf(std::span<const Sample> samples) {
  constexpr int kSteps = 200;
  btVector3 centre = samples.front().position;
  for (int step = 1; step <= kSteps; ++step) {
    const auto furthest = std::ranges::max_element(
        samples, {}, [&](const Sample& sample) { return sample.position.distance2(centre); });
    centre += (furthest->position - centre) / (step + 1);
  }
  return centre;
}

// Every point of the track is tried as the spot, and so is the centre of every 3 s, since a ship
// may circle a spot that it never visits. The stretch runs both ways from there.
double Tally::StalledTime(const std::vector<Sample>& samples) {
  std::vector<bool> stalled(samples.size());  // Whether the time before each sample was.
  const auto try_spot = [&](const btVector3& spot, size_t from) {
    const auto near = [&](size_t i) { return samples[i].position.distance(spot) <= kStallRadiusM; };
    if (!near(from)) return;
    size_t first = from;
    size_t last = from;
    while (first > 0 && near(first - 1)) --first;
    while (last + 1 < samples.size() && near(last + 1)) ++last;
    if (samples[last].time_s - samples[first].time_s < kStallS - kRounding) return;
    if (samples[last].hits_so_far > samples[first].hits_so_far) return;
    std::fill(stalled.begin() + static_cast<ptrdiff_t>(first) + 1,
              stalled.begin() + static_cast<ptrdiff_t>(last) + 1, true);
  };
  for (size_t i = 0, end = 0; i < samples.size(); ++i) {
    try_spot(samples[i].position, i);
    while (end < samples.size() && samples[end].time_s - samples[i].time_s < kStallS - kRounding)
      ++end;
    if (end < samples.size() &&
        samples[end].position.distance(samples[i].position) <= 2 * kStallRadiusM)
      try_spot(CentreOf(std::span(samples).subspan(i, end + 1 - i)), i);
  }
  double time_s = 0;
  for (size_t i = 1; i < samples.size(); ++i)
    time_s += stalled[i] ? samples[i].time_s - samples[i - 1].time_s : 0;
  return time_s;
}

Figures Tally::Total() const {
  Figures total = figures_;
  for (const auto& [id, track] : tracks_) total.stalled_s += StalledTime(track.samples);
  return total;
}

}  // namespace sortie::arena
