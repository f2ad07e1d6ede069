// Events, problems and explanations.
#include "client_sdk/c/boundary.h"
#include "client_sdk/c/convert.h"
#include "client_sdk/c/explanation_json.h"

namespace sortie::c {
namespace {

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
          .tick = event.tick,
          .piece = event.piece.c_str()};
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
    return next != nullptr ? Write(Flatten(*next), problem, "problem") : SORTIE_NONE;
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
