/* Sortie's C API, for C99 and for any language that can call C. Link libsortie.
 *
 * Each function does what the method of the same name in world.h does, and each member means what
 * its namesake in the C++ headers does. Only the differences are described here.
 *
 * Structs. Those that begin with `size` may grow in a later release. Zero one, set `size` to its
 * sizeof, and fill in what you need: zero is every member's default. The library reads and writes
 * only that many bytes, so a program keeps working with a later library. In an array, every element
 * has the same `size`. A `has_` flag is needed only to say that a zero is meant.
 *
 * Errors. A function that returns SortieStatus does nothing when its arguments are bad, and
 * sortie_last_error says why. No exception leaves the library. Faults in ships, states and orders
 * come later, from sortie_next_problem.
 *
 * Memory. The library copies what it is given. Strings are UTF-8, and NULL stands for "". A string
 * that it hands out is never NULL, and lasts until the next call on that world unless more is said.
 *
 * Threads. A world may be used from any thread, but from one at a time, and not from within its own
 * cast_ray. A call that breaks this rule and is noticed returns SORTIE_BUSY. Different worlds are
 * independent.
 *
 * The parts that are marked GENERATED come from proto/, by `./dev generate`.
 */
#ifndef SORTIE_SORTIE_H_
#define SORTIE_SORTIE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SORTIE_BUILDING_LIBRARY)
#define SORTIE_API __declspec(dllexport)
#elif defined(__GNUC__)
#define SORTIE_API __attribute__((visibility("default")))
#else
#define SORTIE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SortieWorld SortieWorld;

/* Stands for no ship or squad where one is optional, so none may have it as its id. */
#define SORTIE_NO_ID UINT64_MAX

typedef int32_t SortieStatus;
enum {
  SORTIE_OK = 0,
  SORTIE_INVALID_ARGUMENT = 1,
  SORTIE_TIMED_OUT = 2, /* No reply yet. The library keeps trying. */
  SORTIE_FAILED = 3,    /* It has given up on this world, or has run out of memory. */
  SORTIE_BUSY = 4,
  SORTIE_NONE = 5 /* There is no such event, problem, aim or explanation. It is no error. */
};

/* Of the last call on this thread that returned an error. It lasts until the next such call. */
SORTIE_API const char* sortie_last_error(void);
/* Such as "0.1.0". It lasts for good. */
SORTIE_API const char* sortie_version(void);

/* These four never grow. A quaternion of zeros stands for no rotation. */

typedef struct SortieVec3 {
  double x, y, z;
} SortieVec3;

typedef struct SortieQuat {
  float x, y, z, w;
} SortieQuat;

typedef struct SortiePose {
  SortieVec3 position;
  SortieQuat orientation;
} SortiePose;

typedef struct SortieOffset {
  float forward_m, right_m, up_m;
} SortieOffset;

/* ---- Opening a world */

enum {
  SORTIE_AXES_Z_UP = 0,
  SORTIE_AXES_UNITY = 1,
  SORTIE_AXES_UNREAL = 2,
  SORTIE_AXES_GODOT = 3,
  SORTIE_AXES_NED = 4,
  SORTIE_AXES_CUSTOM = 5,
  /* A position is x: degrees north, y: degrees east, and z: metres above sea level. All else is
   * north-east-down at the place that it belongs to. */
  SORTIE_AXES_EARTH = 6
};
enum {
  SORTIE_DIRECTION_PLUS_X = 1,
  SORTIE_DIRECTION_MINUS_X = 2,
  SORTIE_DIRECTION_PLUS_Y = 3,
  SORTIE_DIRECTION_MINUS_Y = 4,
  SORTIE_DIRECTION_PLUS_Z = 5,
  SORTIE_DIRECTION_MINUS_Z = 6
};

typedef struct SortieRay {
  uint32_t size;
  uint64_t ship_id;
  SortieVec3 origin;
  SortieVec3 direction;
  double length;
} SortieRay;

typedef double (*SortieCastRay)(void* user, const SortieRay* ray);

