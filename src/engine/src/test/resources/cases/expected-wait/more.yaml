about: An agent without a CPU figure ranks last.
scenario:
  policy: {machineMethod: cpu}
  agents: [{name: a}, {name: b, idleCpus: 0}]
  tasks: [{id: t, duration: 10}]
expect: {agent: {t: b}}
---
about: Failures that take more than 10 s never rest an agent.
scenario:
  policy: {restFailingAgents: true}
  agents: [{name: a, failsAfter: 11}, {name: b}]
  tasks:
    - {id: long, label: b, duration: 5000}
    - {id: t1, duration: 50}
    - {id: t2, duration: 50}
    - {id: t3, duration: 50}
    - {id: t4, duration: 50}
expect: {start: {t4: 33}}
---
about: By default a broken agent goes on taking tasks.
scenario:
  agents: [{name: a, failsAfter: 2}, {name: b}]
  tasks:
    - {id: long, label: b, duration: 5000}
    - {id: t1, duration: 50}
    - {id: t2, duration: 50}
    - {id: t3, duration: 50}
    - {id: t4, duration: 50}
expect: {start: {t4: 6}}
