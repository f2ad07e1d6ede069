# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieDoctrine
extends SortieSheet
## How a pilot flies and fights. It starts from a preset, and each field that is set overrides it.
## The defaults given here are those of "hard".

## "easy", "medium", "hard" or "ace". Default "hard".
@export_enum("easy", "medium", "hard", "ace") var preset := "hard":
	get:
		return preset if skill == null else ""
## In place of a preset, 0 to 1: "easy" at 0, "medium" at a third, "hard" at two thirds and "ace" at
## 1. In between, each number lies between theirs, and the rest is the nearer one's.
var skill: Variant = null
## Decisions a second, 2 to 30. Default 8. Control and safety run between them.
var think_hz: Variant = null
## In a world of 100 pilots or more, one that is calm works its controls only about this often, and
## they are held in between. 10 to 1,000 a second. Default 15. At the tick rate or more, the pilot
## saves no effort at all: give that to the ships that a player can see.
var calm_hz: Variant = null

@export_group("Flying", "flying_")
## Room kept from walls at rest, as a share of the hull's frontal diagonal; it grows with speed.
## 0.05 to 5. Default 0.2. More makes pilots shy of narrow gaps.
var flying_wall_clearance: Variant = null
## Room kept from ships and obstacles, in the same measure. 0.05 to 20. Default 0.7.
var flying_ship_clearance: Variant = null
## Share of the thrust with which corners and stops are planned, 0.1 to 1. Default 0.8. Near 1
## nothing is left to correct an error with.
var flying_thrust_share: Variant = null
## A pilot that wants to move is stuck once it has stayed within stuck_radius_m for stuck_after_s.
## m, 0.01 to 10,000, default 6; s, 1 to 10, default 2. Sluggish ships get a smaller radius.
var flying_stuck_radius_m: Variant = null
var flying_stuck_after_s: Variant = null
## It then goes back along its trail, by twice that radius, for at most this long. s, 0 to 30,
## default 3. 0 turns the trail off.
var flying_retrace_s: Variant = null
## On its way to a place, a craft that hovers follows the terrain at this height, down into the
## valleys too. m, 0 to 10,000. Default 0: it flies straight, and only climbs over what is higher.
var flying_contour_height_m: Variant = null

@export_group("Targeting", "targeting_")
## Time to intercept that costs one point; s, 0.1 to 100,000. Default 60.
var targeting_intercept_s_per_point: Variant = null
## Top speed that earns one point; m/s, 0.1 to 1,000,000. Default 27.78, which is 100 km/h.
var targeting_speed_mps_per_point: Variant = null
## The rest are points, each -100 to 100. For a target with no health left, and less in proportion.
## Default 0.8.
var targeting_damage_points: Variant = null
## For each ship of the team's other squads that is attacking it, after the first. Default -0.25.
var targeting_crowding_points: Variant = null
## For a ship that has lately shot at the squad, or at the ship that it escorts. Default 0.5.
var targeting_attacker_points: Variant = null
## For a target behind a wall, or only remembered. Default -0.6.
var targeting_hidden_points: Variant = null
## For a present target, and five times as much for its first 5 s. Default 0.35.
var targeting_loyalty_points: Variant = null
## For each 10 m/s of its best rate of climb. Default 1.
var targeting_climb_points: Variant = null
## For each 1,000 m that it is above the pilot. Default 0.5: a higher enemy is more dangerous.
var targeting_height_points: Variant = null
## For each other enemy fighter near it. Default -0.1.
var targeting_company_points: Variant = null
## Of two entries for one name, the later counts, so these add to the preset's: fighter 1, bomber
## 0.5 and scout 0. Any other class is worth 0.
@export var targeting_classes: Array[SortieTargetClass] = []

