#pragma once

namespace sortie::pilot {

// The pilots' own time. It follows the host's, but never goes back or leaps.
struct Clock {
  double now_s = 0;
  float dt_s = 0;                // Since the last tick; 0 while the host is paused.
  float usual_dt_s = 1.0F / 60;  // What to expect of the next step.
  float command_age_s = 0;       // As the host reported it for the last step.
  float usual_command_age_s = 0;
  float thinking_share = 1;    // Of the usual rate; less while the server is overloaded.
  bool is_background = false;  // One pilot's, while it is to save effort; see LevelOfDetail.

  float Since(double time_s) const { return static_cast<float>(now_s - time_s); }
};

}  // namespace sortie::pilot
