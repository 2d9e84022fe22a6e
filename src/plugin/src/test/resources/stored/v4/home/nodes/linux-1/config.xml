<?xml version='1.1' encoding='UTF-8'?>
<slave>
  <name>linux-1</name>
  <remoteFS>/tmp/jenkins/j h14413423495057024960/agents/linux-1</remoteFS>
  <numExecutors>2</numExecutors>
  <mode>NORMAL</mode>
  <retentionStrategy class="hudson.slaves.RetentionStrategy$NoOp"/>
  <launcher class="io.jenkins.plugins.fairlane.testing.InProcessLauncher"/>
  <label>linux</label>
  <nodeProperties>
    <io.jenkins.plugins.fairlane.settings.MaxLoadProperty>
      <maxLoad>4</maxLoad>
    </io.jenkins.plugins.fairlane.settings.MaxLoadProperty>
  </nodeProperties>
</slave>