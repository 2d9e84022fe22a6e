about: The freed room is kept for the taker while its victim cleans up, and no second victim is stopped.
cleanUpSeconds: 30
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  agents: [{name: a, executors: 2}]
  tasks:
    - {id: old, duration: 1000, priority: 5, preemptible: true}
    - {id: new, submit: 1, duration: 1000, priority: 5, preemptible: true}
    - {id: taker, submit: 10, duration: 100, priority: 2}
expect: {preempted: [new], start: {taker: 40, new: 140}}
---
about: While its victim cleans up, a taker gets another agent only in its turn.
cleanUpSeconds: 100
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: victim, label: a, duration: 1000, priority: 5, preemptible: true}
    - {id: short, label: b, duration: 50}
    - {id: taker, submit: 10, duration: 100, priority: 2}
    - {id: urgent, label: b, submit: 20, duration: 10, priority: 1}
expect: {preempted: [victim], start: {urgent: 50, taker: 60, victim: 110}}
---
about: A taker need not wait for its victim once its agent has room anyway.
cleanUpSeconds: 100
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  agents: [{name: a, executors: 2}]
  tasks:
    - {id: victim, duration: 1000, priority: 5, preemptible: true}
    - {id: short, duration: 50}
    - {id: taker, submit: 10, duration: 100, priority: 2}
expect: {preempted: [victim], start: {taker: 50}}
---
about: A victim whose taker started elsewhere still counts as leaving, so the last task of its block is safe.
cleanUpSeconds: 100
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  agents: [{name: a, executors: 3}, {name: b}]
  tasks:
    - {id: outer, label: a, build: x, duration: 1, priority: 5}
    - {id: in1, label: a, build: x, parent: outer, duration: 1000, priority: 5, preemptible: true}
    - {id: in2, label: a, build: x, parent: outer, duration: 1000, priority: 5, preemptible: true}
    - {id: short, label: b, duration: 20}
    - {id: first, submit: 10, duration: 500, priority: 2}
    - {id: second, submit: 30, duration: 500, priority: 2}
expect: {preempted: [in2], start: {first: 20, second: 110}}
---
about: A taker waits preemptAfterSeconds, with no other event to prompt a pass.
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 45}
  agents: [{name: a}]
  tasks:
    - {id: victim, duration: 1000, priority: 5, preemptible: true}
    - {id: taker, submit: 10, duration: 100}
expect: {preempted: [victim], start: {taker: 55, victim: 155}}
---
about: Under always, a build of one task keeps it even against a better priority.
scenario:
  policy: {preemption: always, preemptAfterSeconds: 0}
  agents: [{name: a}]
  tasks:
    - {id: single, duration: 1000, priority: 5, preemptible: true}
    - {id: urgent, submit: 10, duration: 100, priority: 1}
expect: {start: {urgent: 1000}}
---
about: With buildOrder oldest, builds of one team do not preempt each other at equal priority.
scenario:
  policy: {preemption: always, preemptAfterSeconds: 10, buildOrder: oldest}
  agents: [{name: a, executors: 2}]
  tasks:
    - {id: x1, build: x, duration: 1000, preemptible: true}
    - {id: x2, build: x, duration: 1000, preemptible: true}
    - {id: y, submit: 10, duration: 100}
expect: {start: {y: 1000}}
---
about: A task at its cap, or of the victim's own build, stops nothing.
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: low, label: a, build: x, duration: 1000, priority: 5, preemptible: true}
    - {id: y1, label: b, build: y, duration: 2000, priority: 2, maxAgents: 1}
    - {id: sibling, label: a, build: x, submit: 10, duration: 10, priority: 1}
    - {id: y2, label: a, build: y, submit: 10, duration: 10, priority: 1, maxAgents: 1}
expect: {start: {sibling: 1000, y2: 2000}}
---
about: A deep taker prefers victims on an agent that runs its build to a newer victim elsewhere.
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0, placement: deep}
  agents: [{name: a}, {name: b, executors: 2}]
  tasks:
    - {id: own, label: b, build: x, duration: 1000}
    - {id: older, label: b, duration: 1000, priority: 5, preemptible: true}
    - {id: newer, label: a, submit: 5, duration: 1000, priority: 5, preemptible: true}
    - {id: taker, build: x, submit: 10, duration: 10}
expect: {preempted: [older], agent: {taker: b}}
---
about: An exclusive taker stops every other build on the agent.
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: one, duration: 1000, priority: 5, preemptible: true}
    - {id: two, duration: 1000, priority: 4, preemptible: true}
    - {id: taker, submit: 10, duration: 10, exclusive: true}
expect: {preempted: [one, two], start: {taker: 10, one: 20, two: 20}}
---
about: A task preempts once it has waited long enough, although one like it has not.
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 60}
  agents: [{name: a}]
  tasks:
    - {id: victim, build: x, duration: 1000, priority: 5, preemptible: true}
    - {id: blocked, build: x, submit: 5, duration: 10, priority: 1}
    - {id: older, job: app, submit: 10, duration: 10, priority: 2}
    - {id: younger, job: app, submit: 50, duration: 10, priority: 2}
expect: {preempted: [victim], start: {older: 70}}
---
about: A task preempts behind like ones that cannot, since the victim is of their own build.
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0, buildOrder: fifo}
  agents: [{name: a}]
  tasks:
    - {id: victim, job: app, build: x, duration: 1000, priority: 5, preemptible: true}
    - {id: own-1, job: app, build: x, submit: 10, duration: 10, priority: 1}
    - {id: own-2, job: app, build: x, submit: 10, duration: 10, priority: 1}
    - {id: other, job: app, build: y, submit: 10, duration: 10, priority: 1}
expect: {preempted: [victim], start: {other: 10}}
