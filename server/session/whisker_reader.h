#pragma once

#include "server/session/context.h"
#include "sortie/v1/whiskers.pb.h"

namespace sortie::server {

// Hands the pilots what their whiskers found, and tells a host whose rays cannot see.
class WhiskerReader {
 public:
  explicit WhiskerReader(Context& context) : context_(context) {}

  void Read(const v1::Whiskers& whiskers);

 private:
  struct Watch {
    pilot::ShipHandle ship;
    int rays = 0;  // These two are for the present tick.
    int blind_rays = 0;
    int blind_ticks = 0;
  };

  bool HasWholeColumns(const v1::Whiskers& whiskers);
  void ReadRow(const v1::Whiskers& whiskers, int row, const pilot::Ship& ship);

  Context& context_;
  std::vector<Watch> watches_;  // By slot.
  int unanswered_ticks_ = 0;
};

}  // namespace sortie::server
