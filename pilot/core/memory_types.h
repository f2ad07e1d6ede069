// Names what saving and restoring a pilot needs, so that a change to a memory's contents rebuilds
// only the code that reads and writes them. That includes memory_frame.h.
#pragma once

namespace sortie::saved {
class Fuel;
class LiftCurve;
class Pilot;
class RateLoop;
class Rotor;
class Thruster;
class Wheels;
class Wing;
}  // namespace sortie::saved

namespace sortie::pilot {
class Digest;
struct RestoreFrame;
struct SaveFrame;
}  // namespace sortie::pilot
