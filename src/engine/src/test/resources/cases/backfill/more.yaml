about: A branch of a blocked exclusive task's build leaves its reservation intact, though a shorter stranger was just held.
scenario:
  policy: {upperBound: "0"}
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: running, duration: 100, estimate: 100}
    - {id: alone, build: x, submit: 1, duration: 10, priority: 1, exclusive: true}
    - {id: stranger, submit: 1, duration: 200, estimate: 200, priority: 2}
    - {id: branch, build: x, submit: 1, duration: 300, estimate: 300}
expect: {start: {branch: 1, alone: 100, stranger: 110}}
---
about: An owner's task is not held on its own agent for a blocked borrower of equal priority.
scenario:
  policy:
    backfill: none
    teams: [{name: web, jobs: "web/**"}]
    pools: [{name: p, labels: a, maxLoad: 10, owner: web}]
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: running, job: web/a, duration: 100, load: 6}
    - {id: borrower, job: data/b, submit: 1, duration: 10, load: 10}
    - {id: owner, job: web/c, submit: 2, duration: 200, load: 2}
expect: {start: {owner: 2, borrower: 202}}
---
about: Backfill does not hold an awaited task.
scenario:
  policy: {backfill: none}
  agents: [{name: a, executors: 4, maxLoad: 10}]
  tasks:
    - {id: outer, build: x, duration: 20, load: 2}
    - {id: big, submit: 1, duration: 10, load: 10, priority: 1}
    - {id: inner, build: x, parent: outer, submit: 5, duration: 100}
expect: {start: {inner: 5, big: 105}}
---
about: A better priority passes a blocked task without overtaking it, and a younger equal never does.
scenario:
  policy: {backfill: none, agingSeconds: 100}
  agents: [{name: a, executors: 4, maxLoad: 10}]
  tasks:
    - {id: running, duration: 1000, load: 6, priority: 1}
    - {id: big, submit: 1, duration: 10, load: 10, priority: 3}
    - {id: small, submit: 50, duration: 10, priority: 3}
    - {id: urgent, submit: 60, duration: 10, priority: 2}
expect: {start: {urgent: 60, big: 1000, small: 1010}}
---
about: When an overdue hold takes over an agent, a task that was held there for a spent bound starts without any event.
scenario:
  policy: {upperBound: "1"}
  agents: [{name: a, executors: 4, maxLoad: 10}, {name: b, executors: 4, maxLoad: 10}]
  tasks:
    - {id: late, label: a, duration: 1000, estimate: 100, load: 6}
    - {id: long, label: b, duration: 2000, estimate: 2000, load: 6}
    - {id: first, submit: 1, duration: 10, load: 10, priority: 1}
    - {id: second, label: b, submit: 1, duration: 10, load: 10, priority: 2}
    - {id: spender, label: b, submit: 5, duration: 10}
    - {id: held, label: b, submit: 20, duration: 10}
expect: {start: {spender: 5, held: 101, first: 1000}}
