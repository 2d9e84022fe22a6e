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
        <id>web/nightly@41</id>
        <job>web/nightly</job>
        <block></block>
        <branches/>
        <build>web/nightly@41</build>
        <buildBeganMillis>1798726018339</buildBeganMillis>
        <buildQueueId>41</buildQueueId>
        <claims>
          <job class="tree-map">
            <entry>
              <string>preemptible</string>
              <string>true</string>
            </entry>
          </job>
          <causes>
            <string>timer</string>
          </causes>
        </claims>
      </origin>
      <itemId>41</itemId>
      <sequence>41</sequence>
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
    <io.jenkins.plugins.fairlane.preemption.PreemptionBadge>
      <gaveWay>1</gaveWay>
      <stopped>0</stopped>
      <takerJobs>
        <string>web/release#1@1798726018442</string>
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
  <queueId>41</queueId>
  <timestamp>1798726018379</timestamp>
  <startTime>1798726018380</startTime>
  <result>NOT_BUILT</result>
  <duration>196</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <builtOn>linux-1</builtOn>
  <workspace>/tmp/jenkins/j h14413423495057024960/agents/linux-1/workspace/web/nightly</workspace>
  <hudsonVersion>2.528.3</hudsonVersion>
  <scm class="hudson.scm.NullChangeLogParser"/>
  <culprits class="java.util.Collections$UnmodifiableSet">
    <c class="sorted-set"/>
  </culprits>
</build>