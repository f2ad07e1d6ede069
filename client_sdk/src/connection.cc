#include "client_sdk/src/connection.h"

#include "absl/strings/str_cat.h"
#include "client_sdk/src/convert.h"

namespace sortie::sdk {
namespace {

constexpr std::chrono::milliseconds kFirstBackOff{40};
constexpr std::chrono::milliseconds kLongestBackOff{800};
// A call that may not wait still sends some of a large level: a few milliseconds' worth.
constexpr size_t kBytesPastDeadline = 4'000'000;
constexpr size_t kBytesPerMessage = 8'000;  // What a message costs, whatever its size.
// More would only give a stalled server more to catch up on.
constexpr size_t kMaxUnansweredTicks = 16;
// Past this, sending the world afresh is cheaper than sending what has happened to it.
constexpr int kMaxHeldChanges = 100'000;

}  // namespace

Connection::Connection(const Options& options, Outbox& outbox, Owner& owner)
    : options_(options),
      outbox_(outbox),
      owner_(owner),
      link_(options.address),
      status_{Status::Code::kTimedOut,
              absl::StrCat("no answer from the server at ", options.address)},
      back_off_(kFirstBackOff),
      jitter_(std::random_device()()) {}

void Connection::Prepare() {
  if (link_.is_open()) {
    if (!held_changes_) held_changes_ = outbox_.tick().changes_size();
    if (outbox_.tick().changes_size() - *held_changes_ < kMaxHeldChanges) return;
    link_.Drop();
    NoteBreak({"it has fallen too far behind"});
  }
  unanswered_.clear();
  held_changes_.reset();
  outbox_.before_tick.clear();
  outbox_.ClearTick();
  if (failed() || Clock::now() < retry_at_) return;
  auto open = std::make_shared<v1::FlyRequest>();
  Write(options_, open->mutable_open());
  outbox_.before_tick.push_back(open);
  owner_.Restore();
  link_.Open();
  waiting_since_ = Clock::now();
}

size_t Connection::WriteNext() {
  if (!link_.CanWrite()) return 0;
  if (!outbox_.before_tick.empty()) {
    const auto request = std::move(outbox_.before_tick.front());
    outbox_.before_tick.pop_front();
    link_.Write(*request);
    if (waiting_since_) waiting_since_ = Clock::now();
    return request->ByteSizeLong() + kBytesPerMessage;
  }
  if (tick_ready_ && unanswered_.size() < kMaxUnansweredTicks) {
    owner_.FinishTick();
    link_.Write(outbox_.next_tick);
    unanswered_.push_back(outbox_.tick().number());
    outbox_.ClearTick();
    tick_ready_ = false;
    held_changes_.reset();
    if (!waiting_since_) waiting_since_ = Clock::now();
  }
  return 0;
}

void Connection::TakeResponse() {
  if (link_.response().has_greeting()) greeting_ = link_.response().greeting();
  if (!link_.response().has_reply()) return;
  answered_tick_ = link_.response().reply().tick();
  while (!unanswered_.empty() && unanswered_.front() <= answered_tick_) unanswered_.pop_front();
  waiting_since_ = unanswered_.empty() ? std::nullopt : std::optional(Clock::now());
  broken_since_.reset();
  back_off_ = kFirstBackOff;
  status_ = {};
  owner_.Take(link_.response().reply());
}

void Connection::NoteBreak(const Link::Ending& ending) {
  const Clock::time_point now = Clock::now();
  if (!broken_since_) broken_since_ = now;
  // Spread out, so that the worlds of a lost server do not all come back at the same moment.
  retry_at_ = now + back_off_ * std::uniform_int_distribution(75, 125)(jitter_) / 100;
  back_off_ = std::min(2 * back_off_, kLongestBackOff);
  if (ending.permanent) {
    status_ = {Status::Code::kFailed, absl::StrCat("the server at ", options_.address,
                                                   " refused the world: ", ending.reason)};
    return;
  }
  const bool out_of_patience =
      options_.give_up_after && now - *broken_since_ >= *options_.give_up_after;
  status_ = {out_of_patience ? Status::Code::kFailed : Status::Code::kTimedOut,
             absl::StrCat("cannot reach the server at ", options_.address, ": ", ending.reason)};
}

void Connection::Pump(uint64_t awaited_tick, Clock::time_point deadline) {
  size_t bytes_sent = 0;
  while (link_.is_open()) {
    if (bytes_sent < kBytesPastDeadline || Clock::now() < deadline) bytes_sent += WriteNext();
    const auto silent_at =
        waiting_since_ ? *waiting_since_ + options_.silence_timeout : Clock::time_point::max();
    const Link::News news = link_.Wait(
        answered_tick_ >= awaited_tick ? Clock::time_point() : std::min(deadline, silent_at));
    if (news == Link::News::kResponse) {
      TakeResponse();
      if (unanswered_.empty() && !tick_ready_) return;
    } else if (news == Link::News::kEnded) {
      NoteBreak(link_.ending());
    } else if (news == Link::News::kNothing && Clock::now() >= silent_at) {
      link_.Drop();
      if (!broken_since_) broken_since_ = waiting_since_;
      NoteBreak({absl::StrCat("it has been silent for ", options_.silence_timeout.count(), " ms")});
    } else if (news == Link::News::kNothing &&
               (answered_tick_ >= awaited_tick || Clock::now() >= deadline)) {
      return;
    }
  }
}

}  // namespace sortie::sdk
