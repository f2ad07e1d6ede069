#pragma once

#include "server/session/context.h"
#include "sortie/v1/tick.pb.h"

namespace sortie::server {

// Reads what a tick says about the present: the ships' states, and what has just happened.
class StateReader {
 public:
  explicit StateReader(Context& context) : context_(context) {}

  void Read(const v1::Tick& tick);

 private:
  bool ReadStates(const v1::ShipStates& states);
  // Leaves a null in `rows_` for an id that is unknown or repeated.
  void MatchRows(const v1::ShipStates& states);
  // Rows of different ships may be read at once.
  std::optional<Refusal> ReadRow(const v1::ShipStates& states, int row, const pilot::Ship& ship);
  std::optional<Refusal> ReadMotion(const v1::ShipStates& states, int row, const pilot::Ship& ship,
                                    const Position& point, const Frame& frame);
  void ReportMissingRows();
  void ReadApplied(const v1::Controls& applied);
  void ReadHappenings(const v1::Tick& tick);
  // Null, with a problem reported, for an unknown id.
  const pilot::Ship* Known(uint64_t id, const char* field);

  Context& context_;
  uint64_t count_ = 0;
  std::vector<uint32_t> slots_;  // By row, as last seen. Most hosts keep their order.
  std::vector<const pilot::Ship*> rows_;
  size_t ships_seen_ = 0;
  std::vector<uint64_t> seen_on_;  // By slot: the count of the last tick with a row for it.
};

}  // namespace sortie::server