typedef struct SortieTile {
  uint32_t size;
  float spacing_m;
  uint64_t id;
  const SortieVec3* places;
  float* heights; /* To fill in, one for each place. */
  size_t count;
} SortieTile;

/* Returns false if the tile is not ready, and is then asked again on the next tick. */
typedef bool (*SortieFillTile)(void* user, const SortieTile* tile);

typedef struct SortieOptions {
  uint32_t size;
  const char* address; /* Default "127.0.0.1:7678". A released library has no gRPC. */
  const char* token;
  bool tls;
  const char* tls_ca_pem;
  const char* tls_server_name;
  int32_t axes;               /* SORTIE_AXES_ */
  int32_t forward, right, up; /* SORTIE_DIRECTION_, for SORTIE_AXES_CUSTOM. */
  double unit_m;              /* Default: that of the axes. */
  bool has_gravity;           /* Set it with a `gravity` of zero for open space. */
  SortieVec3 gravity;
  uint64_t seed;
  float fallback_after_s;      /* Default 0.25. */
  uint32_t silence_timeout_ms; /* Default 10,000. */
  uint32_t give_up_after_ms;   /* Default: never. */
  uint32_t whiskers_per_ship;  /* Default 24. */
  SortieCastRay cast_ray;
  void* user; /* For cast_ray and fill_tile. */
  bool link_is_encrypted;
  const char* record_dir;
  double latitude_deg, longitude_deg; /* The middle of the theatre, for SORTIE_AXES_EARTH. */
  SortieFillTile fill_tile;
  float terrain_spacing_m;    /* Default 50. */
  float terrain_highest_m;    /* Default 8,850. */
  uint32_t terrain_megabytes; /* Default 100. */
} SortieOptions;

/* `options` may be NULL. It connects with the first tick, which returns SORTIE_FAILED and the
 * reason if the server refuses the token or a number here. */
SORTIE_API SortieStatus sortie_open(const SortieOptions* options, SortieWorld** world);
/* `world` may be NULL. No other call on it may be under way. */
SORTIE_API void sortie_close(SortieWorld* world);
SORTIE_API SortieStatus sortie_set_token(SortieWorld* world, const char* token);

SORTIE_API SortieStatus sortie_define_vehicle(SortieWorld* world, const char* name,
                                              const char* sheet);
SORTIE_API SortieStatus sortie_define_doctrine(SortieWorld* world, const char* name,
                                               const char* sheet);

/* ---- The level. A NULL pose is the origin. Each count is of the numbers in its array. */

SORTIE_API SortieStatus sortie_add_box(SortieWorld* world, const char* name, const SortiePose* pose,
                                       const SortieVec3* size);
SORTIE_API SortieStatus sortie_add_sphere(SortieWorld* world, const char* name,
                                          const SortieVec3* position, double radius);
SORTIE_API SortieStatus sortie_add_capsule(SortieWorld* world, const char* name,
                                           const SortiePose* pose, double radius, double height);
SORTIE_API SortieStatus sortie_add_mesh(SortieWorld* world, const char* name, const float* vertices,
                                        size_t vertices_count, const uint32_t* indices,
                                        size_t indices_count, const SortiePose* pose);
SORTIE_API SortieStatus sortie_add_height_field(SortieWorld* world, const char* name,
                                                const float* heights, size_t heights_count,
                                                uint32_t columns, double row_spacing,
                                                double column_spacing, const SortiePose* pose);
/* The same with a SORTIE_LAYOUT_, and a factor for the heights. */
enum { SORTIE_LAYOUT_UNITY = 1, SORTIE_LAYOUT_UNREAL = 2, SORTIE_LAYOUT_GODOT = 3 };
SORTIE_API SortieStatus sortie_add_terrain(SortieWorld* world, const char* name,
                                           const float* heights, size_t heights_count,
                                           uint32_t columns, double row_spacing,
                                           double column_spacing, int32_t layout,
                                           double height_scale, const SortiePose* pose);
