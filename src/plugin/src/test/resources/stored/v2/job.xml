<?xml version='1.1' encoding='UTF-8'?>
<project>
  <properties>
    <io.jenkins.plugins.fairlane.options.FairlaneJobProperty plugin="fairlane@1.0">
      <options>
        <estimate>90.5</estimate>
        <exclusive>true</exclusive>
        <load>10</load>
        <maxAgents>8</maxAgents>
        <maxBuilds>2</maxBuilds>
        <maxWaitSeconds>3600</maxWaitSeconds>
        <minAgents>2</minAgents>
        <placement>wide</placement>
        <preemptible>false</preemptible>
        <prefer>ssd &amp;&amp; !spot</prefer>
        <preferSeconds>30</preferSeconds>
        <priority>high</priority>
        <resources>matlab: 1, test-rig: 2</resources>
      </options>
    </io.jenkins.plugins.fairlane.options.FairlaneJobProperty>
  </properties>
</project>
