<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <parentIds>
      <string>9</string>
    </parentIds>
    <id>10</id>
    <descriptorId>org.jenkinsci.plugins.workflow.support.steps.input.InputStep</descriptorId>
  </node>
  <actions>
    <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
      <arguments>
        <entry>
          <string>message</string>
          <string>clean-up</string>
        </entry>
      </arguments>
      <sensitiveVariables/>
      <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
    </cps.a.ArgumentsActionImpl>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798726018629</startTime>
    </wf.a.TimingAction>
    <s.a.LogStorageAction/>
    <s.a.PauseAction>
      <cause>Input</cause>
      <startTime>1798726018641</startTime>
      <endTime>0</endTime>
    </s.a.PauseAction>
  </actions>
</Tag>