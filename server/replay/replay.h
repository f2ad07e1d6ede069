#pragma once

#include <functional>
#include <future>
#include <optional>
#include <vector>

#include "pilot/engine/world.h"
#include "server/recording/reader.h"
#include "server/replay/reasons.h"
#include "server/session/frame.h"
#include "server/viewer/tidings.h"
#include "server/worker_pool.h"

namespace sortie::server {

// Flies a recording's inputs again, a tick at a time. What was flown and what was decided come from
// the file. The detail of a pilot's reasons is worked out afresh, and is to be believed only while
// the commands that come with it match the recorded ones.
class Replay {
 public:
  // Throws std::runtime_error.
  Replay(const std::string& path, int threads);

  // Asks for these ships' explanations instead of those that the host asked for.
  void ExplainOnly(std::function<bool(uint64_t ship_id)> wanted) { explained_ = std::move(wanted); }

  // Moves to the next tick, flown or skipped. Throws when the inputs cannot be taken at all.
  bool Next();

  // Starts at the host's first time and follows it, except that it never goes back.
  double time_s() const { return tidings_.time_s(); }
  const v1::Tick& tick() const { return exchange_->request().tick(); }
  // Null for a tick that was skipped.
  const v1::Reply* recorded() const {
    return exchange_->has_response() ? &exchange_->response().reply() : nullptr;
  }
  bool matches() const { return matches_; }
  std::optional<double> diverged_at_s() const { return diverged_at_s_; }

  // For a ship that ExplainOnly wants, on a tick that was flown. Valid until the next call.
  Reasons ReasonsOf(uint64_t ship_id) const { return reasons_.Of(ship_id); }
  // What is missing after a divergence, and why, as sentences.
  std::string DescribeDivergence() const;

  // These four are valid after the first tick.
  Moment moment() const { return {*session_, tidings_, tick(), recorded()}; }
  const pilot::World& world() const { return session_->world(); }
  const Frame& frame() const { return session_->frame(); }
  const RecordingReader& reader() const {
    if (next_.valid()) next_.wait();
    return reader_;
  }

 private:
  // Null after the last.
  v1::Exchange* Read();
  void Compare();
  void FindReasons();

  RecordingReader reader_;
  WorkerPool pool_;
  std::optional<Session> session_;
  std::function<bool(uint64_t)> explained_;
  ReasonFinder reasons_;
  v1::Exchange* exchange_ = nullptr;
  Tidings tidings_;
  bool matches_ = true;
  std::optional<double> diverged_at_s_;
  std::string flown_bytes_;
  std::string recorded_bytes_;
  // In a large world the next exchange is read while this one is flown.
  v1::Exchange present_;
  std::future<v1::Exchange*> next_;
};

}  // namespace sortie::server
