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
  <pools>
    <pool>
      <name>linux</name>
      <labels>linux-big &quot;old linux&quot;</labels>
      <maxLoad>40</maxLoad>
      <defaultLoad>2</defaultLoad>
      <owner>Équipe &lt;b&gt;web</owner>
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
      <priority>background</priority>
      <load>3</load>
      <estimate>600</estimate>
      <exclusive>true</exclusive>
      <placement>wide</placement>
      <preemptible>true</preemptible>
      <minAgents>2</minAgents>
      <maxAgents>8</maxAgents>
    </rule>
  </rules>
</fairlane>
