#include "client_sdk/src/connection.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace sortie::sdk {
namespace {

constexpr std::chrono::milliseconds kFirstBackOff{40};
constexpr std::chrono::milliseconds kLongestBackOff{800};
// How long one replica of several may be silent to an errand. It doubles whenever all have failed.
constexpr std::chrono::milliseconds kFirstErrandPatience{1000};
// A server that is running says something every 300 ms or so. After this, another is looked for.
constexpr std::chrono::milliseconds kSuspectAfter{700};
// A greeting from the silent server's own address is a load balancer's other replica, or else the
// same server as it comes round. Then the old stream speaks within this time.
constexpr std::chrono::milliseconds kTimeToComeRound{400};
constexpr std::chrono::milliseconds kErrandPoll{2};
constexpr size_t kMaxFailuresTold = 4;
// A call that may not wait still sends one large message of a backlog, or several small ones, and
// more if the host has just added many changes.
constexpr size_t kBytesPastDeadline = 400'000;
// What a message and a change cost, whatever their size.
constexpr size_t kBytesPerMessage = 8'000;
constexpr size_t kBytesPerChange = 500;
// More would only give a stalled server more to catch up on.
constexpr size_t kMaxUnansweredTicks = 16;
// Past this many more than the ledger has, sending the world afresh is cheaper than sending what
// has happened to it.
constexpr uint64_t kMaxHeldChanges = 100'000;

}  // namespace

Connection::Connection(const Options& options, Outbox& outbox, Ledger& ledger, Owner& owner)
    : options_(options),
      outbox_(outbox),
      ledger_(ledger),
      owner_(owner),
      replicas_(options.address),
      library_(KeepStarted(replicas_)),
      status_{Status::Code::kTimedOut,
              absl::StrCat("no answer from the server at ", options.address)},
      back_off_(kFirstBackOff),
      errand_patience_(kFirstErrandPatience),
      jitter_(std::random_device()()) {
  CheckOptions();
}

void Connection::SetToken(const std::string& token) {
  options_.token = token;
  CheckOptions();
}

void Connection::CheckOptions() {
  const char* fault = replicas_.FindFault(options_);
  if (fault == nullptr) return;
  greeter_.reset();
  loader_.reset();
  EndStream();
  status_ = {Status::Code::kFailed, fault};
}

std::chrono::milliseconds Connection::Patience() const {
  return replicas_.size() == 1 && !stream_.link
             ? options_.silence_timeout
             : std::min(options_.silence_timeout, errand_patience_);
}

Clock::time_point Connection::RestlessAt() const {
  if (failed() || loader_) return Clock::time_point::max();
  if (!stream_.link || stream_.draining) return {};
  return stream_.silent_since ? *stream_.silent_since + kSuspectAfter : Clock::time_point::max();
}

void Connection::RunErrands() {
  if (loader_ && loader_->Await({})) TakeLoaded();
  if (greeter_ && greeter_->Await({})) TakeGreeting();
  if (greeter_ || Clock::now() < std::max(RestlessAt(), retry_at_)) return;
  if (!replicas_.Ready()) {
    retry_at_ = Clock::now() + kErrandPoll;
    return;
  }
  if (stream_.link) replicas_.LookUpAgain();
  greeted_at_.reset();
  greeter_ = Errand::Greet(side_thread_, replicas_.Next(), options_, Patience());
  if (!stream_.link) replica_ = greeter_->replica();
}

void Connection::TakeGreeting() {
  const Clock::time_point now = Clock::now();
  if (!greeted_at_) greeted_at_ = now;
  const bool is_wanted = now >= RestlessAt();
  if (is_wanted && stream_.link && !stream_.draining && greeter_->replica().target == server() &&
      now < *greeted_at_ + kTimeToComeRound) {
    return;
  }
  const std::unique_ptr<Errand> greeter = std::move(greeter_);
  Errand::Result result = greeter->TakeResult();
  if (!is_wanted) {
    replicas_.SettleOn(replica_);
    side_thread_.Scrap(std::move(result));
  } else if (result.link) {
    MoveIn(std::move(result));
  } else if (stream_.link) {
    BackOff();
  } else {
    replica_ = greeter->replica();
    NoteFailure(result.failure, greeter->began_at());
  }
}

