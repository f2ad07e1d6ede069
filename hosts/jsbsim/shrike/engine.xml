<?xml version="1.0"?>
<!-- A supercharged twelve of about 1,500 hp, which it keeps to 12,000 ft. -->
<piston_engine name="Shrike twelve">
  <displacement unit="LTR">30</displacement>
  <cylinders>12</cylinders>
  <bore unit="IN">5.6</bore>
  <stroke unit="IN">6.2</stroke>
  <compression-ratio>6.5</compression-ratio>
  <cycles>4</cycles>
  <maxhp>1500</maxhp>
  <idlerpm>600</idlerpm>
  <maxrpm>2800</maxrpm>
  <minmp unit="INHG">7</minmp>
  <maxmp unit="INHG">29</maxmp>
  <volumetric-efficiency>0.85</volumetric-efficiency>
  <bsfc unit="LBS/HP*HR">0.48</bsfc>
  <numboostspeeds>1</numboostspeeds>
  <ratedboost1 unit="PSI">9</ratedboost1>
  <ratedpower1 unit="HP">1500</ratedpower1>
  <ratedrpm1>2800</ratedrpm1>
  <ratedaltitude1 unit="FT">12000</ratedaltitude1>
</piston_engine>
