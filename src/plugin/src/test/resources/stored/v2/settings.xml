<?xml version='1.1' encoding='UTF-8'?>
<fairlane version="1">
  <mode>observe</mode>
  <defaultPriority>low</defaultPriority>
  <bestPriority>2</bestPriority>
  <buildOrder>oldest</buildOrder>
  <agingSeconds>90.5</agingSeconds>
  <backfill>flexprio</backfill>
  <upperBound>15%</upperBound>
  <machineMethod>cpu</machineMethod>
  <halfLifeSeconds>300</halfLifeSeconds>
  <restFailingAgents>false</restFailingAgents>
  <placement>wide</placement>
  <allocation>exclusive</allocation>
  <preemption>always</preemption>
  <preemptAfterSeconds>5</preemptAfterSeconds>
  <maxPreemptions>3</maxPreemptions>
  <resources>
    <resource>
      <name>matlab</name>
      <total>5</total>
      <perAgent>2</perAgent>
    </resource>
    <resource>
      <name>test-rig</name>
    </resource>
  </resources>
  <bookings>
    <booking>
      <labels>perf small-1</labels>
      <hours>* 2-3 * * 0</hours>
    </booking>
  </bookings>
  <pools>
    <pool>
      <name>linux</name>
      <cloud>k8s</cloud>
      <labels>linux-big &quot;old linux&quot;</labels>
      <maxLoad>40</maxLoad>
      <totalLoad>400</totalLoad>
      <defaultLoad>2</defaultLoad>
      <resources>matlab: 3, test-rig: 1</resources>
      <owner>Équipe &lt;b&gt;web</owner>
      <keepIdle>2</keepIdle>
      <hours>TZ=Europe/Berlin
# office hours
* 9-17 * * 1-5</hours>
      <machineMethod>roundrobin_jobload</machineMethod>
      <placement>deep</placement>
      <allocation>shared</allocation>
      <preemption>priority</preemption>
    </pool>
    <pool>
      <name>perf</name>
      <labels>metal</labels>
    </pool>
  </pools>
  <teams>
    <team>
      <name>Équipe &lt;b&gt;web</name>
      <jobs>web/**, shared/${web}-*</jobs>
      <weight>2.5</weight>
      <bestPriority>urgent</bestPriority>
      <maxExecutors>50</maxExecutors>
      <allowExclusive>false</allowExclusive>
    </team>
  </teams>
  <rules>
    <rule>
      <jobs>**/PR-*</jobs>
      <cause>timer</cause>
      <bestPriority>low</bestPriority>
      <priority>background</priority>
      <load>3</load>
      <estimate>600</estimate>
      <exclusive>true</exclusive>
      <placement>wide</placement>
      <preemptible>true</preemptible>
      <minAgents>2</minAgents>
      <maxAgents>8</maxAgents>
      <maxBuilds>2</maxBuilds>
      <resources>matlab: 1</resources>
      <prefer>ssd &amp;&amp; !spot</prefer>
      <preferSeconds>30</preferSeconds>
      <maxWaitSeconds>3600</maxWaitSeconds>
    </rule>
  </rules>
</fairlane>
