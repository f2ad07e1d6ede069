#pragma once

#include <deque>

#include "hosts/jsbsim/game.h"
#include "hosts/jsbsim/guns.h"
#include "hosts/jsbsim/handling.h"
#include "sortie/world.h"

namespace sortie::jsbsim {

struct Flyer {
  enum class Fate { kFlying, kShotDown, kCrashed };

  bool flying() const { return fate == Fate::kFlying; }
  double health() const { return 1 - static_cast<double>(hits) / Guns::kHitsToDestroy; }

  ShipId id = 0;
  size_t side = 0;
  FlownBy flown_by = FlownBy::kSortie;
  std::unique_ptr<Aircraft> aircraft;  // Null once it is lost.
  Reading reading;
  Controls controls;  // In force. The game sets those of an aircraft that the host flies.
  std::deque<Controls> delayed;
  Fate fate = Fate::kFlying;
  int hits = 0;
  Handling handling;
  double full_fuel_lbs = 0;
  double sink_mps = 0;  // Over the last tick, unless it began that on its wheels.
};

// One run: its aircraft, their pilots and their guns, and the figures that every game has.
class Sky {
 public:
  // Makes the world the round Earth, for one aircraft.
  struct Theatre {
    Vec3 middle;
    Terrain terrain;
  };

  Sky(const Game& game, int run, const std::optional<Theatre>& theatre = {});

  // The reference lasts as long as the sky.
  Flyer& Launch(size_t side, const btVector3& position, double heading_rad,
                FlownBy flown_by = FlownBy::kSortie);
  Flyer& LaunchOnEarth(const Vec3& place, double heading_rad);
  // On its wheels, with its engines idling.
  Flyer& Park(const btVector3& place, double heading_rad);
  void CountManeuvers() { counts_maneuvers_ = true; }
  void Tick();
  Figures Finish();

  World& pilots() { return pilots_; }
  Figures& figures() { return figures_; }
  const std::vector<Event>& events() const { return events_; }  // Of the last tick.
  double time_s() const;

 private:
  Flyer& Add(size_t side, const Start& start, FlownBy flown_by, const Controls& controls);
  void AskPilots();
  void TakeCommands(Flyer& flyer, bool counted);
  void Move();
  void Judge(Flyer& flyer);
  void Collide();
  void Shoot();
  void Lose(Flyer& flyer, Flyer::Fate fate);
  Flyer& Find(ShipId id) { return flyers_[id - 1]; }

  const Game& game_;
  int run_;
  bool is_round_;
  size_t delay_ticks_;
  World pilots_;
  std::deque<Flyer> flyers_;
  std::vector<Guns::Target> paths_;  // Of the aircraft that flew the last tick.
  Guns guns_;
  std::vector<Event> events_;
  int64_t ticks_ = 0;
  bool counts_maneuvers_ = false;
  bool explaining_ = false;
  std::string trace_rows_;
  Figures figures_;
};

// In level flight at a place on the Earth, with fuel for any distance.
Start StartAt(const Vec3& place, double heading_rad, double airspeed_mps, const btVector3& wind,
              const Survey& survey);

// JSBSim has one lever for the engine and its afterburner.
Controls OnOneLever(Controls controls, const Survey& survey);

// Whether the boxes of two such aircraft touched in a tick, wings included. `moved` is the first
// one's way in that tick, less the other's.
bool HullsTouch(const Survey& size, const Reading& one, const Reading& other,
                const btVector3& moved);

inline Vec3 ToSdk(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

}  // namespace sortie::jsbsim
