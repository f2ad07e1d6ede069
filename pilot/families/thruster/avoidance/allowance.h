#pragma once

namespace sortie::pilot::thruster {

// How many steps of rollouts a pilot may spend on its search for a course. It earns them with time,
// so one that is boxed in costs little more than one that is free.
class Allowance {
 public:
  void Earn(float time_s);
  // For one decision, while its best plan is this bad.
  float For(float cost, bool crashes) const;
  void Spend(int steps, int of_them_crashing);
  bool is_low() const;

 private:
  float usual_ = 0;
  float emergency_ = 0;  // Only for while every plan so far ends in a crash.
};

}  // namespace sortie::pilot::thruster
