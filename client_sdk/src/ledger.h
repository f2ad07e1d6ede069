#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "sortie/types.h"
#include "sortie/v1/service.pb.h"

namespace sortie::sdk {

// Everything that a new server must be told, as the messages that tell it. Records are never
// altered, and a page is copied before it is written to, so a snapshot costs a pointer for each
// page and may be read on another thread while the world goes on changing.
class Ledger {
 public:
  // A server is told in this order, and within a section in the order of the lines.
  enum class Section {
    kShapes,
    kPieces,
    kZones,  // Gravity decides which ships can be flown.
    kShips,
    kDefinitions,
    kSettings,
    kSquads,
    kOrders,
    kMemories,
    kSinceMemories
  };

  struct Record {
    Section section;
    std::shared_ptr<const v1::Change> change;
    std::vector<std::shared_ptr<const v1::FlyRequest>> chunks;     // Instead, for a shape.
    std::array<std::shared_ptr<const v1::Change>, 2> definitions;  // Those that a spawn names.
    std::optional<uint32_t> points_passed;  // By a patrol or a path, since it was given.
    // The host's origin when the change was made, from its first. Default: the present one.
    std::optional<Vec3> origin;
    uint64_t line_number = 0;
    uint64_t tick = 0;  // On which it was written.
  };

  // A place for one record, which leaves the ledger with it.
  class Line {
   public:
    Line() = default;
    Line(Line&& other) noexcept { *this = std::move(other); }
    Line& operator=(Line&& other) noexcept;
    ~Line();

    bool empty() const { return ledger_ == nullptr; }
    // Whether a server that answers that tick has seen its record as it is now.
    bool StoodAt(uint64_t tick) const { return !empty() && record().tick <= tick; }
    // These need a record.
    const Record& record() const;
    const v1::Change& change() const { return *record().change; }

   private:
    friend class Ledger;

    Ledger* ledger_ = nullptr;
    size_t slot_ = 0;
  };

  static constexpr size_t kSlotsPerPage = 512;
  struct Page {
    std::array<std::shared_ptr<const Record>, kSlotsPerPage> slots;
    uint64_t snapshots_before = 0;
  };

  struct Snapshot {
    std::vector<std::shared_ptr<const Page>> pages;
    Vec3 origin;
  };

  Ledger() = default;
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  // A line that is written again keeps its place in the order.
  void Write(Line& line, Record record);
  void Write(Line& line, Section section, v1::Change change);

  // Records from now on belong to this tick.
  void SetNextTick(uint64_t number) { next_tick_ = number; }

  const Vec3& origin() const { return origin_; }
  void ShiftOrigin(const Vec3& origin);

  size_t size() const { return slots_used_ - free_slots_.size(); }
  Snapshot TakeSnapshot();

 private:
  std::shared_ptr<const Record>& Writable(size_t slot);

  std::vector<std::shared_ptr<Page>> pages_;
  std::vector<size_t> free_slots_;
  size_t slots_used_ = 0;
  uint64_t lines_ = 0;
  uint64_t snapshots_ = 0;
  uint64_t next_tick_ = 1;
  Vec3 origin_;
};

}  // namespace sortie::sdk
