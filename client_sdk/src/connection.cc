#include "client_sdk/src/connection.h"

#include "absl/strings/str_cat.h"
#include "client_sdk/src/convert.h"

namespace sortie::sdk {
namespace {

constexpr std::chrono::milliseconds kFirstBackOff{40};
constexpr std::chrono::milliseconds kLongestBackOff{800};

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
  if (link_.is_open()) return;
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

void Connection::WriteNext() {
  if (!link_.CanWrite()) return;
  if (!outbox_.before_tick.empty()) {
    link_.Write(*outbox_.before_tick.front());
    outbox_.before_tick.pop_front();
    if (waiting_since_) waiting_since_ = Clock::now();
  } else if (tick_ready_) {
    link_.Write(outbox_.next_tick);
    sent_tick_ = outbox_.tick().number();
    outbox_.ClearTick();
    tick_ready_ = false;
    if (!waiting_since_) waiting_since_ = Clock::now();
  }
}

void Connection::TakeResponse() {
  if (link_.response().has_greeting()) greeting_ = link_.response().greeting();
  if (!link_.response().has_reply()) return;
  answered_tick_ = link_.response().reply().tick();
  waiting_since_ = answered_tick_ == sent_tick_ ? std::nullopt : std::optional(Clock::now());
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
  // Past the deadline a large level still goes out, but only a little in each call.
  constexpr size_t kMessagesPastDeadline = 4;
  const size_t queued = outbox_.before_tick.size();
  while (link_.is_open()) {
    if (queued - outbox_.before_tick.size() < kMessagesPastDeadline || Clock::now() < deadline)
      WriteNext();
    const auto silent_at =
        waiting_since_ ? *waiting_since_ + options_.silence_timeout : Clock::time_point::max();
    const Link::News news = link_.Wait(
        answered_tick_ >= awaited_tick ? Clock::time_point() : std::min(deadline, silent_at));
    if (news == Link::News::kResponse) {
      TakeResponse();
      if (answered_tick_ == sent_tick_ && !tick_ready_) return;
    } else if (news == Link::News::kEnded) {
      NoteBreak(link_.ending());
    } else if (news == Link::News::kNothing && Clock::now() >= silent_at) {
      link_.Drop();
      NoteBreak({absl::StrCat("it has been silent for ", options_.silence_timeout.count(), " ms")});
    } else if (news == Link::News::kNothing &&
               (answered_tick_ >= awaited_tick || Clock::now() >= deadline)) {
      return;
    }
  }
}

}  // namespace sortie::sdk
