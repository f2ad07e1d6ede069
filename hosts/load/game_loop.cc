#include "hosts/load/game_loop.h"

#include <thread>

namespace sortie::load {
namespace {

constexpr double kShipLivesPerWorld = 4;  // With churn.

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
  score += other.score;
  round_trips += other.round_trips;
  for (const auto count :
       {&Tally::ticks, &Tally::late_ticks, &Tally::unsent_ticks, &Tally::pilot_ticks,
        &Tally::worlds_replaced, &Tally::problems, &Tally::breaks}) {
    this->*count += other.*count;
  }
  least_thinking_share = std::min(least_thinking_share, other.least_thinking_share);
  if (first_problem.empty()) first_problem = other.first_problem;
  if (first_break.empty()) first_break = other.first_break;
  return *this;
}

GameLoop::GameLoop(const Plan& plan, const Battlefield& field, int index)
    : plan_(plan),
      field_(field),
      index_(index),
      period_(std::chrono::round<Clock::duration>(std::chrono::duration<double>(1 / plan.hz))),
      seeds_(plan.seed, index),
      // The first worlds end one after another, and so all later ones do.
      life_s_(plan.churn_s.value_or(0) * (index + 1) / plan.worlds) {}

void GameLoop::Open() {
  Options options = plan_.sdk;
  options.seed = seeds_.Bits();
  const int ships = plan_.pilots / plan_.worlds + (index_ < plan_.pilots % plan_.worlds ? 1 : 0);
  melee_.reset();
  melee_.emplace(field_, ships, plan_.skills, options.seed, pilots_.emplace(options));
  counted_ = {};
  Step();
  NoteAnswers();
  if (!pilots_->recording().empty()) recordings_.push_back(pilots_->recording());
  Advance();
}

void GameLoop::Step() { Check(pilots_->Step(melee_->time_s(), std::chrono::minutes(1))); }

// A reply also answers the earlier ticks that the server skipped.
void GameLoop::NoteAnswers() {
  const Progress progress = pilots_->progress();
  const Clock::time_point now = Clock::now();
  for (; !unanswered_.empty() && unanswered_.front().tick <= progress.answered_tick;
       unanswered_.pop_front()) {
    const Sent& sent = unanswered_.front();
    tally_.round_trips.Add(std::chrono::duration<double, std::milli>(now - sent.at).count());
    if (now > sent.late_after) ++tally_.late_ticks;
  }
  tally_.pilot_ticks += static_cast<int64_t>(progress.pilot_ticks - counted_.pilot_ticks);
  tally_.breaks += static_cast<int64_t>(progress.breaks - counted_.breaks);
  counted_ = progress;
}

// In real time, it waits for the reply only until the next tick is due.
void GameLoop::Exchange(Clock::time_point next_due) {
  unanswered_.push_back({pilots_->progress().tick + 1, Clock::now(), next_due});
  if (plan_.lockstep) {
    Step();
    return NoteAnswers();
  }
  Check(pilots_->Post(melee_->time_s()));
  NoteAnswers();
  while (!unanswered_.empty()) {
    const uint64_t answered = pilots_->progress().answered_tick;
    Check(pilots_->Poll(std::chrono::ceil<std::chrono::microseconds>(next_due - Clock::now())));
    if (pilots_->progress().answered_tick == answered) return;
    NoteAnswers();
  }
}

void GameLoop::Advance() {
  tally_.least_thinking_share = std::min(tally_.least_thinking_share, pilots_->thinking_share());
  pilots_->TakeEvents();
  for (const Problem& problem : pilots_->TakeProblems()) {
    if (problem.code == Problem::Code::kConnectionBroke) {
      if (tally_.first_break.empty()) tally_.first_break = problem.message;
    } else if (tally_.problems++ == 0) {
      tally_.first_problem = problem.message;
    }
  }
  melee_->Advance(1 / plan_.hz);
  if (plan_.churn_s) melee_->Replace(kShipLivesPerWorld / (*plan_.churn_s * plan_.hz));
}

// The SDK may be holding the last tick back from a busy server, so it takes one more to be sure.
void GameLoop::Settle() {
  if (!unanswered_.empty()) {
    Step();
    NoteAnswers();
    Advance();
  }
  tally_.score += melee_->TakeScore();
}

Tally GameLoop::Fly(double seconds, Clock::time_point start, const std::atomic<bool>& stop) {
  tally_ = tally_.Faults();
  melee_->TakeScore();
  const int64_t ticks = std::llround(seconds * plan_.hz);
  // Game servers do not tick in unison.
  Clock::time_point due = start + period_ * index_ / plan_.worlds;
  Clock::time_point opened_at;
  for (int64_t tick = 0; tick < ticks && !stop; ++tick, due += period_) {
    done_share_ = static_cast<double>(tick) / static_cast<double>(ticks);
    if (plan_.lockstep) due = Clock::now();
    if (due < opened_at) continue;  // No tick is due while a world opens.
    ++tally_.ticks;
    if (!plan_.lockstep && Clock::now() >= due + period_) {
      ++tally_.unsent_ticks;
      ++tally_.late_ticks;
      continue;
    }
    std::this_thread::sleep_until(due);
    Exchange(due + period_);
    Advance();
    if (plan_.churn_s && melee_->time_s() >= life_s_) {
      Settle();
      life_s_ = *plan_.churn_s;
      ++tally_.worlds_replaced;
      Open();
      opened_at = Clock::now();
    }
  }
  if (!stop) Settle();
  return std::exchange(tally_, {});
}

}  // namespace sortie::load
