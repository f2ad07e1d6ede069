#include "pilot/space/route_planner.h"

#include <map>

#include "pilot/space/route_job.h"

namespace sortie::pilot {
namespace {

struct RoutePlannerTuning {
  // A lane works this long before the next is chosen. Longer overshoots the limit on memory.
  Work slice = 200;
  // In its lane, a request lets likelier ones by for one turn's work for every so many hull radii
  // that its goal is away, up to the most, and for some more if its search has stalled. More turns,
  // and far goals wait longer under load. With as many for a stall, a way out of an alcove waits
  // for every far goal.
  float radii_per_turn_waited = 10;
  float most_turns_waited = 16;
  float stalled_turns_waited = 8;
  // While a near goal is at the head of a lane, the lane's work counts for less, by its nearness
  // and down to this share. Less lets near but hopeless goals crowd out the first lane.
  float least_charge = 0.25F;
  // What the coarse searches of waiting requests may hold. With less, more of them start again.
  size_t most_waiting_bytes = 4 << 20;
};
constexpr RoutePlannerTuning kRoutePlanner;

float TurnsWaited(const RouteRequest& request) {
  const float radii = Distance(request.via, request.goal) / request.hull_radius_m;
  return std::min(kRoutePlanner.most_turns_waited, radii / kRoutePlanner.radii_per_turn_waited);
}

}  // namespace

class RoutePlanner::Lanes {
 public:
  explicit Lanes(const Level& level) : level_(level), spaces_(level, done_) {}

  void Submit(ShipHandle ship, const RouteRequest& request) {
    Enqueue({ship, std::make_unique<RouteJob>(level_, request, done_)});
  }
  void Run(Work allowance, IsWanted is_wanted, Deliver deliver);

  SpaceCache& spaces() { return spaces_; }
  Work done() const { return done_; }
  size_t SearchBytes() const;
  size_t QueueBytes() const;

 private:
  struct Entry {
    Ticket ticket() const { return {ship, job->request(), job->is_long()}; }

    ShipHandle ship;
    std::unique_ptr<RouteJob> job;
  };
  struct Lane {
    bool is_busy() const { return active.job || !waiting.empty(); }
    float Charge() const {
      float turns = TurnsWaited(active.job->request());
      if (!waiting.empty())
        turns = std::min(turns, TurnsWaited(waiting.begin()->second.job->request()));
      return std::max(kRoutePlanner.least_charge, turns / kRoutePlanner.most_turns_waited);
    }

    std::multimap<Work, Entry> waiting;  // By when each is due.
    Entry active;
    Work pass = 0;  // The work that it has had, over its share. The lowest goes next.
  };

  void Enqueue(Entry entry);
  Lane* NextLane();
  void BeginTurn(Lane& lane, IsWanted is_wanted);
  void EndTurn(Lane& lane, Deliver deliver);
  void KeepWithinMemory(Deliver deliver);

