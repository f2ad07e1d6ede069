<?xml version="1.0"?>
<!-- An invented four-seater for YASim, since Debian's FlightGear has no aircraft that uses it. -->
<PropertyList>
  <sim>
    <description>Trainer</description>
    <flight-model>yasim</flight-model>
    <aero>trainer-yasim</aero>
    <model> <path>Models/Geometry/glider.ac</path> </model>
    <fuel-fraction>0.8</fuel-fraction>
  </sim>
</PropertyList>
