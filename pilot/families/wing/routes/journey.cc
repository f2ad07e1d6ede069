#include "pilot/families/wing/routes/journey.h"

#include "pilot/core/explain.h"
#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/manners.h"
#include "pilot/families/wing/guidance/travel_memory.h"

namespace sortie::pilot::wing {
namespace {

struct JourneyTuning {
  // A route's margin, in the doctrine's clearances, and what is added to the sides for straying, in
  // turn radii. Less sets off avoidance; more keeps it out of valleys.
  float clearances = 1.8F;
  float stray_radii = 0.04F;
  // The straight way must have this many. At 1.8, FlyTo's own height is not enough.
  float straight_clearances = 1.5F;
  // What a route asks of the aircraft. Avoidance counts on more, so that it has a way out wherever
  // a route goes. Less flies higher and further.
  Arcs::Effort effort = {.wing = 0.7F, .sustained = 0.75F, .most_g = 2, .climb = 0.78F};
  // A leader counts on this share of that climb. More leaves its wingmen below it.
  float leader_climb = 0.8F;
  // It looks this far along the straight way. Less meets a range with no room to climb; more plans
  // for country that it may never reach.
  float look_s = 400;
  // The turn on to the straight way is looked at from this angle. Less costs rays for nothing.
  float turning = Radians(15);

  // The work that it may do in a second, in rays, and the most at one decision. Less is long
  // without a route; more makes for slow ticks.
  float work_per_s = 8000;
  float most_work = 1500;
  // A search has this long with no route to fly meanwhile, and this long with one. Less settles for
  // routes that stop short; more holds to the old course for longer.
  float hurried_s = 1.5F;
  float search_s = 8;
  // With less than this left of a route that stops short, it takes any other. Less may reach the
  // end with none.
  float running_out_s = 25;
  // After a search that got no further it rests for this long, doubled each time up to this often.
  // Less spends its time on a goal that cannot be reached.
  float rest_s = 1;
  int most_doublings = 5;
  // At this share of its margin it plans again if it is under the route, and forgets its manners if
  // it is beside it. It drops the route at the second. Less plans at every gust; more follows a
  // route that it cannot fly.
  float doubt_share = 0.4F;
  float drop_share = 1.2F;
  // The goal may move by this share of its distance. More flies to where it was.
  float moved_share = 0.15F;
  // After a change to the level, it tries this many legs at each decision, with this share of the
  // margin. Fewer find a new wall late; more of the margin refuses the route as it was planned.
  size_t reviewed_legs = 8;
  float review_share = 0.4F;

  // Under its goal, it climbs so as to close the height in this time, at up to this share of its
  // best slope, whatever the route asks. More leaves no power for turns; less flies further.
  float climb_first_s = 20;
  float climb_first_share = 0.9F;
  // It plans afresh once it is this many margins above the route. Fewer plans all the time.
  float ahead_margins = 3;

