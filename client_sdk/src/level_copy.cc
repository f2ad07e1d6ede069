#include "client_sdk/src/level_copy.h"

#include <algorithm>
#include <cmath>

#include "client_sdk/src/convert.h"
#include "proto/ranges.h"

namespace sortie::sdk {
namespace {

Status CheckPiece(const std::string& name, const Pose& pose, double unit_m) {
  if (!IsUsableName(name))
    return Invalid("piece", name, "its name needs to be UTF-8 of up to 256 bytes");
  const Quat& q = pose.orientation;
  if (!((std::abs(pose.position.x) + std::abs(pose.position.y) + std::abs(pose.position.z)) *
            unit_m <=
        kMaxPositionM) ||
      !(std::abs(std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w) - 1) < 0.1F)) {
    return Invalid("piece", name, "it needs a position within 1e12 m and a unit quaternion");
  }
  return {};
}

// So that a piece which the server would refuse never replaces a sound one in the copy.
Status CheckSize(const v1::Piece& piece, double unit_m) {
  const auto is_length = [&](double length) {
    return length * unit_m >= kMinSizeM && length * unit_m <= kMaxSizeM;
  };
  const auto is_edge = [&](double length) { return length >= 0 && length * unit_m <= kMaxSizeM; };
  const auto is_factor = [](double factor) {
    return std::abs(factor) >= 1 / kMaxScale && std::abs(factor) <= kMaxScale;
  };
  const auto [x, y, z] = Read(piece.has_box() ? piece.box().size() : piece.instance().scale());
  const v1::Capsule& capsule = piece.capsule();
  const char* needs = nullptr;
  if (piece.has_box() && !(is_edge(x) && is_edge(y) && is_edge(z) && x * y + y * z + z * x > 0)) {
    needs = "edges from 0 to 1e7 m, at least two of them above 0";
  } else if (piece.has_sphere() && !is_length(piece.sphere().radius())) {
    needs = "a radius from 0.001 to 1e7 m";
  } else if (piece.has_capsule() && !(is_length(capsule.radius()) && is_length(capsule.height()) &&
                                      capsule.height() >= 2 * capsule.radius())) {
    needs = "a radius from 0.001 m, and a height from tip to tip of twice that to 1e7 m";
  } else if (piece.instance().has_scale() && !(is_factor(x) && is_factor(y) && is_factor(z))) {
    needs = "scale factors from 1e-6 to 1e6";
  }
  return needs != nullptr ? Invalid("piece", piece.name(), "it needs ", needs) : Status{};
}

void WritePose(const Pose& pose, v1::Piece& message) {
  Write(pose.position, message.mutable_position());
  Write(pose.orientation, message.mutable_orientation());
}

Status UnknownPiece(const std::string& name) {
  return Invalid("piece", name, "there is none of this name; add it first");
}

Status UnknownShape(const std::string& name) {
  return Invalid("shape", name, "there is none of this name; define it first");
}

}  // namespace

// The caller holds the first use.
std::string LevelCopy::Upload(const std::string& name, std::vector<v1::ShapeChunk> chunks) {
  std::string wire_name =
      absl::StrCat(name.size() <= 200 && IsUsableName(name) ? name : "", " #", ++uploads_);
  Shape& shape = shapes_[wire_name];
  shape.users = 1;
  Ledger::Record record{Ledger::Section::kShapes};
  for (v1::ShapeChunk& chunk : chunks) {
    chunk.set_name(wire_name);
    chunk.set_more(&chunk != &chunks.back());
    auto request = std::make_shared<v1::FlyRequest>();
    *request->mutable_shape_chunk() = std::move(chunk);
    record.chunks.push_back(request);
    outbox_.AddChunk(request);
  }
  ledger_.Write(shape.line, std::move(record));
  return wire_name;
}

void LevelCopy::Release(const std::string& wire_name) {
  const auto shape = shapes_.find(wire_name);
  if (shape == shapes_.end() || --shape->second.users > 0) return;
  outbox_.AddChange().mutable_remove_shape()->set_name(wire_name);
  shapes_.erase(shape);
}

void LevelCopy::Release(const Ledger::Record& piece) {
  Release(piece.change->place_piece().instance().shape());
}

