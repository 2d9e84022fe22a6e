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
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798211028966</startTime>
    </wf.a.TimingAction>
    <io.jenkins.plugins.fairlane.ticket.Ticket>
      <origin>
        <id>victim#1/7</id>
        <job>victim</job>
        <block></block>
        <branches/>
        <build>victim#1</build>
        <buildBeganMillis>1798211027866</buildBeganMillis>
        <buildQueueId>1</buildQueueId>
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
          <job class="tree-map"/>
          <causes/>
        </claims>
      </origin>
      <itemId>2</itemId>
      <sequence>2</sequence>
      <label></label>
      <executors>1</executors>
      <preemptions>0</preemptions>
      <promoted>false</promoted>
      <submitted>1.8E9</submitted>
      <stint>
        <agent>built-in</agent>
        <started>1.8E9</started>
      </stint>
    </io.jenkins.plugins.fairlane.ticket.Ticket>
    <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
      <id>2</id>
    </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
    <s.a.WorkspaceActionImpl>
      <node></node>
      <path>/tmp/jenkins/victim</path>
      <labels class="sorted-set"/>
    </s.a.WorkspaceActionImpl>
    <io.jenkins.plugins.fairlane.preemption.StopMark>
      <unfinished>
        <int>9</int>
      </unfinished>
      <latest>9</latest>
    </io.jenkins.plugins.fairlane.preemption.StopMark>
  </actions>
</Tag>