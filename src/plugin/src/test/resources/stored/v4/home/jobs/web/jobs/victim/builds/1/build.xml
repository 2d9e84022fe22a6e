<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <io.jenkins.plugins.fairlane.options.AnnotatedPriority>
      <options>
        <priority>low</priority>
      </options>
    </io.jenkins.plugins.fairlane.options.AnnotatedPriority>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <io.jenkins.plugins.fairlane.preemption.OptIn/>
    <org.jenkinsci.plugins.workflow.support.steps.input.InputAction plugin="pipeline-input-step@540.v14b_100d754dd">
      <ids class="java.util.concurrent.CopyOnWriteArrayList">
        <string>9c9bd6c4b1cab524f34fc938a57990ce</string>
      </ids>
    </org.jenkinsci.plugins.workflow.support.steps.input.InputAction>
    <io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
      <gaveWay>1</gaveWay>
      <stopped>0</stopped>
      <takerJobs>
        <string>web/release#1@1798726018442</string>
      </takerJobs>
      <victimJobs/>
    </io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
  </actions>
  <queueId>39</queueId>
  <timestamp>1798726017910</timestamp>
  <startTime>1798726017911</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>@Priority(&apos;low&apos;) _
withFairlane(preemptible: true, load: 3) {
    node(&apos;linux&apos;) { try { input &apos;work&apos; } finally { input &apos;clean-up&apos; } }
}</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>79266167</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>90016634</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>484357685</long>
      </entry>
      <entry>
        <string>run</string>
        <long>459905640</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>38135989</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>97285819</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set">
      <string>org.jenkinsci.plugins.workflow.cps.DSL.fairlaneRerunIfPreempted</string>
      <string>org.jenkinsci.plugins.workflow.cps.DSL.invokeMethod</string>
    </internalCalls>
    <sandbox>true</sandbox>
    <iota>10</iota>
    <head>1:10</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>