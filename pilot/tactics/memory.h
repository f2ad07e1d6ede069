#pragma once

#include <optional>

#include "pilot/airfield/flight_strip.h"
#include "pilot/core/orders.h"
#include "pilot/tactics/headway.h"

namespace sortie::pilot {

// What the states remember from one decision to the next. They hold nothing themselves, so changing
// between them allocates nothing.
struct TacticalMemory {
  // From now on it holds at that point, which moves with the frame if there is one.
  void Stay(const Position& point, const Ship* frame) {
    station = point;
    mooring =
        frame != nullptr ? Mooring{frame->handle, frame->motion.PlaceOf(point), point} : Mooring{};
  }
  bool is_moored() const { return mooring.frame && station == mooring.station; }

  Orders* orders;  // Its own, or its squad's while it leads.
  FlightStrip& strip;
  ShipHandle target;    // Of its guns.
  ShipHandle given_up;  // A lost target, for the world to take out of the team's picture.
  double state_since_s = kNever;
  double fired_at_s = kNever;
  std::vector<Report> reports;  // For the host.

  std::optional<Position> station;         // Where it holds when nothing says where.
  Position way_out = Position::Zero();     // Of a zone.
  Position waits_over = Position::Zero();  // For terrain.
  Position cover = Position::Zero();
  double sought_cover_at_s = kNever;
  double threatened_at_s = kNever;
  Vec3 break_heading = Vec3::UnitX();

  // From when it starts down the way in, until it is out again.
  std::optional<Berth> berth;
  bool is_docked = false;
  DockingTicket ticket;
  bool flees = false;  // By its doctrine.
  double endangered_at_s = kNever;
  std::optional<Berth> home;  // The last berth that it was in.
  bool goes_home = false;     // By its doctrine, until it has been mended there.
  // It counts for as long as nothing else has set the station.
  struct Mooring {
    ShipHandle frame;
    Vec3 place = Vec3::Zero();
    Position station = Position::Zero();
  } mooring;
  ShipHandle intercepted;  // A missile.
  Headway headway;
};

}  // namespace sortie::pilot
