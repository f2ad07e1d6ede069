#include "pilot/families/wing/routes/air_route.h"

namespace sortie::pilot::wing {
namespace {

struct AirRouteTuning {
  // It closes on the route at this share of the heading's gain, and at most at this gain and this
  // angle. More weaves; less stays wide of it.
  float closing_share = 0.4F;
  float most_closing_per_s = 0.2F;
  float most_closing = Radians(40);
  // It spreads a change of turn over the time to roll this far, and at least this long. Less
  // snatches at each arc; more cuts the corners.
  float blend_roll = Radians(60);
  float least_blend_s = 3;
  // It aims for the route's height this far ahead. Less chases every change of slope; more cuts
  // under a crest.
  float height_lead_s = 4;
  // The steepest that it dives to get down to the route. Steeper gains too much speed to turn.
  float steepest_descent = Radians(20);
  // The sine of the greatest crab angle. At 1, it may head square across its track.
  float most_drift = 0.9F;
};
constexpr AirRouteTuning kAirRoute;

}  // namespace

AirRoute::Fix AirRoute::Locate(const Vec3& at, const Fix& last) const {
  for (size_t leg = last.leg;; ++leg) {
    const Point& from = points[leg];
    const Point& to = points[leg + 1];
    if (leg + 2 < points.size() && (at - to.at).dot(Along(to.heading)) > 0) continue;
    const Vec3 chord = Flat(to.at - from.at);
    const Vec3 out = Flat(at - from.at);
    const float share = out.dot(chord) / std::max(chord.squaredNorm(), 1e-3F);
    // The arc bulges from its chord, away from the turn.
    const float within = std::clamp(share, 0.0F, 1.0F);
    const float bulge_m = (to.heading - from.heading) * chord.norm() * within * (1 - within) / 2;
    return {leg, Mix(from.along_m, to.along_m, share), bulge_m - out.dot(RightOf(chord))};
  }
}

AirRoute::Point AirRoute::At(float along_m, const Fix& near) const {
  size_t leg = near.leg;
  while (leg > 0 && points[leg].along_m > along_m) --leg;
  while (leg + 2 < points.size() && points[leg + 1].along_m < along_m) ++leg;
  const Point& from = points[leg];
  const Point& to = points[leg + 1];
  const float share = Ramp(along_m, from.along_m, std::max(to.along_m, from.along_m + 1e-2F));
  const float heading = Mix(from.heading, to.heading, share);
  return {from.at + (to.at - from.at) * share +
              Along(heading) * (along_m - Mix(from.along_m, to.along_m, share)),
          heading, along_m, Mix(from.least_height_m, to.least_height_m, share)};
}

Intent::Course AirRoute::CourseAt(const Fix& fix, float height_m, const Path& path,
                                  const Situation& situation) const {
  const Envelope& envelope = situation.envelope;
  const Vec3& wind = situation.air.wind;
  const float ground_mps = std::max(Flat(path.ahead * path.speed_mps + wind).norm(), 1.0F);
  const auto ahead = [&](float time_s) { return At(fix.along_m + ground_mps * time_s, fix); };
  const float blend_s =
      std::max(envelope.RollTime(kAirRoute.blend_roll, path.speed_mps), kAirRoute.least_blend_s);
  const float lag_s = 1 / envelope.bank_gain;
  const float left_rate =
      (ahead(lag_s + blend_s / 2).heading - ahead(lag_s - blend_s / 2).heading) / blend_s;

  const float closing_per_s = std::min(
      kAirRoute.closing_share * envelope.HeadingGain(path.speed_mps), kAirRoute.most_closing_per_s);
  const float heading = (ahead(-blend_s / 4).heading + ahead(blend_s / 4).heading) / 2;
  const Vec3 track = Along(heading - std::clamp(closing_per_s * fix.left_m / ground_mps,
                                                -kAirRoute.most_closing, kAirRoute.most_closing));
  const float drift = std::clamp(wind.dot(RightOf(track)) / path.speed_mps, -kAirRoute.most_drift,
                                 kAirRoute.most_drift);
  const float rise_m = ahead(kAirRoute.height_lead_s).at.z() - height_m;
  return {.heading = Turned(track, -std::asin(drift)),
          .climb = std::max(std::atan2(rise_m, kAirRoute.height_lead_s * path.speed_mps),
                            -kAirRoute.steepest_descent),
          .turn_rate = -left_rate * ground_mps / (path.speed_mps * std::sqrt(1 - Square(drift)))};
}

}  // namespace sortie::pilot::wing