SORTIE_API SortieStatus sortie_add_convex_hull(SortieWorld* world, const char* name,
                                               const float* points, size_t points_count,
                                               const SortiePose* pose);
SORTIE_API SortieStatus sortie_define_mesh(SortieWorld* world, const char* shape,
                                           const float* vertices, size_t vertices_count,
                                           const uint32_t* indices, size_t indices_count);
SORTIE_API SortieStatus sortie_define_convex_hull(SortieWorld* world, const char* shape,
                                                  const float* points, size_t points_count);
/* A NULL scale is 1. */
SORTIE_API SortieStatus sortie_add_instance(SortieWorld* world, const char* name, const char* shape,
                                            const SortiePose* pose, const SortieVec3* scale);
SORTIE_API SortieStatus sortie_remove_shape(SortieWorld* world, const char* shape);
SORTIE_API SortieStatus sortie_move_piece(SortieWorld* world, const char* name,
                                          const SortiePose* pose);
SORTIE_API SortieStatus sortie_move_piece_at(SortieWorld* world, const char* name,
                                             const SortiePose* pose, const SortieVec3* velocity,
                                             const SortieVec3* angular_velocity);
SORTIE_API SortieStatus sortie_remove_piece(SortieWorld* world, const char* name);
SORTIE_API SortieStatus sortie_set_door(SortieWorld* world, const char* name, bool is_door);
SORTIE_API SortieStatus sortie_attach_piece(SortieWorld* world, const char* name,
                                            uint64_t parent_id, const SortiePose* pose,
                                            bool is_hull);

/* ---- Airfields, zones, light and air */

/* BEGIN GENERATED: structs Runway Taxiway Parking Airfield */
typedef struct SortieRunway {
  uint32_t size;
  const char* name;
  SortieVec3 start;
  SortieVec3 end;
  float width_m; /* Default 45. */
  bool right_hand_circuit;
  const char* reverse_name;
} SortieRunway;

typedef struct SortieTaxiway {
  uint32_t size;
  const SortieVec3* points;
  size_t points_count;
} SortieTaxiway;

typedef struct SortieParking {
  uint32_t size;
  SortieVec3 position;
  const char* name;
} SortieParking;

typedef struct SortieAirfield {
  uint32_t size;
  uint32_t team;
  const SortieRunway* runways;
  size_t runways_count;
  const SortieTaxiway* taxiways;
  size_t taxiways_count;
  const SortieParking* parking;
  size_t parking_count;
} SortieAirfield;
/* END GENERATED */

SORTIE_API SortieStatus sortie_place_airfield(SortieWorld* world, const char* name,
                                              const SortieAirfield* airfield);
SORTIE_API SortieStatus sortie_remove_airfield(SortieWorld* world, const char* name);

/* BEGIN GENERATED: enums Zone.Kind */
enum {
  SORTIE_ZONE_TERRITORY = 1,
  SORTIE_ZONE_KEEP_IN = 2,
  SORTIE_ZONE_KEEP_OUT = 3,
  SORTIE_ZONE_CLOUD = 4,
  SORTIE_ZONE_SEARCHLIGHT = 5,
  SORTIE_ZONE_GRAVITY = 6,
  SORTIE_ZONE_RALLY_POINT = 7
};
/* END GENERATED */
enum { SORTIE_ZONE_SHAPE_BOX = 0, SORTIE_ZONE_SHAPE_SPHERE = 1, SORTIE_ZONE_SHAPE_CONE = 2 };

typedef struct SortieZone {
  uint32_t size;
  int32_t kind;  /* SORTIE_ZONE_; default KEEP_OUT. */
  int32_t shape; /* SORTIE_ZONE_SHAPE_ */
  uint32_t team;
  SortiePose pose;
  SortieVec3 box_size;
  double radius;        /* Of a sphere. */
  double length;        /* Of a cone. */
  float half_angle_deg; /* Of a cone. */
  float visibility_m;   /* Default 50. */
  float gravity_mps2;   /* At the surface of a sphere of gravity. */
} SortieZone;

