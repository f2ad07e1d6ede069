<?xml version="1.0"?>
<!-- The trigger, and a menu to which sortie-flightgear adds its calls. -->
<PropertyList>
  <sortie>
    <call type="string"></call>
    <calls type="int">0</calls>
  </sortie>
  <sim>
    <menubar>
      <default>
        <menu n="77">
          <label>Sortie</label>
        </menu>
      </default>
    </menubar>
  </sim>
  <input>
    <keyboard>
      <key n="101">
        <name>e</name>
        <desc>Fire the gun</desc>
        <binding>
          <command>property-assign</command>
          <property>/controls/armament/trigger</property>
          <value type="bool">true</value>
        </binding>
        <mod-up>
          <binding>
            <command>property-assign</command>
            <property>/controls/armament/trigger</property>
            <value type="bool">false</value>
          </binding>
        </mod-up>
      </key>
    </keyboard>
  </input>
</PropertyList>
