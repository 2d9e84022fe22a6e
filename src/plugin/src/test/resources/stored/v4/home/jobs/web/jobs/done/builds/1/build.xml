<?xml version='1.1' encoding='UTF-8'?>
<build>
  <actions>
    <hudson.model.CauseAction>
      <causeBag class="linked-hash-map">
        <entry>
          <hudson.model.Cause_-LegacyCodeCause>
            <stackTrace>
              <trace>hudson.model.Cause$LegacyCodeCause.&lt;init&gt;(Cause.java:138)</trace>
              <trace>hudson.model.AbstractProject.scheduleBuild2(AbstractProject.java:843)</trace>
              <trace>io.jenkins.plugins.fairlane.testing.TestFarm.freestyle(TestFarm.java:175)</trace>
              <trace>io.jenkins.plugins.fairlane.store.HomeSample.fill(HomeSample.java:104)</trace>
              <trace>org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension$1.evaluate(JenkinsSessionExtension.java:118)</trace>
              <trace>org.jvnet.hudson.test.JenkinsRule$1.evaluate(JenkinsRule.java:659)</trace>
              <trace>org.junit.internal.runners.statements.FailOnTimeout$CallableStatement.call(FailOnTimeout.java:299)</trace>
              <trace>org.junit.internal.runners.statements.FailOnTimeout$CallableStatement.call(FailOnTimeout.java:293)</trace>
              <trace>java.base/java.util.concurrent.FutureTask.run(FutureTask.java:264)</trace>
              <trace>java.base/java.lang.Thread.run(Thread.java:840)</trace>
            </stackTrace>
          </hudson.model.Cause_-LegacyCodeCause>
          <int>1</int>
        </entry>
      </causeBag>
    </hudson.model.CauseAction>
    <io.jenkins.plugins.fairlane.ticket.Ticket>
      <origin>
        <id>web/done@18</id>
        <job>web/done</job>
        <block></block>
        <branches/>
        <build>web/done@18</build>
        <buildBeganMillis>1798726015422</buildBeganMillis>
        <buildQueueId>18</buildQueueId>
        <claims>
          <causes/>
        </claims>
      </origin>
      <itemId>18</itemId>
      <sequence>18</sequence>
      <label>sized-1</label>
      <executors>1</executors>
      <preemptions>0</preemptions>
      <promoted>false</promoted>
      <submitted>1.8E9</submitted>
      <stint>
        <agent>sized-1</agent>
        <started>1.80000003E9</started>
      </stint>
    </io.jenkins.plugins.fairlane.ticket.Ticket>
    <io.jenkins.plugins.fairlane.status.BuildWaits>
      <waits>
        <io.jenkins.plugins.fairlane.status.BuildWaits_-Wait>
          <block></block>
          <seconds>30.0</seconds>
          <reasons class="linked-hash-map">
            <entry>
              <string>waits because anonymous is draining agents that could take it until 2027-01-15 08:00 Etc/UTC (Upgrade)</string>
              <double>30.0</double>
            </entry>
          </reasons>
          <teams class="linked-hash-map"/>
          <builds/>
        </io.jenkins.plugins.fairlane.status.BuildWaits_-Wait>
      </waits>
      <omitted>0</omitted>
    </io.jenkins.plugins.fairlane.status.BuildWaits>
    <io.jenkins.plugins.fairlane.sizing.MeasuredBlocks>
      <blocks>
        <io.jenkins.plugins.fairlane.sizing.MeasuredBlock>
          <task>web/done@18</task>
          <name></name>
          <agent>sized-1</agent>
          <startedMillis>1800000049936</startedMillis>
          <seconds>0.06</seconds>
          <cpuSeconds>1.0</cpuSeconds>
          <peakMemoryMb>2048</peakMemoryMb>
          <whole>true</whole>
          <killed>false</killed>
        </io.jenkins.plugins.fairlane.sizing.MeasuredBlock>
      </blocks>
      <omitted>0</omitted>
    </io.jenkins.plugins.fairlane.sizing.MeasuredBlocks>
    <io.jenkins.plugins.fairlane.timing.BuildTimes>
      <tasks>1</tasks>
      <waitingSeconds>30.0</waitingSeconds>
      <longestWaitSeconds>30.0</longestWaitSeconds>
      <runningSeconds>20.0</runningSeconds>
    </io.jenkins.plugins.fairlane.timing.BuildTimes>
    <org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction plugin="lockable-resources@1438.v3c0f8c9e2060">
      <logs/>
      <resourcesInUse/>
    </org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction>
  </actions>
  <queueId>18</queueId>
  <timestamp>1798726015477</timestamp>
  <startTime>1798726015481</startTime>
  <result>SUCCESS</result>
  <duration>60</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <builtOn>sized-1</builtOn>
  <workspace>/tmp/jenkins/j h14413423495057024960/agents/sized-1/workspace/web/done</workspace>
  <hudsonVersion>2.528.3</hudsonVersion>
  <scm class="hudson.scm.NullChangeLogParser"/>
  <culprits class="java.util.Collections$UnmodifiableSet">
    <c class="sorted-set"/>
  </culprits>
</build>