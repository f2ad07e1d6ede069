<?xml version="1.0"?>
<!-- Runs the Nasal that the benchmark sends. FlightGear's telnet would, but a reset then crashes it. -->
<PropertyList>
  <nasal>
    <bench>
      <script>
        setlistener("/bench/code", func(code) {
          if (getprop("/bench/number") == getprop("/bench/done")) return;
          setprop("/bench/done", getprop("/bench/number"));
          var answer = compile(code.getValue())();
          setprop("/bench/answer", typeof(answer) == "scalar" ? "" ~ answer : "");
        });
      </script>
    </bench>
  </nasal>
</PropertyList>