@export_group("Gunnery", "gunnery_")
## How far the aim wanders once it has settled; degrees, 0 to 30. Default 0.7.
var gunnery_aim_error_deg: Variant = null
## It fires when the round would pass within this many of the target's radii, 0.1 to 20. Default
## 0.8.
var gunnery_trigger_radii: Variant = null
## The least time between two launches from one launcher; s, 0.1 to 1,000. Default 5. It also waits
## for its last missile to hit or miss.
var gunnery_launch_every_s: Variant = null
## On a new target the error is three times as large, and falls with this time constant while it
## tracks; s, 0.01 to 60. Default 1.
var gunnery_settle_s: Variant = null
## The longest burst, and the pause after it; s, 0.05 to 1,000 and 0 to 60. Default 3 and 0.2.
var gunnery_burst_s: Variant = null
var gunnery_pause_s: Variant = null
## It opens fire within this share of a weapon's range, 0.05 to 1. Default 0.95.
var gunnery_open_fire_at: Variant = null
## Below this share of a weapon's ammunition, it fires only at 60% of that range, in bursts a third
## as long. 0 (never) to 1. Default 0.3.
var gunnery_thrifty_below: Variant = null
## Whether its turrets shoot at the missiles that are coming for it, or for the ship that it escorts
## or follows in a squad. Default true. Switch it off if rounds cannot harm missiles.
var gunnery_point_defense: Variant = null

@export_group("Tactics", "tactics_")
## 0 to 1. A pilot holds still to fire for at most 8 s at 0, and 1.5 s at 1. Default 0.8.
var tactics_mobility: Variant = null
## The distance that it fights at, as a share of its weapons' range, 0.02 to 0.9. Default 0.3.
var tactics_standoff: Variant = null
## Time from one jink to the next while under fire; s, 0.3 to 1,000. Default 2.
var tactics_jink_every_s: Variant = null
## Below this health, a pilot that is losing looks for cover. 0 (never) to 1. Default 0.35.
var tactics_cover_below_health: Variant = null
## The longest stay in cover, the way there included; s, 1 to 1,000. Default 4.
var tactics_cover_s: Variant = null
## An outnumbered pilot breaks out when the enemies in range are spread over more than this;
## degrees, 60 to 360 (never). Default 130.
var tactics_surrounded_deg: Variant = null

@export_group("Dodging", "dodging_")
## Scales how far ahead a danger triggers a response, 0.5 to 4. Default 1, which is a little more
## than the time that the ship needs to stop or to step aside.
var dodging_look_ahead: Variant = null
## The response is drastic, and drops the wanted direction and facing, once getting clear takes this
## share of the time that is left. 0 (always) to 100. Default 0.9.
var dodging_drastic_urgency: Variant = null
## It evades a missile that is this near in time; s, 0 (never) to 60. Default 6.
var dodging_evade_missiles_s: Variant = null
## It ignores a missile that would take less than this share of the health that the ship has left, 0
## to 1. Default 0.05.
var dodging_ignore_missiles_below: Variant = null
## It releases countermeasures against a missile that is this near in time; s, 0 (never) to 60.
## Default 2.5.
var dodging_countermeasures_s: Variant = null
## An aircraft turns away from a homing missile that is this near in time, or abeam of it, until it
## is time to evade; s, 0 (never) to 120. Default 25.
var dodging_run_from_missiles_s: Variant = null

@export_group("Alertness", "alertness_")
## How long it takes to open fire on a new target and to answer an attack, and by how much its lead
## trails a target's change of course; s, 0 to 5. Default 0.25.
var alertness_reaction_s: Variant = null
## 0 to 1. Eyes reach half their range at 0 and all of it at 1, and this is the share of the time
## that it checks its blind zones. It weighs from 4 to 16 enemies, and below 0.5 does not notice
## shots that miss. Default 0.8.
var alertness_awareness: Variant = null
## How long a lost contact is remembered; s, 1 to 10,000. Default 30.
var alertness_memory_s: Variant = null
## How long it searches for a lost target, half of it each way; s, 0 to 1,000. Default 10.
var alertness_search_s: Variant = null

@export_group("Filters", "filters_")
## s, 1 to 1,000,000. Default 300.
var filters_max_intercept_s: Variant = null
## Whether it leaves a target that would be in its own territory first. Default true.
var filters_respects_territory: Variant = null
## The most enemy fighters near the target, for each allied fighter near the pilot, that it takes
## on; 0.1 to 1,000. Default 6.
var filters_max_odds: Variant = null
## "Near" is this long a flight at top speed; s, 0.1 to 1,000. Default 8.
var filters_near_s: Variant = null
## It leaves a target that is this much higher, m, 1 to 1,000,000, default 1,000, and also climbs
## this many times as fast, 1 to 1,000, default 1.3.
var filters_much_higher_m: Variant = null
var filters_better_climb: Variant = null
## The most ships of a team that chase one fleeing target, 1 to 1,000. Default 3.
var filters_max_chasers: Variant = null

