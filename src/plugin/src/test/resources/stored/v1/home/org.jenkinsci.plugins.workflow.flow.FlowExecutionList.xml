<?xml version='1.1' encoding='UTF-8'?>
<list>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>victim</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>release</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>parent</job>
    <id>1</id>
  </flow-owner>
</list>