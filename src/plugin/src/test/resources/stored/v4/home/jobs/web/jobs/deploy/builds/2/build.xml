<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
  </actions>
  <queueId>31</queueId>
  <timestamp>1798726017082</timestamp>
  <startTime>1798726017086</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>properties([fairlane(maxBuilds: 1)]); node(&apos;lab&apos;) { input &apos;work&apos; }</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>19066196</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>11012340</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>113553027</long>
      </entry>
      <entry>
        <string>run</string>
        <long>72428566</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>42613878</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>29126380</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>4</iota>
    <head>1:4</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>