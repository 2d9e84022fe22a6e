<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <parentIds>
      <string>6</string>
    </parentIds>
    <id>7</id>
    <descriptorId>org.jenkinsci.plugins.workflow.support.steps.ExecutorStep</descriptorId>
  </node>
  <actions>
    <s.a.LogStorageAction/>
    <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
      <arguments>
        <entry>
          <string>label</string>
          <string>linux</string>
        </entry>
      </arguments>
      <sensitiveVariables/>
      <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
    </cps.a.ArgumentsActionImpl>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798726018182</startTime>
    </wf.a.TimingAction>
    <io.jenkins.plugins.fairlane.ticket.Ticket>
      <origin>
        <id>web/victim#1/7</id>
        <job>web/victim</job>
        <block></block>
        <branches/>
        <build>web/victim#1</build>
        <buildBeganMillis>1798726017911</buildBeganMillis>
        <buildQueueId>39</buildQueueId>
        <claims>
          <step class="tree-map">
            <entry>
              <string>load</string>
              <string>3</string>
            </entry>
            <entry>
              <string>preemptible</string>
              <string>true</string>
            </entry>
          </step>
          <annotation class="tree-map">
            <entry>
              <string>priority</string>
              <string>4</string>
            </entry>
          </annotation>
          <causes/>
        </claims>
      </origin>
      <itemId>40</itemId>
      <sequence>40</sequence>
      <label>linux</label>
      <executors>1</executors>
      <preemptions>0</preemptions>
      <promoted>false</promoted>
      <submitted>1.80000005E9</submitted>
      <stint>
        <agent>linux-1</agent>
        <started>1.80000005E9</started>
      </stint>
    </io.jenkins.plugins.fairlane.ticket.Ticket>
    <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
      <id>40</id>
    </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
    <s.a.WorkspaceActionImpl>
      <node>linux-1</node>
      <path>/tmp/jenkins/j h14413423495057024960/agents/linux-1/workspace/web/victim</path>
      <labels class="sorted-set">
        <hudson.model.labels.LabelAtom>linux</hudson.model.labels.LabelAtom>
      </labels>
    </s.a.WorkspaceActionImpl>
    <io.jenkins.plugins.fairlane.preemption.StopMark>
      <unfinished>
        <int>9</int>
      </unfinished>
      <latest>9</latest>
      <session>521599ac</session>
    </io.jenkins.plugins.fairlane.preemption.StopMark>
  </actions>
</Tag>