// A thruster craft's manoeuvres: SORTIE_MANEUVER(name, class, lowest preset that has it). One goes
// on until it is done, or one above it should start. The last can always start.
SORTIE_MANEUVER(search, Search, kEasy)
SORTIE_MANEUVER(reposition, Reposition, kEasy)
SORTIE_MANEUVER(pursue, Pursue, kEasy)
SORTIE_MANEUVER(break_out, BreakOut, kEasy)
SORTIE_MANEUVER(jink, Jink, kEasy)
SORTIE_MANEUVER(attack_run, AttackRun, kEasy)
SORTIE_MANEUVER(hold_and_fire, HoldAndFire, kEasy)
SORTIE_MANEUVER(circle_strafe, CircleStrafe, kEasy)
