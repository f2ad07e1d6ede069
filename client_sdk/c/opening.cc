// Opening a world, and its link to the server.
#include <array>

#include "client_sdk/c/boundary.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace sortie::c {
namespace {

Axes AxesOf(const SortieOptions& options) {
  const auto direction = [](int32_t value, const char* name) {
    return OneOf(value, Axes::kPlusX, Axes::kMinusZ, name);
  };
  constexpr std::array kPresets = {Axes::ZUp(), Axes::Unity(), Axes::Unreal(), Axes::Godot(),
                                   Axes::Ned()};
  const auto kind = OneOf(options.axes, SORTIE_AXES_Z_UP, SORTIE_AXES_EARTH, "axes");
  Axes axes = kind == SORTIE_AXES_EARTH ? Axes::Earth(options.latitude_deg, options.longitude_deg)
              : kind == SORTIE_AXES_CUSTOM
                  ? Axes{direction(options.forward, "forward"), direction(options.right, "right"),
                         direction(options.up, "up")}
                  : kPresets.at(kind);
  if (kind != SORTIE_AXES_EARTH && (options.latitude_deg != 0 || options.longitude_deg != 0))
    Refuse("axes",
           "is not SORTIE_AXES_EARTH, but latitude_deg or longitude_deg is set; set it too");
  if (kind == SORTIE_AXES_EARTH && options.unit_m != 0 && options.unit_m != 1)
    Refuse("unit_m", "is set, but the Earth is in metres; leave it out");
  if (options.axes != SORTIE_AXES_CUSTOM && (options.forward | options.right | options.up) != 0)
    Refuse("axes", "is not SORTIE_AXES_CUSTOM, but forward, right or up is set; set it too");
  if (options.unit_m != 0) axes.unit_m = options.unit_m;
  return axes;
}

Terrain TerrainOf(const SortieOptions& given) {
  Terrain terrain;
  if (given.terrain_spacing_m != 0) terrain.spacing_m = given.terrain_spacing_m;
  if (given.terrain_highest_m != 0) terrain.highest_m = given.terrain_highest_m;
  if (given.terrain_megabytes != 0) terrain.max_megabytes = given.terrain_megabytes;
  if (given.fill_tile == nullptr) return terrain;
  terrain.fill_tile = [fill = given.fill_tile, user = given.user,
                       places = std::vector<SortieVec3>()](const Tile& tile) mutable {
    places.clear();
    for (const Vec3& place : tile.places) places.push_back(ToC(place));
    const SortieTile asked{sizeof(asked), tile.spacing_m,      tile.id,
                           places.data(), tile.heights.data(), places.size()};
    return fill(user, &asked);
  };
  return terrain;
}

Options OptionsOf(const SortieOptions& given) {
  using std::chrono::milliseconds;
  Options options{.token = Text(given.token), .axes = AxesOf(given), .seed = given.seed};
  options.link_is_encrypted = given.link_is_encrypted;
  options.record_dir = Text(given.record_dir);
  options.terrain = TerrainOf(given);
  if (!Text(given.address).empty()) options.address = given.address;
  if (given.tls) {
    options.tls = Tls{Text(given.tls_ca_pem), Text(given.tls_server_name)};
  } else if (!Text(given.tls_ca_pem).empty() || !Text(given.tls_server_name).empty()) {
    Refuse("tls", "is false, but tls_ca_pem or tls_server_name is set; set it too");
  }
  if (given.has_gravity || IsSet(given.gravity)) options.gravity = ToSdk(given.gravity);
  if (given.fallback_after_s != 0) options.fallback_after_s = given.fallback_after_s;
  if (given.silence_timeout_ms != 0)
    options.silence_timeout = milliseconds(given.silence_timeout_ms);
  if (given.give_up_after_ms != 0) options.give_up_after = milliseconds(given.give_up_after_ms);
  if (given.whiskers_per_ship != 0) options.whiskers_per_ship = given.whiskers_per_ship;
  if (given.cast_ray == nullptr) return options;
  options.cast_ray = [cast = given.cast_ray, user = given.user](const Ray& ray) {
    const SortieRay asked{sizeof(asked), ray.ship_id, ToC(ray.origin), ToC(ray.direction),
                          ray.length};
    return cast(user, &asked);
  };
  return options;
}

}  // namespace

}  // namespace sortie::c

using namespace sortie;
using namespace sortie::c;

SortieStatus sortie_open(const SortieOptions* options, SortieWorld** world) try {
  Required(world, "world") = nullptr;
#ifdef _WIN32
  // A world's threads may outlive it, so the library stays in memory. Elsewhere the linker says so.
  HMODULE library = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<LPCWSTR>(&sortie_open), &library);
#endif
  auto opened = std::make_unique<SortieWorld>(
      options != nullptr ? OptionsOf(Read(options, "options")) : Options{});
  if (const Status status = opened->world.connection(); status.code == Status::Code::kFailed)
    throw std::invalid_argument(status.message);
  *world = opened.release();
  return SORTIE_OK;
} catch (...) {
  return FailWithException();
}

void sortie_close(SortieWorld* world) { delete world; }

SortieStatus sortie_set_token(SortieWorld* world, const char* token) {
  return Enter(world, [&](World& w) { w.SetToken(Text(token)); });
}

SortieStatus sortie_set_command_delay(SortieWorld* world, double delay_s) {
  return Enter(world, [&](World& w) { w.SetCommandDelay(delay_s); });
}

SortieStatus sortie_step(SortieWorld* world, double time_s, uint32_t deadline_ms) {
  return Enter(world, [&](World& w) {
    return deadline_ms == 0 ? w.Step(time_s)
                            : w.Step(time_s, std::chrono::milliseconds(deadline_ms));
  });
}

SortieStatus sortie_post(SortieWorld* world, double time_s) {
  return Enter(world, [&](World& w) { return w.Post(time_s); });
}

SortieStatus sortie_poll(SortieWorld* world, uint32_t wait_us) {
  return Enter(world, [&](World& w) { return w.Poll(std::chrono::microseconds(wait_us)); });
}

SortieStatus sortie_connection(SortieWorld* world, SortieConnection* connection) {
  return Enter(world, [&](World& w) {
    const Status status = w.connection();
    const Progress progress = w.progress();
    world->text = status.message;
    return Write({.status = static_cast<SortieStatus>(status.code),
                  .message = world->text.c_str(),
                  .server = w.server().c_str(),
                  .recording = w.recording().c_str(),
                  .tick = progress.tick,
                  .answered_tick = progress.answered_tick,
                  .pilot_ticks = progress.pilot_ticks,
                  .thinking_share = w.thinking_share(),
                  .breaks = progress.breaks},
                 connection, "connection");
  });
}
