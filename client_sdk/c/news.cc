// Events, problems and explanations.
#include "client_sdk/c/boundary.h"
#include "client_sdk/c/explanation_json.h"

namespace sortie::c {
namespace {

static_assert(static_cast<int>(Event::Kind::kBailOut) == SORTIE_EVENT_BAIL_OUT);
static_assert(static_cast<int>(Outcome::kAborted) == SORTIE_OUTCOME_ABORTED);
static_assert(static_cast<int>(Problem::Code::kOverloaded) == SORTIE_PROBLEM_OVERLOADED);

uint64_t OrNoId(const std::optional<uint64_t>& id) { return id.value_or(SORTIE_NO_ID); }

SortieEvent Flatten(const Event& event) {
  const Radio& radio = event.radio;
  return {.kind = static_cast<int32_t>(event.kind),
          .ship_id = event.squad_id ? SORTIE_NO_ID : event.ship_id,
          .squad_id = OrNoId(event.squad_id),
          .order_id = event.order_id,
          .target_id = OrNoId(event.target_id ? event.target_id : radio.target_id),
          .outcome = static_cast<int32_t>(event.outcome),
          .points_passed = event.points_passed,
          .weapon = event.weapon,
          .from_airfield = radio.from_airfield,
          .reason = event.reason.c_str(),
          .call = radio.name.c_str(),
          .airfield = radio.airfield.c_str(),
          .runway = radio.runway.c_str(),
          .to_ship_id = OrNoId(radio.to_ship_id),
          .target_position = ToC(radio.target_position),
          .tick = event.tick};
}

SortieExplanation Flatten(const Explanation& why) {
  return {.state_age_s = why.state_age_s,
          .order_id = OrNoId(why.order_id),
          .squad_id = OrNoId(why.squad_id),
          .target_id = OrNoId(why.target_id),
          .state = why.state.c_str(),
          .state_reason = why.state_reason.c_str(),
          .maneuver = why.maneuver.c_str(),
          .maneuver_reason = why.maneuver_reason.c_str(),
          .role = why.role.c_str(),
          .target_reason = why.target_reason.c_str(),
          .hold_fire_reason = why.hold_fire_reason.c_str(),
          .response = why.response.c_str(),
          .target_position = ToC(why.target_position),
          .wanted_velocity = ToC(why.wanted_velocity),
          .chosen_velocity = ToC(why.chosen_velocity),
          .wanted_facing = ToC(why.wanted_facing),
          .target_unseen_s = why.target_unseen_s,
          .turn_blocked = why.turn_blocked};
}

}  // namespace

}  // namespace sortie::c

using namespace sortie;
using namespace sortie::c;

// The struct is checked first, so that a bad one loses no news.
SortieStatus sortie_next_event(SortieWorld* world, SortieEvent* event) {
  return Enter(world, [&](World& w) -> SortieStatus {
    SizeOf(event, "event");
    const Event* next = world->events.Next([&] { return w.TakeEvents(); });
    return next != nullptr ? Write(Flatten(*next), event, "event") : SORTIE_NONE;
  });
}

SortieStatus sortie_next_problem(SortieWorld* world, SortieProblem* problem) {
  return Enter(world, [&](World& w) -> SortieStatus {
    SizeOf(problem, "problem");
    const Problem* next = world->problems.Next([&] { return w.TakeProblems(); });
    if (next == nullptr) return SORTIE_NONE;
    return Write({0, static_cast<int32_t>(next->code), OrNoId(next->ship_id), next->field.c_str(),
                  next->message.c_str(), next->tick},
                 problem, "problem");
  });
}

SortieStatus sortie_explain(SortieWorld* world, uint64_t id, bool on) {
  return Enter(world, [&](World& w) { w.Explain(id, on); });
}

SortieStatus sortie_explanation_for(SortieWorld* world, uint64_t id,
                                    SortieExplanation* explanation) {
  return Enter(world, [&](World& w) -> SortieStatus {
    SizeOf(explanation, "explanation");
    const Explanation* why = w.ExplanationFor(id);
    return why != nullptr ? Write(Flatten(*why), explanation, "explanation") : SORTIE_NONE;
  });
}

SortieStatus sortie_explanation_json(SortieWorld* world, uint64_t id, const char** json) {
  return Enter(world, [&](World& w) -> SortieStatus {
    Required(json, "json") = "";
    const Explanation* why = w.ExplanationFor(id);
    if (why == nullptr) return SORTIE_NONE;
    world->text = ExplanationJson(id, *why);
    *json = world->text.c_str();
    return SORTIE_OK;
  });
}
