// The route planner's share of a tick.
#include "pilot/engine/world_shared.h"

namespace sortie::pilot {
namespace {

struct RoutingTuning {
  // The route planner's Work for each second, and more for each pilot. More finds routes sooner, in
  // longer ticks.
  float route_work_per_s = 90'000;
  float route_work_per_pilot_s = 600;
  // A step earns Work for at most this long. Longer, and a slow host is slowed further.
  float longest_route_step_s = 0.1F;
  // The felt map is forgotten no more often than this. Shorter, and unreachable goals keep wiping
  // it.
  float trust_felt_s = 10;
};
constexpr RoutingTuning kRouting;

}  // namespace

size_t World::route_bytes() const { return shared_->planner.bytes(); }

void World::PlanRoutes() {
  RoutePlanner& planner = shared_->planner;
  const std::span<const Bounds> changed = scene_.level.Commit();
  if (!changed.empty()) ++scene_.wall_edition;
  if (!changed.empty() || !scene_.level.shifted().empty()) ++scene_.level_edition;
  planner.LevelChanged(changed, scene_.level.shifted());
  long_searches_.clear();

  const float per_s = kRouting.route_work_per_s +
                      kRouting.route_work_per_pilot_s * static_cast<float>(commands_.size());
  planner.Run(
      static_cast<Work>(per_s * std::min(scene_.clock.usual_dt_s, kRouting.longest_route_step_s)),
      [&](const RoutePlanner::Ticket& ticket) {
        return pilot::Find(scene_.ships, ticket.ship) != nullptr && IsPiloted(ticket.ship) &&
               agents_[ticket.ship.slot]->pilot->route_client()->IsWaitingFor(ticket.request);
      },
      [&](const RoutePlanner::Ticket& ticket, const Route& route, bool is_final) {
        RouteClient& client = *agents_[ticket.ship.slot]->pilot->route_client();
        if (ticket.is_long && client.NoteLongSearch())
          long_searches_.push_back(scene_.ships[ticket.ship.slot].id);
        // Walls that were all felt before the order was given may have gone since.
        if (route.end == Route::End::kUnreachable && ticket.request.is_first &&
            !scene_.level.felt().empty() &&
            scene_.clock.Since(shared_->forgot_felt_at_s) > kRouting.trust_felt_s) {
          shared_->forgot_felt_at_s = scene_.clock.now_s;
          scene_.level.ForgetFelt();
          client.Reset();
        } else {
          client.Receive(route, is_final);
        }
      });
}

}  // namespace sortie::pilot
