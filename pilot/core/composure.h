#pragma once

#include <cstdint>

namespace sortie::pilot {

// How long a pilot's commands would do for: this tick only, as long as from a slow host, or longer.
enum class Composure : uint8_t { kTense, kWary, kCalm };

}  // namespace sortie::pilot
