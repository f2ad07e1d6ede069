// A thruster craft's manoeuvres: SORTIE_MANEUVER(name, class, lowest preset that has it, the craft
// that fly it). One goes on until it is done, or one above it should start. The last for each kind
// of craft can always start.
SORTIE_MANEUVER(search, Search, kEasy, kAll)
SORTIE_MANEUVER(make_room, MakeRoom, kEasy, kStrafing)
SORTIE_MANEUVER(reposition, Reposition, kEasy, kStrafing)
SORTIE_MANEUVER(break_turn, BreakTurn, kEasy, kPointing)
SORTIE_MANEUVER(extend, Extend, kEasy, kPointing)
SORTIE_MANEUVER(pursue, Pursue, kEasy, kAll)
SORTIE_MANEUVER(break_out, BreakOut, kEasy, kStrafing)
SORTIE_MANEUVER(jink, Jink, kEasy, kStrafing)
SORTIE_MANEUVER(attack_run, AttackRun, kEasy, kStrafing)
SORTIE_MANEUVER(hold_and_fire, HoldAndFire, kEasy, kStrafing)
SORTIE_MANEUVER(circle_strafe, CircleStrafe, kEasy, kStrafing)
SORTIE_MANEUVER(gun_pass, GunPass, kEasy, kPointing)
