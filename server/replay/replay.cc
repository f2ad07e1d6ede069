#include "server/replay/replay.h"

#include <stdexcept>

#include "absl/strings/str_format.h"
#include "server/recording/format.h"
#include "server/recording/without_bulk.h"

namespace sortie::server {
namespace {

Limits RecordedLimits(const v1::Exchange& opening) {
  const v1::Limits& recorded = opening.response().greeting().limits();
  return {.max_ships = recorded.max_ships(),
          .max_triangles = recorded.max_triangles(),
          .max_pieces = recorded.max_pieces(),
          .max_definitions = recorded.max_definitions(),
          .max_orders_per_ship = recorded.max_orders_per_ship(),
          .max_level_extent_m = recorded.max_level_extent_m()};
}

}  // namespace

Replay::Replay(const std::string& path, int threads) : reader_(path), pool_(threads) {}

v1::Exchange* Replay::Read() {
  constexpr int kShipsWorthAThread = 500;
  v1::Exchange* read = next_.valid() ? next_.get() : reader_.Next();
  if (read == nullptr || pool_.size() == 1 ||
      read->request().tick().states().ship_ids_size() < kShipsWorthAThread)
    return read;
  present_.Swap(read);
  next_ = std::async(std::launch::async, [this] { return reader_.Next(); });
  return &present_;
}

bool Replay::Next() {
  for (exchange_ = Read(); exchange_ != nullptr; exchange_ = Read()) {
    v1::FlyRequest& request = *exchange_->mutable_request();
    if (!session_) session_.emplace(RecordedLimits(*exchange_), pool_);
    if (explained_ && request.has_tick()) {
      v1::Tick& asked = *request.mutable_tick();
      asked.clear_explain_ids();
      for (const uint64_t id : asked.states().ship_ids()) {
        if (explained_(id)) asked.add_explain_ids(id);
      }
    }
    const v1::Reply& reply = exchange_->response().reply();
    session_->SetServerState(
        {.thinking_share = reply.has_thinking_share() ? reply.thinking_share() : 1,
         .draining = reply.draining()});
    const absl::Status status = session_->Handle(request, /*fly=*/exchange_->has_response());
    if (!status.ok()) {
      throw std::runtime_error(
          absl::StrFormat("the recording, from build %s, cannot be replayed after %.2f s: %s",
                          reader_.header().build(), time_s(), status.message()));
    }
    tidings_.Take(request);
    if (!request.has_tick()) continue;
    Compare();
    if (explained_) FindReasons();
    return true;
  }
  return false;
}

void Replay::Compare() {
  matches_ = true;
  if (recorded() == nullptr) return;
  const WithoutBulk brief(session_->response());
  const v1::Reply& again = session_->response()->reply();
  const auto are_same = [&](const auto& flown, const auto& recorded_part) {
    if (!flown.SerializeToString(&flown_bytes_) ||
        !recorded_part.SerializeToString(&recorded_bytes_))
      throw std::runtime_error("a reply is too large to compare");
    return flown_bytes_ == recorded_bytes_;
  };
  // Asking for other explanations changes the rest of the reply.
  if (!explained_ && are_same(again, *recorded())) return;
  const bool same_commands = are_same(again.commands(), recorded()->commands());
  if (!same_commands && !diverged_at_s_) diverged_at_s_ = time_s();
  matches_ = explained_ && same_commands;
}

void Replay::FindReasons() {
  for (const auto& [id, destroyed] : tidings_.removed()) {
    if (world().Find(id) == nullptr) reasons_.Forget(id);
  }
  if (recorded() != nullptr)
    reasons_.Update(*exchange_, session_->response()->reply(), world(), explained_);
}

std::string Replay::DescribeDivergence() const {
  if (!diverged_at_s_) return "";
  const std::string& build = reader_.header().build();
  return absl::StrFormat(
      "From %.2f s on, %s. %s", *diverged_at_s_,
      reader_.format() < 2
          ? "the pilots' reasons can no longer be recomputed for certain, because this program "
            "does not fly all the recorded commands, and format 1 stores no decisions"
          : "this program does not fly all the recorded commands, so where they differ it has the "
            "decisions as they were recorded, without the detail",
      build == BuildId()
          ? "It is the same build, so the recording was made on another kind of processor, or is "
            "damaged."
          : absl::StrFormat("The recording is from build %s, and this is %s.", build, BuildId()));
}

}  // namespace sortie::server
