#include <algorithm>
#include <stdexcept>

#include "hosts/arena/dice.h"
#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

// One aircraft goes from its parking place into the air, round a route, and back.

constexpr double kWidthM = 45;
constexpr double kTaxiwayM = 150;  // To the east of the runway, which runs north.
constexpr double kParkingM = 220;
constexpr double kParkedWithinM = 5;
constexpr double kAlongWindMps = 4;
constexpr double kRouteHeightM = 500;
constexpr double kLegS = 30;  // At twice the stall speed.
constexpr double kWaypointRadiusS = 1.5;
constexpr double kAirborneM = 30;
constexpr double kAllowedS = 2400;

Airfield MakeAirfield(double length_m) {
  Airfield airfield{.runways = {{"36", {0, 0, 0}, {length_m, 0, 0}, kWidthM, "18"}},
                    .taxiways = {{{{0, -kTaxiwayM, 0}, {length_m, -kTaxiwayM, 0}}}},
                    .parking = {{{0.45 * length_m, -kParkingM, 0}}}};
  for (const double share : {0.0, 0.35, 0.65, 1.0})
    airfield.taxiways.push_back({{{share * length_m, 0, 0}, {share * length_m, -kTaxiwayM, 0}}});
  return airfield;
}

// Returns the waypoints.
std::vector<btVector3> GiveOrders(const Game& game, const Flyer& flyer, double length_m,
                                  arena::Dice& dice, World& pilots) {
  pilots.GiveOrder(flyer.id, TakeOff{});
  std::vector<btVector3> points;
  btVector3 point(length_m / 2, 0, kRouteHeightM);
  double heading_rad = dice.Between(0, 360) * kDegreeRad;
  for (const double leg_s : {2 * kLegS, kLegS}) {
    point += Towards(heading_rad) * (2 * game.stall_mps * leg_s);
    heading_rad += dice.Between(-100, 100) * kDegreeRad;
    points.push_back(point);
    pilots.AppendOrder(
        flyer.id, GoTo{ToSdk(point), static_cast<float>(kWaypointRadiusS * 2 * game.stall_mps)});
  }
  pilots.AppendOrder(flyer.id, Land{});
  return points;
}

// The host's own account of the run.
class Logbook {
 public:
  Logbook(const Game& game, double length_m, const btVector3& parking, Figures& figures)
      : game_(game), length_m_(length_m), parking_(parking), figures_(figures) {}

  void Note(const Flyer& flyer) {
    const Reading& now = flyer.reading;
    if (now.position.z() > kAirborneM) {
      figures_.took_off = 1;
      figures_.landed = 0;
    }
    // Short of the runway at either end, the last speed that it has is that at the threshold.
    if (now.velocity.x() > 0 ? now.position.x() < 0 : now.position.x() > length_m_)
      threshold_stalls_ =
          now.airspeed_mps * std::sqrt(DensityRatio(now.position.z())) / game_.stall_mps;
    if (!now.on_wheels) return;
    if (figures_.took_off > 0) {
      if (figures_.landed == 0)
        figures_.worst_threshold_stalls =
            std::max(figures_.worst_threshold_stalls, threshold_stalls_);
      figures_.landed = flyer.flying() ? 1 : 0;
      figures_.worst_sink_mps = std::max(figures_.worst_sink_mps, flyer.sink_mps);
    }
    const double speed_mps = now.velocity.length();
    if (speed_mps > std::max(game_.stall_mps / 2, 20.0)) {
      const double aside_m = std::abs(now.position.y());
      figures_.worst_off_centre_m = std::max(figures_.worst_off_centre_m, aside_m);
      if (aside_m > kWidthM / 2 || now.position.x() < 0 || now.position.x() > length_m_)
        figures_.excursions = 1;
    }
    const btVector3 off = now.position - parking_;
    const bool stands =
        figures_.landed > 0 && speed_mps < 0.1 && std::hypot(off.x(), off.y()) < kParkedWithinM;
    standing_ticks_ = stands ? standing_ticks_ + 1 : 0;
  }

  bool has_parked() const { return standing_ticks_ > 3 * kTickHz; }

 private:
  const Game& game_;
  double length_m_;
  btVector3 parking_;
  Figures& figures_;
  double threshold_stalls_ = 0;
  int standing_ticks_ = 0;
};

}  // namespace

Figures FlyCircuit(const Game& shared, int run, hosts::RunControl& control) {
  if (!shared.survey.stance)
    throw std::runtime_error(shared.hangar->model().name +
                             " has no wheels to stand on, so it cannot fly a circuit");
  arena::Dice dice(shared.seed, run);
  Game game = shared;
  if (game.crosswind_mps) {
    const double along_mps = dice.Between(-kAlongWindMps, kAlongWindMps);
    game.wind = {along_mps, dice.Between(-*game.crosswind_mps, *game.crosswind_mps), 0};
  }
  const double length_m =
      game.runway_m.value_or(std::max(900.0, 0.7 * game.stall_mps * game.stall_mps));
  const Airfield airfield = MakeAirfield(length_m);
  const btVector3 parking(airfield.parking[0].position.x, airfield.parking[0].position.y, 0);

  Sky sky(game, run);
  if (const Status status = sky.pilots().PlaceAirfield("field", airfield); !status.ok())
    throw std::runtime_error(status.message);
  const Flyer& flyer = sky.Park(parking, 270 * kDegreeRad);
  const std::vector<btVector3> points = GiveOrders(game, flyer, length_m, dice, sky.pilots());

  Figures& figures = sky.figures();
  figures.waypoints = static_cast<int>(points.size());
  figures.worst_crosswind_mps = std::abs(game.wind.y());
  Logbook logbook(game, length_m, parking, figures);
  bool gave_up = false;
  while (flyer.flying() && !logbook.has_parked() && !gave_up && sky.time_s() < kAllowedS &&
         !control.abandoned) {
    sky.Tick();
    logbook.Note(flyer);
    if (figures.reached < figures.waypoints &&
        flyer.reading.position.distance(points[figures.reached]) <
            kWaypointRadiusS * 2 * game.stall_mps + flyer.reading.velocity.length() * kTickS)
      ++figures.reached;
    for (const Event& event : sky.events()) {
      if (event.radio.call == Radio::Call::kGoingAround) ++figures.go_arounds;
      if (event.outcome == Outcome::kUnreachable && figures.took_off == 0) gave_up = true;
    }
    control.done_share = 0.3 * figures.took_off + 0.5 * figures.landed;
  }
  figures.parked = logbook.has_parked() && figures.excursions == 0 ? 1 : 0;
  return sky.Finish();
}

}  // namespace sortie::jsbsim
