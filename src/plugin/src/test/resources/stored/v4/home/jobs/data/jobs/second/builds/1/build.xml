<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
  </actions>
  <queueId>27</queueId>
  <timestamp>1798726016646</timestamp>
  <startTime>1798726016648</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>withFairlane(load: 2) { node(&apos;lab&apos;) { input &apos;work&apos; } }</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>31599499</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>14618532</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>122910860</long>
      </entry>
      <entry>
        <string>run</string>
        <long>88362629</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>30794564</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>34414496</long>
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