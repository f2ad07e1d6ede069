#pragma once

#include "proto/ranges.h"
#include "proto/sheet_check.h"
#include "server/session/context.h"

namespace sortie::server {

// Checks that many kinds of order share. They throw Refusal.

inline float Positive(bool is_set, float value, float otherwise, const char* field) {
  if (!is_set) return otherwise;
  if (!(value > 0 && value <= kMaxSizeM)) {
    throw BadValue(field, "is ", value, "; use a value above 0 and up to ", kMaxSizeM,
                   ", or leave it out");
  }
  return value;
}

inline const pilot::Ship& OtherShip(uint64_t id, const char* field, const pilot::Ship& self,
                                    const Context& context) {
  if (id == self.id) throw BadValue(field, "names the ship itself; name another");
  return context.ShipFor(id, field);
}

// The ship, or else the piece's stand-in, that one of a pair of fields names. Null if neither does.
inline const pilot::Ship* FrameOf(std::optional<uint64_t> id, const char* id_field,
                                  const std::string& piece, const char* piece_field,
                                  const pilot::Ship& self, const Context& context) {
  if (id && !piece.empty())
    throw BadValue(piece_field, "is set, and so is ", id_field, "; send only one");
  if (!id && piece.empty()) return nullptr;
  const pilot::Ship* frame =
      id ? &OtherShip(*id, id_field, self, context) : context.world.FindStandIn(piece);
  if (frame == nullptr) {
    throw Refusal(v1::Problem::CODE_UNKNOWN_ID, piece_field,
                  absl::StrCat(piece_field, " names ", Quoted(piece),
                               ", and no piece of that name is solid yet; place it first, and "
                               "wait for a large shape to be indexed"));
  }
  if (self.handle == (id ? frame->parent : context.world.level().Find(piece)->placement.parent))
    throw BadValue(id ? id_field : piece_field, "names a part of the ship itself; name another");
  return frame;
}

inline float ArrivalRadius(const pilot::Vehicle& vehicle) {
  return vehicle.hovers ? vehicle.hull.half_size_m.x() : vehicle.cruise_mps;
}

inline std::vector<Position> ReadPoints(const google::protobuf::RepeatedPtrField<v1::Vec3>& given,
                                        const char* field, const Context& context) {
  constexpr int kMostPoints = 10'000;
  if (given.empty() || given.size() > kMostPoints)
    throw BadValue(field, "has ", given.size(), " entries; send 1 to ", kMostPoints);
  std::vector<Position> points;
  for (const v1::Vec3& point : given) points.push_back(context.frame.CheckedPoint(point, field));
  return points;
}

inline Vec3 ReadFacing(const v1::Vec3& given, const char* field, const Frame& frame) {
  const Position facing = frame.Direction(FromProto(given));
  if (!IsWithin(facing, 1e100) || facing.norm() < 1e-100)
    throw BadValue(field, "is no direction; send a finite vector that is not zero");
  return facing.normalized().cast<float>();
}

inline Vec3 ReadOffset(v1::Offset offset, const char* field) {
  if (const auto fault = CompleteSheet(offset)) throw BadValue(field, fault->message);
  return pilot::BodyFromOffset(offset);
}

}  // namespace sortie::server
