#include "hosts/arena/game_run.h"

#include <algorithm>
#include <cmath>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "hosts/arena/model_draw.h"
#include "hosts/arena/trace.h"

namespace sortie::arena {
namespace {

constexpr double kStartSpacingM = 16;
constexpr double kExplainEveryS = 0.25;

MatchOptions ForRun(MatchOptions options, int run) {
  options.seed = Dice(options.seed, run).Bits();
  return options;
}

}  // namespace

ShipSpec ShipFor(const Game& game, int run) {
  Dice dice(game.match.seed, 7'000'000 + run);
  return game.ship.rotor ? DrawRotorcraft(game.ship, dice) : DrawModel(game.model, game.ship, dice);
}

std::string GameRun::DoctrineName(int side) { return absl::StrCat("side ", side + 1); }

GameRun::GameRun(const Game& game, int run, hosts::RunControl& control)
    : game_(game),
      ship_(ShipFor(game, run)),
      run_(run),
      control_(control),
      match_(ForRun(game.match, run), game.stage) {
  for (int side = 0; side < 2; ++side) {
    const Status status =
        match_.pilots().DefineDoctrine(DoctrineName(side), game.skills[side].Doctrine());
    if (!status.ok()) throw std::runtime_error(status.message);
  }
}

void GameRun::Spawn(ShipId id, uint32_t team, int side, const std::string& name,
                    const btVector3& position, double heading_rad) {
  const ShipSpec& declared = ship_;
  Craft craft{.id = id,
              .team = team,
              .spec = declared.Scaled(game_.thrust_scale, game_.thrust_scale),
              .pose = btTransform(btQuaternion({0, 0, 1}, heading_rad), position)};
  craft.Trim(declared.cruise_mps * std::sqrt(kSeaLevelDensity / AirDensity(position.z())),
             game_.match.wind);
  match_.Spawn(craft, declared, {.doctrine = DoctrineName(side), .name = name});
}

void GameRun::ScatterRocks(Dice& dice) {
  if (!game_.rocks) return;
  std::vector<btVector3> starts;
  for (const auto& [id, craft] : match_.crafts()) starts.push_back(craft.position());
  for (const Rock& rock : arena::ScatterRocks(game_.ship.planar, starts, dice))
    match_.AddRock(rock);
}

void GameRun::ShowProblems() {
  for (const Problem& problem : match_.pilots().TakeProblems()) {
    ++problems_;
    std::cerr << absl::StrCat("sortie-arena: the server reports: ", problem.message, "\n");
  }
}

void GameRun::StepExplained() {
  World& pilots = match_.pilots();
  for (const auto& [id, craft] : match_.crafts()) pilots.Explain(id);
  match_.Step(1 / game_.hz);
  const double since_s = match_.time_s() - std::exchange(explained_s_, match_.time_s());
  for (const auto& [id, craft] : match_.crafts()) {
    const Explanation* why = pilots.ExplanationFor(id);
    if (why != nullptr && !why->maneuver.empty()) {
      maneuver_s_[why->maneuver] += since_s;
      if (std::exchange(maneuvers_[id], why->maneuver) != why->maneuver) ++maneuver_changes_;
    }
    if (game_.traces)
      trace_ += TraceRow(run_, match_.time_s(), craft, why != nullptr ? *why : Explanation());
    pilots.Explain(id, /*on=*/false);
  }
}

bool GameRun::Step() {
  if (static_cast<double>(ticks_) >= game_.seconds * game_.hz - 1e-6 || control_.abandoned)
    return false;
  ++ticks_;
  const double every_s = game_.traces ? kTraceEveryS : kExplainEveryS;
  if (game_.ship.airframe && match_.time_s() + 1.5 / game_.hz > explained_s_ + every_s) {
    StepExplained();
  } else {
    match_.Step(1 / game_.hz);
  }
  ShowProblems();
  events_ = match_.TakeEvents();
  control_.done_share = match_.time_s() / game_.seconds;
  return true;
}

Result GameRun::Finish() {
  if (!control_.abandoned) {
    match_.TellStates();
    match_.Ask();
  }
  Result result{match_.figures(), {match_.pilots().recording()}, std::move(trace_)};
  result.figures.maneuver_s = maneuver_s_;
  result.figures.maneuver_changes = maneuver_changes_;
  result.figures.problems = problems_;
  for (const auto& [id, craft] : match_.crafts()) {
    if (!craft.spec.rotor) continue;
    for (const auto& [key, value] :
         {std::pair("stick_reversals_per_s", craft.rotor.reversals_per_s()),
          {"in_wake_s", craft.rotor.in_wake_s}})
      result.figures.worsts[key] = std::max(result.figures.worsts[key], value);
    result.figures.worsts["cruise_mps"] = craft.spec.cruise_mps;
  }
  return result;
}

std::vector<btVector3> SpreadOut(const std::vector<btVector3>& spots, int count) {
  std::vector<btVector3> taken;
  for (const btVector3& spot : spots) {
    if (std::ranges::any_of(
            taken, [&](const btVector3& other) { return other.distance(spot) < kStartSpacingM; }))
      continue;
    taken.push_back(spot);
    if (std::ssize(taken) == count) return taken;
  }
  throw std::runtime_error(absl::StrCat("the level has room to start only ", taken.size(), " of ",
                                        count, " ships; lower --ships, or use a larger level"));
}

}  // namespace sortie::arena