/* BEGIN GENERATED: structs Air */
typedef struct SortieAir {
  uint32_t size;
  SortieVec3 wind;
  float origin_altitude_m;
  bool uniform_density;
} SortieAir;
/* END GENERATED */

SORTIE_API SortieStatus sortie_place_zone(SortieWorld* world, const char* name,
                                          const SortieZone* zone);
SORTIE_API SortieStatus sortie_remove_zone(SortieWorld* world, const char* name);
SORTIE_API SortieStatus sortie_set_daylight(SortieWorld* world, float share);
SORTIE_API SortieStatus sortie_set_air(SortieWorld* world, const SortieAir* air);
SORTIE_API SortieStatus sortie_shift_origin(SortieWorld* world, const SortieVec3* origin);

/* ---- Ships */

/* BEGIN GENERATED: enums FlownBy SetVisibility.Visibility */
enum { SORTIE_FLOWN_BY_SORTIE = 0, SORTIE_FLOWN_BY_HOST = 1 };
enum { SORTIE_VISIBILITY_BY_SENSES = 0, SORTIE_VISIBILITY_SEEN = 1, SORTIE_VISIBILITY_HIDDEN = 2 };
/* END GENERATED */

/* BEGIN GENERATED: structs Ship */
typedef struct SortieShip {
  uint32_t size;
  uint32_t team;
  uint64_t id;
  const char* vehicle;
  const char* doctrine;
  const char* name;
  int32_t flown_by; /* SORTIE_FLOWN_BY_ */
  float hull_scale; /* Default 1. */
} SortieShip;
/* END GENERATED */

SORTIE_API SortieStatus sortie_spawn(SortieWorld* world, const SortieShip* ship);
SORTIE_API SortieStatus sortie_remove(SortieWorld* world, uint64_t id, bool destroyed);
SORTIE_API SortieStatus sortie_set_health(SortieWorld* world, uint64_t id, float health);
SORTIE_API SortieStatus sortie_set_ammunition(SortieWorld* world, uint64_t id, uint32_t weapon,
                                              float share);
SORTIE_API SortieStatus sortie_set_fuel(SortieWorld* world, uint64_t id, float share);
SORTIE_API SortieStatus sortie_set_doctrine(SortieWorld* world, uint64_t id, const char* doctrine);
SORTIE_API SortieStatus sortie_hand_over(SortieWorld* world, uint64_t id, int32_t flown_by);
/* `target_id` may be SORTIE_NO_ID. */
SORTIE_API SortieStatus sortie_set_target(SortieWorld* world, uint64_t id, uint64_t target_id);
/* SORTIE_NO_ID frees it. */
SORTIE_API SortieStatus sortie_attach_ship(SortieWorld* world, uint64_t id, uint64_t parent_id,
                                           const SortiePose* pose);
SORTIE_API SortieStatus sortie_teleport(SortieWorld* world, uint64_t id);
SORTIE_API SortieStatus sortie_set_glow(SortieWorld* world, uint64_t id, bool lights, bool burning);
SORTIE_API SortieStatus sortie_set_visibility(SortieWorld* world, uint64_t id, uint32_t team,
                                              int32_t visibility);

/* ---- Orders and squads */

/* Beside each kind are the members of SortieOrder that it reads. Those in brackets are optional.
 * In an id that is not optional, 0 is a ship like any other. */
