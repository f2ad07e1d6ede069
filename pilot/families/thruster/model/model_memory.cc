// What has been learnt of a thruster craft, into a pilot's memory and out of it.
#include "pilot/core/memory_frame.h"
#include "pilot/families/thruster/model/model_watch.h"

namespace sortie::pilot::thruster {
namespace {

using Saved = saved::Thruster;

constexpr std::pair<Parameter, Saved::Parameter> kSavedParameters[] = {
    {kGain, Saved::GAIN},
    {kReverse, Saved::REVERSE},
    {kEaseTime, Saved::EASE_TIME},
    {kLimit, Saved::LIMIT},
    {kReverseLimit, Saved::REVERSE_LIMIT},
    {kDrag, Saved::DRAG},
    {kSquareDrag, Saved::SQUARE_DRAG},
    {kLag, Saved::LAG},
    {kDelay, Saved::DELAY},
    {kDeadZone, Saved::DEAD_ZONE},
    {kCurveLow, Saved::CURVE_LOW},
    {kCurveHigh, Saved::CURVE_HIGH},
    {kIdle, Saved::IDLE},
    {kLeastRate, Saved::LEAST_RATE},
    {kBoostGain, Saved::BOOST_GAIN},
    {kBoostLimit, Saved::BOOST_LIMIT},
    {kBoostDrag, Saved::BOOST_DRAG},
    {kBoostPush, Saved::BOOST_PUSH},
    {kCarry, Saved::CARRY},
    {kSlipGain, Saved::SLIP_GAIN}};
static_assert(std::size(kSavedParameters) == kParameterCount);

// More than a sheet has fields.
constexpr size_t kMostToldFields = 64;

// What was learnt against other figures, as before a game was patched, no longer holds.
std::array<float, kAxisCount + 1> FiguresOf(const CraftModel& model) {
  std::array<float, kAxisCount + 1> figures{model.cruise_mps()};
  for (int axis = 0; axis < kAxisCount; ++axis)
    figures[axis + 1] = model.sheet(axis).moves ? model.sheet(axis).declared[kGain] : 0;
  return figures;
}

// Held to what a fit could have found.
AxisParameters RestoreAxis(const Saved::Axis& memory, const AxisSheet& sheet) {
  AxisParameters values = sheet.declared;
  const Priors priors = sheet.Plausible();
  for (int i = 0; i < std::min(memory.parameters_size(), memory.values_size()); ++i) {
    if (!Saved::Parameter_IsValid(memory.parameters(i))) continue;
    const Parameter p = FromSaved(kSavedParameters, memory.parameters(i));
    if (priors[p].spread == 0) continue;
    values[p] = std::clamp(memory.values(i), std::min(priors[p].low, sheet.declared[p]),
                           std::max(priors[p].high, sheet.declared[p]));
  }
  return values;
}

}  // namespace

void Learner::Save(saved::Thruster& out) const {
  if (!has_studied_) return;
  for (int axis = 0; axis < kAxisCount; ++axis) {
    Saved::Axis& row = *out.add_axes();
    if (!model_.sheet(axis).moves) continue;
    for (const auto& [parameter, name] : kSavedParameters) {
      const float value = model_.values(axis)[parameter];
      if (value == model_.sheet(axis).declared[parameter]) continue;
      row.add_parameters(name);
      row.add_values(value);
    }
  }
  out.set_proven_forward_axes(model_.proof().forward);
  out.set_proven_reverse_axes(model_.proof().reverse);
  out.set_proven_slowing(model_.proof().slowing);
  out.set_proven_speed_mps(model_.proof().speed_mps);
  out.set_has_backed(has_backed_);
}

// The traces are gone, so the values become the guess that later fits start from.
void Learner::Restore(const saved::Thruster& memory) {
  if (memory.axes_size() != kAxisCount) return;
  const float delay_s = RestoreAxis(memory.axes(0), model_.sheet(0))[kDelay];
  for (int axis = 0; axis < kAxisCount; ++axis) {
    const AxisSheet& sheet = model_.sheet(axis);
    if (!sheet.moves) continue;
    AxisParameters values = RestoreAxis(memory.axes(axis), sheet);
    values[kDelay] = delay_s;
    Axis& own = axes_[axis] = {.first_guess = values, .trusted = values};
    // Just enough that a sibling's fit does not replace it with a guess.
    for (int p = 0; p < kParameterCount; ++p)
      own.information[p] = values[p] != sheet.declared[p] ? 1 : 0;
    model_.Set(axis, values);
  }
  const uint32_t moving = model_.moving_axes();
  model_.Disprove(moving);
  model_.Prove({memory.proven_forward_axes() & moving, memory.proven_reverse_axes() & moving,
                memory.proven_slowing(),
                std::clamp<float>(memory.proven_speed_mps(), 0, kMaxSpeedMps)});
  has_backed_ = memory.has_backed();
  has_studied_ = true;
}

void ModelWatch::Save(saved::Thruster& out) const {
  for (const float figure : FiguresOf(model())) out.add_sheet(figure);
  learner_->Save(out);
  out.set_reversed_axes(reversed_axes_ ^ on_trial_);
  out.set_untold_axes(untold_axes_);
  if (own_) out.set_parted_over_axes(parted_over_);
  out.set_health(health_);
  for (const std::string& field : type_->told()) out.add_told_fields(field);
}

void ModelWatch::Restore(const saved::Thruster& memory, Conference& conference) {
  const uint32_t moving = model().moving_axes();
  reversed_axes_ = memory.reversed_axes() & moving;
  untold_axes_ = memory.untold_axes() & reversed_axes_;
  if (!std::ranges::equal(memory.sheet(), FiguresOf(model()))) return;
  for (const std::string& field : memory.told_fields()) {
    if (type_->told().size() < kMostToldFields) type_->told().insert(field);
  }
  health_ = std::clamp(memory.health(), 0.0F, 1.0F);
  if (memory.has_parted_over_axes()) {
    Part(health_, memory.parted_over_axes() & moving, conference);
    if (own_) own_->Restore(memory);
  } else if (!type_->has_studied()) {
    // What ships of its type have shown in this world is newer.
    type_->Restore(memory);
  }
}

}  // namespace sortie::pilot::thruster
