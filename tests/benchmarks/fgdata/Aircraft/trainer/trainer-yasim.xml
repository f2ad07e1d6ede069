<?xml version="1.0"?>
<airplane mass="1900" version="YASIM_VERSION_CURRENT">
  <approach speed="68" aoa="7">
    <control-setting axis="/controls/engines/engine[0]/throttle" value="0.3"/>
  </approach>
  <cruise speed="140" alt="5000">
    <control-setting axis="/controls/engines/engine[0]/throttle" value="0.9"/>
  </cruise>
  <cockpit x="0" y="0.3" z="0.4"/>
  <fuselage ax="2.2" ay="0" az="0" bx="-6.2" by="0" bz="0" width="1.2" taper="0.3" midpoint="0.3"/>
  <wing x="-1.3" y="0.6" z="-0.3" length="4.9" chord="1.8" taper="0.65" dihedral="5" incidence="2"
        twist="-2" camber="0.06">
    <stall aoa="16" width="5" peak="1.5"/>
    <flap1 start="0.55" end="0.95" lift="1.25" drag="1.1"/>
    <control-input axis="/controls/flight/aileron" control="FLAP1" split="true"/>
  </wing>
  <hstab x="-5.6" y="0.15" z="0.2" length="1.8" chord="1.1" taper="0.7" effectiveness="1.5">
    <stall aoa="20" width="6" peak="1.5"/>
    <flap0 start="0" end="1" lift="1.7" drag="1.2"/>
    <control-input axis="/controls/flight/elevator" control="FLAP0"/>
    <control-input axis="/controls/flight/elevator-trim" control="FLAP0"/>
  </hstab>
  <vstab x="-5.6" y="0" z="0.2" length="1.6" chord="1.3" taper="0.6" sweep="20" effectiveness="1.5">
    <stall aoa="18" width="5" peak="1.5"/>
    <flap0 start="0" end="1" lift="1.4" drag="1.2"/>
    <control-input axis="/controls/flight/rudder" control="FLAP0" invert="true"/>
  </vstab>
  <thruster x="2" y="0" z="0" vx="1" vy="0" vz="0" thrust="520">
    <control-input axis="/controls/engines/engine[0]/throttle" control="THROTTLE"/>
  </thruster>
  <gear x="1.6" y="0" z="-1.2" compression="0.3"/>
  <gear x="-1.4" y="1.4" z="-1.2" compression="0.3"/>
  <gear x="-1.4" y="-1.4" z="-1.2" compression="0.3"/>
  <tank x="-1" y="0" z="-0.2" capacity="300"/>
  <ballast x="1.7" y="0" z="0" mass="600"/>
</airplane>