/* BEGIN GENERATED: orders */
enum {
  SORTIE_ORDER_GO_TO = 1,  /* position, [radius_m, fly_through] */
  SORTIE_ORDER_PATROL = 2, /* points, [radius_m, laps, points_passed] */
  SORTIE_ORDER_FOLLOW = 3, /* leader_id, [offset] */
  SORTIE_ORDER_ATTACK = 4, /* target_id */
  SORTIE_ORDER_ENGAGE = 5,
  SORTIE_ORDER_HOLD = 6,   /* [position, facing] */
  SORTIE_ORDER_ESCORT = 7, /* ship_id, [radius_m] */
  SORTIE_ORDER_GUARD = 8,  /* position, [radius_m] */
  SORTIE_ORDER_REGROUP = 9,
  SORTIE_ORDER_ATTACK_MY_TARGET = 10,
  SORTIE_ORDER_COVER_ME = 11,        /* [radius_m] */
  SORTIE_ORDER_BREAK_FORMATION = 12, /* [side] */
  SORTIE_ORDER_TAKE_OFF = 13,        /* [airfield, runway] */
  SORTIE_ORDER_LAND = 14,            /* [airfield, runway, parking] */
  SORTIE_ORDER_STRIKE = 15,          /* position or else target_id, [method, radius_m, height_m] */
  SORTIE_ORDER_CONTROL_AREA = 16,    /* position, radius_m */
  SORTIE_ORDER_SUPPORT = 17,         /* controller_id, [position] */
  SORTIE_ORDER_STEER = 18,           /* velocity, [facing, aim_at_id] */
  /* points, [radius_m, direction, arrive_at_s, loops, points_passed] */
  SORTIE_ORDER_FOLLOW_PATH = 19,
  SORTIE_ORDER_FLEE = 20,  /* [position, radius_m] */
  SORTIE_ORDER_DOCK = 21,  /* [ship_id, berth, entry, yaw_deg, pitch_deg, roll_deg, piece] */
  SORTIE_ORDER_LAUNCH = 22 /* [ship_id, entry, piece] */
};
enum { SORTIE_SIDE_LEFT = 1, SORTIE_SIDE_RIGHT = 2, SORTIE_SIDE_OUTWARDS = 3 };
enum {
  SORTIE_METHOD_ANY = 0,
  SORTIE_METHOD_STRAFE = 1,
  SORTIE_METHOD_ROCKETS = 2,
  SORTIE_METHOD_LEVEL_BOMBING = 3,
  SORTIE_METHOD_DIVE_BOMBING = 4
};

/* Every kind also reads [speed_mps, engage_within_m, never_trigger_ids, hold_fire, press_on,
 * frame_id, frame_piece]. */
typedef struct SortieOrder {
  uint32_t size;
  int32_t kind; /* SORTIE_ORDER_ */
  uint64_t target_id;
  uint64_t leader_id;
  uint64_t ship_id;
  uint64_t controller_id;
  SortieVec3 position;
  SortieVec3 facing;
  const SortieVec3* points;
  size_t points_count;
  const char* airfield;
  const char* runway;
  const char* parking;
  SortieOffset offset;
  float radius_m;
  float height_m;
  uint32_t laps;
  uint32_t points_passed;
  int32_t side;      /* SORTIE_SIDE_; default OUTWARDS. */
  int32_t method;    /* SORTIE_METHOD_ */
  bool has_position; /* Says that a zero `position` is meant. */
  bool has_offset;   /* Says that a zero `offset` is meant. */
  bool fly_through;
  bool hold_fire;
  bool press_on;
  bool has_engage_within_m; /* Says that a zero `engage_within_m` is meant. */
  float engage_within_m;
  float speed_mps;
  const uint64_t* never_trigger_ids;
  size_t never_trigger_ids_count;
  SortieVec3 velocity;
  uint64_t aim_at_id; /* 0 is none, unless its `has_` flag is set. */
  bool has_aim_at_id; /* Says that a zero `aim_at_id` is meant. */
  SortieVec3 direction;
  double arrive_at_s;
  SortieOffset berth;
  SortieOffset entry;
  float yaw_deg;
  float pitch_deg;
  float roll_deg;
  bool has_arrive_at_s; /* Says that a zero `arrive_at_s` is meant. */
  bool loops;
  bool has_berth;    /* Says that a zero `berth` is meant. */
  bool has_entry;    /* Says that a zero `entry` is meant. */
  uint64_t frame_id; /* 0 is none, unless its `has_` flag is set. */
  const char* piece;
  const char* frame_piece;
  bool has_ship_id;  /* Says that a zero `ship_id` is meant. */
  bool has_frame_id; /* Says that a zero `frame_id` is meant. */
} SortieOrder;
/* END GENERATED */

