<?xml version='1.1' encoding='UTF-8'?>
<hudson.model.Queue_-State>
  <items>
    <hudson.model.Queue_-BuildableItem>
      <actions>
        <hudson.model.CauseAction>
          <causeBag class="linked-hash-map">
            <entry>
              <org.jenkinsci.plugins.workflow.support.steps.build.BuildUpstreamCause plugin="pipeline-build-step@571.v08a_fffd4b_0ce">
                <upstreamProject>parent</upstreamProject>
                <upstreamUrl>job/parent/</upstreamUrl>
                <upstreamBuild>1</upstreamBuild>
                <upstreamCauses/>
                <nodeId>5</nodeId>
              </org.jenkinsci.plugins.workflow.support.steps.build.BuildUpstreamCause>
              <int>1</int>
            </entry>
          </causeBag>
        </hudson.model.CauseAction>
        <org.jenkinsci.plugins.workflow.support.steps.build.BuildUpstreamNodeAction plugin="pipeline-build-step@571.v08a_fffd4b_0ce">
          <upstreamNodeId>5</upstreamNodeId>
          <upstreamRunId>parent#1</upstreamRunId>
        </org.jenkinsci.plugins.workflow.support.steps.build.BuildUpstreamNodeAction>
        <org.jenkinsci.plugins.workflow.support.steps.build.BuildTriggerAction plugin="pipeline-build-step@571.v08a_fffd4b_0ce">
          <triggers>
            <org.jenkinsci.plugins.workflow.support.steps.build.BuildTriggerAction_-Trigger>
              <context class="org.jenkinsci.plugins.workflow.cps.CpsStepContext" plugin="workflow-cps@4238.va_6fb_65c1f699">
                <executionRef class="org.jenkinsci.plugins.workflow.job.WorkflowRun$Owner" plugin="workflow-job@1559.va_a_533730b_ea_d">
                  <job>parent</job>
                  <id>1</id>
                </executionRef>
                <id>5</id>
                <bodyHeads/>
                <threadId>2</threadId>
                <stepDescriptorId>org.jenkinsci.plugins.workflow.support.steps.build.BuildTriggerStep</stepDescriptorId>
              </context>
              <propagate>true</propagate>
              <waitForStart>false</waitForStart>
            </org.jenkinsci.plugins.workflow.support.steps.build.BuildTriggerAction_-Trigger>
          </triggers>
        </org.jenkinsci.plugins.workflow.support.steps.build.BuildTriggerAction>
        <io.jenkins.plugins.fairlane.ticket.Upstream>
          <priority>2</priority>
          <untilStart>false</untilStart>
        </io.jenkins.plugins.fairlane.ticket.Upstream>
        <io.jenkins.plugins.fairlane.ticket.Ticket>
          <origin>
            <id>child@8</id>
            <job>child</job>
            <block></block>
            <branches/>
            <build>child@8</build>
            <buildBeganMillis>1798211029924</buildBeganMillis>
            <buildQueueId>8</buildQueueId>
            <claims>
              <step class="tree-map"/>
              <annotation class="tree-map"/>
              <job class="tree-map"/>
              <causes>
                <string>upstream</string>
              </causes>
            </claims>
          </origin>
          <upstream reference="../../io.jenkins.plugins.fairlane.ticket.Upstream"/>
          <itemId>8</itemId>
          <sequence>8</sequence>
          <label>built-in</label>
          <executors>1</executors>
          <preemptions>0</preemptions>
          <promoted>false</promoted>
          <submitted>1.80000003E9</submitted>
        </io.jenkins.plugins.fairlane.ticket.Ticket>
        <io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
          <gaveWay>0</gaveWay>
          <stopped>1</stopped>
          <takerJobs/>
          <victimJobs>
            <string>victim</string>
          </victimJobs>
        </io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
      </actions>
      <id>8</id>
      <task class="hudson.model.FreeStyleProject">child</task>
      <inQueueSince>1798211029924</inQueueSince>
      <buildableStartMilliseconds>1798211029926</buildableStartMilliseconds>
      <isPending>false</isPending>
    </hudson.model.Queue_-BuildableItem>
    <hudson.model.Queue_-BuildableItem>
      <actions>
        <io.jenkins.plugins.fairlane.ticket.Ticket>
          <origin>
            <id>nightly@3</id>
            <job>nightly</job>
            <block></block>
            <branches/>
            <build>nightly@3</build>
            <buildBeganMillis>1798211029192</buildBeganMillis>
            <buildQueueId>3</buildQueueId>
            <claims>
              <step class="tree-map"/>
              <annotation class="tree-map"/>
              <job class="tree-map">
                <entry>
                  <string>preemptible</string>
                  <string>true</string>
                </entry>
                <entry>
                  <string>priority</string>
                  <string>5</string>
                </entry>
              </job>
              <causes>
                <string>timer</string>
              </causes>
            </claims>
          </origin>
          <itemId>6</itemId>
          <sequence>3</sequence>
          <label></label>
          <executors>1</executors>
          <preemptions>1</preemptions>
          <promoted>false</promoted>
          <submitted>1.8E9</submitted>
        </io.jenkins.plugins.fairlane.ticket.Ticket>
        <io.jenkins.plugins.fairlane.preemption.Requeue/>
        <hudson.model.CauseAction>
          <causeBag class="linked-hash-map">
            <entry>
              <hudson.triggers.TimerTrigger_-TimerTriggerCause/>
              <int>1</int>
            </entry>
          </causeBag>
        </hudson.model.CauseAction>
      </actions>
      <id>6</id>
      <task class="hudson.model.FreeStyleProject">nightly</task>
      <inQueueSince>1798211029403</inQueueSince>
      <buildableStartMilliseconds>1798211029403</buildableStartMilliseconds>
      <isPending>false</isPending>
    </hudson.model.Queue_-BuildableItem>
  </items>
  <properties>
    <entry>
      <string>jenkins.model.queue.QueueIdStrategy$DefaultStrategy</string>
      <long>8</long>
    </entry>
  </properties>
</hudson.model.Queue_-State>