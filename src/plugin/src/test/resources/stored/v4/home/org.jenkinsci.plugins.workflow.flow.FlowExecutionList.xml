<?xml version='1.1' encoding='UTF-8'?>
<list>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>lab/holder</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>lab/promoted</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>data/first</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>data/second</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>web/deploy</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>web/deploy</job>
    <id>2</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>pods/a</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>pods/b</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>pods/c</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>web/victim</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>web/release</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>web/parent</job>
    <id>1</id>
  </flow-owner>
</list>