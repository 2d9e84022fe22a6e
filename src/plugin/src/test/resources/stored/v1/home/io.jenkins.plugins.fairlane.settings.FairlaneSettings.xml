<?xml version='1.1' encoding='UTF-8'?>
<fairlane version="1">
  <preemption>priority</preemption>
  <preemptAfterSeconds>0</preemptAfterSeconds>
  <pools/>
  <teams/>
  <rules/>
</fairlane>