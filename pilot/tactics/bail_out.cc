#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

// Nobody is at the controls any more.
class BailOut final : public Behavior {
 public:
  const char* name() const override { return "bail_out"; }

  const char* Applies(const Situation& /*situation*/, Mind& mind, bool /*active*/) const override {
    return mind.strip.phase() == Phase::kBailedOut ? mind.strip.reason : nullptr;
  }

  bool MayEvade(const Situation& /*situation*/, const Mind& /*mind*/) const override {
    return false;
  }
};

}  // namespace

const Behavior& BailOutBehavior() {
  static const BailOut kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