/* `order_id` may be NULL. */
SORTIE_API SortieStatus sortie_give_order(SortieWorld* world, uint64_t id, const SortieOrder* order,
                                          uint64_t* order_id);
SORTIE_API SortieStatus sortie_append_order(SortieWorld* world, uint64_t id,
                                            const SortieOrder* order, uint64_t* order_id);
SORTIE_API SortieStatus sortie_cancel_orders(SortieWorld* world, uint64_t id);

/* BEGIN GENERATED: enums Formation SetRelation.Relation */
enum {
  SORTIE_FORMATION_WEDGE = 1,
  SORTIE_FORMATION_LINE_ABREAST = 2,
  SORTIE_FORMATION_TRAIL = 3,
  SORTIE_FORMATION_ECHELON = 4,
  SORTIE_FORMATION_FINGER_FOUR = 5
};
enum { SORTIE_RELATION_ENEMY = 1, SORTIE_RELATION_NEUTRAL = 2, SORTIE_RELATION_ALLY = 3 };
/* END GENERATED */

/* BEGIN GENERATED: structs Squad */
typedef struct SortieSquad {
  uint32_t size;
  int32_t formation; /* SORTIE_FORMATION_; default WEDGE. */
  uint64_t id;
  const uint64_t* member_ids;
  size_t member_ids_count;
  const char* doctrine;
  float spacing_m;
  bool hold_fire;
} SortieSquad;
/* END GENERATED */

SORTIE_API SortieStatus sortie_set_squad(SortieWorld* world, const SortieSquad* squad);
SORTIE_API SortieStatus sortie_give_squad_order(SortieWorld* world, uint64_t squad_id,
                                                const SortieOrder* order, uint64_t* order_id);
SORTIE_API SortieStatus sortie_append_squad_order(SortieWorld* world, uint64_t squad_id,
                                                  const SortieOrder* order, uint64_t* order_id);
SORTIE_API SortieStatus sortie_cancel_squad_orders(SortieWorld* world, uint64_t squad_id);
SORTIE_API SortieStatus sortie_set_relation(SortieWorld* world, uint32_t team, uint32_t other_team,
                                            int32_t relation);

/* ---- A tick */

typedef struct SortieState {
  uint32_t size;
  SortieVec3 position;
  SortieQuat orientation;
  SortieVec3 velocity;
  SortieVec3 angular_velocity;
  SortieVec3 local_wind;
  uint32_t weapons_ready; /* Default: all. */
  bool has_weapons_ready; /* Needed only for a `weapons_ready` of 0, which is "none". */
  bool on_ground;
} SortieState;

enum { SORTIE_SOURCE_NONE = 0, SORTIE_SOURCE_PILOT = 1, SORTIE_SOURCE_FALLBACK = 2 };

/* Commands, Controls and Systems in one. */
/* BEGIN GENERATED: structs Commands */
typedef struct SortieCommands {
  uint32_t size;
  int32_t source; /* SORTIE_SOURCE_ */
  double age_s;
  float pitch;
  float yaw;
  float roll;
  float throttle;
  float strafe_right;
  float strafe_up;
  uint32_t fire;
  float bank_deg;
  float load_g;
  float airspeed_mps;
  float brake_left;
  float brake_right;
  float flaps;
  float air_brakes;
  float propeller;
  bool boost;
  bool gear_up;
  bool tail_wheel_locked;
  bool supercharger_high;
  bool navigation_lights;
  bool landing_lights;
  bool cockpit_lights;
  bool canopy_open;
} SortieCommands;
/* END GENERATED */

typedef struct SortieAim {
  uint32_t size;
  uint32_t weapon;
  float yaw_deg, pitch_deg;
  uint64_t target_id; /* Or SORTIE_NO_ID. */
} SortieAim;

SORTIE_API SortieStatus sortie_set_state(SortieWorld* world, uint64_t id, const SortieState* state);
/* It ignores `source` and `age_s`. */
SORTIE_API SortieStatus sortie_set_applied(SortieWorld* world, uint64_t id,
                                           const SortieCommands* applied);
