<?xml version="1.0" encoding="utf-8"?>
<problem short-name="doubling">
  <names><name language="english" value="Doubling in files"/></names>
  <judging input-file="in.txt" output-file="out.txt">
    <testset name="tests">
      <time-limit>1000</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>5</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="1" points="5"/>
        <test method="generated" cmd="generator 2" group="1" points="5"/>
        <test method="generated" cmd="generator 3" group="2" points="10"/>
        <test method="generated" cmd="generator 4" group="2" points="10"/>
        <test method="generated" cmd="generator 5" group="3" points="70"/>
      </tests>
      <groups>
        <group name="1" points="10" points-policy="complete-group"/>
        <group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group>
        <group name="3" points-policy="complete-group"><dependencies><dependency group="2"/></dependencies></group>
      </groups>
    </testset>
  </judging>
  <files><executables><executable><source path="files/generator.c" type="c.gcc"/></executable></executables></files>
  <assets>
    <checker type="testlib"><source path="files/checker.c" type="c.gcc"/></checker>
    <solutions><solution tag="main"><source path="solutions/doubles.c" type="c.gcc"/></solution></solutions>
  </assets>
</problem>
