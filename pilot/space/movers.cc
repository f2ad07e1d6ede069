#include "pilot/space/movers.h"

#include <bit>

namespace sortie::pilot {
namespace {

struct MoversTuning {
  // Moves further apart than this are jumps. Longer takes a door that is opened and shut for a
  // motion; shorter stops a piece that is moved at a low rate.
  float longest_interval_s = 0.3F;
  // A piece has stopped once a move is this many intervals overdue. Near 1, jitter stops it.
  float overdue_intervals = 1.6F;
  // A way that a piece has blocked is waited for, for so long after it last moved. Shorter gives up
  // between two openings; longer is slow to report a way that is shut for good.
  float restless_s = 15;
  // A door, or a piece that has stopped before, is taken to go on for this long. Longer expects it
  // to slide right past the opening.
  float sliding_s = 0.5F;
  // A piece is expected back this much before it is due, and until this long after. Less of the
  // first is caught by it; more of the second waits for one that has changed its habit.
  float early_s = 0.4F;
  float late_s = 0.5F;
  // It has come back to a place within this share of the way from the last. More takes a piece that
  // steps along for one that comes and goes.
  float same_place_share = 0.1F;
};
constexpr MoversTuning kMovers;

Rates RatesBetween(const Pose& from, const Pose& to, float time_s) {
  const Quat turn = to.orientation * from.orientation.conjugate();
  const float sine = turn.vec().norm();
  const float angle = 2 * std::atan2(sine, std::abs(turn.w()));
  return {Between(from.position, to.position) / time_s,
          sine > 0 ? Vec3(turn.vec() * (Sign(turn.w()) * angle / (sine * time_s))) : Vec3::Zero()};
}

float FastestPoint(const Rates& rates, float reach_m) {
  return rates.velocity.norm() + rates.spin.norm() * reach_m;
}

float Apart(const Pose& a, const Pose& b, float reach_m) {
  return FastestPoint(RatesBetween(a, b, 1), reach_m);
}

}  // namespace

void Movers::Note(const Level::Told& move, double now_s) {
  const Piece& piece = level_.pieces_[move.slot];
  if (piece.life != move.life) return;
  Track& track = tracks_[move.slot];
  if (track.life != piece.life) {
    Disembody(track);
    track = {piece.life, move.before};
  }
  const Pose pose = piece.placement.pose();
  const auto since_s = static_cast<float>(now_s - track.told_at_s);
  if (since_s > 0) {
    const bool goes_on = since_s <= kMovers.longest_interval_s;
    const std::optional<Rates> last = std::exchange(
        track.estimate,
        goes_on ? std::optional(RatesBetween(track.told, pose, since_s)) : std::nullopt);
    // A jump among steady moves is over in one of them, so the slower of two is the true rate.
    const bool has_jumped =
        last && goes_on &&
        FastestPoint(*track.estimate, piece.reach_m()) > 2 * FastestPoint(*last, piece.reach_m());
    track.rates = has_jumped ? last : track.estimate;
    track.interval_s = goes_on ? since_s : kMovers.longest_interval_s;
  }
  if (move.rates) track.rates = move.rates;
  if (track.rates && FastestPoint(*track.rates, 1) == 0) track.rates.reset();

  const auto rested_s = static_cast<float>(now_s - track.shifted_at_s);
  if (pose != track.told && rested_s > kMovers.longest_interval_s)
    track.rests = {Rest{track.told, rested_s}, track.rests[0]};
  if (pose != track.told) track.shifted_at_s = now_s;
  track.told = pose;
  track.told_at_s = now_s;
}

void Movers::Embody(uint32_t slot, Track& track, const Pose& pose, const Rates& rates) {
  const Piece& piece = level_.pieces_[slot];
  if (track.body == kNoBody) track.body = level_.bodies_.Add(pose);
  Body& body = level_.bodies_[track.body];
  body.pose = pose;
  body.rates = rates;
  body.reach_m = piece.reach_m();
  body.is_door = piece.placement.is_door;
  const bool slides = !piece.placement.parent && (body.is_door || track.rests[1]);
  body.lasts_s = slides ? kMovers.sliding_s : Body::kForeseenS;
  body.comes_back.reset();
}

void Movers::Disembody(Track& track) {
  if (track.body != kNoBody) level_.bodies_.Remove(std::exchange(track.body, kNoBody));
}

bool Movers::Follow(uint32_t slot, Track& track, double now_s) {
  const Piece& piece = level_.pieces_[slot];
  if (piece.life != track.life) return false;
  const auto age_s = static_cast<float>(now_s - track.told_at_s);
  const auto rested_s = static_cast<float>(now_s - track.shifted_at_s);
  if (age_s > kMovers.overdue_intervals * track.interval_s) track.rates.reset();
  const bool is_restless = rested_s < kMovers.restless_s;
  const bool is_kept = is_restless || age_s <= kMovers.longest_interval_s;
  if (piece.placement.parent) return is_kept;

  Pose pose = track.told;
  const auto& [last, before] = track.rests;
  const float back_in_s = before ? before->for_s - rested_s : -kFar;
  if (track.rates) {
    if (age_s > 0) {
      pose = {Moved(pose.position, track.rates->velocity * age_s),
              Rotation(track.rates->spin * age_s) * pose.orientation};
    }
    Embody(slot, track, pose, *track.rates);
  } else if (is_restless && back_in_s > -kMovers.late_s && back_in_s < Body::kForeseenS &&
             Apart(before->pose, pose, piece.reach_m()) <
                 kMovers.same_place_share * Apart(last->pose, pose, piece.reach_m())) {
    Embody(slot, track, pose, {});
    level_.bodies_[track.body].comes_back = {last->pose, back_in_s - kMovers.early_s};
  } else {
    Disembody(track);
  }
  level_.Carry(slot, pose,
               (piece.traits & kDoor) | (track.rates ? kMoving : 0) | (is_restless ? kRestless : 0),
               track.body);
  return is_kept;
}

void Movers::CarryAttached(Ships& ships) {
  Bodies& bodies = level_.bodies_;
  for (auto at = level_.attached_.begin(); at != level_.attached_.end();) {
    Ship& ship = ships[level_.pieces_[at->second].placement.parent.slot];
    const auto end = level_.attached_.lower_bound({at->first, ~0U});
    if (!ship.present) {
      at = end;
      continue;
    }
    const Pose frame{ship.motion.position, ship.motion.world_from_body};
    const auto [found, is_new] = carriers_.try_emplace(at->first);
    Carrier& carrier = found->second;
    if (is_new) carrier = {ship.handle, bodies.Add(frame)};
    carrier.is_used = true;
    Body whole = bodies[carrier.body];
    whole.pose = frame;
    whole.rates = {ship.motion.velocity, frame.orientation * ship.motion.spin_body};
    whole.reach_m = 0;
    ship.hull_body = kNoBody;
    uint64_t digest = 0;
    for (; at != end; ++at) {
      const uint32_t slot = at->second;
      Piece& piece = level_.pieces_[slot];
      const Vec3 place = piece.placement.position.cast<float>();
      const Pose pose{frame.Of(place), frame.orientation * piece.placement.orientation};
      const auto tracked = tracks_.find(slot);
      Track* track = tracked != tracks_.end() ? &tracked->second : nullptr;
      const bool is_loose = track != nullptr && track->rates && !piece.placement.is_door;
      if (is_loose) {
        Embody(slot, *track, pose,
               {whole.VelocityAt(pose.position) + frame.orientation * track->rates->velocity,
                whole.rates.spin + frame.orientation * track->rates->spin});
      } else if (track != nullptr) {
        Disembody(*track);
      }
      piece.parent_radius_m = ship.vehicle->radius_m;
      level_.Carry(slot, pose, piece.traits, is_loose ? track->body : carrier.body);
      if (piece.placement.is_hull) ship.hull_body = carrier.body;
      if (is_loose) continue;
      whole.reach_m = std::max(whole.reach_m, place.norm() + piece.reach_m());
      if (piece.placement.is_door) continue;
      digest = digest * 31 + piece.life +
               (track != nullptr ? std::bit_cast<uint64_t>(track->shifted_at_s) : 0);
    }
    bodies[carrier.body] = whole;
    if (std::exchange(carrier.pieces, digest) != digest) bodies.Renew(carrier.body);
  }
  for (auto at = carriers_.begin(); at != carriers_.end();) {
    Carrier& carrier = at->second;
    if (std::exchange(carrier.is_used, false)) {
      ++at;
      continue;
    }
    if (Find(ships, carrier.ship) != nullptr) ships[carrier.ship.slot].hull_body = kNoBody;
    bodies.Remove(carrier.body);
    at = carriers_.erase(at);
  }
}

void Movers::Advance(Ships& ships, double now_s) {
  for (const Level::Told& move : level_.told_) Note(move, now_s);
  level_.told_.clear();
  for (auto at = tracks_.begin(); at != tracks_.end();) {
    if (Follow(at->first, at->second, now_s)) {
      ++at;
    } else {
      Disembody(at->second);
      at = tracks_.erase(at);
    }
  }
  CarryAttached(ships);
}

}  // namespace sortie::pilot