  // It slows for the turns of the next so many seconds, at this share of its drag. Less or more
  // enters them too fast.
  float slowing_look_s = 25;
  float slowing_share = 0.7F;
  // It takes this multiple of the turn that the route asks for, and this much more in g, to stay on
  // it. Less drifts wide; more forgets its manners sooner.
  float turn_reserve = 1.1F;
  float spare_aside_g = 0.1F;
  // Beyond its manners, it banks for up to this many g aside more than the route's turn, and pulls
  // this share of the wing's load. Less cannot get back to the route; more risks a stall.
  float forced_aside_g = 0.4F;
  float wing_share = 0.9F;
};
constexpr JourneyTuning kJourney;

Arcs ArcsFor(const Situation& situation) {
  Arcs::Effort effort = kJourney.effort;
  effort.most_g = std::min(effort.most_g, situation.doctrine.airmanship().route_g());
  if (situation.duty.speed_limit_mps < kFar) effort.climb *= kJourney.leader_climb;
  return {situation, effort};
}

}  // namespace

void TravelMemory::Discard::operator()(Journey* journey) const {
  std::default_delete<Journey>()(journey);
}

bool IsStraightWayClear(const Situation& situation, const Goal::Reach& goal) {
  const Margin margin = Margin::Of(situation, kJourney.straight_clearances);
  // Whiskers show too little of the country to plan in.
  if (situation.feels_its_way() ||
      std::min(situation.position().z(), goal.point.z()) - margin.below_m >
          situation.scene.level.top_m())
    return true;
  Corridor corridor(situation, situation.position());
  const Path& path = situation.path();
  const Vec3 here = corridor.Local(situation.position());
  const Vec3 line = corridor.Local(goal.point) - here;
  // No route leads to what is buried or walled in.
  if (corridor.Ground(here + line, std::max(corridor.Roof(here), corridor.Roof(here + line))) >
      here.z() + line.z() + goal.radius_m)
    return true;
  const Margin first = corridor.MarginAt(here, margin);
  const float track = HeadingOf(situation.motion().velocity);
  const float off = LeftTurn(track, HeadingOf(line));
  const float turn_m = TurnRadius(
      path.speed_mps,
      std::min(Manners::Here(situation).load(), situation.doctrine.airmanship().route_g()));
  Vec3 from = here;
  if (std::abs(off) > kJourney.turning) {
    if (!corridor.CanTurn(here, track, off, turn_m, first)) return false;
    from +=
        (Along(track + Sign(off) * kPi / 2) - Along(track + off + Sign(off) * kPi / 2)) * turn_m;
  }

  // It may pass the goal high or low, and have to circle there.
  const Arcs arcs = ArcsFor(situation);
  const Vec3 way = here + line - from;
  const float distance_m = Flat(way).norm();
  const float length_m =
      std::clamp(distance_m - goal.radius_m / 2, 0.0F, kJourney.look_s * path.speed_mps);
  const float share = length_m / std::max(distance_m, 1.0F);
  const float most_m = arcs.After({from, HeadingOf(way)}, 0, length_m).at.z() - from.z();
  const float rise_m =
      std::min(std::max(way.z() * share, -Errand::kDescent * length_m), std::max(most_m, 0.0F));
  const Vec3 to = from + AtHeight(way * share, rise_m);
  const bool arrives = length_m < kJourney.look_s * path.speed_mps;
  const Margin last = arrives ? corridor.MarginAt(here + line, margin) : margin;
  if (!corridor.IsOpen(from, to, first, last)) return false;
  return !arrives || std::abs(way.z() - rise_m) < goal.radius_m ||
         corridor.SideToCircle(AtHeight(to, std::min(to.z(), here.z() + line.z())), HeadingOf(way),
                               turn_m, last) != 0;
}

Journey::Journey(const Situation& situation, const Goal::Reach& goal, bool stays_near)
    : goal_(goal.point),
      radius_m_(goal.radius_m),
      stays_near_(stays_near),
      route_{.origin = situation.position()},
      level_edition_(situation.scene.level_edition) {}

bool Journey::LeadsTo(const Situation& situation, const Position& goal) const {
  return Distance(goal, goal_) <=
         std::max(radius_m_ / 2, kJourney.moved_share * Distance(situation.position(), goal));
}

Intent Journey::Fly(const Situation& situation, float speed_mps) {
  Corridor corridor(situation, route_.origin);
  if (!route_.empty()) Review(situation, corridor);
  Plan(situation, corridor);
  if (!route_.empty()) {
    if (situation.why != nullptr) Explain(situation);
    return Follow(situation, static_cast<float>(situation.position().z()), speed_mps);
  }
  if (!search_) return FlyTo(situation, goal_, radius_m_, speed_mps);
  // The search begins where this will have taken it.
  const Path& path = situation.path();
  return {.way = Intent::Course{.heading = path.heading(),
                                .climb = path.climb(),
                                .turn_rate = waiting_turn_rate_},
          .speed_mps = std::min(speed_mps, path.speed_mps)};
}

void Journey::Review(const Situation& situation, Corridor& corridor) {
  const Vec3 here = corridor.Local(situation.position());
  fix_ = route_.Locate(here, fix_);
  const AirRoute::Point point = route_.At(fix_.along_m, fix_);
  const Margin& margin = errand_.margin;
  const float under = (point.least_height_m - here.z()) / margin.below_m;
  const float off = std::max(std::abs(fix_.left_m) / margin.beside_m, under);
  is_doubted_ =
      is_doubted_ || under > kJourney.doubt_share ||
      (here.z() < goal_.z() && here.z() - point.at.z() > kJourney.ahead_margins * margin.below_m);
  bool is_lost = off > kJourney.drop_share || route_.LeftAfter(fix_) < 0 ||
                 situation.motion().velocity.dot(Along(point.heading)) < 0;

  const std::vector<AirRoute::Point>& points = route_.points;
  if (reviewed_ + 1 >= points.size() &&
      std::exchange(level_edition_, situation.scene.level_edition) != situation.scene.level_edition)
    reviewed_ = 0;
  reviewed_ = std::max(reviewed_, fix_.leg);
  const Margin least = Margin::Of(situation, kJourney.review_share * kJourney.clearances);
  for (size_t n = 0; n < kJourney.reviewed_legs && reviewed_ + 1 < points.size();
       ++n, ++reviewed_) {
    if (corridor.IsOpen(points[reviewed_].at, points[reviewed_ + 1].at, least, least)) continue;
    is_lost = true;
    chart_.reset();
    break;
  }
  if (is_lost) {
    route_.points.clear();
    search_.reset();
    return;
  }
  const float left_m = route_.LeftAfter(fix_) + beyond_m_;
  if (left_m > least_left_m_ - radius_m_) return;
  least_left_m_ = left_m;
  has_progressed_ = true;
}

bool Journey::RunsOut(const Situation& situation) const {
  return !arrives_ && !route_.empty() &&
         route_.LeftAfter(fix_) < kJourney.running_out_s * situation.path().speed_mps;
}

void Journey::Plan(const Situation& situation, Corridor& corridor) {
  const auto work = static_cast<int>(
      std::min(kJourney.work_per_s * situation.think_interval_s(), kJourney.most_work));
  if (!search_) {
    const bool is_urgent = failures_ > 0 && !route_.empty() && (is_doubted_ || RunsOut(situation));
    if (situation.Since(searched_at_s_) < std::ldexp(kJourney.rest_s, is_urgent ? 0
                                                                      : route_.empty()
                                                                          ? std::min(failures_, 2)
                                                                          : failures_))
      return;
    const Vec3 here = corridor.Local(situation.position());
    const Arcs arcs = ArcsFor(situation);
    const bool is_on_chart = chart_ && chart_->Serves(here) && chart_->Suits(arcs);
    if (!route_.empty() && !is_doubted_ &&
        (arrives_ || (is_on_chart && chart_->LeavesAt(route_.points.back().at))))
      return;
    if (!is_on_chart) {
      Margin margin = Margin::Of(situation, kJourney.clearances);
      margin.beside_m += kJourney.stray_radii * arcs.RadiusAt(here.z());
      Vec3 goal = corridor.Local(goal_);
      goal.z() += std::min(margin.below_m - corridor.MarginAt(goal, margin).below_m, radius_m_ / 3);
      errand_ = {here,   goal,       radius_m_, std::max(corridor.Roof(here), corridor.Roof(goal)),
                 margin, stays_near_};
      chart_.emplace(errand_, arcs);
      is_charted_ = false;
    }
    is_charted_ = is_charted_ || chart_->Draw(corridor, work);
    if (!is_charted_) return;
    BeginSearch(situation, corridor, arcs);
  }
  const bool is_due =
      route_.empty() ? situation.now_s() >= search_until_s_ : fix_.along_m >= search_until_m_;
  if (!search_->Run(*chart_, corridor, work) && !is_due) return;
  Adopt(situation, search_->Best());
  search_.reset();
  // It is most of what a journey holds, and is seldom needed again.
  if (arrives_ && !is_doubted_) chart_.reset();
}

void Journey::BeginSearch(const Situation& situation, Corridor& corridor, const Arcs& arcs) {
  const Vec3 here = corridor.Local(situation.position());
  const float ground_mps = Flat(situation.motion().velocity).norm();
  if (route_.empty()) {
    const ArcEnd start = arcs.Start(situation, here, kJourney.hurried_s);
    waiting_turn_rate_ =
        LeftTurn(start.heading, HeadingOf(situation.motion().velocity)) / kJourney.hurried_s;
    search_until_s_ = situation.now_s() + kJourney.hurried_s;
    search_.emplace(errand_, arcs, start, corridor);
    return;
  }
  const float ahead_m =
      std::min(ground_mps * (is_doubted_ ? 2 * kJourney.hurried_s : kJourney.search_s),
               route_.LeftAfter(fix_));
  search_until_m_ = fix_.along_m + ahead_m;
  const AirRoute::Point from = route_.At(search_until_m_, fix_);
  const float short_m = route_.At(fix_.along_m, fix_).at.z() - here.z();
  const float under_m = here.z() < goal_.z() ? short_m : std::max(short_m, 0.0F);
  ArcEnd start{from.at - Vec3::UnitZ() * under_m, from.heading, 0, ahead_m};
  const float turned = from.heading - route_.At(search_until_m_ - arcs.step_m() / 2, fix_).heading;
  start.turn = std::clamp(turned / (arcs.step_m() / 2) * arcs.RadiusAt(start), -1.0F, 1.0F);
  search_.emplace(errand_, arcs, start, corridor);
}

// The new route is joined to the old one, or to where the aircraft is.
void Journey::Adopt(const Situation& situation, ArcSearch::Result result) {
  const bool gains =
      result.arrives || (!result.points.empty() && (route_.empty() || beyond_m_ >= kFar ||
                                                    result.beyond_m < beyond_m_ - radius_m_));
  failures_ = gains ? 0 : std::min(failures_ + 1, kJourney.most_doublings);
  searched_at_s_ = situation.now_s();
  if (result.points.empty() || !(gains || is_doubted_ || RunsOut(situation))) return;

  const Vec3 here =
      Between(Position(route_.origin.x(), route_.origin.y(), 0), situation.position());
  const AirRoute::Point first = result.points.front();
  std::vector<AirRoute::Point> points;
  if (route_.empty()) {
    const float track = HeadingOf(situation.motion().velocity);
    const float ahead_m = (first.at - here).dot(Along(first.heading));
    if (ahead_m > 1)
      points.push_back(
          {here, first.heading - LeftTurn(track, first.heading), first.along_m - ahead_m, -kFar});
  } else {
    for (size_t i = fix_.leg;
         i < route_.points.size() && route_.points[i].along_m < search_until_m_ - 1; ++i) {
      points.push_back(route_.points[i]);
      points.back().along_m += first.along_m - search_until_m_;
    }
  }
  for (AirRoute::Point& point : points)
    point.least_height_m = std::min(here.z(), first.least_height_m);
  points.insert(points.end(), result.points.begin(), result.points.end());
  route_.points = std::move(points);
  fix_ = route_.Locate(here, {});
  arrives_ = result.arrives;
  beyond_m_ = result.beyond_m;
  is_doubted_ = false;
  reviewed_ = route_.points.size();
}

Intent Journey::Follow(const Situation& situation, float height_m, float speed_mps) const {
  const Envelope& envelope = situation.envelope;
  const Path& path = situation.path();
  const float slow_mps = std::min(ArcsFor(situation).speed_mps(), speed_mps);
  const float wind_mps = situation.air.wind.norm();
  const float polite_g = std::tan(Manners::Here(situation).bank);
  const float easy_g =
      std::min(polite_g, std::sqrt(Square(std::min(situation.doctrine.airmanship().route_g(),
                                                   kJourney.effort.most_g)) -
                                   1)) /
          kJourney.turn_reserve -
      kJourney.spare_aside_g;

  // It slows down rather than bank steeply, as far as it can.
  const float slowing_mps2 = kJourney.slowing_share * kG * envelope.Drag(slow_mps, 1);
  const std::vector<AirRoute::Point>& points = route_.points;
  float sharpest = 0;  // Of the legs that it is on or rolling into; 1/m.
  for (size_t i = fix_.leg; i + 1 < points.size(); ++i) {
    const float ahead_m = std::max(points[i].along_m - fix_.along_m, 0.0F);
    if (ahead_m > kJourney.slowing_look_s * path.speed_mps) break;
    const float curvature = std::abs(points[i + 1].heading - points[i].heading) /
                            std::max(points[i + 1].along_m - points[i].along_m, 1.0F);
    if (i <= fix_.leg + 1) sharpest = std::max(sharpest, curvature);
    const float turn_mps = std::max(
        std::sqrt(kG * std::max(easy_g, 0.0F) / std::max(curvature, 1e-6F)) - wind_mps, slow_mps);
    speed_mps = std::min(speed_mps, std::sqrt(Square(turn_mps) + 2 * slowing_mps2 * ahead_m));
  }

  Intent::Course course = route_.CourseAt(fix_, height_m, path, situation);
  // The route counts on less climb than it has, and height in hand leaves more ways open.
  const float below_m = static_cast<float>(goal_.z()) - height_m;
  if (below_m > 0)
    course.climb = std::max(
        course.climb,
        std::min(below_m / (kJourney.climb_first_s * path.speed_mps),
                 kJourney.climb_first_share * envelope.climb_mps / envelope.best_climb_mps));
  const float aside_g = kJourney.turn_reserve * sharpest * Square(path.speed_mps + wind_mps) / kG;
  course.min_speed_mps = slow_mps;
  course.gentle = aside_g + kJourney.spare_aside_g <= polite_g &&
                  std::abs(fix_.left_m) < kJourney.doubt_share * errand_.margin.beside_m;
  course.max_bank = std::atan(std::max(aside_g + kJourney.forced_aside_g, polite_g));
  return {.way = course,
          .max_load = kJourney.wing_share * envelope.MaxLoad(path.speed_mps),
          .speed_mps = speed_mps};
}

void Journey::Explain(const Situation& situation) const {
  const Corridor corridor(situation, route_.origin);
  for (size_t i = fix_.leg + 1; i < route_.points.size(); ++i)
    Write(corridor.Global(route_.points[i].at), situation.why->add_route());
}

}  // namespace sortie::pilot::wing
