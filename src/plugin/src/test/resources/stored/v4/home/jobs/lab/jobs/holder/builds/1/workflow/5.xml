<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <parentIds>
      <string>4</string>
    </parentIds>
    <id>5</id>
    <descriptorId>org.jenkinsci.plugins.workflow.support.steps.ExecutorStep</descriptorId>
  </node>
  <actions>
    <s.a.LogStorageAction/>
    <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
      <arguments>
        <entry>
          <string>label</string>
          <string>lab</string>
        </entry>
      </arguments>
      <sensitiveVariables/>
      <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
    </cps.a.ArgumentsActionImpl>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798726015928</startTime>
    </wf.a.TimingAction>
    <io.jenkins.plugins.fairlane.ticket.Ticket>
      <origin>
        <id>lab/holder#1/5</id>
        <job>lab/holder</job>
        <block></block>
        <branches/>
        <build>lab/holder#1</build>
        <buildBeganMillis>1798726015820</buildBeganMillis>
        <buildQueueId>19</buildQueueId>
        <claims>
          <step class="tree-map">
            <entry>
              <string>resources</string>
              <string>rig: 1</string>
            </entry>
          </step>
          <causes/>
        </claims>
      </origin>
      <itemId>20</itemId>
      <sequence>20</sequence>
      <label>lab</label>
      <executors>1</executors>
      <preemptions>0</preemptions>
      <promoted>false</promoted>
      <submitted>1.80000005E9</submitted>
      <stint>
        <agent>lab-1</agent>
        <started>1.80000005E9</started>
      </stint>
    </io.jenkins.plugins.fairlane.ticket.Ticket>
    <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
      <id>20</id>
    </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
    <s.a.WorkspaceActionImpl>
      <node>lab-1</node>
      <path>/tmp/jenkins/j h14413423495057024960/agents/lab-1/workspace/lab/holder</path>
      <labels class="sorted-set">
        <hudson.model.labels.LabelAtom>lab</hudson.model.labels.LabelAtom>
      </labels>
    </s.a.WorkspaceActionImpl>
  </actions>
</Tag>