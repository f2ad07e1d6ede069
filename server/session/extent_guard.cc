#include "server/session/extent_guard.h"

#include <map>
#include <queue>

namespace sortie::server {

class ExtentGuard::Undoer {
 public:
  explicit Undoer(ExtentGuard& guard) : context_(guard.context_), level_(context_.world.level()) {
    for (const Edit& edit : guard.edits_) {
      const pilot::Piece* piece = level_.Find(edit.name);
      if (piece == nullptr || piece->placement.parent) continue;
      std::vector<const Edit*>& history = histories_[edit.name];
      if (!edit.before) history.clear();
      history.push_back(&edit);
    }
    const auto added = std::ranges::count_if(
        histories_, [](const auto& named) { return !named.second.front()->before; });
    const bool is_all_new = static_cast<size_t>(added) == level_.piece_count();
    centre_ = is_all_new || guard.extent_.isEmpty() ? Median() : Position(guard.extent_.center());
  }

  // Returns false if nothing was left to take back.
  bool Narrow(Eigen::Index axis) {
    std::priority_queue<std::pair<double, std::string_view>> furthest;
    const auto enqueue = [&](std::string_view name) {
      if (histories_.at(name).empty()) return;
      const pilot::Bounds& bounds = BoundsOf(name);
      furthest.emplace(
          std::max(bounds.max()[axis] - centre_[axis], centre_[axis] - bounds.min()[axis]), name);
    };
    for (const auto& named : histories_) enqueue(named.first);
    const bool has_any = !furthest.empty();
    while (!furthest.empty()) {
      const double width_m = level_.Extent().sizes()[axis];
      if (width_m <= context_.limits.max_level_extent_m) break;
      const std::string_view name = furthest.top().second;
      furthest.pop();
      Undo(histories_.at(name), width_m);
      enqueue(name);
    }
    return has_any;
  }

 private:
  const pilot::Bounds& BoundsOf(std::string_view name) const {
    return level_.Find(std::string(name))->bounds;
  }

  // Of the edited pieces. Of two in the middle, it takes the nearer to the origin.
  Position Median() const {
    Position median = Position::Zero();
    for (int axis = 0; axis < 3 && !histories_.empty(); ++axis) {
      std::vector<double> places;
      places.reserve(histories_.size());
      for (const auto& named : histories_) places.push_back(BoundsOf(named.first).center()[axis]);
      const auto middle = places.begin() + (std::ssize(places) - 1) / 2;
      std::ranges::nth_element(places, middle, {}, [](double place) { return std::abs(place); });
      median[axis] = *middle;
    }
    return median;
  }

  void Undo(std::vector<const Edit*>& history, double width_m) {
    const Edit& edit = *history.back();
    history.pop_back();
    const pilot::ShipHandle parent =
        edit.before ? edit.before->placement.parent : pilot::ShipHandle{};
    if (edit.before && (!parent || pilot::Find(context_.world.ships(), parent) != nullptr)) {
      level_.Place(edit.name, *edit.before);
    } else {
      level_.Remove(edit.name);
    }
    context_.problems.Report(
        {v1::Problem::CODE_OVER_LIMIT, "position",
         absl::StrCat("the level would be ", width_m, " m across, and this server's limit is ",
                      context_.limits.max_level_extent_m,
                      " m; check the unit of length, and leave out far scenery")},
        "piece " + Quoted(edit.name));
    context_.problems.Omit({v1::Omission::KIND_PIECE, edit.name, 0});
  }

  Context& context_;
  pilot::Level& level_;
  std::map<std::string_view, std::vector<const Edit*>> histories_;  // Of the pieces that are there.
  Position centre_;
};

void ExtentGuard::BeforeEdit(const std::string& name) {
  const pilot::Piece* piece = context_.world.level().Find(name);
  edits_.push_back({name, piece != nullptr ? std::make_unique<pilot::Piece>(*piece) : nullptr});
}

void ExtentGuard::Check() {
  if (edits_.empty()) return;
  pilot::Level& level = context_.world.level();
  Eigen::Index axis = 0;
  const auto is_too_wide = [&] {
    return level.Extent().sizes().maxCoeff(&axis) > context_.limits.max_level_extent_m;
  };
  if (is_too_wide()) {
    Undoer undoer(*this);
    while (undoer.Narrow(axis) && is_too_wide()) {
    }
  }
  edits_.clear();
  extent_ = level.Extent();
}

}  // namespace sortie::server
