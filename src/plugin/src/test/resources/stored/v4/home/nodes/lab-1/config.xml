<?xml version='1.1' encoding='UTF-8'?>
<slave>
  <name>lab-1</name>
  <remoteFS>/tmp/jenkins/j h14413423495057024960/agents/lab-1</remoteFS>
  <numExecutors>8</numExecutors>
  <mode>NORMAL</mode>
  <retentionStrategy class="hudson.slaves.RetentionStrategy$NoOp"/>
  <launcher class="io.jenkins.plugins.fairlane.testing.InProcessLauncher"/>
  <label>lab</label>
  <nodeProperties/>
</slave>