SORTIE_API SortieStatus sortie_report_shot(SortieWorld* world, uint64_t shooter_id,
                                           const SortieVec3* position, const SortieVec3* velocity);
/* The second id of these two may be SORTIE_NO_ID. */
SORTIE_API SortieStatus sortie_report_hit(SortieWorld* world, uint64_t id, uint64_t shooter_id);
SORTIE_API SortieStatus sortie_report_contact(SortieWorld* world, uint64_t id, uint64_t other_id);
SORTIE_API SortieStatus sortie_set_command_delay(SortieWorld* world, double delay_s);

/* A deadline of 0 is the default, 10,000. */
SORTIE_API SortieStatus sortie_step(SortieWorld* world, double time_s, uint32_t deadline_ms);
SORTIE_API SortieStatus sortie_post(SortieWorld* world, double time_s);
SORTIE_API SortieStatus sortie_poll(SortieWorld* world, uint32_t wait_us);

SORTIE_API SortieStatus sortie_commands_for(SortieWorld* world, uint64_t id,
                                            SortieCommands* commands);
/* Count `index` up from 0 until this returns SORTIE_NONE. */
SORTIE_API SortieStatus sortie_aim_for(SortieWorld* world, uint64_t id, uint32_t index,
                                       SortieAim* aim);

/* ---- News */

/* BEGIN GENERATED: enums Event.Kind Outcome */
enum {
  SORTIE_EVENT_ORDER_OUTCOME = 0,
  SORTIE_EVENT_ORDER_PROGRESS = 1,
  SORTIE_EVENT_LAUNCH = 2,
  SORTIE_EVENT_DECLINE = 3,
  SORTIE_EVENT_RADIO = 4,
  SORTIE_EVENT_BAIL_OUT = 5,
  SORTIE_EVENT_DOOR_CALL = 6,
  SORTIE_EVENT_DOCKED = 7,
  SORTIE_EVENT_STUCK = 8
};
enum {
  SORTIE_OUTCOME_NONE = 0,
  SORTIE_OUTCOME_ARRIVED = 1,
  SORTIE_OUTCOME_COMPLETED = 2,
  SORTIE_OUTCOME_TARGET_DESTROYED = 3,
  SORTIE_OUTCOME_TARGET_GONE = 4,
  SORTIE_OUTCOME_UNREACHABLE = 5,
  SORTIE_OUTCOME_CANCELLED = 6,
  SORTIE_OUTCOME_REFUSED = 7,
  SORTIE_OUTCOME_TARGET_LOST = 8,
  SORTIE_OUTCOME_OUT_OF_AMMUNITION = 9,
  SORTIE_OUTCOME_ABORTED = 10
};
/* END GENERATED */

/* Event and Radio in one. An id that it lacks is SORTIE_NO_ID. */
typedef struct SortieEvent {
  uint32_t size;
  int32_t kind; /* SORTIE_EVENT_; skip those that you do not know. */
  uint64_t ship_id;
  uint64_t squad_id;
  uint64_t order_id;
  uint64_t target_id;
  int32_t outcome; /* SORTIE_OUTCOME_ */
  uint32_t points_passed;
  uint32_t weapon;
  bool from_airfield;
  const char* reason;
  const char* call; /* Its name, such as "cleared_to_land". */
  const char* airfield;
  const char* runway;
  uint64_t to_ship_id;
  SortieVec3 target_position;
  uint64_t tick;
  const char* piece;
} SortieEvent;

