#pragma once

#include <memory>

#include "pilot/core/clock.h"
#include "pilot/core/ship.h"
#include "pilot/families/thruster/model/learner.h"

namespace sortie::pilot::thruster {

// Watches how well the model foretells one ship. That costs little, and only an episode that holds
// a surprise or a new proof is taken to the learner. Of a numerous type, only some ships keep their
// episodes. Any other that is surprised takes the place of one that has nothing to teach.
//
// The ship flies by its type's model until that keeps failing it, as after damage, and then by one
// of its own, until the type's is right again. Which way its controls are wired is always its own
// affair, so that one ship's fault cannot turn another's controls round.
class ModelWatch {
 public:
  // What the pilot has measured of the pushes on the ship.
  struct Pushes {
    const Vec3& gravity;
    const Vec3& felt_world;
    Vec3 felt_torque;
  };

  struct Miss {
    Wide change;      // That the model failed to foretell.
    Wide decay;       // As in Response::Answer.
    Wide own_change;  // The whole change, without gravity and transport.
  };

  explicit ModelWatch(Learner& type);

  const CraftModel& model() const { return learner_->model(); }
  // -1 in the lane of a control that the host has connected backwards.
  Wide wiring() const { return LanesOf(reversed_axes_) ? All(-1) : All(1); }
  // The axes newly proven to be so, a bit for each.
  uint8_t TakeReversedAxes() { return static_cast<uint8_t>(std::exchange(untold_axes_, 0)); }
  // Whether nobody has yet seen a ship of its type move.
  bool is_untried() const { return !has_flown_ && !learner_->has_studied(); }
  // The share of its travel that the model has lately failed to explain.
  float misfit() const { return misfit_; }
  // Whether its flight has been looked at, and was its own doing.
  bool is_judged() const {
    return has_flown_ && !has_lesson_ && wary_ == 0 && on_trial_ == 0 &&
           suspicions_[0] + suspicions_[2] == 0;
  }

  void Note(const Episode::Step& step, const Miss& miss, const Pushes& pushes);
  void Interrupt() {
    if (episode_) episode_->Interrupt();
  }

  bool has_news() const { return has_news_; }
  // As Pilot::Confer.
  int Confer(const Ship& ship, double now_s, Conference& conference);

  // Whether that found a steady push.
  bool TakeNewPush() { return std::exchange(is_newly_pushed_, false); }
  // Tells the host, unless a ship of its type has.
  void Report(const Ship& ship, Discrepancy found, Conference& conference);

  void Save(saved::Thruster& out) const;
  // For a ship that has yet to fly.
  void Restore(const saved::Thruster& memory, Conference& conference);

 private:
  // Over the present episode.
  struct Sums {
    StoredWide missed2;  // Integrals over time.
    StoredWide moved2;
    StoredWide highest;  // Of the actuators.
    StoredWide lowest;
    float time_s;
    float slowing_s;
    float backing_s;
    float speed_mps;
  };

  uint32_t Surprises(float times) const;
  Proof ProofOf(uint32_t axes) const;
  bool HasNewlyBacked() const;
  void EndEpisode();
  void StartRecording();
  int Study(const Ship& ship, double now_s, Conference& conference);
  void CheckWiring(const Learner::Findings& findings);
  void Reverse(int axis);
  int CheckSheet(const Ship& ship, uint32_t axes, double now_s, Conference& conference);
  void CheckFellowship(const Ship& ship, const Learner::Findings& findings, Conference& conference);
  void Part(float health, uint32_t failing, Conference& conference);

  Learner* learner_;
  std::unique_ptr<Episode> episode_;
  Sums sums_{};
  StoredWide error_{};
  StoredWide motion_{};
  StoredWide tolerated2_{};  // A miss that no fit has lately improved on.
  uint32_t reversed_axes_ = 0;
  uint32_t untold_axes_ = 0;
  float misfit_ = 0;
  bool has_flown_ = false;
  bool is_over_ = true;
  bool has_news_ = false;
  bool has_lesson_ = false;
  bool is_newly_pushed_ = false;
  // What a quiet tick does not touch comes last.
  Learner* type_;
  std::unique_ptr<Learner> own_;
  std::shared_ptr<const bool> loner_;     // Of Conference.
  std::shared_ptr<const bool> recorder_;  // Of its type, while it has an episode.
  uint32_t surprised_axes_ = 0;
  uint32_t fitted_axes_ = 0;  // From its last episode, and the edition that they made.
  uint32_t fit_edition_ = 0;
  uint32_t parted_over_ = 0;  // The axes on which it left its type.
  uint32_t sound_axes_ = 0;   // Those that have obeyed it as they are wired.
  uint32_t on_trial_ = 0;     // Those that it has reversed, and has yet to see obey.
  int wary_ = 0;              // Episodes.
  int scripted_ = 0;          // In a row.
  int hurried_;               // Episodes that it may still cut short.
  std::array<uint8_t, kAxisCount> conflicts_{};  // In a row.
  std::array<uint8_t, kAxisCount> suspicions_{};
  float health_ = 1;  // When its model was last its own choice.
};

}  // namespace sortie::pilot::thruster