@export_group("Teamwork", "teamwork_")
## The ships that it sends against each target, from the top of the list; 1 to 32. Default 2.
var teamwork_ships_per_target: Variant = null
## With more than two ships a target, and with the advantage in height, whether it sends only two
## and keeps the rest above as cover. Default true.
var teamwork_keeps_top_cover: Variant = null
## Whether it turns on an enemy that is shooting at it, when that is the greater danger than its own
## target. Default true.
var teamwork_defends_itself: Variant = null
## Whether it turns on an enemy that is shooting at its leader, if nobody else has. Default true.
var teamwork_covers_leader: Variant = null
## It returns once it is this long a flight at cruise speed from its leader, and beyond twice its
## weapons' range; s, 1 to 100,000. Default 20.
var teamwork_leash_s: Variant = null

@export_group("Airmanship", "airmanship_")
## The close-combat manoeuvres that it may fly: "turn_and_shoot", "zoom_climb", "half_loop",
## "steep_climb", "combat_turn", "ascending_spiral", "descending_spiral", "max_rate_turn",
## "sustained_turn", "high_yo_yo", "low_yo_yo", "split_s", "skid", "scissors", "snap_roll",
## "beam_defense", "jink", "extend" and "oblique_turn". A list replaces the preset's, and
## "turn_and_shoot" is always allowed. Default: all but "snap_roll".
@export var airmanship_maneuvers: Array[String] = []
## The room that it keeps from the ground and from buildings; m, 5 to 10,000. Default 60.
var airmanship_ground_clearance_m: Variant = null
## The room that it keeps from other aircraft that it passes at speed; m, 1 to 10,000. Default 20.
var airmanship_separation_m: Variant = null
## The share of the wing's lift and of the g limit that it uses in a fight, 0.3 to 1. Default 0.95.
## To miss the ground it uses all there is.
var airmanship_pull_share: Variant = null
## The most that it pulls on a route, where the turn leaves it the choice; g, 1.1 to 100. Default
## 2.5.
var airmanship_route_g: Variant = null
## A target counts as higher or lower beyond this; m, 1 to 100,000. Default 150.
var airmanship_height_band_m: Variant = null
## How far ahead it simulates each manoeuvre on offer, to take the one that promises most; s, 0 to
## 30. Default 6. With 0 it takes the first whose conditions hold, and fights worse. Over 6 costs
## time, and gains little.
var airmanship_foresight_s: Variant = null
## Against aircraft, it holds the fire of fixed guns until a round would arrive within this time; s,
## 0.05 to 60. Default 0.5. Much more, and most fights between good shots end in the first head-on
## pass.
var airmanship_longest_shot_s: Variant = null
## On a straight taxiway; m/s, 1 to 50. Default 9.
var airmanship_taxi_speed_mps: Variant = null
## Of the circuit, above the runway; m, 100 to 3,000. Default 300.
var airmanship_circuit_height_m: Variant = null
## The steepest bank on a route; degrees, 10 to 85. Default, by the aircraft's g limit: 32 up to 3
## g, rising to 70 at 7 g. To miss the ground or a ship, or in a fight, it banks as it must.
var airmanship_route_bank_deg: Variant = null
## The same within [code]low_height_m[/code] of the ground, where it takes 2 s or more to roll to
## this; degrees, 10 to 85. Default 38.
var airmanship_low_bank_deg: Variant = null
## m, 0 to 10,000. Default 350.
var airmanship_low_height_m: Variant = null
## The fastest roll on a route; degrees a second, 2 to 360. Default, by the aircraft's g limit: 10
## up to 3 g, rising to 45 at 7 g.
var airmanship_route_roll_dps: Variant = null
## The least time in which it moves the stick or the rudder from the centre to a stop; s, 0.01 to 2.
## Default 0.15.
var airmanship_stick_travel_s: Variant = null
## It goes around unless it is on the line, on the glide and at its speed by this height above the
## runway; m, 20 to 1,000. Default 150.
var airmanship_stable_height_m: Variant = null
## The load that it bears without end in a fight; g, 2 to 100. Default 5.7. More tires it, and it
## rests under less. Use 100 for a drone. To miss the ground it pulls all there is, however tired.
var airmanship_sustained_g: Variant = null
## How long a rested pilot bears 3 g more than that; s, 0.1 to 10,000. Default 45.
var airmanship_g_endurance_s: Variant = null
## It keeps to a manoeuvre that it has chosen for at least this long, unless it is in danger; s, 0
## to 10. Default 2.
var airmanship_commitment_s: Variant = null
## How roughly it judges what a manoeuvre promises, as a share of a kill; 0 to 1. Default 0.01.
var airmanship_misjudgment: Variant = null
## The share of gunnery.aim_error_deg that its gunsight leaves, with fixed guns against a target in
## the air; 0 to 1. Default 0.3. At 1, pilots below "hard" seldom hit one that manoeuvres.
var airmanship_gunsight_share: Variant = null

