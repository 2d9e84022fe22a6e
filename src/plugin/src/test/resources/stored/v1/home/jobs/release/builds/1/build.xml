<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
      <gaveWay>0</gaveWay>
      <stopped>1</stopped>
      <takerJobs/>
      <victimJobs>
        <string>nightly</string>
      </victimJobs>
    </io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
    <org.jenkinsci.plugins.workflow.support.steps.input.InputAction plugin="pipeline-input-step@540.v14b_100d754dd">
      <ids class="java.util.concurrent.CopyOnWriteArrayList">
        <string>123fead50246387983ee340507115ef4</string>
      </ids>
    </org.jenkinsci.plugins.workflow.support.steps.input.InputAction>
  </actions>
  <queueId>4</queueId>
  <timestamp>1798211029265</timestamp>
  <startTime>1798211029267</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>withFairlane(priority: &apos;urgent&apos;) { node { input &apos;release&apos; } }</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>55279803</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>11498275</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>160675502</long>
      </entry>
      <entry>
        <string>run</string>
        <long>106559856</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>41313528</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>27558466</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>7</iota>
    <head>1:7</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>