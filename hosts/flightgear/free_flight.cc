#include "absl/strings/str_format.h"
#include "hosts/flightgear/games.h"
#include "hosts/flightgear/outing.h"
#include "hosts/flightgear/player.h"
#include "hosts/jsbsim/units.h"

namespace sortie::flightgear {
namespace {

// FlightGear's first frames in a new place have no velocity, or one that is settling.
constexpr double kSettledAfterS = 1;
constexpr double kPreparedWithinM = 15'000;

class FreeFlight {
 public:
  FreeFlight(const Setup& setup, Cockpit& cockpit, Ground& ground, Trace& trace, Score& score)
      : setup_(setup),
        cockpit_(cockpit),
        ground_(ground),
        trace_(trace),
        score_(score),
        apron_(setup.jsbsim),
        autopilot_(setup, cockpit, score),
        wants_autopilot_(setup.has_autopilot) {}

  void Fly() {
    while (const std::optional<Frame> frame = cockpit_.Await()) {
      if (frame->has_leapt) aloft_since_s_.reset();
      if (outing_ && (frame->has_leapt || outing_->IsOutgrown(*frame))) EndOuting();
      for (const Call call : cockpit_.TakeCalls()) Obey(call);
      if (frame->is_paused) continue;
      outing_ ? outing_->Advance(*frame) : GetReady(*frame);
      if (prepared_at_) ground_.Watch(*frame, cockpit_);
      if (setup_.ends_with_orders && !autopilot_.has_orders()) return;
    }
  }

 private:
  void EndOuting() {
    wants_autopilot_ = autopilot_.is_engaged();
    outing_.reset();
    has_told_of_wait_ = false;
  }

  void Obey(Call call) {
    if (call == Call::kAgain) {
      if (outing_) EndOuting();
    } else if (outing_) {
      outing_->Obey(call);
    } else if (call == Call::kAutopilot || call == Call::kRelease) {
      wants_autopilot_ = call == Call::kAutopilot;
    } else {
      cockpit_.Say("Nobody is flying yet.");
    }
  }

  // Each slow thing has a frame to itself, so that the launch has a fresh one.
  void GetReady(const Frame& frame) {
    if (!prepared_at_ ||
        arena::LineBetween(*prepared_at_, frame.state.place).length() > kPreparedWithinM) {
      ground_.Prepare(frame, cockpit_);
      prepared_at_ = frame.state.place;
      aloft_since_s_.reset();
      return;
    }
    if (!frame.is_aloft()) {
      aloft_since_s_.reset();
      if (!std::exchange(has_told_of_wait_, true))
        cockpit_.Say("Sortie's pilots will join you once you are flying, 100 m above the ground.");
      return;
    }
    if (!aloft_since_s_) {
      aloft_since_s_ = frame.time_s;
      if (setup_.wingmen.count > 0) apron_.TypeFor(setup_.wingmen, 0, frame);
      if (setup_.bandits.count > 0) apron_.TypeFor(setup_.bandits, 1, frame);
    }
    if (frame.time_s - *aloft_since_s_ < kSettledAfterS) return;
    outing_.emplace(
        Outing::Base{setup_, cockpit_, ground_.elevation(), apron_, autopilot_, score_, trace_},
        frame);
    if (!wants_autopilot_) return;
    const PlayerType type(setup_.player, frame);
    cockpit_.Say(
        absl::StrFormat("Autopilot: I take the stall to be at %.0f knots, the cruise at %.0f, and "
                        "the limits at %.0f and %.1f g.",
                        type.stall_mps / jsbsim::kKnotMps, type.cruise_mps / jsbsim::kKnotMps,
                        type.top_mps / jsbsim::kKnotMps, type.max_g));
    outing_->Obey(Call::kAutopilot);
  }

  const Setup& setup_;
  Cockpit& cockpit_;
  Ground& ground_;
  Trace& trace_;
  Score& score_;
  Apron apron_;
  Autopilot autopilot_;
  std::optional<Outing> outing_;
  std::optional<Vec3> prepared_at_;
  std::optional<double> aloft_since_s_;
  bool wants_autopilot_;
  bool has_told_of_wait_ = false;
};

}  // namespace

void FlyFree(const Setup& setup, Cockpit& cockpit, Ground& ground, Trace& trace, Score& score) {
  FreeFlight(setup, cockpit, ground, trace, score).Fly();
}

}  // namespace sortie::flightgear
