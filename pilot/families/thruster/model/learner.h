#pragma once

#include <set>
#include <vector>

#include "pilot/core/memory_types.h"
#include "pilot/core/vehicle.h"
#include "pilot/families/thruster/model/axis_fit.h"

namespace sortie::pilot::thruster {

// System identification for a type of craft, or for one ship that has gone its own way. It keeps a
// few traces of each axis, mostly ones that the model failed to foretell, and fits them together.
//
// A collision, a knock-back or a cutscene is explained by no model, so it teaches nothing.
class Learner final : public TypeKnowledge {
 public:
  // Each is a bit for each axis.
  struct Findings {
    uint32_t borne_out = 0;
    uint32_t learnt = 0;
    uint32_t stored = 0;       // Its trace has been kept.
    uint32_t fitted = 0;       // Learnt by a fit, which could be chance.
    uint32_t explained = 0;    // By the model as it is afterwards.
    uint32_t conflicting = 0;  // With what has been borne out before.
    uint32_t pushed = 0;       // Explained by a steady push that the pilot had not yet felt.
    uint32_t reversed = 0;     // Explained only with its control the other way round.
    uint32_t stirred = 0;      // Its stick moved far enough to tell that from a steady push.
    bool scripted = false;     // The game, and not the stick, has moved the ship or held it.
    // The most that is still unexplained of an axis of travel.
    float unexplained = 0;
    int work = 0;
  };

  explicit Learner(const v1::VehicleType& sheet);
  // Starts from another's model, but with none of its traces, and in doubt of some axes.
  Learner(const Learner& other, uint32_t doubted_axes);

  const CraftModel& model() const { return model_; }
  bool has_studied() const { return has_studied_; }
  // The axes of which it would keep even a trace that holds no surprise.
  uint32_t wanted_axes() const { return wanted_axes_; }

  // Fits those of `axes` that the model fails to explain. When `wary` of a cutscene, it learns only
  // if it can explain them all.
  Findings Study(const Episode& episode, uint32_t axes, bool wary, double now_s);
  // After a scripted episode. Takes back the fits to those axes, unless they are newer than that
  // edition or more has been seen since.
  void Retract(uint32_t axes, uint32_t fit_edition);
  // The throttle has been seen to drive it backwards, so it has no least speed.
  void NoteBacking();
  bool has_backed() const { return has_backed_; }
  bool Explains(const Episode& episode, uint32_t axes) const;
  void Prove(const Proof& proof) { model_.Prove(proof); }
  // Whether the traces rule out that a parameter is this many times what it is taken to be. If they
  // cannot tell, it wants more.
  bool Refutes(int axis, Parameter parameter, float factor, double now_s, int& work);
  // The axes on which several traces agree.
  uint32_t established_axes() const;
  // The fields of the sheet that have been reported as wrong.
  // Only so many ships of a type keep their episodes. Each of them holds a copy of the pointer.
  struct Recorders {
    std::shared_ptr<const bool> pass = std::make_shared<const bool>();
    int waiting = 0;
  };
  Recorders& recorders() { return recorders_; }
  std::set<std::string>& told() { return told_; }

  // The model, without the traces that it came from.
  void Save(saved::Thruster& out) const;
  void Restore(const saved::Thruster& memory);

 private:
  struct Axis {
    std::vector<AxisTrace> traces;
    AxisParameters first_guess;
    AxisParameters trusted;  // The last that flight has borne out, or else the first guess.
    // What the newest trace replaced, if it led to a fit, and the edition that this made.
    std::optional<AxisParameters> before;
    uint32_t fit_edition = 0;
    AxisParameters information{};
    int explained = 0;  // Of the traces.
    double rests_until_s = kNever;
    double confirmed_at_s = kNever;
    // Values that are far from the sheet, when the last of them was first seen, and the tests of
    // them that have failed.
    AxisParameters suspected{};
    double suspected_at_s = kNever;
    int retrials = 0;
    int fruitless = 0;  // Fits in a row.
  };
  // What a new trace would lead to.
  struct Trial {
    AxisFitter::Fit fit;
    float gain = 0;
    float unexplained = 0;
    bool reversed = false;
    bool obeys = true;  // False if it would be explained about as well without the stick.
  };

  struct Hearing {
    std::array<std::optional<Trial>, kAxisCount> trials;
    // Counts of axes.
    int active = 0;
    int explained = 0;
    int misfits = 0;
  };
  using Traces = std::array<AxisTrace, kAxisCount>;

  Hearing Hear(const Traces& traces, uint32_t usable, uint32_t axes, double now_s,
               Findings& findings);
  Priors Plausible(int axis) const;
  AxisParameters Guess(int axis) const;
  Trial Try(int axis, const AxisTrace& trace, float unexplained, double now_s, int& work);
  bool IsConvincing(int axis, const Trial& trial) const;
  void Conclude(int axis, const AxisTrace& trace, const Trial& trial, double now_s,
                Findings& findings);
  bool FindsDelay(const Traces& traces, uint32_t axes);
  bool IsPushed(int axis, const AxisTrace& trace, float unexplained, double now_s);
  void Restart(int axis, const AxisParameters& values);
  bool FallsBack(int axis, const AxisTrace& trace, float unexplained);
  void Adopt(int axis, const AxisFitter::Fit& fit);
  bool Confirm(int axis, const AxisTrace& trace, double now_s);
  void Prune(int axis);

  CraftModel model_;
  uint32_t wanted_axes_;
  uint32_t tainted_axes_ = 0;  // Not borne out since the last cutscene.
  double pushed_at_s_ = kNever;
  bool has_backed_ = false;
  bool has_studied_ = false;
  bool is_fork_ = false;
  std::array<Axis, kAxisCount> axes_;
  Recorders recorders_;
  std::set<std::string> told_;
};

}  // namespace sortie::pilot::thruster
