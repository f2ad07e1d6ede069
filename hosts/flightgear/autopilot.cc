#include "hosts/flightgear/autopilot.h"

#include <fstream>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "hosts/arena/order_reader.h"
#include "hosts/arena/timeline.h"
#include "sortie/reflection.h"

namespace sortie::flightgear {

std::vector<arena::Mission::Task> LoadOrders(const std::string& path) {
  std::error_code ignored;
  std::ifstream file(path, std::ios::binary);
  if (!file || !std::filesystem::is_regular_file(path, ignored))
    throw std::runtime_error(path + ": no such file of orders, or it cannot be read");
  std::ostringstream text;
  text << file.rdbuf();
  const arena::JsonPlace root = arena::JsonPlace::Parse(text.str(), path);
  root.Allow({"description", "orders"});
  const std::vector<arena::JsonPlace> places = root.At("orders").List(1, 250);
  for (const arena::JsonPlace& place : places)
    place.At("order").OneOf({"go_to", "patrol", "follow_path", "hold", "guard", "engage", "steer"});
  std::vector<arena::Mission::Task> tasks = arena::ReadOrders(root, {{}, {}});
  for (size_t i = 0; i < tasks.size(); ++i) {
    ForEachValue<Vec3>(tasks[i].order, [&](const FieldInfo& field, Vec3& place) {
      if (field.is_point && (std::abs(place.x) > 90 || std::abs(place.y) > 180))
        places[i].Fail("a position is [degrees north, degrees east, metres above sea level]");
    });
  }
  return tasks;
}

void Autopilot::Engage(World& pilots, ShipId player, const Frame& frame) {
  constexpr double kStraightOnM = 400'000;
  if (is_engaged()) return;
  if (frame.on_ground) return cockpit_.Say("The autopilot takes over only in the air.");
  player_ = player;
  controls_ = {.throttle = static_cast<float>(frame.throttle)};
  pilots.HandOver(player, FlownBy::kSortie);
  for (const arena::Mission::Task& task : left_)
    given_.push_back(pilots.AppendOrder(player, task.order));
  if (left_.empty()) {
    const btVector3 track = frame.state.velocity * btVector3(1, 1, 0);
    pilots.GiveOrder(player, GoTo{arena::Moved(frame.state.place,
                                               btVector3(track).safeNormalize() * kStraightOnM)});
  }
  cockpit_.Say(left_.empty() ? "Autopilot: I have control, and hold this course and height."
                             : absl::StrCat("Autopilot: I have control, with ", left_.size(),
                                            left_.size() == 1 ? " order" : " orders", " to fly."));
}

void Autopilot::Release(World& pilots) {
  if (player_) pilots.HandOver(*player_, FlownBy::kHost);
  LetGo();
}

void Autopilot::LetGo() {
  if (!std::exchange(player_, std::nullopt)) return;
  given_.clear();
  cockpit_.Steer({.throttle = controls_.throttle});
  cockpit_.Say("Autopilot: you have control.");
}

void Autopilot::Hear(const Event& event) {
  const auto given = std::ranges::find(given_, event.order_id);
  if (event.kind != Event::Kind::kOrderOutcome || given == given_.end()) return;
  const auto task = left_.begin() + (given - given_.begin());
  cockpit_.Say(absl::StrCat("Autopilot: order ", ++score_.orders_ended, ", ", task->kind, ": ",
                            arena::OutcomeWords(event.outcome), "."));
  left_.erase(task);
  given_.erase(given);
}

void Autopilot::Steer(const World& pilots) {
  if (!player_) return;
  const Commands commands = pilots.CommandsFor(*player_);
  if (commands.source == Commands::Source::kNone) return;
  controls_ = commands.controls;
  cockpit_.Steer(controls_);
}

}  // namespace sortie::flightgear
