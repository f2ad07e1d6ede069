#include "server/worlds/world_stream.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/operations/log.h"
#include "server/operations/machine.h"

namespace sortie::server {
namespace {

using namespace std::chrono_literals;

// A stream takes a world's place, so it may not wait for the whole idle limit to say anything.
constexpr double kLongestWaitForOpenS = 30;
constexpr auto kLongestWaitForLastWrite = 2s;
// Busy also comes, less often, for a while after the last message. The next may be on a slow road.
constexpr auto kBusyEvery = 50ms;
constexpr auto kWaitingEvery = 250ms;
constexpr auto kWaitingFor = 10s;
// These two only choose a queue of the pool.
constexpr auto kWorkPerBuildingByte = 20ns;
constexpr auto kWorkPerByte = 2ns;

}  // namespace

WorldStream::WorldStream(const Facilities& facilities, uint64_t number, std::string peer,
                         Wire& wire, std::function<void(const absl::Status&)> on_done)
    : facilities_(facilities),
      number_(number),
      peer_(std::move(peer)),
      wire_(wire),
      on_done_(std::move(on_done)),
      claim_(facilities.memory),
      world_(std::in_place, facilities, claim_, gallery_) {}

Clock::duration WorldStream::ExpectedWork() const {
  const auto building_bytes = static_cast<int64_t>(
      inbox_.building_bytes() > 0 ? inbox_.building_bytes() + world_->unfinished_shape_bytes() : 0);
  // One dear tick says little about the next.
  return std::max({std::ranges::min(last_costs_), building_bytes * kWorkPerBuildingByte,
                   static_cast<int64_t>(inbox_.bytes()) * kWorkPerByte});
}

void WorldStream::Advance(std::unique_lock<std::mutex> lock) {
  if (finished_) return;
  // One write at a time: an answer waits for a Busy that is on its way.
  const bool write = !writing_busy_ && std::exchange(to_write_, false);
  writing_ = writing_ || write;
  const bool write_busy = std::exchange(to_write_busy_, false);
  writing_busy_ = writing_busy_ || write_busy;
  const bool idle = !working_ && !IsHeldUpByHost();
  if (!end_ && host_finished_ && idle && inbox_.empty()) end_ = absl::OkStatus();

  const bool work = !end_ && idle && !inbox_.empty();
  const bool read = !end_ && !reading_ && !host_finished_ && !inbox_.full();
  working_ = working_ || work;
  reading_ = reading_ || read;
  // The wire may be gone soon after its end, so that waits for every thread that is using it.
  finished_ = end_ && idle && !writing_busy_ && starting_ == 0;
  if (finished_) {
    const absl::Status status = *end_;
    lock.unlock();
    return wire_.End(status);
  }
  if (!read && !work && !write && !write_busy) return;

  const Clock::duration expected = work ? ExpectedWork() : 0s;
  ++starting_;
  lock.unlock();
  if (write || write_busy) write ? wire_.WriteAnswer() : wire_.WriteBusy();
  if (work) facilities_.pool.Start([self = shared_from_this()] { self->Work(); }, expected);
  if (read) wire_.Read();
  lock.lock();
  --starting_;
  if (end_) Advance(std::move(lock));
}

void WorldStream::Work() {
  const Clock::duration cpu_before = ThreadCpuTime();
  std::unique_lock lock(mutex_);
  // Only what is here now, so that a host which never pauses still gets replies, and takes turns.
  size_t ticks_left = inbox_.ticks();
  for (size_t left = inbox_.size(); left > 0 && !end_ && !to_write_; --left) {
    const Inbox::Message message = inbox_.Pop();
    if (message.is_tick()) --ticks_left;
    const float thinking_share = governor_.thinking_share();
    lock.unlock();

    const absl::Status status =
        world_->Handle(*message.request, /*overtaken=*/ticks_left > 0, thinking_share);

    lock.lock();
    if (status.ok()) {
      NoteHandled(message);
    } else if (!end_) {
      end_ = status;
    }
  }
  last_costs_ = {last_costs_[1], ThreadCpuTime() - cpu_before};
  working_ = false;
  Advance(std::move(lock));
}

void WorldStream::NoteHandled(const Inbox::Message& message) {
  active_at_ = Clock::now();
  to_write_ = world_->has_answered();
  if (to_write_ && world_->reports_busy()) spoke_at_ = active_at_;
  if (message.is_tick()) --unanswered_ticks_;
  const v1::Reply* reply = world_->reply();
  if (reply == nullptr && !message.is_tick()) return;
  if (!unanswered_since_) unanswered_since_ = message.arrived_at;
  if (reply == nullptr) return facilities_.metrics.NoteSkippedTick();

  pilots_ = reply->commands().ship_ids_size();
  facilities_.metrics.NoteFlownTick(pilots_, Seconds(active_at_ - message.arrived_at));
  const Clock::time_point oldest = *std::exchange(unanswered_since_, std::nullopt);
  if (!world_->real_time()) return;
  const bool was_overloaded = governor_.thinking_share() < 1;
  governor_.NoteReply(oldest, active_at_);
  if (was_overloaded == (governor_.thinking_share() < 1)) return;
  Log(was_overloaded ? LogLevel::kInfo : LogLevel::kWarning,
      was_overloaded ? "world no longer overloaded" : "world overloaded",
      {{"world", number_}, {"pilots", pilots_}});
}

void WorldStream::End(const absl::Status& status) {
  std::unique_lock lock(mutex_);
  if (!end_) end_ = status;
  Advance(std::move(lock));
}

absl::Status WorldStream::CheckIdleness(Clock::duration quiet) const {
  const double idle_s = facilities_.options.limits.max_idle_s;
  const double limit_s = heard_ ? idle_s : std::min(idle_s, kLongestWaitForOpenS);
  if (working_ || Seconds(quiet) <= limit_s) return absl::OkStatus();
  return absl::DeadlineExceededError(absl::StrCat(
      IsHeldUpByHost() ? "a reply has been left unread" : "the host has sent nothing", " for ",
      limit_s, " s, which is this server's limit; open a new stream to go on"));
}

void WorldStream::EndIfIdle() {
  std::unique_lock lock(mutex_);
  const Clock::duration quiet = Clock::now() - active_at_;
  if (!end_) {
    const absl::Status status = CheckIdleness(quiet);
    if (status.ok()) return;
    end_ = status;
  }
  // A status cannot overtake a write, but a cancellation can.
  if ((writing_ || writing_busy_) && quiet > kLongestWaitForLastWrite) {
    ++starting_;
    lock.unlock();
    wire_.Cut();
    lock.lock();
    --starting_;
  }
  Advance(std::move(lock));
}

void WorldStream::ShowLife() {
  std::unique_lock lock(mutex_);
  if (!spoke_at_ || end_ || IsHeldUpByHost() || writing_busy_) return;
  const Clock::time_point now = Clock::now();
  // A wedged world falls silent, so that its host takes it elsewhere.
  const bool is_due = working_
                          ? now - *spoke_at_ >= kBusyEvery &&
                                Seconds(now - active_at_) < facilities_.options.wedged_after_s
                          : now - *spoke_at_ >= kWaitingEvery && now - active_at_ < kWaitingFor;
  if (!is_due) return;
  spoke_at_ = now;
  to_write_busy_ = true;
  Advance(std::move(lock));
}

WorldStream::Vitals WorldStream::TakeVitals() const {
  const std::lock_guard lock(mutex_);
  return {pilots_, governor_.thinking_share() < 1, inbox_.bytes() + arriving_bytes_,
          claim_.Blame(Clock::now()), end_.has_value()};
}

void WorldStream::OnRead(std::unique_ptr<Request> request) {
  const Clock::time_point now = Clock::now();
  std::unique_lock lock(mutex_);
  reading_ = false;
  arriving_bytes_ = 0;
  host_finished_ = request == nullptr;
  if (request) {
    heard_ = true;
    // Sending does not make up for not reading.
    if (!IsHeldUpByHost()) active_at_ = now;
    if (inbox_.Push({std::move(request), now}).is_tick() && unanswered_ticks_++ > 0)
      governor_.NoteOverlap(now);
  }
  Advance(std::move(lock));
}

void WorldStream::OnReadInPart(size_t bytes) {
  const std::lock_guard lock(mutex_);
  arriving_bytes_ = bytes;
}

void WorldStream::OnWritten(bool ok) {
  std::unique_lock lock(mutex_);
  writing_ = writing_busy_ = false;
  if (!ok && !end_) end_ = absl::CancelledError();
  Advance(std::move(lock));
}

void WorldStream::OnEnded(bool host_has_gone) {
  std::unique_lock lock(mutex_);
  const absl::Status status = host_has_gone && end_->ok() ? absl::CancelledError() : *end_;
  inbox_.Clear();
  lock.unlock();
  // Freeing a large level takes too long for a door's thread.
  constexpr auto kFreeing = 5ms;
  facilities_.pool.Start(
      [self = shared_from_this(), status] {
        self->gallery_.Close(status);
        self->world_.reset();
        self->claim_.Settle();
        self->on_done_(status);
      },
      kFreeing);
}

}  // namespace sortie::server
