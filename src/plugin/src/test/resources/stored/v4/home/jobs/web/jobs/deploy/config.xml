<?xml version='1.1' encoding='UTF-8'?>
<flow-definition plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <org.jenkinsci.plugins.workflow.multibranch.JobPropertyTrackerAction plugin="workflow-multibranch@821.vc3b_4ea_780798">
      <jobPropertyDescriptors>
        <string>io.jenkins.plugins.fairlane.options.FairlaneJobProperty</string>
      </jobPropertyDescriptors>
    </org.jenkinsci.plugins.workflow.multibranch.JobPropertyTrackerAction>
  </actions>
  <keepDependencies>false</keepDependencies>
  <properties>
    <io.jenkins.plugins.fairlane.options.FairlaneJobProperty>
      <options>
        <maxBuilds>1</maxBuilds>
      </options>
    </io.jenkins.plugins.fairlane.options.FairlaneJobProperty>
  </properties>
  <definition class="org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <script>properties([fairlane(maxBuilds: 1)]); node(&apos;lab&apos;) { input &apos;work&apos; }</script>
    <sandbox>true</sandbox>
  </definition>
  <triggers/>
  <disabled>false</disabled>
</flow-definition>