<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
      <gaveWay>0</gaveWay>
      <stopped>2</stopped>
      <takerJobs/>
      <victimJobs>
        <string>web/nightly#1@1798726018379</string>
        <string>web/victim#1@1798726017910</string>
      </victimJobs>
    </io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
  </actions>
  <queueId>42</queueId>
  <timestamp>1798726018442</timestamp>
  <startTime>1798726018443</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>withFairlane(priority: &apos;urgent&apos;, load: 4) { node(&apos;linux&apos;) { input &apos;work&apos; } }</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>17335185</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>8051248</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>56539879</long>
      </entry>
      <entry>
        <string>run</string>
        <long>67582046</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>25924891</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>36770450</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>5</iota>
    <head>1:5</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>