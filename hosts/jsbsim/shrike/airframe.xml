<?xml version="1.0"?>
<!-- The Shrike: an invented piston single-seater of 3,600 kg with a nose wheel. It models no real
     aircraft. Locations are from the spinner: x aft, y right, z up. -->
<fdm_config name="Shrike" version="2.0" release="PRODUCTION">
  <metrics>
    <wingarea unit="M2">21</wingarea>
    <wingspan unit="M">11</wingspan>
    <chord unit="M">1.95</chord>
    <htailarea unit="M2">3.9</htailarea>
    <htailarm unit="M">4.8</htailarm>
    <vtailarea unit="M2">1.9</vtailarea>
    <vtailarm unit="M">5</vtailarm>
    <location name="AERORP" unit="M"> <x>3</x> <y>0</y> <z>0</z> </location>
    <location name="EYEPOINT" unit="M"> <x>3.6</x> <y>0</y> <z>0.7</z> </location>
    <location name="VRP" unit="M"> <x>0</x> <y>0</y> <z>0</z> </location>
  </metrics>

  <mass_balance>
    <ixx unit="KG*M2">8200</ixx>
    <iyy unit="KG*M2">10500</iyy>
    <izz unit="KG*M2">17600</izz>
    <emptywt unit="KG">3200</emptywt>
    <location name="CG" unit="M"> <x>3</x> <y>0</y> <z>0</z> </location>
  </mass_balance>

  <ground_reactions>
    <contact type="BOGEY" name="nose wheel">
      <location unit="M"> <x>0.9</x> <y>0</y> <z>-1.9</z> </location>
      <static_friction>0.75</static_friction>
      <dynamic_friction>0.55</dynamic_friction>
      <rolling_friction>0.025</rolling_friction>
      <spring_coeff unit="N/M">60000</spring_coeff>
      <damping_coeff unit="N/M/SEC">7000</damping_coeff>
      <max_steer unit="DEG">30</max_steer>
      <brake_group>NONE</brake_group>
      <retractable>1</retractable>
    </contact>
    <contact type="BOGEY" name="left wheel">
      <location unit="M"> <x>3.4</x> <y>-1.8</y> <z>-1.9</z> </location>
      <static_friction>0.75</static_friction>
      <dynamic_friction>0.55</dynamic_friction>
      <rolling_friction>0.025</rolling_friction>
      <spring_coeff unit="N/M">140000</spring_coeff>
      <damping_coeff unit="N/M/SEC">15000</damping_coeff>
      <max_steer unit="DEG">0</max_steer>
      <brake_group>LEFT</brake_group>
      <retractable>1</retractable>
    </contact>
    <contact type="BOGEY" name="right wheel">
      <location unit="M"> <x>3.4</x> <y>1.8</y> <z>-1.9</z> </location>
      <static_friction>0.75</static_friction>
      <dynamic_friction>0.55</dynamic_friction>
      <rolling_friction>0.025</rolling_friction>
      <spring_coeff unit="N/M">140000</spring_coeff>
      <damping_coeff unit="N/M/SEC">15000</damping_coeff>
      <max_steer unit="DEG">0</max_steer>
      <brake_group>RIGHT</brake_group>
      <retractable>1</retractable>
    </contact>
    <contact type="STRUCTURE" name="belly">
      <location unit="M"> <x>2.4</x> <y>0</y> <z>-0.8</z> </location>
      <static_friction>0.9</static_friction>
      <dynamic_friction>0.7</dynamic_friction>
      <spring_coeff unit="N/M">250000</spring_coeff>
      <damping_coeff unit="N/M/SEC">20000</damping_coeff>
    </contact>
    <contact type="STRUCTURE" name="tail">
      <location unit="M"> <x>9.2</x> <y>0</y> <z>-0.2</z> </location>
      <static_friction>0.9</static_friction>
      <dynamic_friction>0.7</dynamic_friction>
      <spring_coeff unit="N/M">250000</spring_coeff>
      <damping_coeff unit="N/M/SEC">20000</damping_coeff>
    </contact>
    <contact type="STRUCTURE" name="left tip">
      <location unit="M"> <x>3.2</x> <y>-5.5</y> <z>-0.1</z> </location>
      <static_friction>0.9</static_friction>
      <dynamic_friction>0.7</dynamic_friction>
      <spring_coeff unit="N/M">250000</spring_coeff>
      <damping_coeff unit="N/M/SEC">20000</damping_coeff>
    </contact>
    <contact type="STRUCTURE" name="right tip">
      <location unit="M"> <x>3.2</x> <y>5.5</y> <z>-0.1</z> </location>
      <static_friction>0.9</static_friction>
      <dynamic_friction>0.7</dynamic_friction>
      <spring_coeff unit="N/M">250000</spring_coeff>
      <damping_coeff unit="N/M/SEC">20000</damping_coeff>
    </contact>
  </ground_reactions>

  <propulsion>
    <engine file="shrike_engine">
      <feed>0</feed>
      <thruster file="shrike_propeller">
        <location unit="M"> <x>0.2</x> <y>0</y> <z>0</z> </location>
        <sense>1</sense>
      </thruster>
    </engine>
    <tank type="FUEL">
      <location unit="M"> <x>3</x> <y>0</y> <z>0</z> </location>
      <capacity unit="KG">450</capacity>
      <contents unit="KG">400</contents>
    </tank>
  </propulsion>

  <flight_control name="Shrike">
    <channel name="Surfaces">
      <aerosurface_scale name="fcs/elevator-demand">
        <input>fcs/elevator-cmd-norm</input>
        <range> <min>-0.36</min> <max>0.24</max> </range>
      </aerosurface_scale>
      <actuator name="fcs/elevator-actuator">
        <input>fcs/elevator-demand</input>
        <lag>25</lag>
        <output>fcs/elevator-pos-rad</output>
      </actuator>
      <aerosurface_scale name="fcs/aileron-demand">
        <input>fcs/aileron-cmd-norm</input>
        <range> <min>-0.28</min> <max>0.28</max> </range>
      </aerosurface_scale>
      <actuator name="fcs/aileron-actuator">
        <input>fcs/aileron-demand</input>
        <lag>25</lag>
        <output>fcs/left-aileron-pos-rad</output>
      </actuator>
      <aerosurface_scale name="fcs/rudder-demand">
        <input>fcs/rudder-cmd-norm</input>
        <range> <min>-0.42</min> <max>0.42</max> </range>
      </aerosurface_scale>
      <actuator name="fcs/rudder-actuator">
        <input>fcs/rudder-demand</input>
        <lag>25</lag>
        <output>fcs/rudder-pos-rad</output>
      </actuator>
    </channel>
    <channel name="Gear and flaps">
      <kinematic name="fcs/gear-travel">
        <input>gear/gear-cmd-norm</input>
        <traverse>
          <setting> <position>0</position> <time>0</time> </setting>
          <setting> <position>1</position> <time>6</time> </setting>
        </traverse>
        <output>gear/gear-pos-norm</output>
      </kinematic>
      <kinematic name="fcs/flap-travel">
        <input>fcs/flap-cmd-norm</input>
        <traverse>
          <setting> <position>0</position> <time>0</time> </setting>
          <setting> <position>1</position> <time>5</time> </setting>
        </traverse>
        <output>fcs/flap-pos-norm</output>
      </kinematic>
    </channel>
  </flight_control>

  <aerodynamics>
    <axis name="LIFT">
      <!-- The wing stalls at 16.5 degrees, and loses nearly a third of its lift. -->
      <function name="aero/lift/wing">
        <product>
          <property>aero/qbar-area</property>
          <table>
            <independentVar>aero/alpha-deg</independentVar>
            <tableData>
                -180       0
                -135     0.8
                 -90       0
                 -45    -0.8
                 -20    -0.7
                 -13    -0.9
                   0    0.15
                  13    1.25
                  15    1.38
                16.5    1.42
                  18    1.36
                  22     1.0
                  45    0.95
                  90       0
                 135    -0.8
                 180       0
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/lift/flaps">
        <product>
          <property>aero/qbar-area</property>
          <property>fcs/flap-pos-norm</property>
          <value>0.45</value>
        </product>
      </function>
      <function name="aero/lift/elevator">
        <product>
          <property>aero/qbar-area</property>
          <property>fcs/elevator-pos-rad</property>
          <value>0.25</value>
        </product>
      </function>
    </axis>
    <axis name="DRAG">
      <function name="aero/drag/profile">
        <product>
          <property>aero/qbar-area</property>
          <table>
            <independentVar>aero/alpha-deg</independentVar>
            <tableData>
                -180    0.08
                 -90     1.4
                 -45     0.8
                 -20     0.2
                 -13    0.03
                   0   0.021
                  13   0.026
                16.5    0.05
                  22    0.24
                  45    0.85
                  90     1.4
                 180    0.08
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/drag/induced">
        <product>
          <property>aero/qbar-area</property>
          <property>aero/cl-squared</property>
          <value>0.066</value>
        </product>
      </function>
      <function name="aero/drag/compressibility">
        <product>
          <property>aero/qbar-area</property>
          <table>
            <independentVar>velocities/mach</independentVar>
            <tableData>
                0.62       0
                0.72   0.008
                0.85    0.06
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/drag/sideslip">
        <product>
          <property>aero/qbar-area</property>
          <table>
            <independentVar>aero/beta-deg</independentVar>
            <tableData>
                 -90     0.7
                 -15    0.04
                  -4   0.003
                   0       0
                   4   0.003
                  15    0.04
                  90     0.7
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/drag/flaps">
        <product>
          <property>aero/qbar-area</property>
          <property>fcs/flap-pos-norm</property>
          <value>0.055</value>
        </product>
      </function>
      <function name="aero/drag/gear">
        <product>
          <property>aero/qbar-area</property>
          <property>gear/gear-pos-norm</property>
          <value>0.022</value>
        </product>
      </function>
    </axis>
    <axis name="SIDE">
      <function name="aero/side/sideslip">
        <product>
          <property>aero/qbar-area</property>
          <table>
            <independentVar>aero/beta-deg</independentVar>
            <tableData>
                 -90     0.6
                 -25     0.3
                  25    -0.3
                  90    -0.6
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/side/rudder">
        <product>
          <property>aero/qbar-area</property>
          <property>fcs/rudder-pos-rad</property>
          <value>0.14</value>
        </product>
      </function>
    </axis>
    <axis name="ROLL">
      <function name="aero/roll/dihedral">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/bw-ft</property>
          <table>
            <independentVar>aero/beta-deg</independentVar>
            <tableData>
                 -30   0.035
                  30  -0.035
            </tableData>
          </table>
        </product>
      </function>
      <!-- Past the stall the falling wing loses lift, so a roll feeds itself. -->
      <function name="aero/roll/damping">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/bw-ft</property>
          <property>aero/bi2vel</property>
          <property>velocities/p-aero-rad_sec</property>
          <table>
            <independentVar>aero/alpha-deg</independentVar>
            <tableData>
                  14   -0.46
                  17    -0.2
                  20    0.08
                  27    0.04
                  40    -0.2
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/roll/yaw-rate">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/bw-ft</property>
          <property>aero/bi2vel</property>
          <property>velocities/r-aero-rad_sec</property>
          <table>
            <independentVar>aero/alpha-deg</independentVar>
            <tableData>
                   0    0.05
                  16    0.25
                  45     0.1
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/roll/ailerons">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/bw-ft</property>
          <property>fcs/left-aileron-pos-rad</property>
          <table>
            <independentVar>aero/alpha-deg</independentVar>
            <tableData>
                  13   0.125
                  22    0.04
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/roll/rudder">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/bw-ft</property>
          <property>fcs/rudder-pos-rad</property>
          <value>0.006</value>
        </product>
      </function>
    </axis>
    <axis name="PITCH">
      <function name="aero/pitch/stability">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/cbarw-ft</property>
          <table>
            <independentVar>aero/alpha-deg</independentVar>
            <tableData>
                -180       0
                 -90     0.7
                 -20    0.21
                   0   0.008
                16.5  -0.157
                  22   -0.24
                  45   -0.45
                  90    -0.7
                 180       0
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/pitch/damping">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/cbarw-ft</property>
          <property>aero/ci2vel</property>
          <property>velocities/q-aero-rad_sec</property>
          <value>-15</value>
        </product>
      </function>
      <function name="aero/pitch/elevator">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/cbarw-ft</property>
          <property>fcs/elevator-pos-rad</property>
          <value>-0.85</value>
        </product>
      </function>
      <function name="aero/pitch/flaps">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/cbarw-ft</property>
          <property>fcs/flap-pos-norm</property>
          <value>-0.03</value>
        </product>
      </function>
    </axis>
    <axis name="YAW">
      <function name="aero/yaw/stability">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/bw-ft</property>
          <table>
            <independentVar>aero/beta-deg</independentVar>
            <tableData>
                 -90   -0.09
                 -25  -0.048
                  25   0.048
                  90    0.09
            </tableData>
          </table>
        </product>
      </function>
      <function name="aero/yaw/damping">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/bw-ft</property>
          <property>aero/bi2vel</property>
          <property>velocities/r-aero-rad_sec</property>
          <value>-0.17</value>
        </product>
      </function>
      <function name="aero/yaw/ailerons">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/bw-ft</property>
          <property>fcs/left-aileron-pos-rad</property>
          <value>-0.008</value>
        </product>
      </function>
      <function name="aero/yaw/rudder">
        <product>
          <property>aero/qbar-area</property>
          <property>metrics/bw-ft</property>
          <property>fcs/rudder-pos-rad</property>
          <value>-0.07</value>
        </product>
      </function>
    </axis>
  </aerodynamics>
</fdm_config>
