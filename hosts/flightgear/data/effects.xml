<?xml version="1.0"?>
<!-- What goes round each model: tracers while it fires, and smoke once it is badly hurt. A model's
     nose is its -x. -->
<PropertyList>
  <!-- Only for FlightGear's Spitfire, which would show these. -->
  <animation>
    <type>select</type>
    <object-name>Place-Holders</object-name>
    <object-name>Chocks-Left</object-name>
    <object-name>Chocks-Right</object-name>
    <condition> <false/> </condition>
  </animation>
  <particlesystem>
    <name>tracers</name>
    <condition> <property>sim/multiplay/generic/int[0]</property> </condition>
    <texture>Aircraft/Generic/Effects/smoke.png</texture>
    <emissive>false</emissive>
    <lighting>false</lighting>
    <attach>world</attach>
    <align>billboard</align>
    <placer> <type>point</type> </placer>
    <shooter>
      <theta-min-deg>89.9</theta-min-deg> <theta-max-deg>90.1</theta-max-deg>
      <phi-min-deg>179.9</phi-min-deg> <phi-max-deg>180.1</phi-max-deg>
      <speed-mps> <value>850</value> <spread>0</spread> </speed-mps>
    </shooter>
    <counter> <particles-per-sec> <value>20</value> <spread>0</spread> </particles-per-sec> </counter>
    <particle>
      <start>
        <color>
          <red> <value>1</value> </red>
          <green> <value>0.8</value> </green>
          <blue> <value>0.3</value> </blue>
          <alpha> <value>1</value> </alpha>
        </color>
        <size> <value>0.3</value> </size>
      </start>
      <end>
        <color>
          <red> <value>1</value> </red>
          <green> <value>0.4</value> </green>
          <blue> <value>0.1</value> </blue>
          <alpha> <value>1</value> </alpha>
        </color>
        <size> <value>1.2</value> </size>
      </end>
      <life-sec> <value>0.8</value> </life-sec>
      <mass-kg>1000</mass-kg>
      <radius-m>0.001</radius-m>
    </particle>
    <program> <fluid>air</fluid> <gravity>false</gravity> <wind>false</wind> </program>
  </particlesystem>
  <particlesystem>
    <name>smoke</name>
    <condition> <property>sim/multiplay/generic/int[1]</property> </condition>
    <texture>Aircraft/Generic/Effects/smoke.png</texture>
    <emissive>false</emissive>
    <lighting>false</lighting>
    <attach>world</attach>
    <align>billboard</align>
    <placer> <type>point</type> </placer>
    <shooter>
      <theta-min-deg>80</theta-min-deg> <theta-max-deg>100</theta-max-deg>
      <phi-min-deg>-10</phi-min-deg> <phi-max-deg>10</phi-max-deg>
      <speed-mps> <value>3</value> <spread>0</spread> </speed-mps>
    </shooter>
    <counter> <particles-per-sec> <value>25</value> <spread>0</spread> </particles-per-sec> </counter>
    <particle>
      <start>
        <color>
          <red> <value>0.1</value> </red>
          <green> <value>0.1</value> </green>
          <blue> <value>0.1</value> </blue>
          <alpha> <value>0.7</value> </alpha>
        </color>
        <size> <value>1</value> </size>
      </start>
      <end>
        <color>
          <red> <value>0.4</value> </red>
          <green> <value>0.4</value> </green>
          <blue> <value>0.4</value> </blue>
          <alpha> <value>0</value> </alpha>
        </color>
        <size> <value>7</value> </size>
      </end>
      <life-sec> <value>6</value> </life-sec>
      <mass-kg>0.2</mass-kg>
      <radius-m>0.3</radius-m>
    </particle>
    <program> <fluid>air</fluid> <gravity>false</gravity> <wind>true</wind> </program>
  </particlesystem>
</PropertyList>
