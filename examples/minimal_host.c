#include <math.h>
#include <sortie/sortie.h>
#include <stdio.h>

static const char* const kDrone =
    "hull { length_m: 4 width_m: 3 height_m: 1 }"
    "thrusters {"
    "  cruise_speed_mps: 25"
    "  throttle { accel_mps2: 20 } strafe_right { accel_mps2: 20 } strafe_up { accel_mps2: 20 }"
    "  pitch { rate_dps: 90 } yaw { rate_dps: 90 } roll { rate_dps: 90 }"
    "}";

static int Fly(SortieWorld* world) {
  const SortiePose tower = {.position = {60, 0, 0}};
  const SortieShip drone = {sizeof drone, .id = 1, .vehicle = "drone"};
  const SortieOrder order = {sizeof order, .kind = SORTIE_ORDER_GO_TO, .position = {120, 10, 0}};
  if (sortie_define_vehicle(world, "drone", kDrone) != SORTIE_OK ||
      sortie_add_box(world, "tower", &tower, &(SortieVec3){20, 30, 200}) != SORTIE_OK ||
      sortie_spawn(world, &drone) != SORTIE_OK ||
      sortie_give_order(world, 1, &order, NULL) != SORTIE_OK) {
    return fprintf(stderr, "%s\n", sortie_last_error()), 1;
  }

  /* Your physics goes here. This toy only yaws. */
  const double dt = 1.0 / 60;
  double heading = 0;
  SortieState ship = {sizeof ship};
  for (int tick = 0; tick < 30 * 60; ++tick) {
    sortie_set_state(world, 1, &ship);
    if (sortie_step(world, tick * dt, 0) != SORTIE_OK)
      return fprintf(stderr, "%s\n", sortie_last_error()), 1;
    SortieProblem problem = {sizeof problem};
    while (sortie_next_problem(world, &problem) == SORTIE_OK)
      fprintf(stderr, "%s\n", problem.message);
    SortieEvent event = {sizeof event};
    while (sortie_next_event(world, &event) == SORTIE_OK) {
      if (event.outcome == SORTIE_OUTCOME_ARRIVED) return puts("arrived"), 0;
    }
    SortieCommands stick = {sizeof stick};
    sortie_commands_for(world, 1, &stick);
    const double c = cos(heading), s = sin(heading);
    SortieVec3 *p = &ship.position, *v = &ship.velocity;
    v->x += 20 * dt * (c * stick.throttle + s * stick.strafe_right);
    v->y += 20 * dt * (s * stick.throttle - c * stick.strafe_right);
    v->z += 20 * dt * stick.strafe_up;
    *p = (SortieVec3){p->x + v->x * dt, p->y + v->y * dt, p->z + v->z * dt};
    ship.angular_velocity.z = -1.57 * stick.yaw;
    heading += ship.angular_velocity.z * dt;
    ship.orientation = (SortieQuat){0, 0, (float)sin(heading / 2), (float)cos(heading / 2)};
  }
  return 1;
}

int main(int argc, char** argv) {
  const SortieOptions options = {sizeof options, .address = argc > 1 ? argv[1] : NULL};
  SortieWorld* world = NULL;
  if (sortie_open(&options, &world) != SORTIE_OK)
    return fprintf(stderr, "%s\n", sortie_last_error()), 1;
  const int result = Fly(world);
  sortie_close(world);
  return result;
}