/* BEGIN GENERATED: enums Problem.Code */
enum {
  SORTIE_PROBLEM_OTHER = 0,
  SORTIE_PROBLEM_BAD_VALUE = 1,
  SORTIE_PROBLEM_UNKNOWN_ID = 2,
  SORTIE_PROBLEM_REPEATED_ID = 3,
  SORTIE_PROBLEM_BAD_COLUMNS = 4,
  SORTIE_PROBLEM_UNSUPPORTED = 5,
  SORTIE_PROBLEM_REVERSED_CONTROL = 6,
  SORTIE_PROBLEM_TOO_MANY = 7,
  SORTIE_PROBLEM_RECORDING_STOPPED = 8,
  SORTIE_PROBLEM_BLIND_WHISKERS = 9,
  SORTIE_PROBLEM_OVERLOADED = 10,
  SORTIE_PROBLEM_WRONG_SHEET = 11,
  SORTIE_PROBLEM_OVER_LIMIT = 12,
  SORTIE_PROBLEM_BAD_MEMORY = 13,
  SORTIE_PROBLEM_LONG_SEARCH = 14,
  SORTIE_PROBLEM_CONNECTION_BROKE = 15
};
/* END GENERATED */

/* BEGIN GENERATED: structs Problem */
typedef struct SortieProblem {
  uint32_t size;
  int32_t code;     /* SORTIE_PROBLEM_ */
  uint64_t ship_id; /* Or SORTIE_NO_ID. */
  const char* field;
  const char* message;
  uint64_t tick;
} SortieProblem;
/* END GENERATED */

/* Call each until it returns SORTIE_NONE. Its strings last until it is next called on that world.
 */
SORTIE_API SortieStatus sortie_next_event(SortieWorld* world, SortieEvent* event);
SORTIE_API SortieStatus sortie_next_problem(SortieWorld* world, SortieProblem* problem);

/* Progress, and the rest of what World says of its server. */
typedef struct SortieConnection {
  uint32_t size;
  SortieStatus status; /* SORTIE_OK while a server is answering. */
  const char* message; /* Or else why not. */
  const char* server;
  const char* recording;
  uint64_t tick;
  uint64_t answered_tick;
  uint64_t pilot_ticks;
  float thinking_share;
  uint64_t breaks;
} SortieConnection;

SORTIE_API SortieStatus sortie_connection(SortieWorld* world, SortieConnection* connection);

/* ---- Pilots' memories, for a saved game */

/* The bytes last until the next call on that world. There are none until the first have come. */
SORTIE_API SortieStatus sortie_save_memory(SortieWorld* world, uint64_t id, const uint8_t** memory,
                                           size_t* memory_count);
SORTIE_API SortieStatus sortie_refresh_memories(SortieWorld* world);
SORTIE_API SortieStatus sortie_load_memory(SortieWorld* world, uint64_t id, const uint8_t* memory,
                                           size_t memory_count);

/* ---- Explanations */

/* BEGIN GENERATED: structs Explanation */
typedef struct SortieExplanation {
  uint32_t size;
  float state_age_s;
  uint64_t order_id;  /* Or SORTIE_NO_ID. */
  uint64_t squad_id;  /* Or SORTIE_NO_ID. */
  uint64_t target_id; /* Or SORTIE_NO_ID. */
  const char* state;
  const char* state_reason;
  const char* maneuver;
  const char* maneuver_reason;
  const char* role;
  const char* target_reason;
  const char* hold_fire_reason;
  const char* response;
  SortieVec3 target_position;
  SortieVec3 wanted_velocity;
  SortieVec3 chosen_velocity;
  SortieVec3 wanted_facing;
  float target_unseen_s;
  bool turn_blocked;
  uint64_t leader_id; /* Or SORTIE_NO_ID. */
} SortieExplanation;
/* END GENERATED */

SORTIE_API SortieStatus sortie_explain(SortieWorld* world, uint64_t id, bool on);
/* These return SORTIE_NONE until a reply has brought one. */
SORTIE_API SortieStatus sortie_explanation_for(SortieWorld* world, uint64_t id,
                                               SortieExplanation* explanation);
/* The whole of it, with scores, dangers, arcs, route and weapons, as explanation.proto names them.
 */
SORTIE_API SortieStatus sortie_explanation_json(SortieWorld* world, uint64_t id, const char** json);

#ifdef __cplusplus
}
#endif

#endif /* SORTIE_SORTIE_H_ */
