<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <parentIds>
      <string>3</string>
    </parentIds>
    <id>4</id>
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
      <startTime>1798726017168</startTime>
    </wf.a.TimingAction>
    <io.jenkins.plugins.fairlane.ticket.Ticket>
      <origin>
        <id>web/deploy#2/4</id>
        <job>web/deploy</job>
        <block></block>
        <branches/>
        <build>web/deploy#2</build>
        <buildBeganMillis>1798726017086</buildBeganMillis>
        <buildQueueId>31</buildQueueId>
        <claims>
          <job class="tree-map">
            <entry>
              <string>maxBuilds</string>
              <string>1</string>
            </entry>
          </job>
          <causes/>
        </claims>
      </origin>
      <itemId>32</itemId>
      <sequence>32</sequence>
      <label>lab</label>
      <executors>1</executors>
      <preemptions>0</preemptions>
      <promoted>false</promoted>
    </io.jenkins.plugins.fairlane.ticket.Ticket>
    <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
      <id>32</id>
    </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
  </actions>
</Tag>