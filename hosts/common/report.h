#pragma once

#include <nlohmann/json_fwd.hpp>
#include <ostream>

namespace sortie::hosts {

// Prints a run's figures, as one JSON object or as a table for people.
void PrintReport(const nlohmann::ordered_json& figures, bool as_json, std::ostream& out);

}  // namespace sortie::hosts
