#pragma once

#include <memory>
#include <optional>

#include "pilot/core/composure.h"
#include "pilot/core/controls.h"
#include "pilot/core/decision_summary.h"
#include "pilot/core/memory_types.h"
#include "pilot/sense/whisker.h"
#include "pilot/space/route.h"
#include "pilot/tactics/maneuver.h"
#include "pilot/tactics/state_machine.h"
#include "pilot/weapon/gunner.h"

namespace sortie::pilot {

class HullSweep;

// What other pilots may know of a pilot's plans. The fields are those of Ship.
struct Disclosure {
  ShipHandle target;
  std::optional<VelocityChange> plan;
  Vec3 wish = Vec3::Zero();
  float top_speed_mps = 0;
  float climb_mps = 0;
  double impact_at_s = kNever;
  DockingTicket ticket;
  Intercepts intercepts{};
  bool is_withdrawn = false;
};

// One ship's pilot: sense, state, goal, guidance, avoidance, controller, commands. This is the part
// down to the goal, and a family derives the rest from it.
class Pilot {
 public:
  // `orders`, `strip` and the ship's vehicle must outlive the pilot.
  struct Setup {
    const Ship& ship;
    Orders& orders;
    FlightStrip& strip;
    uint64_t world_seed;
  };

  struct Inputs {
    Situation With(const Forecast& forecast) const {
      return {scene, contacts, lookout, duty, self, doctrine, forecast, why, clock};
    }

    const Scene& scene;
    const Contacts& contacts;
    const Lookout& lookout;
    const Duty& duty;
    Orders& orders;
    const Ship& self;
    const v1::Doctrine& doctrine;
    const Repertoire& repertoire;
    const std::optional<Controls>& applied;
    v1::Explanation* why;
    HullSweep& scratch;
    DecisionSummary* summary = nullptr;
    const Clock& clock = scene.clock;
  };

  // A family whose pilots share what they learn hides this with its own.
  static std::shared_ptr<TypeKnowledge> FirstKnowledgeOf(const v1::VehicleType& /*sheet*/) {
    return nullptr;
  }

  virtual ~Pilot() = default;

  virtual Controls Fly(const Inputs& inputs) = 0;
  // After Fly.
  virtual Composure composure() const = 0;
  // What to do if the host goes on applying the last commands for `after_s`, and hears no more.
  virtual Fallback PlanFallback(float after_s) const = 0;
  // Newly found to be wired backwards, a bit for each axis.
  virtual uint8_t TakeReversedAxes() = 0;
  virtual Disclosure Disclose() const = 0;
  // A tick has gone by without the ship's state.
  virtual void ForgetMotion() = 0;
  // Asks for the memory that the pilot's own points to.
  void PrefetchFurther(const Ships& ships) const;
  // The ship's next state does not follow from its last.
  virtual void Relocate();

  // Null for a family that asks for no routes.
  virtual RouteClient* route_client() { return nullptr; }
  // Whether there is something for TakeGivenUp, TakeReports or Confer, or a request for a route.
  virtual bool has_news() const { return memory_.given_up || !memory_.reports.empty(); }
  // While no pilot runs: adds its latest flight to what is known of its type, and notes where the
  // sheet is wrong. Returns the work that this took, of which a unit is about a microsecond.
  virtual int Confer(const Ship& /*self*/, const Clock& /*clock*/, Conference& /*conference*/) {
    return 0;
  }
  // Its vehicle's sheet, with what it has learnt in place of what was declared.
  virtual v1::VehicleType LearntSheet(const Ship& self) const = 0;

  // What it must not forget. A family adds its own part to each of the next three.
  virtual void Save(const SaveFrame& frame, saved::Pilot& out) const;
  // For a pilot that has yet to fly.
  virtual void Restore(const saved::Pilot& memory, const RestoreFrame& frame);
  // The part of that whose change should reach the host at once, though no event tells of it.
  virtual void AddMilestones(Digest& digest) const;
  // It goes on holding where it did, under the orders that it has.
  void HoldAt(const Position& station);

  // The lost target that it has just stopped searching for, if any.
  ShipHandle TakeGivenUp() { return std::exchange(memory_.given_up, {}); }
  std::vector<Report> TakeReports() { return std::exchange(memory_.reports, {}); }
  // Its squad has an order, for which it leaves a berth unless it is there to be mended.
  void NoteSquadOrder() { memory_.is_docked = memory_.is_docked && memory_.goes_home; }
  const std::vector<Whisker>& whiskers() const { return whiskers_; }
  std::span<const WeaponCommand> weapon_commands() const { return gunner_.commands(); }

 protected:
  explicit Pilot(const Setup& setup);

  // Call once a tick. Notes arrivals, and returns whether a decision is due.
  bool BeginTick(const Situation& situation, Orders& orders);
  // Chooses a state, and has the craft pursue its goal.
  void Decide(const Situation& situation, const Repertoire& repertoire, Craft& craft);
  void ExplainState(const Situation& situation, const Doing& doing) const;
  void Summarize(const Situation& situation, const Doing& doing, const char* response,
                 DecisionSummary& summary) const;
  // Those that its order names.
  NeverTrigger never_trigger() const;

  StateMachine states_;
  Gunner gunner_;
  std::vector<Whisker> whiskers_;
  std::optional<Position> last_position_;
  double think_at_s_ = kNever;
  Random random_;
  TacticalMemory memory_;
};

}  // namespace sortie::pilot
