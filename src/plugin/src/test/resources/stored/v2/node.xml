<?xml version='1.1' encoding='UTF-8'?>
<slave>
  <name>small-1</name>
  <remoteFS>agent</remoteFS>
  <numExecutors>1</numExecutors>
  <mode>NORMAL</mode>
  <launcher class="hudson.slaves.JNLPLauncher"/>
  <label>linux-small</label>
  <nodeProperties>
    <io.jenkins.plugins.fairlane.settings.MaxLoadProperty plugin="fairlane@1.0">
      <maxLoad>10</maxLoad>
      <resources>test-rig: 2</resources>
    </io.jenkins.plugins.fairlane.settings.MaxLoadProperty>
  </nodeProperties>
</slave>
