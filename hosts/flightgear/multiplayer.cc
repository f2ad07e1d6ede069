#include "hosts/flightgear/multiplayer.h"

#include <array>
#include <bit>

namespace sortie::flightgear {
namespace {

constexpr uint32_t kVersion = 0x00010001;
constexpr uint32_t kPositionMessage = 7;
constexpr size_t kCallsignBytes = 8;
constexpr size_t kModelBytes = 96;
constexpr size_t kHeaderBytes = 32;

// FlightGear's numbers for the properties that a packet may carry.
enum Property : uint32_t {
  kLeftAileron = 100,
  kRightAileron = 101,
  kElevator = 102,
  kRudder = 103,
  kFirstGear = 201,
  kNextGear = 10,
  kEngineRpm = 302,
  kFirstGenericInt = 10300
};

// Big-endian, in words of 4 bytes.
struct Xdr {
  void Word(uint32_t word) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(word >> shift);
  }
  void Float(double value) { Word(std::bit_cast<uint32_t>(static_cast<float>(value))); }
  void Double(double value) {
    const auto bits = std::bit_cast<uint64_t>(value);
    Word(static_cast<uint32_t>(bits >> 32U));
    Word(static_cast<uint32_t>(bits));
  }
  void Floats(const btVector3& vector) {
    for (int axis = 0; axis < 3; ++axis) Float(vector[axis]);
  }
  void Text(std::string text, size_t size) {
    text.resize(std::min(text.size(), size - 1));
    text.resize(size);
    bytes += text;
  }
  void Set(uint32_t property, double value) {
    Word(property);
    Float(value);
  }

  std::string bytes;
};

}  // namespace

std::string ModelOf(Look look) {
  return std::array{"Sortie/friend.xml", "Sortie/enemy.xml",
                    "Sortie/vehicle.xml"}[static_cast<size_t>(look)];
}

std::string PositionPacket(const Sighting& sighting, double clock_s) {
  const arena::GeoState& state = sighting.state;
  // Its body's axes are forward, right and down.
  const btMatrix3x3 local_from_body = btMatrix3x3(state.attitude).scaled({1, -1, -1});
  btQuaternion turn;
  (arena::GeocentricFromLocal(state.place) * local_from_body).getRotation(turn);
  if (turn.w() < 0) turn = -turn;

  Xdr body;
  body.Text(ModelOf(sighting.look), kModelBytes);
  body.Double(clock_s);
  body.Double(0);  // The lag to draw it with.
  const btVector3 position = arena::Geocentric(state.place);
  for (int axis = 0; axis < 3; ++axis) body.Double(position[axis]);
  body.Floats(turn.getAxis() * turn.getAngle());
  body.Floats(state.velocity * local_from_body);
  body.Floats(state.spin * local_from_body);
  for (int acceleration = 0; acceleration < 2; ++acceleration) body.Floats({0, 0, 0});
  body.Word(0);

  const Controls& controls = sighting.controls;
  body.Set(kLeftAileron, controls.roll);
  body.Set(kRightAileron, -controls.roll);
  body.Set(kElevator, -controls.pitch);
  body.Set(kRudder, controls.yaw);
  for (uint32_t leg = 0; leg < 3; ++leg)
    body.Set(kFirstGear + leg * kNextGear, sighting.has_gear_down ? 1 : 0);
  body.Set(kEngineRpm, 1500 + 1200 * controls.throttle);
  // data/effects.xml reads these two.
  for (const uint32_t word : {uint32_t{kFirstGenericInt}, controls.fire != 0 ? 1U : 0U,
                              kFirstGenericInt + 1, sighting.smokes ? 1U : 0U})
    body.Word(word);

  Xdr header{kMultiplayerMagic};
  for (const uint32_t word : {kVersion, kPositionMessage,
                              static_cast<uint32_t>(kHeaderBytes + body.bytes.size()), 0U, 0U})
    header.Word(word);
  header.Text(sighting.callsign, kCallsignBytes);
  return header.bytes + body.bytes;
}

}  // namespace sortie::flightgear