void Connection::MoveIn(Errand::Result greeted) {
  if (stream_.link) {
    CountBreak(stream_.draining
                   ? "it is draining"
                   : absl::StrCat("it has been silent for over ", kSuspectAfter.count(), " ms"));
    EndStream();
  }
  replica_ = greeted.link->replica();
  greeting_ = greeted.greeting;
  loader_ = Errand::Load(side_thread_, std::move(greeted), ledger_.TakeSnapshot(),
                         outbox_.next_number(), Patience());
  outbox_.Open();
  owner_.BeginStream();
}

void Connection::TakeLoaded() {
  Errand::Result result = std::exchange(loader_, nullptr)->TakeResult();
  if (!result.link) return Lose(result.failure);
  stream_.link = std::move(result.link);
}

void Connection::AwaitStream(Clock::time_point deadline) {
  while (!stream_.link) {
    RunErrands();
    if (stream_.link || failed() || Clock::now() >= deadline) return;
    if (const Errand* errand = loader_ ? loader_.get() : greeter_.get()) {
      errand->Await(deadline);
    } else {
      std::this_thread::sleep_until(std::min(deadline, retry_at_));
    }
  }
}

size_t Connection::WriteNext(bool may_send_backlog) {
  Link& link = *stream_.link;
  if (!link.CanWrite()) return 0;
  const bool may_send_tick = tick_ready_ && stream_.unanswered.size() < kMaxUnansweredTicks;
  // They may be so many that some go ahead. Adding more each time would keep the tick back for
  // good.
  if (may_send_tick && !outbox_.has_before_tick() && !std::exchange(stream_.has_last_changes, true))
    owner_.AddLastChanges();
  if (outbox_.has_before_tick() ? !may_send_backlog : !may_send_tick) return 0;
  if (!stream_.silent_since) stream_.silent_since = Clock::now();
  if (outbox_.has_before_tick()) {
    const auto request = outbox_.TakeBeforeTick();
    link.Write(*request);
    return request->GetCachedSize() + kBytesPerMessage +
           kBytesPerChange * request->changes().changes_size();
  }
  owner_.FinishTick();
  link.Write(outbox_.tick_request());
  stream_.unanswered.push_back(outbox_.tick().number());
  outbox_.ClearTick();
  tick_ready_ = stream_.has_last_changes = false;
  stream_.held_from.reset();
  return 0;
}

void Connection::TakeResponse() {
  const v1::FlyResponse& response = stream_.link->response();
  if (stream_.silent_since) stream_.silent_since = Clock::now();
  if (!response.has_reply()) return;
  const v1::Reply& reply = response.reply();
  answered_tick_ = reply.tick();
  while (!stream_.unanswered.empty() && stream_.unanswered.front() <= answered_tick_)
    stream_.unanswered.pop_front();
  if (stream_.unanswered.empty()) stream_.silent_since.reset();
  if (!std::exchange(stream_.answered, true)) {
    replicas_.SettleOn(replica_);
    failures_.clear();
    refusers_.clear();
    broken_since_.reset();
    back_off_ = kFirstBackOff;
    errand_patience_ = kFirstErrandPatience;
    status_ = {};
  }
  stream_.draining = reply.draining();
  owner_.Take(reply);
}

// Not while it loads, or a world that changes fast could never arrive.
bool Connection::HasFallenBehind() {
  if (!stream_.answered || !tick_ready_) return false;
  if (!stream_.held_from) stream_.held_from = outbox_.changes_added();
  return outbox_.changes_added() - *stream_.held_from > kMaxHeldChanges + ledger_.size();
}

void Connection::EndStream() {
  if (outbox_.is_open())
    side_thread_.Scrap(std::pair(std::exchange(stream_, {}).link, outbox_.Close()));
}

void Connection::CountBreak(const std::string& reason) {
  ++breaks_;
  owner_.NoteBreak(absl::StrCat("the world has left the server at ", server(), ": ", reason));
}

