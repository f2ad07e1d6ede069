#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Distances are in the ship's own radii.
struct DockTuning {
  // It starts down the way in from this near to its entry and its attitude. More enters askew; less
  // waits for a precision that it can gain on the way.
  float entering_radii = 0.6F;
  float entering_angle = Radians(12);
  // It has docked within these, and below this speed in radii a second. Less may never be reached
  // with rough controls.
  float docked_radii = 0.08F;
  float docked_angle = Radians(2.5F);
  float docked_radii_per_s = 0.15F;
  // Its speed along the way in, in radii a second. Faster is harder to hold to the line.
  float way_radii_per_s = 2.5F;
  // It joins the queue from this near to the entry, and waits at this spacing. Less, and those who
  // wait are in each other's way.
  float queue_radii = 40;
  float spacing_radii = 5;
  // It gives up after this long without getting nearer. Less gives up on a slow ship ahead of it;
  // more waits for a berth that is taken for good.
  float patience_s = 120;
};
constexpr DockTuning kDock;

// The ship as the other one sees it.
struct Alongside {
  Alongside(const Ship& ship, const Ship& host) {
    const Quat into = host.motion.world_from_body.conjugate();
    place = into * Between(host.motion.position, ship.motion.position);
    velocity =
        into * (ship.motion.velocity - host.motion.velocity) - host.motion.spin_body.cross(place);
    attitude = into * ship.motion.world_from_body;
  }

  Vec3 place;
  Vec3 velocity;
  Quat attitude;
};

float GapToPlace(const Situation& situation, const Ship& host, const Vec3& place) {
  return situation
      .Confined(Between(situation.self.motion.position,
                        Moved(host.motion.position, host.motion.world_from_body * place)))
      .norm();
}

// Its place in the queue. It may go in once `is_next`.
struct Turn {
  int ahead = 0;
  bool is_next = true;
};

Turn JoinQueue(const Situation& situation, const Ship& host, const Berth& berth,
               DockingTicket& ticket) {
  const float radius_m = situation.vehicle().radius_m;
  if (!ticket.host) ticket = {host.handle, berth.entry, false, situation.now_s()};
  const Position entry = Moved(host.motion.position, host.motion.world_from_body * berth.entry);
  Turn turn;
  ticket.is_blocked = false;
  for (const ShipHandle handle : situation.scene.index.Nearest({.asker = &situation.self,
                                 .from = entry,
                                 .span = host.motion.world_from_body * (berth.place - berth.entry),
                                 .within_m = 2 * kDock.queue_radii * radius_m,
                                 .count = ShipIndex::kMaxFound})) {
    const Ship* other = situation.Known(handle);
    if (other == nullptr || handle == host.handle ||
        situation.vehicle().IsDwarfedBy(*other->vehicle))
      continue;
    const DockingTicket& its = other->ticket;
    if (its.host != host.handle) {
      const Vec3 start = berth.entry - Alongside(*other, host).place;
      const Vec3 span = berth.place - berth.entry;
      ticket.is_blocked = ticket.is_blocked || (start + span * NearestShare(start, span)).norm() <
                                                   situation.vehicle().frontal_radius_m +
                                                       other->vehicle->frontal_radius_m;
    } else if ((its.entry - berth.entry).norm() < kDock.spacing_radii * radius_m &&
               std::pair(its.since_s, other->id) < std::pair(ticket.since_s, situation.self.id)) {
      ++turn.ahead;
      turn.is_next = turn.is_next && its.is_blocked;
    }
  }
  turn.is_next = turn.is_next && !ticket.is_blocked;
  return turn;
}

