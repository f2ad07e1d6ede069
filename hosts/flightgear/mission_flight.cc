// The arena flies the mission, a tick at a time as FlightGear's frames allow, with the player in
// it.
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "hosts/flightgear/continuity.h"
#include "hosts/flightgear/games.h"
#include "hosts/flightgear/hit_reports.h"
#include "hosts/flightgear/mission_site.h"
#include "hosts/flightgear/player.h"

namespace sortie::flightgear {
namespace {

constexpr double kMissionTheatreM = 900'000;
constexpr double kEastRad = SIMD_HALF_PI;  // A mission's runway 09 lies along its x.
constexpr double kDrawnWithinM = 40'000;
constexpr double kSeaLevelM = 0.5;
constexpr double kSmokingHealth = 0.6;

// A few of its letters, and what makes it unique.
std::string CallsignOf(const std::string& name, ShipId id) {
  constexpr size_t kLongest = 7;
  const std::string number = std::to_string(id);
  std::string letters;
  std::ranges::copy_if(name, std::back_inserter(letters),
                       [](unsigned char c) { return absl::ascii_isalpha(c); });
  return letters.substr(0, kLongest - std::min(number.size(), kLongest)) + number;
}

std::optional<Frame> AwaitRunning(Cockpit& cockpit) {
  std::optional<Frame> frame = cockpit.Await();
  for (bool has_leapt = false; frame; frame = cockpit.Await()) {
    frame->has_leapt = has_leapt = has_leapt || frame->has_leapt;
    if (!frame->is_paused) break;
  }
  return frame;
}

// The player's part in a mission.
class Guest {
 public:
  Guest(const arena::Mission& mission, ShipId id, const Setup& setup, const Frame& first,
        Cockpit& cockpit, Ground& ground, Trace& trace, Score& score)
      : mission_(mission),
        id_(id),
        setup_(setup),
        cockpit_(cockpit),
        ground_(ground),
        trace_(trace),
        score_(score),
        middle_(first.state.place),
        chart_(middle_, kEastRad),
        before_(first),
        after_(first) {}

  // Returns false to end the mission.
  bool BeforeTick(arena::Match& match) {
    if (!began_at_s_ && !Join(match)) return false;
    Count(match);
    if (!match.pilots().recording().empty()) score_.recordings = {match.pilots().recording()};
    const double time_s = began_at_s_.value_or(0) + match.time_s();
    if (time_s > after_.time_s) Show(match, after_.time_s - time_s);
    while (time_s > after_.time_s) {
      if (!TakeFrame(match)) return false;
    }
    const auto found = match.crafts().find(id_);
    if (found == match.crafts().end()) return true;
    arena::Craft& craft = found->second;
    const arena::FlatState state = chart_.Flatten(Between(before_, after_, time_s));
    craft.pose = state.pose;
    craft.velocity = state.velocity;
    craft.spin = state.spin;
    craft.footing.on_ground = after_.on_ground;
    craft.controls.fire = after_.fires ? 1 : 0;
    return true;
  }

 private:
  bool Join(arena::Match& match) {
    if (!TakeFrame(match)) return false;
    before_ = after_;
    began_at_s_ = after_.time_s;
    arena::ShipSpec spec = arena::ShipSpec::Fighter();
    spec.size_m = {PlayerType::kLengthM, PlayerType::kSpanM, PlayerType::kHeightM};
    spec.endurance_s.reset();
    spec.weapons.resize(1);
    spec.own_sheet = PlayerType(setup_.player, after_).Sheet() +
                     spec.weapons[0].Sheet(spec.Muzzle(spec.weapons[0]));
    match.Spawn({.id = id_, .team = setup_.team, .spec = spec, .is_rival = true, .is_guest = true},
                spec, {.flown_by = FlownBy::kHost, .name = mission_.names.at(id_)});
    ++score_.sorties;
    cockpit_.Say("The mission has begun.");
    return true;
  }

  bool TakeFrame(arena::Match& match) {
    const std::optional<Frame> frame = AwaitRunning(cockpit_);
    if (!frame) return false;
    if (arena::LineBetween(middle_, frame->state.place).length() > kMissionTheatreM) {
      cockpit_.Say("You have left the mission's part of the Earth, so it ends.");
      return false;
    }
    if (!cockpit_.TakeCalls().empty())
      cockpit_.Say("A mission takes no calls. To fly it again, start sortie-flightgear again.");
    before_ = frame->has_leapt ? *frame : after_;
    after_ = *frame;
    if (frame->has_leapt && match.crafts().contains(id_)) match.pilots().Teleport(id_);
    ground_.Watch(*frame, cockpit_);
    return true;
  }

  void Count(const arena::Match& match) {
    for (const arena::Happenings::Hit& hit : match.happenings().hits) {
      const auto target = match.crafts().find(hit.ship);
      const double health = target != match.crafts().end() ? target->second.health : 0;
      if (hit.shooter == id_) {
        ++score_.hits_by_player;
        score_.kills_by_player += hit.fatal ? 1 : 0;
        hit_reports_.Gave(mission_.names.at(hit.ship), health);
      } else if (hit.ship == id_ && !hit.fatal) {
        ++score_.hits_on_player;
        hit_reports_.Took(mission_.names.at(hit.shooter), health);
      }
    }
    score_.player_lost = match.crafts().contains(id_) ? 0 : 1;
    hit_reports_.Flush(match.time_s(), cockpit_);
  }

