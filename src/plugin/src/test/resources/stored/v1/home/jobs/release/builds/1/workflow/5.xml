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
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798211029368</startTime>
    </wf.a.TimingAction>
    <io.jenkins.plugins.fairlane.ticket.Ticket>
      <origin>
        <id>release#1/5</id>
        <job>release</job>
        <block></block>
        <branches/>
        <build>release#1</build>
        <buildBeganMillis>1798211029267</buildBeganMillis>
        <buildQueueId>4</buildQueueId>
        <claims>
          <step class="tree-map">
            <entry>
              <string>priority</string>
              <string>1</string>
            </entry>
          </step>
          <annotation class="tree-map"/>
          <job class="tree-map"/>
          <causes/>
        </claims>
      </origin>
      <itemId>5</itemId>
      <sequence>5</sequence>
      <label></label>
      <executors>1</executors>
      <preemptions>0</preemptions>
      <promoted>false</promoted>
      <submitted>1.80000003E9</submitted>
      <stint>
        <agent>built-in</agent>
        <started>1.80000003E9</started>
      </stint>
    </io.jenkins.plugins.fairlane.ticket.Ticket>
    <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
      <id>5</id>
    </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
    <s.a.WorkspaceActionImpl>
      <node></node>
      <path>/tmp/jenkins/release</path>
      <labels class="sorted-set"/>
    </s.a.WorkspaceActionImpl>
  </actions>
</Tag>