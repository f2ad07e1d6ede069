#pragma once

#include <map>

#include "server/viewer/cast.h"
#include "server/viewer/lines.h"

namespace sortie::server {

// The event log, in sentences.
class EventLines {
 public:
  void Write(const Moment& moment, const Cast& cast, Lines& lines);

 private:
  class Writer;
  // Whether it is a squad's, the id of that or of the ship, and its own.
  using OrderKey = std::tuple<bool, uint64_t, uint64_t>;

  std::map<OrderKey, std::string> orders_;  // Those that have not ended.
};

}  // namespace sortie::server
