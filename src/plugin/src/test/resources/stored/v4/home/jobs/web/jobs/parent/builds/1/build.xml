<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <org.jenkinsci.plugins.workflow.support.steps.build.DownstreamBuildAction plugin="pipeline-build-step@571.v08a_fffd4b_0ce">
      <downstreamBuilds>
        <org.jenkinsci.plugins.workflow.support.steps.build.DownstreamBuildAction_-DownstreamBuild>
          <flowNodeId>5</flowNodeId>
          <jobFullName>web/child</jobFullName>
        </org.jenkinsci.plugins.workflow.support.steps.build.DownstreamBuildAction_-DownstreamBuild>
      </downstreamBuilds>
    </org.jenkinsci.plugins.workflow.support.steps.build.DownstreamBuildAction>
  </actions>
  <queueId>45</queueId>
  <timestamp>1798726018998</timestamp>
  <startTime>1798726018999</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>withFairlane(priority: &apos;high&apos;) { build &apos;child&apos; }</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>16048054</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>10431954</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>138791790</long>
      </entry>
      <entry>
        <string>run</string>
        <long>101903720</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>24971374</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>40180440</long>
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