#pragma once

#include <map>
#include <memory>

#include "pilot/tactics/state_machine.h"

namespace sortie::pilot {

// The states of each doctrine in a world. Doctrines that rank them alike share one list.
class Repertoires {
 public:
  std::shared_ptr<const Repertoire> Of(const v1::Doctrine& doctrine);

 private:
  std::map<std::vector<uint8_t>, std::shared_ptr<const Repertoire>> by_ranking_;
};

}  // namespace sortie::pilot
