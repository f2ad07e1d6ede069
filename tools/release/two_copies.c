/* Loads two copies of the library for all to see, and flies a ship with each at once. */
#include <sortie/sortie.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#define LOAD(path) LoadLibraryA(path)
#define FROM(library, name) ((__typeof__(name)*)(void*)GetProcAddress(library, #name))
#else
#include <dlfcn.h>
#define LOAD(path) dlopen(path, RTLD_NOW | RTLD_GLOBAL)
#define FROM(library, name) ((__typeof__(name)*)dlsym(library, #name))
#endif

static SortieWorld* Open(void* library, const SortieOptions* options) {
  const SortieShip ship = {sizeof ship, .id = 1, .vehicle = "boat"};
  SortieWorld* world = NULL;
  if (FROM(library, sortie_open)(options, &world) != SORTIE_OK) return NULL;
  FROM(library, sortie_define_vehicle)
  (world, "boat",
   "hull { radius_m: 2 height_m: 1 }"
   "planar { cruise_speed_mps: 9 throttle { accel_mps2: 4 } yaw { rate_dps: 40 } }");
  FROM(library, sortie_spawn)(world, &ship);
  return world;
}

static int Flies(void* library, SortieWorld* world, int tick) {
  const SortieState state = {sizeof state};
  SortieCommands commands = {sizeof commands};
  return world != NULL && FROM(library, sortie_set_state)(world, 1, &state) == SORTIE_OK &&
         FROM(library, sortie_step)(world, tick / 60.0, 30000) == SORTIE_OK &&
         FROM(library, sortie_commands_for)(world, 1, &commands) == SORTIE_OK &&
         commands.source == SORTIE_SOURCE_PILOT;
}

/* LIBRARY COPY ADDRESS [TOKEN AUTHORITY] */
int main(int argc, char** argv) {
  if (argc != 4 && argc != 6) return 2;
  const SortieOptions options = {sizeof options,
                                 .address = argv[3],
                                 .token = argc == 6 ? argv[4] : NULL,
                                 .tls = argc == 6,
                                 .tls_ca_pem = argc == 6 ? argv[5] : NULL,
                                 .give_up_after_ms = 1};
  void* const libraries[] = {LOAD(argv[1]), LOAD(argv[2])};
  if (libraries[0] == NULL || libraries[1] == NULL || libraries[0] == libraries[1])
    return puts("they did not load as two"), 1;
  SortieWorld* const worlds[] = {Open(libraries[0], &options), Open(libraries[1], &options)};
  for (int turn = 0; turn < 20; ++turn) {
    void* const library = libraries[turn % 2];
    if (!Flies(library, worlds[turn % 2], turn / 2))
      return puts(FROM(library, sortie_last_error)()), 1;
  }
  for (int i = 0; i < 2; ++i) FROM(libraries[i], sortie_close)(worlds[i]);
  return puts("flown"), 0;
}
