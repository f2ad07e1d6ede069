#include "client_sdk/src/connection.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client_sdk/src/convert.h"

namespace sortie::sdk {
namespace {

constexpr std::chrono::milliseconds kFirstBackOff{40};
constexpr std::chrono::milliseconds kLongestBackOff{800};
// How long one replica of several gets to say hello. It doubles whenever all have failed.
constexpr std::chrono::milliseconds kFirstGreetingPatience{1000};
constexpr std::chrono::milliseconds kLookUpPoll{2};
constexpr size_t kMaxFailuresTold = 4;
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
      replicas_(options.address),
      status_{Status::Code::kTimedOut,
              absl::StrCat("no answer from the server at ", options.address)},
      back_off_(kFirstBackOff),
      greeting_patience_(kFirstGreetingPatience),
      jitter_(std::random_device()()) {
  CheckOptions();
}

void Connection::SetToken(const std::string& token) {
  options_.token = token;
  CheckOptions();
}

void Connection::CheckOptions() {
  const char* fault = nullptr;
  if (replicas_.size() == 0) {
    fault = "the address is empty; give HOST:PORT, or several with commas between them";
  } else if (replicas_.HasBadPort()) {
    fault = "the address has a bad port; give HOST:PORT, with a number from 1 to 65535";
  } else if (!std::ranges::all_of(options_.token, [](char c) { return c > ' ' && c <= '~'; })) {
    fault = "the token has a space, a line break or a character that is not ASCII; remove it";
  } else if (options_.tls && !options_.tls->ca_pem.empty() &&
             options_.tls->ca_pem.find("-----BEGIN ") == std::string::npos) {
    fault = "tls.ca_pem holds no certificate; give the text of a PEM file, not its name";
  }
  if (fault == nullptr) return;
  scout_.reset();
  link_->Drop();
  status_ = {Status::Code::kFailed, fault};
}

void Connection::ForgetStream() {
  scout_.reset();
  unanswered_.clear();
  held_changes_.reset();
  outbox_.before_tick.clear();
  outbox_.ClearTick();
}

void Connection::BeginStream(bool greeted) {
  greeted_ = greeted;
  answered_ = false;
  if (!greeted) {
    auto open = std::make_shared<v1::FlyRequest>();
    Write(options_, open->mutable_open());
    outbox_.before_tick.push_back(open);
  }
  owner_.Restore();
  waiting_since_ = Clock::now();
}

void Connection::Prepare() {
  if (std::unique_ptr<Link> found = scout_ ? scout_->Advance() : nullptr) {
    link_ = std::move(found);
    greeting_ = link_->response().greeting();
    ForgetStream();
    return BeginStream(/*greeted=*/true);
  }
  if (link_->is_open()) {
    if (!held_changes_) held_changes_ = outbox_.tick().changes_size();
    if (outbox_.tick().changes_size() - *held_changes_ < kMaxHeldChanges) return;
    link_->Drop();
    NoteBreak({"it has fallen too far behind"});
  }
  ForgetStream();
  if (failed() || Clock::now() < retry_at_) return;
  if (!replicas_.Ready()) {
    retry_at_ = Clock::now() + kLookUpPoll;
    return;
  }
  link_->Open(replicas_.Next(), options_);
  BeginStream(/*greeted=*/false);
}

std::chrono::milliseconds Connection::Patience() const {
  return greeted_ || replicas_.size() == 1 ? options_.silence_timeout
                                           : std::min(options_.silence_timeout, greeting_patience_);
}

size_t Connection::WriteNext() {
  if (!link_->CanWrite()) return 0;
  if (!outbox_.before_tick.empty()) {
    const auto request = std::move(outbox_.before_tick.front());
    outbox_.before_tick.pop_front();
    link_->Write(*request);
    if (waiting_since_) waiting_since_ = Clock::now();
    return request->ByteSizeLong() + kBytesPerMessage;
  }
  if (tick_ready_ && unanswered_.size() < kMaxUnansweredTicks) {
    owner_.FinishTick();
    link_->Write(outbox_.next_tick);
    unanswered_.push_back(outbox_.tick().number());
    outbox_.ClearTick();
    tick_ready_ = false;
    held_changes_.reset();
    if (!waiting_since_) waiting_since_ = Clock::now();
  }
  return 0;
}

void Connection::TakeResponse() {
  if (link_->response().has_greeting()) {
    greeting_ = link_->response().greeting();
    greeted_ = true;
  }
  if (!link_->response().has_reply()) return;
  const v1::Reply& reply = link_->response().reply();
  answered_tick_ = reply.tick();
  while (!unanswered_.empty() && unanswered_.front() <= answered_tick_) unanswered_.pop_front();
  waiting_since_ = unanswered_.empty() ? std::nullopt : std::optional(Clock::now());
  if (!std::exchange(answered_, true)) {
    replicas_.SettleOn(link_->replica());
    failures_.clear();
    broken_since_.reset();
    back_off_ = kFirstBackOff;
    greeting_patience_ = kFirstGreetingPatience;
    status_ = {};
  }
  if (reply.draining() && !scout_) scout_.emplace(options_, replicas_);
  owner_.Take(reply);
}

void Connection::NoteBreak(const Link::Ending& ending) {
  scout_.reset();
  if (ending.permanent) {
    status_ = {Status::Code::kFailed, absl::StrCat("the server at ", link_->replica().name,
                                                   " refused the world: ", ending.reason)};
    return;
  }
  const Clock::time_point now = Clock::now();
  if (!broken_since_) broken_since_ = now;
  replicas_.LookUpAgain();
  const bool tried_all = !replicas_.HasUntried();
  retry_at_ = now;
  if (tried_all) {
    // Spread out, so that the worlds of a lost server do not all come back at the same moment.
    retry_at_ += back_off_ * std::uniform_int_distribution(75, 125)(jitter_) / 100;
    back_off_ = std::min(2 * back_off_, kLongestBackOff);
    greeting_patience_ = std::min(2 * greeting_patience_, options_.silence_timeout);
  }
  if (failures_.size() == kMaxFailuresTold && !failures_.contains(server()))
    failures_.erase(failures_.begin());
  failures_[server()] = ending.reason;
  const bool out_of_patience =
      tried_all && options_.give_up_after && now - *broken_since_ >= *options_.give_up_after;
  status_ = {out_of_patience ? Status::Code::kFailed : Status::Code::kTimedOut,
             absl::StrCat("cannot reach the server at ", options_.address, ": ",
                          replicas_.size() == 1
                              ? ending.reason
                              : absl::StrJoin(failures_, "; ", absl::PairFormatter(": ")))};
}

void Connection::Pump(uint64_t awaited_tick, Clock::time_point deadline) {
  size_t bytes_sent = 0;
  while (link_->is_open()) {
    if (bytes_sent < kBytesPastDeadline || Clock::now() < deadline) bytes_sent += WriteNext();
    const auto silent_at = waiting_since_ ? *waiting_since_ + Patience() : Clock::time_point::max();
    const Link::News news = link_->Wait(
        answered_tick_ >= awaited_tick ? Clock::time_point() : std::min(deadline, silent_at));
    if (news == Link::News::kResponse) {
      TakeResponse();
      if (unanswered_.empty() && !tick_ready_) return;
    } else if (news == Link::News::kEnded) {
      NoteBreak(link_->ending());
    } else if (news == Link::News::kNothing && Clock::now() >= silent_at) {
      link_->Drop();
      if (!broken_since_) broken_since_ = waiting_since_;
      NoteBreak({absl::StrCat("it has been silent for ", Patience().count(), " ms")});
    } else if (news == Link::News::kNothing &&
               (answered_tick_ >= awaited_tick || Clock::now() >= deadline)) {
      return;
    }
  }
}

}  // namespace sortie::sdk
