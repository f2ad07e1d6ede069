#pragma once

#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "pilot/core/workers.h"
#include "server/limits.h"
#include "server/session/ship_label.h"
#include "sortie/v1/service.pb.h"

namespace sortie::pilot {
class World;
struct Ship;
}  // namespace sortie::pilot

namespace sortie::server {

class Frame;

// What a reply says about the server. Of all that, only the thinking share changes a flight.
struct ServerState {
  float thinking_share = 1;  // A lockstep world ignores it.
  bool draining = false;
};

// One world, from its host's messages to the answers. It knows nothing of gRPC or of the wall
// clock, so a replay drives it as a stream does.
class Session {
 public:
  Session(const Limits& limits, pilot::Workers& workers);
  ~Session();

  // Takes the next message. A tick is flown only if `fly`; otherwise it just takes effect. After a
  // failure the session is over, and the status says why.
  absl::Status Handle(const v1::FlyRequest& request, bool fly);

  // The answer to the last message, or null. Valid until the next one.
  const v1::FlyResponse* response() const { return answered_ ? &response_ : nullptr; }

  // For the ticks that are flown from now on.
  void SetServerState(const ServerState& state) { server_state_ = state; }
  // For the greeting. While it is not empty, the world summarizes its pilots' decisions.
  void SetRecording(const std::string& file_name) { recording_ = file_name; }
  // From now on the world explains these ships to World::ExplanationOf, and may summarize all its
  // pilots' decisions. No reply changes.
  void SetWatched(std::vector<uint64_t> ids, bool summarizes) {
    watched_ = std::move(ids);
    summarizes_ = summarizes;
  }
  // Goes out with the next reply.
  void ReportProblem(v1::Problem::Code code, const std::string& message);

  bool is_open() const { return world_ != nullptr; }
  // These three need an open world.
  const ShipLabel& LabelOf(const pilot::Ship& ship) const;
  const pilot::World& world() const;
  const Frame& frame() const;

  bool real_time() const { return real_time_; }

 private:
  class OpenWorld;

  void Open(const v1::Open& open);
  void Fly();
  void Dispatch(const v1::FlyRequest& request, bool fly);

  Limits limits_;
  pilot::Workers& workers_;
  std::unique_ptr<OpenWorld> world_;
  std::string recording_;
  std::vector<uint64_t> watched_;
  bool summarizes_ = false;
  ServerState server_state_;
  v1::FlyResponse response_;
  bool answered_ = false;
  bool real_time_ = false;
};

}  // namespace sortie::server