void LevelCopy::KeepFormer(const std::string& name, Piece& piece) {
  // A server that is slow or away may miss any number of edits. The oldest is known to be sound.
  constexpr size_t kMostFormers = 4;
  if (piece.formers.size() == kMostFormers) {
    piece.formers.back().until_tick = outbox_.next_number();
    return;
  }
  const v1::Piece& placed = piece.line.change().place_piece();
  if (placed.has_instance()) ++shapes_.at(placed.instance().shape()).users;
  if (piece.formers.empty()) edits_.emplace_back(outbox_.next_number(), name);
  piece.formers.push_back({outbox_.next_number(), piece.line.record()});
}

void LevelCopy::NoteAnswered(uint64_t tick) {
  for (; !edits_.empty() && edits_.front().first <= tick; edits_.pop_front()) {
    const auto piece = pieces_.find(edits_.front().second);
    if (piece == pieces_.end()) continue;
    std::vector<Former>& formers = piece->second.formers;
    // Its move has yet to be sent.
    if (!formers.empty() && moved_.contains(piece->first))
      formers.back().until_tick = outbox_.next_number() + 1;
    for (; !formers.empty() && formers.front().until_tick <= tick; formers.erase(formers.begin()))
      Release(formers.front().record);
    if (!formers.empty()) edits_.emplace_back(formers.front().until_tick, piece->first);
  }
}

void LevelCopy::Omit(const v1::Omission& omission) {
  if (omission.kind() == v1::Omission::KIND_SHAPE) {
    if (const auto shape = shapes_.find(omission.name()); shape != shapes_.end())
      shape->second.line = {};
    return;
  }
  const auto found = pieces_.find(omission.name());
  if (found == pieces_.end()) return;
  auto& [line, formers] = found->second;
  // The version that was refused is the one after the last that had ended by then.
  const auto refused = std::ranges::find_if(
      formers, [&](const Former& former) { return former.until_tick > omission.tick(); });
  if (refused != formers.end()) {
    if (refused->record.tick > omission.tick()) return;
    Release(refused->record);
    if (refused != formers.begin()) std::prev(refused)->until_tick = refused->until_tick;
    formers.erase(refused);
    return;
  }
  if (!line.StoodAt(omission.tick())) return;
  Release(line.record());
  moved_.erase(omission.name());
  if (formers.empty()) {
    pieces_.erase(found);
    return;
  }
  ledger_.Write(line, std::move(formers.back().record));
  formers.pop_back();
  // A server that came since has never had this one.
  *outbox_.AddChange().mutable_place_piece() = Current(line);
}

v1::Piece LevelCopy::Current(const Ledger::Line& line) const {
  v1::Piece piece = line.change().place_piece();
  Vec3 shift = ledger_.origin();
  Shift(*line.record().origin, shift);
  if (!piece.has_parent_id()) Shift(shift, piece.mutable_position());
  return piece;
}

void LevelCopy::Keep(Ledger::Line& line, v1::Piece piece) {
  const auto section =
      piece.has_parent_id() ? Ledger::Section::kSettings : Ledger::Section::kPieces;
  v1::Change change;
  *change.mutable_place_piece() = std::move(piece);
  ledger_.Write(line, section, std::move(change));
}

Status LevelCopy::Define(const std::string& shape, ShapeChunks chunks) {
  if (chunks.status.ok())
    Release(std::exchange(wire_names_[shape], Upload(shape, std::move(chunks.chunks))));
  return chunks.status;
}

Status LevelCopy::RemoveShape(const std::string& shape) {
  const auto named = wire_names_.extract(shape);
  if (named.empty()) return UnknownShape(shape);
  Release(named.mapped());
  return {};
}

Status LevelCopy::Place(const std::string& name, const Pose& pose, v1::Piece piece) {
  if (Status status = CheckPiece(name, pose, unit_m_); !status.ok()) return status;
  piece.set_name(name);
  if (Status status = CheckSize(piece, unit_m_); !status.ok()) return status;
  WritePose(pose, piece);
  if (piece.has_instance()) ++shapes_[piece.instance().shape()].users;
  *outbox_.AddChange().mutable_place_piece() = piece;
  Piece& kept = pieces_[name];
  moved_.erase(name);
  if (!kept.line.empty()) {
    KeepFormer(name, kept);
    Release(kept.line.record());
  }
  Keep(kept.line, std::move(piece));
  return {};
}

