#include "server/viewer/event_lines.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace sortie::server {
namespace {

// Those of a ship that is removed never end.
constexpr size_t kMostOpenOrders = 50'000;

std::string Words(absl::string_view name, absl::string_view prefix = "") {
  return absl::StrReplaceAll(absl::AsciiStrToLower(absl::StripPrefix(name, prefix)), {{"_", " "}});
}

std::string Launching(v1::Weapon::KindCase kind) {
  switch (kind) {
    case v1::Weapon::kBombs:
      return " releases a bomb";
    case v1::Weapon::kRockets:
      return " fires a rocket";
    case v1::Weapon::kCountermeasure:
      return " drops a countermeasure";
    default:
      return " launches a missile";
  }
}

}  // namespace

class EventLines::Writer {
 public:
  Writer(const Moment& moment, const Cast& cast, std::map<OrderKey, std::string>& orders,
         Lines& lines)
      : moment_(moment), cast_(cast), orders_(orders), lines_(lines) {}

  void Tell(const Tidings::Order& order) {
    std::string what = Words(v1::Order::descriptor()->FindFieldByNumber(order.kind)->name());
    if (order.subject_id) absl::StrAppend(&what, " (", cast_.LabelOf(*order.subject_id), ")");
    const Party party = PartyOf(order.ship_id, order.squad_id);
    Add("order", party.ship,
        absl::StrCat(party.label,
                     order.is_appended ? " gets a further order: " : " gets the order: ", what));
    if (orders_.size() == kMostOpenOrders) orders_.clear();
    orders_[{order.squad_id.has_value(), order.squad_id.value_or(order.ship_id), order.id}] = what;
  }

  void Tell(const v1::Event& event) {
    const Party party = PartyOf(
        event.ship_id(), event.has_squad_id() ? std::optional(event.squad_id()) : std::nullopt);
    const auto add = [&](const char* kind, const std::string& deed) {
      Add(kind, party.ship, party.label + deed);
    };
    switch (event.kind_case()) {
      case v1::Event::kOrderOutcome:
        return add("outcome", Ending(event));
      case v1::Event::kLaunch:
        return add("launch", Launch(event));
      case v1::Event::kRadio:
        return Add("radio", party.ship, Call(event.radio(), party.label));
      case v1::Event::kBailOut:
        return add("bail_out", "'s pilot bails out" + Cause(cast_.Find(event.ship_id())));
      case v1::Event::kDecline:
        return add("other", absl::StrCat(" leaves ", cast_.LabelOf(event.decline().target_id()),
                                         " alone: ", Words(event.decline().reason())));
      case v1::Event::kDoorCall:
        return add("other", " calls for the door " + event.door_call().piece());
      case v1::Event::kDocked:
        return add("other", " has docked with " + (event.docked().has_target_id()
                                                       ? cast_.LabelOf(event.docked().target_id())
                                                       : event.docked().piece()));
      case v1::Event::kStuck:
        return add("problem", " makes no headway in the state " + Words(event.stuck().reason()));
      default:
        return;
    }
  }

  void Tell(const v1::Problem& problem) {
    Add("problem", problem.has_ship_id() ? cast_.NumberOf(problem.ship_id()) : 0,
        problem.message());
  }

  void Tell(const Cast::Store& store) {
    if (!store.flight.lands) return;
    Add("impact", store.shooter,
        store.shooter_label + (store.flight.is_bomb ? "'s bomb lands" : "'s rocket lands"));
  }

  void Tell(const Cast::Actor& gone) {
    if (gone.destroyed && gone.kind == "ship")
      Add("kill", gone.number, gone.Label() + " is destroyed" + Cause(&gone));
  }

 private:
  struct Party {
    uint64_t ship;
    std::string label;
  };

  Party PartyOf(uint64_t ship_id, std::optional<uint64_t> squad_id) const {
    if (!squad_id) return {cast_.NumberOf(ship_id), cast_.LabelOf(ship_id)};
    const auto members = moment_.world().MembersOf(*squad_id);
    const pilot::Ship* first =
        members.empty() ? nullptr : Find(moment_.world().ships(), members[0]);
    if (first == nullptr) return {0, absl::StrCat("Squad ", *squad_id)};
    return {cast_.NumberOf(first->id), cast_.LabelOf(first->id) + "'s squad"};
  }

  void Add(const char* kind, uint64_t ship, const std::string& text) {
    lines_.Add("event", {{"kind", kind}, {"ship", ship}, {"text", text}});
  }

  std::string Cause(const Cast::Actor* actor) const {
    const Cast::Blow* blow = actor != nullptr ? actor->Killer(moment_.time_s()) : nullptr;
    if (blow == nullptr) return "";
    const double ago_s = moment_.time_s() - blow->at_s;
    return ago_s < 1 ? (actor->destroyed ? " by " : ", hit by ") + blow->by_label
                     : absl::StrFormat(", %.0f s after a hit by %s", ago_s, blow->by_label);
  }

  std::string Ending(const v1::Event& event) {
    const v1::OrderOutcome& outcome = event.order_outcome();
    const auto order = orders_.extract({event.has_squad_id(),
                                        event.has_squad_id() ? event.squad_id() : event.ship_id(),
                                        outcome.order_id()});
    return absl::StrCat(" ends ", order ? "the order \"" + order.mapped() + '"' : "an order", ": ",
                        Words(v1::Outcome_Name(outcome.outcome()), "OUTCOME_"));
  }

  std::string Launch(const v1::Event& event) const {
    const pilot::Ship* ship = moment_.world().Find(event.ship_id());
    const v1::Launch& launch = event.launch();
    if (ship == nullptr || launch.weapon() >= ship->vehicle->mounts.size()) return " launches";
    const v1::Weapon::KindCase kind = ship->vehicle->mounts[launch.weapon()].kind;
    return Launching(kind) + (launch.has_target_id() && kind == v1::Weapon::kLauncher
                                  ? " at " + cast_.LabelOf(launch.target_id())
                                  : "");
  }

  std::string Call(const v1::Radio& radio, const std::string& ship) const {
    const std::string other =
        radio.has_to_ship_id() ? cast_.LabelOf(radio.to_ship_id()) : radio.airfield();
    std::string text = radio.from_airfield() ? absl::StrCat(radio.airfield(), " to ", ship)
                       : other.empty()       ? ship
                                             : absl::StrCat(ship, " to ", other);
    absl::StrAppend(&text, ": ", Words(v1::Radio::Call_Name(radio.call()), "CALL_"));
    if (!radio.runway().empty()) absl::StrAppend(&text, ", runway ", radio.runway());
    if (radio.has_target_id()) absl::StrAppend(&text, " (", cast_.LabelOf(radio.target_id()), ")");
    return text;
  }

  const Moment& moment_;
  const Cast& cast_;
  std::map<OrderKey, std::string>& orders_;
  Lines& lines_;
};

void EventLines::Write(const Moment& moment, const Cast& cast, Lines& lines) {
  Writer writer(moment, cast, orders_, lines);
  const auto tell = [&](const auto& all) {
    for (const auto& one : all) writer.Tell(one);
  };
  tell(cast.fallen);
  tell(cast.left);
  tell(moment.tidings.orders());
  if (moment.reply == nullptr) return;
  tell(moment.reply->events());
  tell(moment.reply->problems());
}

}  // namespace sortie::server
