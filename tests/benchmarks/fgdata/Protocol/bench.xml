<?xml version="1.0"?>
<PropertyList>
  <generic>
    <input>
      <line_separator>newline</line_separator>
      <var_separator>tab</var_separator>
      <chunk> <node>/bench/number</node> <type>int</type> </chunk>
      <chunk> <node>/bench/code</node> <type>string</type> </chunk>
    </input>
    <output>
      <line_separator>newline</line_separator>
      <var_separator>tab</var_separator>
      <chunk> <node>/bench/done</node> <type>int</type> <format>%d</format> </chunk>
      <chunk> <node>/bench/answer</node> <type>string</type> <format>%s</format> </chunk>
    </output>
  </generic>
</PropertyList>