// Goes into a berth, stays there, and comes out again for any other order.
class Dock final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    // A ship that has been carried off is in no berth.
    const Ship* host = memory.berth ? situation.Known(memory.berth->host) : nullptr;
    if (memory.berth &&
        (host == nullptr || GapToPlace(situation, *host, memory.berth->place) >
                                (memory.berth->entry - memory.berth->place).norm() +
                                    kDock.queue_radii * decision.vehicle().radius_m))
      memory.berth.reset();
    if (const auto* launch = decision.task<Order::Launch>()) Board(decision, *launch);
    if (memory.berth) {
      if (const char* reason = InTheWay(decision)) return reason;
    }
    memory.is_docked = false;
    return Approach(decision);
  }

  Goal Decide(Decision& decision) const override {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    const float radius_m = decision.vehicle().radius_m;
    memory.station.reset();
    if (const std::optional<Berth>& berth = memory.berth) {
      const bool leaves = Leaves(decision);
      // It aims past the entry, so as to come out at speed.
      const Vec3 outside = berth->entry + berth->way_out() * (kDock.spacing_radii * radius_m);
      return {Goal::Pose{berth->host, leaves ? outside : berth->place, berth->attitude,
                         std::min(kDock.way_radii_per_s * radius_m, decision.TravelSpeed()),
                         leaves ? berth->place : berth->entry}};
    }
    const Berth& berth = decision.task<Order::Dock>()->berth;
    const Ship& host = *situation.Known(berth.host);
    Vec3 place = berth.entry;
    if (memory.ticket.host) {
      const Turn turn = JoinQueue(situation, host, berth, memory.ticket);
      // Beside the way out, which stays free.
      const Vec3 aside = RightOf(berth.way_out());
      if (!turn.is_next)
        place += (aside + berth.way_out() * static_cast<float>(turn.ahead)) *
                 (kDock.spacing_radii * radius_m);
    }
    return {Goal::Pose{berth.host, place, berth.attitude, decision.TravelSpeed()}};
  }

  void GiveUp(Decision& decision) const override {
    if (decision.task<Order::Dock>() != nullptr || decision.task<Order::Launch>() != nullptr)
      decision.memory.orders->Finish(v1::OUTCOME_UNREACHABLE);
    decision.memory.ticket = {};
  }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }

 private:
  // It takes the place where it finds itself for its berth.
  static void Board(Decision& decision, const Order::Launch& launch) {
    const Ship* host = decision.situation.Known(launch.host);
    std::optional<Berth>& berth = decision.memory.berth;
    if (host == nullptr) return;
    if (!berth) {
      const Alongside self(decision.situation.self, *host);
      berth = {launch.host, self.place,
               Berth::UsualEntry(*host->vehicle, decision.vehicle(), self.place), self.attitude};
    }
    if (launch.entry && berth->host == launch.host) berth->entry = *launch.entry;
  }

  static bool Leaves(const Decision& decision) {
    const Order* order = decision.order();
    if (const auto* dock = TaskOf<Order::Dock>(order))
      return !dock->berth.IsAt(*decision.memory.berth);
    const auto* hold = TaskOf<Order::Hold>(order);
    const bool stays = order == nullptr || (hold != nullptr && !hold->position);
    return !(decision.memory.is_docked && stays);
  }

  bool IsStalled(Decision& decision, uint32_t step, float left_m) const {
    if (decision.memory.headway.StalledFor(step, left_m, decision.vehicle().radius_m,
                                           decision.situation.now_s()) < kDock.patience_s)
      return false;
    GiveUp(decision);
    return true;
  }

  // Null once it is out.
  const char* InTheWay(Decision& decision) const {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    const Berth berth = *memory.berth;
    const Ship& host = *situation.Known(berth.host);
    const Alongside self(situation.self, host);
    const float radius_m = decision.vehicle().radius_m;
    if (Leaves(decision)) {
      memory.is_docked = false;
      const float left_m = (berth.entry - self.place).dot(berth.way_out());
      if (left_m > 0 && !IsStalled(decision, 0, left_m))
        return "it is leaving its berth by the way that it came in";
      if (left_m <= 0 && decision.task<Order::Launch>() != nullptr)
        memory.orders->Finish(v1::OUTCOME_COMPLETED);
      memory.berth.reset();
      return nullptr;
    }
    if (const auto* dock = decision.task<Order::Dock>()) {
      memory.berth->attitude = dock->berth.attitude;
      const float left_m = GapToPlace(situation, host, berth.place);
      if (left_m > kDock.docked_radii * radius_m ||
          self.attitude.angularDistance(dock->berth.attitude) > kDock.docked_angle ||
          self.velocity.norm() > kDock.docked_radii_per_s * radius_m) {
        return IsStalled(decision, 1, left_m) ? "it could not reach its berth, and backs out"
                                              : "it is on the way in to its berth";
      }
      memory.is_docked = true;
      memory.orders->Finish(v1::OUTCOME_ARRIVED);
    }
    return "it is in its berth, and has no order to leave";
  }

  const char* Approach(Decision& decision) const {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    const auto* dock = decision.task<Order::Dock>();
    const Ship* host = dock != nullptr ? situation.Known(dock->berth.host) : nullptr;
    if (host == nullptr || memory.strip.phase() != Phase::kEnRoute ||
        situation.scene.zones.Forbids(situation.self.team, situation.self.motion.position) !=
            nullptr)
      return nullptr;
    const Berth& berth = dock->berth;
    const float radius_m = decision.vehicle().radius_m;
    // One that was spawned in its berth, or on the way in, is past the queue.
    const Alongside self(situation.self, *host);
    const Vec3 start = berth.entry - self.place;
    const Vec3 span = berth.place - berth.entry;
    const float share = NearestShare(start, span);
    const bool is_on_the_way =
        situation.Confined(host->motion.world_from_body * (start + span * share)).norm() <
        kDock.entering_radii * radius_m;
    const float left_m = GapToPlace(situation, *host, berth.entry);
    Turn turn;
    if (memory.ticket.host || left_m < kDock.queue_radii * radius_m)
      turn = JoinQueue(situation, *host, berth, memory.ticket);
    if (is_on_the_way &&
        (host->GapTo(situation.self) < radius_m ||
         (turn.is_next && self.attitude.angularDistance(berth.attitude) < kDock.entering_angle))) {
      memory.berth = berth;
      memory.ticket = {};
      return "it is on the way in to its berth";
    }
    if (IsStalled(decision, 2 + turn.ahead, left_m)) return nullptr;
    return turn.is_next               ? "it was ordered to dock, and makes for the way in"
           : memory.ticket.is_blocked ? "it waits to dock, since another ship is in its way in"
                                      : "it waits to dock, since others came first";
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Dock)

}  // namespace sortie::pilot