  void Show(const arena::Match& match, double after_s) {
    std::vector<Sighting> sightings;
    const btVector3 eye = chart_.PointOf(after_.state.place);
    for (const auto& [id, craft] : match.crafts()) {
      const arena::GeoState state =
          chart_.Wrap({craft.pose, craft.velocity, craft.spin}).After(after_s);
      const std::string callsign = CallsignOf(mission_.names.at(id), id);
      if (trace_.is_on()) {
        trace_.Add({after_.time_s, callsign, state, ground_.elevation().SurfaceAt(state.place),
                    id == id_ ? std::optional(after_.ground_m) : std::nullopt, craft.controls,
                    craft.health});
      }
      if (id == id_ || craft.position().distance(eye) > kDrawnWithinM) continue;
      sightings.push_back({.callsign = callsign,
                           .look = craft.spec.surface          ? Look::kVehicle
                                   : craft.team == setup_.team ? Look::kFriend
                                                               : Look::kEnemy,
                           .state = state,
                           .controls = craft.controls,
                           .has_gear_down = craft.spec.wheels && !craft.controls.systems.gear_up,
                           .smokes = craft.health < kSmokingHealth});
    }
    cockpit_.Show(std::move(sightings));
  }

  const arena::Mission& mission_;
  ShipId id_;
  const Setup& setup_;
  Cockpit& cockpit_;
  Ground& ground_;
  Trace& trace_;
  Score& score_;
  Vec3 middle_;
  arena::Chart chart_;
  Frame before_;
  Frame after_;
  std::optional<double> began_at_s_;
  HitReports hit_reports_;
};

}  // namespace

std::optional<arena::MissionResult> FlyMission(arena::Mission& mission, const Setup& setup,
                                               Cockpit& cockpit, Ground& ground, Trace& trace,
                                               Score& score) {
  std::optional<Frame> first = AwaitRunning(cockpit);
  // On the ground, the player could be standing on one of its runways.
  if (first && !first->is_aloft())
    cockpit.Say("The mission begins once you are flying, 100 m above the ground.");
  while (first && !first->is_aloft()) first = AwaitRunning(cockpit);
  if (!first) return std::nullopt;
  ground.Prepare(*first, cockpit);
  if (!mission.level.file.empty())
    cockpit.Say("The mission is flown over the scenery, and not its own level.");
  const Vec3& middle = first->state.place;
  const arena::Chart chart(middle, kEastRad);
  arena::Elevation& elevation = ground.elevation();
  arena::Scenery site{.terrain = SiteMission(mission, chart, elevation)};
  const auto at_sea =
      std::ranges::count_if(mission.vehicles, [&](const arena::Mission::Vehicle& vehicle) {
        return elevation.SurfaceAt(chart.PlaceOf(vehicle.route.points.front())) < kSeaLevelM;
      });
  if (at_sea > 0)
    cockpit.Say(absl::StrCat(
        at_sea,
        " of the mission's vehicles stand on the sea. Begin it further inland to avoid that."));
  const ShipId player = mission.names.empty() ? 1 : mission.names.rbegin()->first + 1;
  mission.names[player] = "Player";

  Guest guest(mission, player, setup, *first, cockpit, ground, trace, score);
  arena::Game game{
      .stage = std::make_shared<const arena::Stage>(arena::MissionScenery(std::move(site))),
      .match = {.address = setup.address,
                .seed = setup.seed,
                .engine = arena::EngineAxes::OnEarth(middle, kEastRad),
                .access = setup.access},
      .seconds = mission.seconds,
      .skills = setup.skills,
      .before_tick = [&](arena::Match& match) { return guest.BeforeTick(match); }};
  // The arena's ground is what its aircraft land on and hit, and beyond it they fly by
  // FlightGear's.
  const arena::Box bounds = game.stage->scenery().terrain->Bounds();
  const double rim_m = 2 * game.stage->scenery().terrain->spacing_m;
  game.match.terrain.fill_tile = [&](const Tile& tile) {
    if (!elevation.Fill(tile)) return false;
    for (size_t i = 0; i < tile.places.size(); ++i) {
      const btVector3 point = chart.PointOf(tile.places[i]);
      const btVector3 in_low = point - bounds.low;
      const btVector3 in_high = bounds.high - point;
      if (std::min({in_low.x(), in_low.y(), in_high.x(), in_high.y()}) > rim_m)
        tile.heights[i] = static_cast<float>(game.stage->GroundAt(point).point.z());
    }
    return true;
  };
  hosts::RunControl control;
  arena::MissionResult result =
      arena::FlyMission(mission, game,
                        {.overrides_skills = setup.has_skills,
                         .narrate = [&](const std::string& line) { cockpit.Say(line); }},
                        0, control);
  cockpit.Say(absl::StrCat("The mission is over. Your hits: ", score.hits_by_player,
                           ". Your kills: ", score.kills_by_player,
                           ". Hits on you: ", score.hits_on_player + score.player_lost, "."));
  return result;
}

}  // namespace sortie::flightgear
