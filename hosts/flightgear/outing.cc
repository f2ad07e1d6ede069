#include "hosts/flightgear/outing.h"

#include "absl/strings/str_cat.h"
#include "hosts/arena/dice.h"
#include "hosts/arena/timeline.h"
#include "hosts/flightgear/continuity.h"
#include "hosts/flightgear/player.h"
#include "hosts/jsbsim/units.h"

namespace sortie::flightgear {
namespace {

constexpr ShipId kPlayer = Fleet::kPlayer;
constexpr SquadId kFriends = 1;
constexpr SquadId kBandits = 2;
constexpr double kTheatreM = 900'000;
// Over a longer gap between frames, the pilots tick on the way.
constexpr double kLongestTickS = 0.15;
constexpr double kWindChangeMps = 0.3;
constexpr double kLaunchApartM = 70;
constexpr double kLeastLaunchHeightM = 200;
constexpr double kBanditsAboveM = 300;
constexpr float kSmokesBelow = 0.6F;

void Require(const Status& status) {
  if (!status.ok()) throw std::runtime_error(status.message);
}

Options OptionsFor(const Outing::Base& base, const Vec3& middle) {
  const Setup& setup = base.setup;
  return {.address = setup.address,
          .token = setup.access.token,
          .tls = setup.access.tls,
          .axes = Axes::Earth(middle.x, middle.y),
          .seed = arena::Dice(setup.seed, base.score.sorties).Bits(),
          .give_up_after = std::chrono::seconds(5),
          .link_is_encrypted = setup.access.link_is_encrypted,
          .terrain = {.fill_tile = [&ground = base.elevation](const Tile& tile) {
            return ground.Fill(tile);
          }}};
}

}  // namespace

Outing::Outing(const Base& base, const Frame& first)
    : base_(base),
      middle_(first.state.place),
      last_(first),
      pilots_(OptionsFor(base, middle_)),
      fleet_(first, base.elevation),
      squad_{kFriends, {kPlayer}, base.setup.formation, base.setup.spacing_m} {
  ++base_.score.sorties;
  for (const size_t side : {0, 1})
    Require(pilots_.DefineDoctrine(absl::StrCat("side ", side + 1),
                                   base_.setup.skills[side].Doctrine()));
  Require(pilots_.DefineVehicle(
      "player", PlayerType(base_.setup.player, first).Sheet() + jsbsim::Guns::Sheet()));
  // The player chose the route, so the autopilot does not leave it for home, nor the aircraft by
  // parachute.
  Require(pilots_.DefineDoctrine(
      "autopilot",
      "survival { return_below_health: 0 flee_below_health: 0 bail_out_below_health: 0 }"));
  pilots_.Spawn({.id = kPlayer,
                 .vehicle = "player",
                 .team = 1,
                 .flown_by = FlownBy::kHost,
                 .doctrine = "autopilot",
                 .name = "Player"});
  if (base_.trace.is_on()) pilots_.Explain(kPlayer);
  pilots_.SetAir({.wind = arena::ToNed(first.wind)});
  if (base_.setup.wingmen.count > 0) LaunchWingmen();
  if (base_.setup.bandits.count > 0) LaunchBandits();
}

Outing::~Outing() {
  base_.autopilot.LetGo();
  base_.cockpit.Show({});
}

void Outing::Enlist(const Combatant& one, size_t side) {
  const std::string vehicle =
      absl::StrCat(one.type->hangar->model().name, side == 0 ? "" : " bandit");
  Require(pilots_.DefineVehicle(vehicle, SheetOf(*one.type)));
  pilots_.Spawn({.id = one.id,
                 .vehicle = vehicle,
                 .team = one.team,
                 .doctrine = absl::StrCat("side ", side + 1),
                 .name = one.name});
  if (base_.trace.is_on()) pilots_.Explain(one.id);
}

void Outing::LaunchWingmen() {
  const Setup::Flight& flight = base_.setup.wingmen;
  const jsbsim::Game& type = base_.apron.TypeFor(flight, 0, last_);
  const double heading_rad = last_.state.heading_rad();
  for (int number = 1; number <= flight.count; ++number) {
    const int rank = (number + 1) / 2;
    const btVector3 slot = btVector3(-rank - 1, number % 2 == 1 ? -rank : rank, 0) * kLaunchApartM;
    Vec3 place = arena::Moved(last_.state.place, slot.rotate({0, 0, 1}, -heading_rad));
    place.z = std::max(place.z, base_.elevation.SurfaceAt(place) + kLeastLaunchHeightM);
    const Combatant& one = fleet_.Launch(absl::StrCat("Wing", number + 1), 1, type, place,
                                         heading_rad, (last_.state.velocity - last_.wind).length());
    Enlist(one, 0);
    squad_.member_ids.push_back(one.id);
  }
  pilots_.SetSquad(squad_);
  base_.cockpit.Say(flight.count == 1
                        ? "Your wingman is joining up."
                        : absl::StrCat("Your ", flight.count, " wingmen are joining up."));
}

void Outing::LaunchBandits() {
  const Setup& setup = base_.setup;
  const jsbsim::Game& type = base_.apron.TypeFor(setup.bandits, 1, last_);
  const int clock =
      1 + static_cast<int>(arena::Dice(setup.seed, 100 + base_.score.sorties).Between(0, 12));
  const double bearing_rad = last_.state.heading_rad() + btRadians(30 * clock);
  const btVector3 out = jsbsim::Towards(bearing_rad);
  Squad squad{.id = kBandits};
  for (int number = 0; number < setup.bandits.count; ++number) {
    const btVector3 aside = out.cross({0, 0, 1}) + out;
    Vec3 place =
        arena::Moved(last_.state.place, out * setup.range_m + aside * (number * kLaunchApartM));
    place.z = std::max<double>(place.z, base_.elevation.SurfaceAt(place) + kLeastLaunchHeightM) +
              kBanditsAboveM;
    const Combatant& one = fleet_.Launch(absl::StrCat("Bandit", number + 1), 2, type, place,
                                         bearing_rad + SIMD_PI, type.speed_mps);
    Enlist(one, 1);
    squad.member_ids.push_back(one.id);
  }
  pilots_.SetSquad(squad);
  pilots_.GiveSquadOrder(kBandits, Engage{});
  base_.cockpit.Say(absl::StrFormat("%d bandit%s, %d o'clock high, %.1f km.", setup.bandits.count,
                                    setup.bandits.count == 1 ? "" : "s", clock,
                                    setup.range_m / 1000));
}

bool Outing::IsOutgrown(const Frame& frame) const {
  return arena::LineBetween(middle_, frame.state.place).length() > kTheatreM;
}

std::optional<Order> Outing::OrderFor(Call call) {
  switch (call) {
    case Call::kAttack:
      return AttackMyTarget{};
    case Call::kCover:
      return CoverMe{};
    case Call::kEngage:
      return Engage{};
    case Call::kBreak:
      return BreakFormation{};
    case Call::kRejoin:
      return Regroup{};
    case Call::kHoldFire:
    case Call::kWeaponsFree:
      squad_.hold_fire = call == Call::kHoldFire;
      return std::nullopt;
    default:
      squad_.formation =
          static_cast<Formation>(static_cast<int>(Formation::kWedge) + static_cast<int>(call) -
                                 static_cast<int>(Call::kWedge));
      return std::nullopt;
  }
}

bool Outing::HasEnemyAhead() {
  const btVector3 nose = quatRotate(last_.state.attitude, {1, 0, 0});
  return std::ranges::any_of(fleet_.all(), [&](const Combatant& one) {
    return one.team == 2 && one.is_fighting() &&
           nose.angle(arena::LineBetween(last_.state.place, one.state.place)) < btRadians(30);
  });
}

void Outing::Obey(Call call) {
  if (!fleet_.Find(kPlayer).is_fighting())
    return base_.cockpit.Say("You are out of the fight. Start again from the Sortie menu.");
  if (call == Call::kAutopilot) return base_.autopilot.Engage(pilots_, kPlayer, last_);
  if (call == Call::kRelease) return base_.autopilot.Release(pilots_);
  if (squad_.member_ids.size() < 2) return base_.cockpit.Say("You have no wingmen to call.");
  if (call == Call::kAttack && !HasEnemyAhead())
    return base_.cockpit.Say(
        "No enemy is within 30 degrees of your nose. Point at one, or call \"Engage bandits\".");
  base_.cockpit.Say(absl::StrCat("You: \"", kCallNames[static_cast<size_t>(call)].label, "\""));
  if (const std::optional<Order> order = OrderFor(call)) {
    pilots_.GiveSquadOrder(kFriends, *order);
  } else {
    pilots_.SetSquad(squad_);
  }
}

void Outing::Advance(const Frame& frame) {
  if (frame.wind.distance(fleet_.wind()) > kWindChangeMps) {
    fleet_.SetWind(frame.wind);
    pilots_.SetAir({.wind = arena::ToNed(frame.wind)});
  }
  Autopilot& autopilot = base_.autopilot;
  Controls& stick = fleet_.Find(kPlayer).controls;
  stick = autopilot.is_engaged() ? autopilot.controls() : Controls();
  stick.fire |= frame.fires ? 1U : 0U;

  const double gap_s = frame.time_s - last_.time_s;
  const int ticks = std::max(static_cast<int>(std::ceil(gap_s / kLongestTickS)), 1);
  for (int tick = 1; tick <= ticks; ++tick) {
    const double time_s = tick < ticks ? last_.time_s + gap_s * tick / ticks : frame.time_s;
    Report(fleet_.FlyTo(time_s, last_, frame), time_s);
    // What was worked out on the way never reached FlightGear.
    if (tick > 1 && autopilot.is_engaged()) pilots_.SetApplied(kPlayer, autopilot.controls());
    AskPilots(time_s, frame);
  }
  autopilot.Steer(pilots_);
  last_ = frame;
  Show(frame);
}

void Outing::AskPilots(double time_s, const Frame& frame) {
  // A world has one delay, so while FlightGear's counts, the others' commands wait as long.
  const double delay_s = base_.autopilot.is_engaged() ? std::min(frame.step_s, kLongestTickS) : 0;
  pilots_.SetCommandDelay(std::max(delay_s, jsbsim::kStepS));
  for (const Combatant& one : fleet_.all()) {
    if (!one.is_fighting()) continue;
    State state =
        (one.aircraft ? fleet_.StateAt(one, time_s) : Between(last_, frame, time_s)).ForPilots();
    state.on_ground = one.id == kPlayer && frame.on_ground;
    pilots_.SetState(one.id, state);
  }
  Require(pilots_.Step(time_s, std::chrono::seconds(20)));
  for (Combatant& one : fleet_.all()) {
    const Commands commands = pilots_.CommandsFor(one.id);
    if (one.aircraft && commands.source != Commands::Source::kNone)
      one.delayed.emplace_back(time_s + delay_s - jsbsim::kStepS, commands.controls);
  }
  for (const Event& event : pilots_.TakeEvents()) Hear(event);
  for (const Problem& problem : pilots_.TakeProblems()) {
    if (problems_.insert(absl::StrCat(problem.ship_id.value_or(0), problem.field)).second)
      base_.cockpit.Say("Sortie: " + problem.message);
  }
  std::vector<std::string>& recordings = base_.score.recordings;
  if (!pilots_.recording().empty() && std::ranges::count(recordings, pilots_.recording()) == 0)
    recordings.push_back(pilots_.recording());
}

void Outing::Hear(const Event& event) {
  base_.autopilot.Hear(event);
  const auto name_of = [&](ShipId id) { return id == kPlayer ? "Lead" : fleet_.Find(id).name; };
  if (event.kind == Event::Kind::kRadio && fleet_.Find(event.ship_id).team == 1)
    base_.cockpit.Say(arena::RadioLine(event, name_of));
  if (event.kind == Event::Kind::kBailOut && event.ship_id != kPlayer)
    base_.cockpit.Say(name_of(event.ship_id) + " has bailed out.");
}

void Outing::Report(const Fleet::News& news, double time_s) {
  for (const Fleet::Shot& shot : news.shots)
    pilots_.ReportShot(shot.shooter, shot.round.place, arena::ToNed(shot.round.velocity));
  for (const auto& [target_id, shooter_id] : news.hits) {
    const Combatant& target = fleet_.Find(target_id);
    pilots_.ReportHit(target_id, shooter_id);
    pilots_.SetHealth(target_id, target.health());
    if (shooter_id == kPlayer) {
      ++base_.score.hits_by_player;
      hit_reports_.Gave(target.name, target.health());
    } else if (target_id == kPlayer) {
      ++base_.score.hits_on_player;
      hit_reports_.Took(fleet_.Find(shooter_id).name, target.health());
    }
  }
  hit_reports_.Flush(time_s, base_.cockpit, /*is_urgent=*/!news.losses.empty());
  for (const Fleet::Loss& loss : news.losses) Report(loss);
}

void Outing::Report(const Fleet::Loss& loss) {
  const Combatant& lost = fleet_.Find(loss.id);
  Score& score = base_.score;
  const bool is_player = loss.id == kPlayer;
  ++(is_player ? score.player_lost : lost.team == 1 ? score.wingmen_lost : score.bandits_lost);
  if (loss.shooter == kPlayer) ++score.kills_by_player;
  if (!loss.shooter && !is_player) ++score.crashes;
  base_.cockpit.Say(
      loss.shooter ? absl::StrCat(fleet_.Find(*loss.shooter).name, " shot down ",
                                  is_player ? "your aircraft" : lost.name, ".")
                   : absl::StrCat(lost.name, is_player ? " are" : " is", " lost ", loss.how, "."));
  if (is_player) base_.autopilot.LetGo();
  pilots_.Remove(loss.id, /*destroyed=*/true);
  std::erase(squad_.member_ids, loss.id);
  const bool is_won =
      lost.team == 2 && std::ranges::none_of(fleet_.all(), [](const Combatant& one) {
        return one.team == 2 && one.is_fighting();
      });
  if (is_player || is_won)
    base_.cockpit.Say("The fight is over. Start again from the Sortie menu.");
}

void Outing::Show(const Frame& frame) {
  std::vector<Sighting> sightings;
  for (const Combatant& one : fleet_.all()) {
    if (!one.aircraft && one.id != kPlayer) continue;
    const arena::GeoState state = one.aircraft ? fleet_.StateAt(one, frame.time_s) : frame.state;
    if (one.aircraft) {
      sightings.push_back({.callsign = one.name,
                           .look = one.team == 1 ? Look::kFriend : Look::kEnemy,
                           .state = state,
                           .controls = one.controls,
                           .smokes = one.health() < kSmokesBelow});
    }
    if (!base_.trace.is_on()) continue;
    const Explanation* why = pilots_.ExplanationFor(one.id);
    base_.trace.Add({frame.time_s, one.name, state, base_.elevation.SurfaceAt(state.place),
                     one.aircraft ? std::nullopt : std::optional(frame.ground_m), one.controls,
                     one.health(), why != nullptr ? why->state : ""});
  }
  base_.cockpit.Show(std::move(sightings));
}

}  // namespace sortie::flightgear