void Connection::Lose(const Link::Ending& ending) {
  if (!ending.permanent) CountBreak(ending.reason);
  NoteFailure(ending, stream_.silent_since.value_or(Clock::now()));
  // Last, since `ending` may be the link's.
  EndStream();
}

void Connection::BackOff() {
  replicas_.LookUpAgain();
  retry_at_ = Clock::now();
  if (replicas_.HasUntried()) return;
  // Spread out, so that the worlds of a lost server do not all come back at the same moment.
  retry_at_ += back_off_ * std::uniform_int_distribution(75, 125)(jitter_) / 100;
  back_off_ = std::min(2 * back_off_, kLongestBackOff);
  errand_patience_ = std::min(2 * errand_patience_, options_.silence_timeout);
}

// A world that has flown is not given up for one replica that will not have it.
bool Connection::IsFinal(const Link::Ending& ending) {
  if (!ending.permanent) return false;
  refusers_.insert(server());
  return answered_tick_ == 0 || stream_.answered || refusers_.size() >= replicas_.size();
}

void Connection::NoteFailure(const Link::Ending& ending, Clock::time_point since) {
  if (IsFinal(ending)) {
    status_ = {Status::Code::kFailed, absl::StrCat("the server at ", replica_.name,
                                                   " refused the world: ", ending.reason)};
    return;
  }
  if (!broken_since_) broken_since_ = since;
  BackOff();
  if (failures_.size() == kMaxFailuresTold && !failures_.contains(server()))
    failures_.erase(failures_.begin());
  failures_[server()] = ending.reason;
  const bool out_of_patience = !greeter_ && !replicas_.HasUntried() && options_.give_up_after &&
                               Clock::now() - *broken_since_ >= *options_.give_up_after;
  status_ = {out_of_patience ? Status::Code::kFailed : Status::Code::kTimedOut,
             absl::StrCat("cannot reach the server at ", options_.address, ": ",
                          replicas_.size() == 1
                              ? ending.reason
                              : absl::StrJoin(failures_, "; ", absl::PairFormatter(": ")))};
}

void Connection::Pump(uint64_t awaited_tick, Clock::time_point deadline) {
  if (!stream_.link) RunErrands();
  if (stream_.link && HasFallenBehind()) Lose({"it has fallen too far behind"});
  const uint64_t new_changes =
      outbox_.changes_added() - std::exchange(changes_at_last_pump_, outbox_.changes_added());
  const size_t most_bytes = kBytesPastDeadline + 2 * kBytesPerChange * new_changes;
  size_t bytes_sent = 0;
  while (stream_.link) {
    const bool may_wait = answered_tick_ < awaited_tick && Clock::now() < deadline;
    bytes_sent += WriteNext(/*may_send_backlog=*/bytes_sent < most_bytes || may_wait);
    // It owes nothing for what goes ahead of a tick, once that is on its way.
    if (stream_.unanswered.empty() && stream_.link->CanWrite()) stream_.silent_since.reset();
    const auto lost_at = stream_.silent_since ? *stream_.silent_since + options_.silence_timeout
                                              : Clock::time_point::max();
    const auto errand_at =
        greeter_ ? Clock::now() + kErrandPoll : std::max(RestlessAt(), retry_at_);
    const Link::News news = stream_.link->Wait(may_wait ? std::min({deadline, lost_at, errand_at})
                                                        : Clock::time_point());
    if (news == Link::News::kResponse) {
      TakeResponse();
      const bool has_all = !stream_.silent_since && !tick_ready_ && !outbox_.has_before_tick();
      if (has_all && !greeter_ && !stream_.draining) return;
    } else if (news == Link::News::kEnded) {
      Lose(stream_.link->ending());
    } else if (news == Link::News::kNothing && Clock::now() >= lost_at) {
      Lose({absl::StrCat("it has been silent for ", options_.silence_timeout.count(), " ms")});
    } else if (news == Link::News::kNothing) {
      // Only now, with all of it read, is it known whether the server is silent.
      RunErrands();
      if (!may_wait) return;
    }
  }
}

}  // namespace sortie::sdk
