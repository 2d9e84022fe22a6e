<?xml version='1.1' encoding='UTF-8'?>
<build>
  <actions>
    <hudson.model.CauseAction>
      <causeBag class="linked-hash-map">
        <entry>
          <hudson.triggers.TimerTrigger_-TimerTriggerCause/>
          <int>1</int>
        </entry>
      </causeBag>
    </hudson.model.CauseAction>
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
      <itemId>3</itemId>
      <sequence>3</sequence>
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
    <io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
      <gaveWay>1</gaveWay>
      <stopped>0</stopped>
      <takerJobs>
        <string>release</string>
      </takerJobs>
      <victimJobs/>
    </io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
    <jenkins.model.InterruptedBuildAction>
      <causes>
        <io.jenkins.plugins.fairlane.preemption.Preempted/>
      </causes>
    </jenkins.model.InterruptedBuildAction>
    <io.jenkins.plugins.fairlane.timing.BuildTimes>
      <tasks>1</tasks>
      <waitingSeconds>0.0</waitingSeconds>
      <longestWaitSeconds>0.0</longestWaitSeconds>
      <runningSeconds>30.0</runningSeconds>
    </io.jenkins.plugins.fairlane.timing.BuildTimes>
    <org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction plugin="lockable-resources@1438.v3c0f8c9e2060">
      <logs/>
      <resourcesInUse/>
    </org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction>
  </actions>
  <queueId>3</queueId>
  <timestamp>1798211029204</timestamp>
  <startTime>1798211029208</startTime>
  <result>NOT_BUILT</result>
  <duration>192</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <builtOn></builtOn>
  <workspace>/tmp/jenkins/nightly</workspace>
  <hudsonVersion>2.528.3</hudsonVersion>
  <scm class="hudson.scm.NullChangeLogParser"/>
  <culprits class="java.util.Collections$UnmodifiableSet">
    <c class="sorted-set"/>
  </culprits>
</build>