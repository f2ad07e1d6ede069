#pragma once

#include <string>
#include <vector>

#include "pilot/core/ship.h"
#include "sortie/v1/radio.pb.h"

namespace sortie::pilot {

// What has been said since the host last heard.
class Radio {
 public:
  struct Call {
    v1::Radio::Call call;
    ShipId ship_id;
    std::optional<ShipId> to_id;
    std::optional<ShipId> target_id;
    Position target_position;
    bool from_airfield = false;
    std::string airfield;
    std::string runway;
  };

  Radio() { calls_.reserve(64); }

  void Say(const Ship& speaker, v1::Radio::Call call, const Ship* to = nullptr,
           const Ship* target = nullptr) {
    if (!speaker.vehicle->has_radio() || (to != nullptr && !to->vehicle->has_radio())) return;
    calls_.push_back({call, speaker.id, to != nullptr ? std::optional(to->id) : std::nullopt,
                      target != nullptr ? std::optional(target->id) : std::nullopt,
                      target != nullptr ? target->motion.position : Position::Zero()});
  }
  // A call that is acknowledged.
  void Tell(const Ship& speaker, v1::Radio::Call call, const Ship& to,
            const Ship* target = nullptr) {
    Say(speaker, call, &to, target);
    Say(to, v1::Radio::CALL_ACKNOWLEDGED, &speaker);
  }
  // A call between a ship and an airfield.
  void Exchange(const Ship& ship, v1::Radio::Call call, bool from_airfield, std::string airfield,
                std::string runway) {
    if (!ship.vehicle->has_radio()) return;
    calls_.push_back({call,
                      ship.id,
                      {},
                      {},
                      Position::Zero(),
                      from_airfield,
                      std::move(airfield),
                      std::move(runway)});
  }

  const std::vector<Call>& calls() const { return calls_; }
  void Clear() { calls_.clear(); }

 private:
  std::vector<Call> calls_;
};

}  // namespace sortie::pilot
