// By how much a guess at an axis fails to foretell a trace.
#pragma once

#include <span>

#include "pilot/families/thruster/model/episode.h"

namespace sortie::pilot::thruster {

// Eight guesses at one axis.
struct Guesses {
  // The last of `values` fills any spare lanes.
  Guesses(const AxisSheet& sheet, std::span<const AxisParameters> values);

  Response response;
  Wide delay_s;
};

// The model runs beside the trace, and is drawn towards the measured rate only slowly, so that
// noise in that rate cannot pass for drag. Pushes that last the whole trace are unknowns too. They
// are solved for and taken out, at a small price for being neither zero nor what the pilot felt.
struct PredictionError {
  // With `alike`, all lanes make the first one's choice between those two, so that they differ
  // smoothly.
  PredictionError(const AxisTrace& trace, const Guesses& guesses, bool alike);

  std::array<Wide, AxisTrace::kCapacity + 3> rows;
  int size = 0;
  Wide mean_square{};
  WideVec3 push;
};

}  // namespace sortie::pilot::thruster