Status LevelCopy::PlaceInstance(const std::string& name, const std::string& shape, const Pose& pose,
                                const Vec3& scale) {
  const auto named = wire_names_.find(shape);
  if (named == wire_names_.end()) return UnknownShape(shape);
  v1::Piece piece;
  piece.mutable_instance()->set_shape(named->second);
  Write(scale, piece.mutable_instance()->mutable_scale());
  return Place(name, pose, piece);
}

Status LevelCopy::PlaceOwnShape(const std::string& name, const Pose& pose, ShapeChunks chunks) {
  if (Status status = chunks.status.ok() ? CheckPiece(name, pose, unit_m_) : chunks.status;
      !status.ok())
    return status;
  v1::Piece piece;
  piece.mutable_instance()->set_shape(Upload(name, std::move(chunks.chunks)));
  Status status = Place(name, pose, piece);
  Release(piece.instance().shape());
  return status;
}

Status LevelCopy::SetDoor(const std::string& name, bool is_door) {
  const auto found = pieces_.find(name);
  if (found == pieces_.end()) return UnknownPiece(name);
  v1::Piece piece = Current(found->second.line);
  piece.set_door(is_door);
  const v1::Quat& q = piece.orientation();
  return Place(name, {Read(piece.position()), {q.x(), q.y(), q.z(), q.w()}}, piece);
}

Status LevelCopy::Attach(const std::string& name, ShipId parent, const Pose& pose, bool is_hull) {
  const auto found = pieces_.find(name);
  if (found == pieces_.end()) return UnknownPiece(name);
  v1::Piece piece = Current(found->second.line);
  piece.set_parent_id(parent);
  piece.set_is_hull(is_hull);
  Status status = Place(name, pose, piece);
  if (status.ok()) attached_.emplace(parent, name);
  return status;
}

void LevelCopy::NoteRemoved(ShipId parent) {
  for (auto at = attached_.lower_bound({parent, ""}); at != attached_.end() && at->first == parent;
       at = attached_.erase(at)) {
    const auto piece = pieces_.find(at->second);
    if (piece == pieces_.end()) continue;
    const v1::Piece& placed = piece->second.line.change().place_piece();
    if (placed.has_parent_id() && placed.parent_id() == parent) Forget(piece);
  }
}

Status LevelCopy::Move(const std::string& name, const Pose& pose,
                       const std::optional<Rates>& rates) {
  const auto piece = pieces_.find(name);
  if (Status status = piece != pieces_.end() ? CheckPiece(name, pose, unit_m_) : UnknownPiece(name);
      !status.ok())
    return status;
  if (rates) {
    const auto& [v, w] = *rates;
    if (!std::isfinite(v.x + v.y + v.z + w.x + w.y + w.z))
      return Invalid("piece", name, "its velocity and its spin need to be finite");
  }
  v1::Piece moved = piece->second.line.change().place_piece();
  WritePose(pose, moved);
  // A server hears only the last of the moves that wait.
  if (!moved_.contains(name)) KeepFormer(name, piece->second);
  Keep(piece->second.line, std::move(moved));
  if (outbox_.is_open()) moved_[name] = rates;
  return {};
}

void LevelCopy::SendMoves() {
  for (const auto& [name, rates] : std::exchange(moved_, {})) {
    const v1::Piece& piece = pieces_.at(name).line.change().place_piece();
    v1::MovePiece& move = *outbox_.AddChange().mutable_move_piece();
    move.set_name(name);
    *move.mutable_position() = piece.position();
    *move.mutable_orientation() = piece.orientation();
    if (!rates) continue;
    Write(rates->velocity, move.mutable_velocity());
    Write(rates->angular_velocity, move.mutable_angular_velocity());
  }
}

Status LevelCopy::Remove(const std::string& name) {
  const auto piece = pieces_.find(name);
  if (piece == pieces_.end()) return UnknownPiece(name);
  outbox_.AddChange().mutable_remove_piece()->set_name(name);
  attached_.erase({piece->second.line.change().place_piece().parent_id(), name});
  Forget(piece);
  return {};
}

void LevelCopy::Forget(std::map<std::string, Piece>::iterator piece) {
  moved_.erase(piece->first);
  Release(piece->second.line.record());
  for (const Former& former : piece->second.formers) Release(former.record);
  pieces_.erase(piece);
}

}  // namespace sortie::sdk
