<?xml version='1.1' encoding='UTF-8'?>
<fairlane version="1">
  <fairShare>false</fairShare>
  <buildOrder>fifo</buildOrder>
  <rules>
    <rule>
      <jobs>app/**</jobs>
      <cause>cli</cause>
      <wholeBuilds>true</wholeBuilds>
      <maxBuilds>1</maxBuilds>
    </rule>
  </rules>
</fairlane>
