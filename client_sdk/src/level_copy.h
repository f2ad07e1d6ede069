#pragma once

#include <deque>
#include <map>
#include <set>

#include "client_sdk/src/ledger.h"
#include "client_sdk/src/outbox.h"
#include "client_sdk/src/shape_chunks.h"

namespace sortie::sdk {

// The level as the server should have it.
class LevelCopy {
 public:
  LevelCopy(Outbox& outbox, Ledger& ledger, double unit_m)
      : outbox_(outbox), ledger_(ledger), unit_m_(unit_m) {}

  Status Define(const std::string& shape, ShapeChunks chunks);
  Status RemoveShape(const std::string& shape);

  // `piece` has its shape set.
  Status Place(const std::string& name, const Pose& pose, v1::Piece piece);
  Status PlaceInstance(const std::string& name, const std::string& shape, const Pose& pose,
                       const Vec3& scale);
  Status PlaceOwnShape(const std::string& name, const Pose& pose, ShapeChunks chunks);
  struct Rates {
    Vec3 velocity;
    Vec3 angular_velocity;
  };
  Status Move(const std::string& name, const Pose& pose, const std::optional<Rates>& rates = {});
  Status SetDoor(const std::string& name, bool is_door);
  Status Attach(const std::string& name, ShipId parent, const Pose& pose, bool is_hull);
  Status Remove(const std::string& name);
  // The server removes a ship's pieces with it.
  void NoteRemoved(ShipId parent);

  // Only where each piece ended up, however often it was moved while the stream was busy. Call it
  // before a tick is sent, and before the origin shifts.
  void SendMoves();

  // Takes back the edit that the server did not take.
  void Omit(const v1::Omission& omission);
  // The edits up to this tick stand. Call it after the reply's omissions.
  void NoteAnswered(uint64_t tick);

 private:
  // Each has a name of its own on the wire, and stays for as long as a name or a piece uses it.
  struct Shape {
    Ledger::Line line;
    int users = 0;
  };

  // A piece as it was before an edit that the server has yet to answer. It has a use of its shape.
  struct Former {
    uint64_t until_tick;
    Ledger::Record record;
  };
  struct Piece {
    Ledger::Line line;
    std::vector<Former> formers;  // Oldest first.
  };

  // Call it before the piece is written again.
  void KeepFormer(const std::string& name, Piece& piece);
  void Release(const Ledger::Record& piece);
  std::string Upload(const std::string& name, std::vector<v1::ShapeChunk> chunks);
  void Release(const std::string& wire_name);
  void Keep(Ledger::Line& line, v1::Piece piece);
  // As it is now, from the present origin.
  v1::Piece Current(const Ledger::Line& line) const;
  void Forget(std::map<std::string, Piece>::iterator piece);

  Outbox& outbox_;
  Ledger& ledger_;
  double unit_m_;
  std::map<std::string, std::optional<Rates>> moved_;
  std::set<std::pair<ShipId, std::string>> attached_;  // Among others, each piece by its parent.
  uint64_t uploads_ = 0;
  std::map<std::string, Shape> shapes_;
  std::map<std::string, std::string> wire_names_;  // By the host's name.
  std::map<std::string, Piece> pieces_;
  std::deque<std::pair<uint64_t, std::string>>
      edits_;  // Each piece with formers, by when one ends.
};

}  // namespace sortie::sdk
