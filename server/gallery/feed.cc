#include "server/gallery/feed.h"

namespace sortie::server {
namespace {

// In a world of up to so many, every pilot is explained, so that any can be looked back on.
constexpr int kMostAllExplained = 32;
constexpr double kReasonsEveryS = 0.1;
// A large world is sampled less often, down to once a second.
constexpr double kMostPosesPerS = 10'000;
constexpr size_t kPiecesPerSample = 250;
constexpr int kMostUnflushedTicks = 8;
constexpr double kFineAboveHz = 15;
constexpr double kRoundingS = 1e-4;

v1::Axes PilotsAxes() {
  v1::Axes axes;
  axes.mutable_custom()->set_forward(v1::Axes::DIRECTION_PLUS_X);
  axes.mutable_custom()->set_right(v1::Axes::DIRECTION_MINUS_Y);
  axes.mutable_custom()->set_up(v1::Axes::DIRECTION_PLUS_Z);
  return axes;
}

bool IsDue(double now_s, double every_s, double& at_s) {
  if (now_s < at_s - kRoundingS) return false;
  at_s = now_s + every_s;
  return true;
}

}  // namespace

Feed::Feed(std::shared_ptr<Outbox> outbox)
    : outbox_(std::move(outbox)), chronicle_(kPiecesPerSample), pilots_frame_(PilotsAxes()) {}

bool Feed::AskFor(const v1::Tick& tick, std::vector<uint64_t>& ids) {
  wish_ = outbox_->wish();
  explained_ = few_pilots_;
  if (wish_.ship_id && std::ranges::count(explained_, *wish_.ship_id) == 0)
    explained_.push_back(*wish_.ship_id);
  ids.insert(ids.end(), explained_.begin(), explained_.end());
  return !few_pilots_.empty() || tick.time_s() + lead_s_ >= reasons_at_s_ - kRoundingS;
}

void Feed::Show(const v1::FlyRequest& request, const Session& session) {
  tidings_.Take(request);
  if (!request.has_tick()) return;
  const v1::FlyResponse* response = session.response();
  const Moment moment{session, tidings_, request.tick(),
                      response != nullptr ? &response->reply() : nullptr};
  lead_s_ = moment.time_s() - request.tick().time_s();
  if (moment.reply != nullptr) {
    const auto& pilots = moment.reply->commands().ship_ids();
    few_pilots_.assign(pilots.begin(),
                       pilots.size() <= kMostAllExplained ? pilots.end() : pilots.begin());
  }
  cast_.Update(moment);
  const double hz = std::clamp(
      kMostPosesPerS / static_cast<double>(session.world().ship_count() + 1), 1.0, wish_.hz);
  const bool keeps_up = !outbox_->is_backed_up();
  const bool is_sampled =
      keeps_up && moment.reply != nullptr && IsDue(moment.time_s(), 1 / hz, sample_at_s_);
  chronicle_.Write(moment, cast_, {is_sampled, hz > kFineAboveHz, keeps_up});
  if (keeps_up && moment.reply != nullptr)
    WriteReasons(moment, is_sampled && IsDue(moment.time_s(), kReasonsEveryS, reasons_at_s_));
  // The host's clock may be paused, and no sample due for long.
  if (!is_sampled && ++unflushed_ticks_ < kMostUnflushedTicks) return;
  unflushed_ticks_ = 0;
  Flush();
}

void Feed::WriteReasons(const Moment& moment, bool is_due) {
  const pilot::World& world = moment.world();
  const auto write = [&](uint64_t id, bool is_known) {
    const pilot::Ship* ship = world.Find(id);
    if (ship == nullptr || !ship->present) return;
    chronicle_.reasons.Write(
        *ship, {is_known ? world.ExplanationOf(ship->handle) : nullptr, &pilots_frame_}, moment,
        cast_, chronicle_.lines);
  };
  for (const uint64_t id : explained_) {
    if (is_due || chronicle_.IsHighlighted(id)) write(id, /*is_known=*/true);
  }
  if (last_explained_ != explained_) {
    for (const uint64_t id : std::exchange(last_explained_, explained_)) {
      if (std::ranges::count(explained_, id) == 0) write(id, /*is_known=*/false);
    }
  }
  if (!is_due && few_pilots_.empty()) return;
  for (const pilot::DecisionSummary& one : world.summaries()) {
    chronicle_.reasons.Write(world.ships()[one.ship.slot],
                             {one.state, one.state_reason, one.maneuver, one.maneuver_reason},
                             cast_, chronicle_.lines);
  }
  chronicle_.reasons.Flush(chronicle_.lines);
}

}  // namespace sortie::server