  const Level& level_;
  Work done_ = 0;
  Work allowed_ = 0;
  Work pass_ = 0;  // Of the last lane to work.
  SpaceCache spaces_;
  std::array<Lane, RouteJob::kTurns> lanes_;  // One for each turn.
  size_t waiting_bytes_ = 0;
};

size_t RoutePlanner::Lanes::SearchBytes() const {
  size_t bytes = spaces_.bytes() + waiting_bytes_;
  for (const Lane& lane : lanes_) bytes += lane.active.job ? lane.active.job->bytes() : 0;
  return bytes;
}

size_t RoutePlanner::Lanes::QueueBytes() const {
  constexpr size_t kMapNodeBytes = 80;
  size_t count = 0;
  for (const Lane& lane : lanes_) count += lane.waiting.size();
  return count * (sizeof(RouteJob) + kMapNodeBytes);
}

void RoutePlanner::Lanes::Enqueue(Entry entry) {
  RouteJob& job = *entry.job;
  if (waiting_bytes_ + job.bytes() > kRoutePlanner.most_waiting_bytes) job.ForgetCoarseSearch();
  waiting_bytes_ += job.bytes();
  Lane& lane = lanes_[job.turn()];
  lane.pass = std::max(lane.pass, pass_);
  const float turns =
      TurnsWaited(job.request()) + (job.is_stalled() ? kRoutePlanner.stalled_turns_waited : 0);
  const Work due = done_ + static_cast<Work>(turns * static_cast<float>(job.turn_allowance()));
  lane.waiting.emplace(due, std::move(entry));
}

RoutePlanner::Lanes::Lane* RoutePlanner::Lanes::NextLane() {
  Lane* next = nullptr;
  for (Lane& lane : lanes_) {
    if (lane.is_busy() && (next == nullptr || lane.pass < next->pass)) next = &lane;
  }
  return next;
}

void RoutePlanner::Lanes::BeginTurn(Lane& lane, IsWanted is_wanted) {
  Entry entry = std::move(lane.waiting.extract(lane.waiting.begin()).mapped());
  waiting_bytes_ -= entry.job->bytes();
  if (!is_wanted(entry.ticket())) return;
  lane.active = std::move(entry);
  lane.active.job->BeginTurn(spaces_);
}

void RoutePlanner::Lanes::EndTurn(Lane& lane, Deliver deliver) {
  Entry entry = std::move(lane.active);
  const RouteJob::Result result = entry.job->EndTurn();
  if (result.route) deliver(entry.ticket(), *result.route, result.is_final);
  if (!result.is_final) Enqueue(std::move(entry));
}

// Octrees that are not in use go first, and then the longest searches have their turns cut short.
void RoutePlanner::Lanes::KeepWithinMemory(Deliver deliver) {
  for (auto lane = lanes_.rbegin(); lane != lanes_.rend() && SearchBytes() > kMostBytes;) {
    if (spaces_.Evict()) continue;
    if (lane->active.job) {
      EndTurn(*lane, deliver);
    } else {
      ++lane;
    }
  }
}

void RoutePlanner::Lanes::Run(Work allowance, IsWanted is_wanted, Deliver deliver) {
  // Work done beyond the last allowance is paid back; what was not used is not saved up.
  allowed_ = std::min(allowed_, done_) + allowance;
  for (Lane& lane : lanes_) {
    if (!lane.active.job || is_wanted(lane.active.ticket())) continue;
    lane.active.job->Abandon();
    lane.active.job.reset();
  }
  while (done_ < allowed_) {
    Lane* lane = NextLane();
    if (lane == nullptr) break;
    pass_ = lane->pass;
    const Work before = done_;
    if (!lane->active.job) BeginTurn(*lane, is_wanted);
    if (!lane->active.job) continue;
    const Work until = std::min(allowed_, before + kRoutePlanner.slice);
    const float charge = lane->Charge();
    bool goes_on = true;
    while (goes_on && done_ < until) goes_on = lane->active.job->Step();
    if (!goes_on) EndTurn(*lane, deliver);
    lane->pass += static_cast<Work>(std::ceil(charge * static_cast<float>(done_ - before)))
                  << (lane - lanes_.data());
    KeepWithinMemory(deliver);
  }
}

RoutePlanner::RoutePlanner(const Level& level) : lanes_(std::make_unique<Lanes>(level)) {}

RoutePlanner::~RoutePlanner() = default;

void RoutePlanner::Submit(ShipHandle ship, const RouteRequest& request) {
  lanes_->Submit(ship, request);
}

void RoutePlanner::LevelChanged(std::span<const Bounds> places, std::span<const Bounds> shifted) {
  lanes_->spaces().LevelChanged(places, shifted);
}

void RoutePlanner::Run(Work allowance, IsWanted is_wanted, Deliver deliver) {
  lanes_->Run(allowance, is_wanted, deliver);
}

size_t RoutePlanner::bytes() const { return lanes_->SearchBytes() + lanes_->QueueBytes(); }

Work RoutePlanner::work_done() const { return lanes_->done(); }

}  // namespace sortie::pilot
