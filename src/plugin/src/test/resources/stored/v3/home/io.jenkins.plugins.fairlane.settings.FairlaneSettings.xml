<?xml version='1.1' encoding='UTF-8'?>
<fairlane version="1">
  <mode>off</mode>
  <pools>
    <pool>
      <name>own</name>
      <labels>linux</labels>
      <pricePerHour>2</pricePerHour>
    </pool>
  </pools>
  <teams/>
  <rules/>
</fairlane>