<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.fairlane.cloud.OneShotAgent>
  <name>rented-k8s-1</name>
  <remoteFS>unused</remoteFS>
  <numExecutors>1</numExecutors>
  <mode>EXCLUSIVE</mode>
  <retentionStrategy class="org.jenkinsci.plugins.durabletask.executors.OnceRetentionStrategy" plugin="durable-task@639.vefb_3d8372f6d">
    <idleMinutes>10</idleMinutes>
    <idleMinutes defined-in="org.jenkinsci.plugins.durabletask.executors.OnceRetentionStrategy">10</idleMinutes>
  </retentionStrategy>
  <launcher class="io.jenkins.plugins.fairlane.testing.InProcessLauncher"/>
  <label>pod-a</label>
  <nodeProperties/>
  <cloud>k8s</cloud>
  <connected>true</connected>
</io.jenkins.plugins.fairlane.cloud.OneShotAgent>