// Chooses a manoeuvre by foresight. It weighs the planes of each that may start, tries other speeds
// and pulls on the best, and then looks further ahead along the few that are left.
#include "absl/container/inlined_vector.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "pilot/core/explain.h"
#include "pilot/families/wing/maneuvers/foresight.h"
#include "pilot/families/wing/maneuvers/library.h"

namespace sortie::pilot::wing {
namespace {

// Worths are in kills.
struct ManeuverSearchTuning {
  // For going on with its manoeuvre, and for leaving the style of that as it is. Less, and it
  // dithers; more, and it keeps to a poor one.
  float loyalty = 0.03F;
  float steadiness = 0.01F;
  // The share of those that is left in danger. More holds a turn that the enemy is tracking.
  float danger_share = 0.25F;
  // After this long without a hit it begins to favour turning on the target, ever more: at three
  // times that, by this much and by this multiple of its misjudgment. Less, and two wary pilots
  // circle for ever; more throws away a fight that it was winning.
  float stalemate_s = 30;
  float boldness = 0.1F;
  float misjudged_boldness = 6;
  float bold_speed = 1.1F;  // The most, over its corner speed, that counts as turning on it.
  // It gives that up as its position comes to be worth from the first to the second. Higher, and it
  // trails an enemy that it cannot lead, for ever.
  float winning_from = 0.2F;
  float winning_to = 0.45F;
  // Its choices then differ little in worth, so it keeps only this share of its loyalty and its
  // caution. More weaves behind the enemy without closing.
  float winning_share = 0.2F;
  // For having the enemy on its tail, where an error of the model costs most. Less gives its tail
  // away and waits for an overshoot, which a good pilot never makes; more meets the enemy head on.
  float chased_cost = 0.21F;
  float tight_chased_cost = 0.08F;  // With tight turns, a tail is soon shaken off.
  // It changes the plane of a manoeuvre by this much at a time. Less is slow to find the best.
  float tilt_step = Radians(20);
  // The shares of its load that it tries for less drag.
  float eased = 0.75F;
  float unloaded = 0.5F;
  // Of the stall speed: the least that it slows to.
  float least_stall_margin = 1.3F;
  // It looks further along so many. Each costs as much as eight planes.
  size_t finalists = 3;
};
constexpr ManeuverSearchTuning kManeuverSearch;

struct Candidate {
  Choice choice;
  float credit;  // What it is given beyond what it promises.
  float boldness;
  Steering steering;
  float worth = 0;
};

class ManeuverSearch {
 public:
  explicit ManeuverSearch(const Dogfight& fight)
      : fight_(fight),
        airmanship_(fight.situation.doctrine.airmanship()),
        matchup_(MatchupOf(fight)),
        winning_(matchup_.opposes * Ramp(fight.memory.worth, kManeuverSearch.winning_from,
                                         kManeuverSearch.winning_to)),
        calm_(fight.IsInDanger() ? kManeuverSearch.danger_share
                                 : Mix(1, kManeuverSearch.winning_share, winning_)),
        now_(EngagementOf(fight, matchup_)),
        outlook_(
            now_, matchup_,
            fight.memory.habits.Watch(now_, matchup_, fight.Since(fight.memory.weighed_at_s)).all(),
            FittedWeights(TurnsOf(matchup_.own)),
            TurnsOf(matchup_.own) == Turns::kTight ? kManeuverSearch.tight_chased_cost
                                                   : kManeuverSearch.chased_cost),
        boldness_(Boldness()) {}

  void OfferPresent() {
    Add({.style = fight_.memory.style},
        calm_ * (kManeuverSearch.loyalty + kManeuverSearch.steadiness));
  }
  void Offer(const LibraryEntry& entry, const char* reason);
  Choice Choose();

 private:
  void Add(const Choice& choice, float credit);
  float Boldness() const;
  void Weigh(size_t from);
  void Vary(Candidate best);
  std::string NameOf(const Choice& choice) const;
  // `deep` has the worths of the first so many, after a further look.
  const Choice& Settle(size_t chosen, size_t finalists, Wide deep) const;

