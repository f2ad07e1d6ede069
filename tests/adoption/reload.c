/* Loads the library, flies a ship, and closes both, several times over, as an editor does. */
#include <dlfcn.h>
#include <sortie/sortie.h>
#include <stdio.h>

#define FROM(library, name) ((__typeof__(name)*)dlsym(library, #name))

static int FliesATick(void* library, const char* address) {
  const SortieOptions options = {sizeof options, .address = address};
  const SortieShip ship = {sizeof ship, .id = 1, .vehicle = "boat"};
  const SortieState state = {sizeof state};
  SortieCommands commands = {sizeof commands};
  SortieWorld* world = NULL;
  FROM(library, sortie_open)(&options, &world);
  FROM(library, sortie_define_vehicle)
  (world, "boat",
   "hull { radius_m: 2 height_m: 1 }"
   "planar { cruise_speed_mps: 9 throttle { accel_mps2: 4 } yaw { rate_dps: 40 } }");
  FROM(library, sortie_spawn)(world, &ship);
  FROM(library, sortie_set_state)(world, 1, &state);
  FROM(library, sortie_step)(world, 0, 0);
  FROM(library, sortie_commands_for)(world, 1, &commands);
  FROM(library, sortie_close)(world);
  return commands.source == SORTIE_SOURCE_PILOT;
}

int main(int argc, char** argv) {
  for (int round = 0; argc == 3 && round < 5; ++round) {
    void* library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) return fprintf(stderr, "%s\n", dlerror()), 1;
    if (!FliesATick(library, argv[2]) || dlclose(library) != 0) return 1;
    puts("flown");
  }
  return 0;
}