@export_group("Survival", "survival_")
## It turns back so as to land with fuel for this long; s, 0 to 100,000. Default 180.
var survival_fuel_reserve_s: Variant = null
## It turns back below this health, 0 (never) to 1. Default 0.4.
var survival_return_below_health: Variant = null
## Whether it turns back from a fight once its weapons are empty. Default true.
var survival_returns_when_empty: Variant = null
## It bails out below this health, or below three times this while it burns; 0 (never) to 1. Default
## 0.1.
var survival_bail_out_below_health: Variant = null
## With no airfield to turn back to, it flees from a fight below this health, once a healthier enemy
## fires at it; 0 (never) to 1. Default 0.2.
var survival_flee_below_health: Variant = null

@export_group("States", "states_")
## States that it never enters. Those that fly it on and off the ground, "recover", "dock", "return"
## and "hold" cannot be switched off.
@export var states_off: Array[String] = []
## States to try in this order. Each is moved up only as far as that takes, and the others keep
## their order. Those that fly it on and off the ground, "recover", "dock", "retrace",
## "await_terrain", "evade" and "hold" cannot be moved.
@export var states_order: Array[String] = []


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.plain(&"preset", [1]),
		_SheetField.optional_number(&"skill", [14], 0.0, 1.0, "", 0.0),
		_SheetField.optional_number(&"think_hz", [2], 2.0, 30.0, "Hz", 8.0),
		_SheetField.optional_number(&"calm_hz", [15], 10.0, 1000.0, "Hz", 15.0),
		_SheetField.optional_number(&"flying_wall_clearance", [3, 1], 0.05, 5.0, "", 0.2),
		_SheetField.optional_number(&"flying_ship_clearance", [3, 2], 0.05, 20.0, "", 0.7),
		_SheetField.optional_number(&"flying_thrust_share", [3, 3], 0.1, 1.0, "", 0.8),
		_SheetField.optional_number(&"flying_stuck_radius_m", [3, 4], 0.01, 10000.0, "m", 6.0),
		_SheetField.optional_number(&"flying_stuck_after_s", [3, 5], 1.0, 10.0, "s", 2.0),
		_SheetField.optional_number(&"flying_retrace_s", [3, 6], 0.0, 30.0, "s", 3.0),
		_SheetField.optional_number(&"flying_contour_height_m", [3, 7], 0.0, 10000.0, "m", 0.0),
		_SheetField.optional_number(
			&"targeting_intercept_s_per_point",
			[4, 1],
			0.1,
			100000.0,
			"",
			60.0,
		),
		_SheetField.optional_number(
			&"targeting_speed_mps_per_point",
			[4, 2],
			0.1,
			1000000.0,
			"",
			27.78,
		),
		_SheetField.optional_number(&"targeting_damage_points", [4, 3], -100.0, 100.0, "", 0.8),
		_SheetField.optional_number(&"targeting_crowding_points", [4, 4], -100.0, 100.0, "", -0.25),
		_SheetField.optional_number(&"targeting_attacker_points", [4, 5], -100.0, 100.0, "", 0.5),
		_SheetField.optional_number(&"targeting_hidden_points", [4, 6], -100.0, 100.0, "", -0.6),
		_SheetField.optional_number(&"targeting_loyalty_points", [4, 7], -100.0, 100.0, "", 0.35),
		_SheetField.optional_number(&"targeting_climb_points", [4, 8], -100.0, 100.0, "", 1.0),
		_SheetField.optional_number(&"targeting_height_points", [4, 9], -100.0, 100.0, "", 0.5),
		_SheetField.optional_number(&"targeting_company_points", [4, 10], -100.0, 100.0, "", -0.1),
		_SheetField.plain(&"targeting_classes", [4, 11]),
		_SheetField.optional_number(&"gunnery_aim_error_deg", [5, 1], 0.0, 30.0, "°", 0.7),
		_SheetField.optional_number(&"gunnery_trigger_radii", [5, 2], 0.1, 20.0, "", 0.8),
		_SheetField.optional_number(&"gunnery_launch_every_s", [5, 3], 0.1, 1000.0, "s", 5.0),
		_SheetField.optional_number(&"gunnery_settle_s", [5, 4], 0.01, 60.0, "s", 1.0),
		_SheetField.optional_number(&"gunnery_burst_s", [5, 5], 0.05, 1000.0, "s", 3.0),
		_SheetField.optional_number(&"gunnery_pause_s", [5, 6], 0.0, 60.0, "s", 0.2),
		_SheetField.optional_number(&"gunnery_open_fire_at", [5, 7], 0.05, 1.0, "", 0.95),
		_SheetField.optional_number(&"gunnery_thrifty_below", [5, 8], 0.0, 1.0, "", 0.3),
		_SheetField.optional_flag(&"gunnery_point_defense", [5, 9], true),
		_SheetField.optional_number(&"tactics_mobility", [6, 1], 0.0, 1.0, "", 0.8),
		_SheetField.optional_number(&"tactics_standoff", [6, 2], 0.02, 0.9, "", 0.3),
		_SheetField.optional_number(&"tactics_jink_every_s", [6, 3], 0.3, 1000.0, "s", 2.0),
		_SheetField.optional_number(&"tactics_cover_below_health", [6, 4], 0.0, 1.0, "", 0.35),
		_SheetField.optional_number(&"tactics_cover_s", [6, 5], 1.0, 1000.0, "s", 4.0),
		_SheetField.optional_number(&"tactics_surrounded_deg", [6, 6], 60.0, 360.0, "°", 130.0),
		_SheetField.optional_number(&"dodging_look_ahead", [7, 1], 0.5, 4.0, "", 1.0),
		_SheetField.optional_number(&"dodging_drastic_urgency", [7, 2], 0.0, 100.0, "", 0.9),
		_SheetField.optional_number(&"dodging_evade_missiles_s", [7, 3], 0.0, 60.0, "s", 6.0),
		_SheetField.optional_number(&"dodging_ignore_missiles_below", [7, 4], 0.0, 1.0, "", 0.05),
		_SheetField.optional_number(&"dodging_countermeasures_s", [7, 5], 0.0, 60.0, "s", 2.5),
		_SheetField.optional_number(&"dodging_run_from_missiles_s", [7, 6], 0.0, 120.0, "s", 25.0),
		_SheetField.optional_number(&"alertness_reaction_s", [8, 1], 0.0, 5.0, "s", 0.25),
		_SheetField.optional_number(&"alertness_awareness", [8, 2], 0.0, 1.0, "", 0.8),
		_SheetField.optional_number(&"alertness_memory_s", [8, 3], 1.0, 10000.0, "s", 30.0),
		_SheetField.optional_number(&"alertness_search_s", [8, 4], 0.0, 1000.0, "s", 10.0),
		_SheetField.optional_number(&"filters_max_intercept_s", [9, 1], 1.0, 1000000.0, "s", 300.0),
		_SheetField.optional_flag(&"filters_respects_territory", [9, 2], true),
		_SheetField.optional_number(&"filters_max_odds", [9, 3], 0.1, 1000.0, "", 6.0),
		_SheetField.optional_number(&"filters_near_s", [9, 4], 0.1, 1000.0, "s", 8.0),
		_SheetField.optional_number(&"filters_much_higher_m", [9, 5], 1.0, 1000000.0, "m", 1000.0),
		_SheetField.optional_number(&"filters_better_climb", [9, 6], 1.0, 1000.0, "", 1.3),
		_SheetField.optional_number(&"filters_max_chasers", [9, 7], 1.0, 1000.0, "", 3.0),
		_SheetField.optional_number(&"teamwork_ships_per_target", [10, 1], 1.0, 32.0, "", 2.0),
		_SheetField.optional_flag(&"teamwork_keeps_top_cover", [10, 2], true),
		_SheetField.optional_flag(&"teamwork_defends_itself", [10, 3], true),
		_SheetField.optional_flag(&"teamwork_covers_leader", [10, 4], true),
		_SheetField.optional_number(&"teamwork_leash_s", [10, 5], 1.0, 100000.0, "s", 20.0),
		_SheetField.plain(&"airmanship_maneuvers", [11, 1]),
		_SheetField.optional_number(
			&"airmanship_ground_clearance_m",
			[11, 2],
			5.0,
			10000.0,
			"m",
			60.0,
		),
		_SheetField.optional_number(&"airmanship_separation_m", [11, 3], 1.0, 10000.0, "m", 20.0),
		_SheetField.optional_number(&"airmanship_pull_share", [11, 4], 0.3, 1.0, "", 0.95),
		_SheetField.optional_number(&"airmanship_route_g", [11, 5], 1.1, 100.0, "g", 2.5),
		_SheetField.optional_number(
			&"airmanship_height_band_m",
			[11, 6],
			1.0,
			100000.0,
			"m",
			150.0,
		),
		_SheetField.optional_number(&"airmanship_foresight_s", [11, 7], 0.0, 30.0, "s", 6.0),
		_SheetField.optional_number(&"airmanship_longest_shot_s", [11, 8], 0.05, 60.0, "s", 0.5),
		_SheetField.optional_number(&"airmanship_taxi_speed_mps", [11, 9], 1.0, 50.0, "m/s", 9.0),
		_SheetField.optional_number(
			&"airmanship_circuit_height_m",
			[11, 10],
			100.0,
			3000.0,
			"m",
			300.0,
		),
		_SheetField.optional_number(&"airmanship_route_bank_deg", [11, 11], 10.0, 85.0, "°", 10.0),
		_SheetField.optional_number(&"airmanship_low_bank_deg", [11, 12], 10.0, 85.0, "°", 38.0),
		_SheetField.optional_number(&"airmanship_low_height_m", [11, 13], 0.0, 10000.0, "m", 350.0),
		_SheetField.optional_number(&"airmanship_route_roll_dps", [11, 14], 2.0, 360.0, "°/s", 2.0),
		_SheetField.optional_number(&"airmanship_stick_travel_s", [11, 15], 0.01, 2.0, "s", 0.15),
		_SheetField.optional_number(
			&"airmanship_stable_height_m",
			[11, 16],
			20.0,
			1000.0,
			"m",
			150.0,
		),
		_SheetField.optional_number(&"airmanship_sustained_g", [11, 17], 2.0, 100.0, "g", 5.7),
		_SheetField.optional_number(&"airmanship_g_endurance_s", [11, 18], 0.1, 10000.0, "s", 45.0),
		_SheetField.optional_number(&"airmanship_commitment_s", [11, 19], 0.0, 10.0, "s", 2.0),
		_SheetField.optional_number(&"airmanship_misjudgment", [11, 20], 0.0, 1.0, "", 0.01),
		_SheetField.optional_number(&"airmanship_gunsight_share", [11, 21], 0.0, 1.0, "", 0.3),
		_SheetField.optional_number(&"survival_fuel_reserve_s", [12, 1], 0.0, 100000.0, "s", 180.0),
		_SheetField.optional_number(&"survival_return_below_health", [12, 2], 0.0, 1.0, "", 0.4),
		_SheetField.optional_flag(&"survival_returns_when_empty", [12, 3], true),
		_SheetField.optional_number(&"survival_bail_out_below_health", [12, 4], 0.0, 1.0, "", 0.1),
		_SheetField.optional_number(&"survival_flee_below_health", [12, 5], 0.0, 1.0, "", 0.2),
		_SheetField.plain(&"states_off", [13, 1]),
		_SheetField.plain(&"states_order", [13, 2]),
	]