  const Dogfight& fight_;
  const v1::Airmanship& airmanship_;
  Matchup matchup_;
  float winning_;  // From 0 to 1, against an enemy that fights back.
  float calm_;     // The share of its loyalty that it can afford.
  Engagements now_;
  Outlook outlook_;
  float boldness_;
  absl::InlinedVector<Candidate, 128> candidates_;
};

void ManeuverSearch::Add(const Choice& choice, float credit) {
  DogfightMemory memory = fight_.memory;
  Dogfight trial(fight_, memory);
  memory.style = choice.style;
  memory.is_foreseen = true;
  if (choice.entry != nullptr) trial.Start(choice.entry->maneuver, choice.style);
  memory.since_s -= EntryOf(memory.maneuver)->prelude_s;
  const Steering steering = SteeringOf(trial.Fly(), choice.style, fight_);
  // Speed that it cannot turn with only prolongs a stalemate, unless it is in a chase.
  const bool is_bold =
      memory.maneuver == &TurnAndShootManeuver() && steering.max_load == kFar &&
      (fight_.aspect < kPi / 4 ? steering.follows
                               : std::min(steering.speed_mps, fight_.path.speed_mps) <=
                                     kManeuverSearch.bold_speed * BestTurnSpeed(fight_.situation));
  candidates_.push_back({choice, credit, is_bold ? boldness_ : 0, steering});
}

// One that is winning has its own reason to press on, and knows better ways than the shortest turn.
float ManeuverSearch::Boldness() const {
  const float stale = std::clamp(
      fight_.Since(fight_.memory.hit_at_s) / kManeuverSearch.stalemate_s - 1, 0.0F, 10.0F);
  return Square(stale / 2) * (kManeuverSearch.boldness * (1 - winning_) +
                              kManeuverSearch.misjudged_boldness * airmanship_.misjudgment());
}

void ManeuverSearch::Offer(const LibraryEntry& entry, const char* reason) {
  const float credit = -entry.caution * Mix(1, kManeuverSearch.winning_share, winning_) +
                       airmanship_.misjudgment() * fight_.memory.leanings[entry.place];
  const int steps = entry.planes / 2;
  // It goes on from the last plan's speed.
  Style style{.side = UsualSide(fight_), .speed_mps = fight_.memory.style.speed_mps};
  for (const float side : {style.side, -style.side}) {
    style.side = side;
    for (int step = -steps; step <= steps; ++step) {
      style.tilt =
          step == 0 ? 0 : entry.leeway * static_cast<float>(step) / static_cast<float>(steps);
      Add({&entry, reason, style}, credit);
    }
    if (!entry.either_side) break;
  }
}

void ManeuverSearch::Weigh(size_t from) {
  for (; from < candidates_.size(); from += kWidth) {
    const size_t count = std::min(kWidth, candidates_.size() - from);
    std::array<Steering, kWidth> steerings;
    for (size_t i = 0; i < count; ++i) steerings[i] = candidates_[from + i].steering;
    const Wide worth = outlook_.Worth({steerings.data(), count},
                                      std::min(airmanship_.foresight_s(), Outlook::kStageS));
    for (size_t i = 0; i < count; ++i)
      candidates_[from + i].worth =
          worth[i] + candidates_[from + i].credit + candidates_[from + i].boldness;
  }
  // Ties are broken by the order of the table, with any standard library.
  for (auto it = candidates_.begin(); it != candidates_.end(); ++it)
    std::rotate(std::ranges::upper_bound(candidates_.begin(), it, it->worth, std::greater(),
                                         &Candidate::worth),
                it, it + 1);
}

void ManeuverSearch::Vary(Candidate best) {
  const Style& style = best.choice.style;
  const float leeway =
      (best.choice.entry != nullptr ? best.choice.entry : EntryOf(fight_.memory.maneuver))->leeway;
  const float credit =
      best.credit - (best.choice.entry == nullptr ? calm_ * kManeuverSearch.steadiness : 0);
  const auto add = [&](float tilt, float pull, float speed_mps) {
    const Style varied{style.side, std::clamp(tilt, -leeway, leeway), pull, speed_mps};
    if (varied != style) Add({best.choice.entry, best.choice.reason, varied}, credit);
  };
  const float corner_mps = BestTurnSpeed(matchup_.own, fight_.situation.strain);
  for (const float speed_mps :
       {kFar, corner_mps, kManeuverSearch.least_stall_margin * fight_.envelope.stall_mps()})
    add(style.tilt, style.pull, speed_mps);
  for (const float pull : {1.0F, kManeuverSearch.eased, kManeuverSearch.unloaded})
    add(style.tilt, pull, style.speed_mps);
  add(style.tilt, style.pull < 1 ? 1 : kManeuverSearch.eased, style.pull < 1 ? corner_mps : kFar);
  for (const float step : {-kManeuverSearch.tilt_step, kManeuverSearch.tilt_step})
    add(style.tilt + step, style.pull, style.speed_mps);
}

std::string ManeuverSearch::NameOf(const Choice& choice) const {
  const LibraryEntry& entry =
      choice.entry != nullptr ? *choice.entry : *EntryOf(fight_.memory.maneuver);
  const Style& style = choice.style;
  std::string name = absl::StrReplaceAll(entry.name, {{"_", " "}});
  if (entry.either_side) name += style.side > 0 ? ", right" : ", left";
  if (style.tilt != 0) absl::StrAppendFormat(&name, ", tilt %.0f°", style.tilt / Radians(1));
  if (style.pull < 1) absl::StrAppendFormat(&name, ", pull %.0f%%", 100 * style.pull);
  if (style.speed_mps < kFar) absl::StrAppendFormat(&name, ", %.0f m/s", style.speed_mps);
  return name;
}

// It explains the finalists, and the best of each other manoeuvre.
const Choice& ManeuverSearch::Settle(size_t chosen, size_t finalists, Wide deep) const {
  if (fight_.situation.why == nullptr) return candidates_[chosen].choice;
  WeighedOptions& options = *fight_.situation.why->mutable_foresight_options();
  options.Clear();
  std::vector<const LibraryEntry*> told;
  for (size_t i = 0; i < candidates_.size() && options.size() < kMostOptions; ++i) {
    const Candidate& one = candidates_[i];
    if (i >= finalists && std::ranges::count(told, one.choice.entry) > 0) continue;
    told.push_back(one.choice.entry);
    const float shots = outlook_.ShotsWorth(
        {&one.steering, 1}, std::min(airmanship_.foresight_s(), Outlook::kStageS))[0];
    const float leaning = one.credit + one.boldness;
    AddOption(NameOf(one.choice), i == chosen,
              {{"shots", -shots},
               {"position", shots + leaning - one.worth},
               {"later", i < finalists ? one.worth - deep[i] : 0},
               {"leaning", -leaning}},
              options);
  }
  return candidates_[chosen].choice;
}

Choice ManeuverSearch::Choose() {
  if (candidates_.size() > 1) Weigh(0);
  const size_t weighed = candidates_.size() > 1 ? candidates_.size() : 0;
  Vary(candidates_.front());
  Weigh(weighed);
  fight_.memory.worth = candidates_.front().worth - candidates_.front().boldness;
  // In the background it looks further only before it changes its manoeuvre.
  if (airmanship_.foresight_s() <= Outlook::kStageS ||
      (fight_.situation.clock.is_background && candidates_.front().choice.entry == nullptr))
    return Settle(0, 0, Wide{});

  const size_t count = std::min<size_t>(kManeuverSearch.finalists, candidates_.size());
  std::array<Steering, kWidth> steerings;
  for (size_t i = 0; i < count; ++i) steerings[i] = candidates_[i].steering;
  Wide worth = outlook_.DeepWorth({steerings.data(), count}, airmanship_.foresight_s());
  for (size_t i = 0; i < count; ++i) worth[i] += candidates_[i].credit + candidates_[i].boldness;
  return Settle(LeastLane(-worth, (1U << count) - 1), count, worth);
}

}  // namespace

Choice ByForesight(const Dogfight& fight, const LibraryEntry* going, const LibraryEntry* only) {
  ManeuverSearch search(fight);
  if (going != nullptr) search.OfferPresent();
  if (only != nullptr) return search.Choose();
  for (const LibraryEntry& entry : Library()) {
    const char* reason = entry.ReasonFor(fight);
    if (entry.kind == Maneuver::kShot && reason == nullptr)
      reason = "it foresees no better way to bring its guns to bear";
    if (reason != nullptr && entry.kind != Maneuver::kLost && entry.kind != Maneuver::kRunOut)
      search.Offer(entry, reason);
  }
  return search.Choose();
}

}  // namespace sortie::pilot::wing
