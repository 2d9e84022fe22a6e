<?xml version='1.1' encoding='UTF-8'?>
<project>
  <properties>
    <io.jenkins.plugins.fairlane.options.FairlaneJobProperty plugin="fairlane@1.0">
      <options>
        <estimate>90.5</estimate>
        <exclusive>true</exclusive>
        <load>10</load>
        <maxAgents>8</maxAgents>
        <minAgents>2</minAgents>
        <placement>wide</placement>
        <preemptible>false</preemptible>
        <priority>high</priority>
      </options>
    </io.jenkins.plugins.fairlane.options.FairlaneJobProperty>
  </properties>
</project>
