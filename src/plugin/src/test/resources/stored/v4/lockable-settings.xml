<?xml version='1.1' encoding='UTF-8'?>
<fairlane version="1">
  <resources>
    <resource>
      <name>board</name>
      <total>4</total>
      <lockableLabel>arm</lockableLabel>
    </resource>
  </resources>
</fairlane>
