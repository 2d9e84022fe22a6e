<?xml version='1.1' encoding='UTF-8'?>
<fairlane version="1">
  <mode>observe</mode>
  <pools>
    <pool>
      <name>macs</name>
      <labels>mac</labels>
      <mode>enforce</mode>
    </pool>
  </pools>
</fairlane>
