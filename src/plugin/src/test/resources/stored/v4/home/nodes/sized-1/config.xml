<?xml version='1.1' encoding='UTF-8'?>
<slave>
  <name>sized-1</name>
  <remoteFS>/tmp/jenkins/j h14413423495057024960/agents/sized-1</remoteFS>
  <numExecutors>2</numExecutors>
  <mode>NORMAL</mode>
  <launcher class="io.jenkins.plugins.fairlane.testing.InProcessLauncher"/>
  <label></label>
  <nodeProperties/>
</slave>