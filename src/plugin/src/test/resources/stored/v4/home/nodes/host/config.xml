<?xml version='1.1' encoding='UTF-8'?>
<slave>
  <name>host</name>
  <remoteFS>/tmp/jenkins/j h14413423495057024960/agents/host</remoteFS>
  <numExecutors>1</numExecutors>
  <mode>EXCLUSIVE</mode>
  <retentionStrategy class="hudson.slaves.RetentionStrategy$NoOp"/>
  <launcher class="io.jenkins.plugins.fairlane.testing.InProcessLauncher"/>
  <label></label>
  <nodeProperties/>
</slave>