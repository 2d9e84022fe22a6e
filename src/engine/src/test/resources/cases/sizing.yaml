about: tasks that use more than the cores slow in proportion, and speed up again
scenario:
  policy: {sizing: off}
  agents: [{name: a, executors: 4, cpus: 4}]
  tasks:
    - {id: short, duration: 100, usedCpus: 4}
    - {id: long, duration: 300, usedCpus: 4}
expect:
  end: {short: 200, long: 400}
---
about: a slowed task is still cancelled on time
scenario:
  agents: [{name: a, executors: 4, cpus: 4}]
  tasks:
    - {id: cancelled, duration: 100, usedCpus: 4, cancelAfter: 150}
    - {id: other, duration: 100, usedCpus: 4}
expect:
  end: {cancelled: 150, other: 175}
---
about: the largest task is killed, does not run again, and is followed as a failed one is
scenario:
  agents: [{name: a, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: large, duration: 100, usedMemoryMb: 7000}
    - {id: small, duration: 100, usedMemoryMb: 4000, submit: 10}
    - {id: next, duration: 10, after: large}
expect:
  killed: [large]
  end: {large: 10, small: 110}
  start: {next: 10}
---
about: after one run, three builds that do not fit together take turns, and a small one passes them
scenario:
  agents: [{name: a, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: first, job: large, duration: 100, usedMemoryMb: 6000}
    - {id: first-small, job: small, duration: 10, usedMemoryMb: 500}
    - {id: one, job: large, duration: 100, usedMemoryMb: 6000, submit: 200}
    - {id: two, job: large, duration: 100, usedMemoryMb: 6000, submit: 200}
    - {id: three, job: large, duration: 100, usedMemoryMb: 6000, submit: 200}
    - {id: small, job: small, duration: 10, usedMemoryMb: 500, submit: 210}
expect:
  start: {one: 200, two: 300, three: 400, small: 210}
---
about: sizing off learns nothing and holds nothing
scenario:
  policy: {pools: [{name: p, labels: a, sizing: off}]}
  agents: [{name: a, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: first, job: large, duration: 100, usedMemoryMb: 6000}
    - {id: one, job: large, duration: 100, usedMemoryMb: 6000, submit: 200}
    - {id: two, job: large, duration: 100, usedMemoryMb: 6001, submit: 200, memoryMb: 9000}
expect:
  killed: [two]
---
about: a kill teaches the waiting tasks of its block
scenario:
  agents: [{name: a, executors: 2, memoryMb: 10000}]
  tasks:
    - {id: one, job: large, duration: 100, usedMemoryMb: 6000}
    - {id: two, job: large, duration: 100, usedMemoryMb: 6001}
    - {id: three, job: large, duration: 100, usedMemoryMb: 6000}
expect:
  killed: [two]
  start: {three: 100}
---
about: guard holds no unknown work, and none for its CPUs
scenario:
  agents: [{name: a, executors: 8, cpus: 2, memoryMb: 10000}]
  tasks:
    - {id: stated, duration: 100, cpus: 16, memoryMb: 9900}
    - {id: unknown, duration: 100, submit: 1}
    - {id: hungry, duration: 100, cpus: 16, submit: 1}
expect:
  start: {unknown: 1, hungry: 1}
---
about: pack books one and a half times the cores, and a quarter of the agent for an unknown task
scenario:
  policy: {sizing: pack}
  agents: [{name: a, executors: 32, cpus: 8, memoryMb: 16000}, {name: b, executors: 32, cpus: 8, memoryMb: 16000}]
  tasks:
    - {id: known1, label: a, duration: 100, cpus: 6, memoryMb: 100}
    - {id: known2, label: a, duration: 100, cpus: 6, memoryMb: 100}
    - {id: known3, label: a, duration: 100, cpus: 0.5, memoryMb: 100, submit: 1}
    - {id: unknown1, label: b, duration: 100}
    - {id: unknown2, label: b, duration: 100}
    - {id: unknown3, label: b, duration: 100}
    - {id: unknown4, label: b, duration: 100}
    - {id: unknown5, label: b, duration: 100, submit: 1}
expect:
  start: {known2: 0, known3: 100, unknown4: 0, unknown5: 100}
---
about: an empty agent takes anything, and maxLoad holds as before
scenario:
  policy: {sizing: pack}
  agents: [{name: a, executors: 4, cpus: 2, memoryMb: 1000, maxLoad: 2}]
  tasks:
    - {id: huge, duration: 100, cpus: 64, memoryMb: 64000}
    - {id: heavy1, duration: 100, cpus: 0.1, memoryMb: 1, load: 2, submit: 200}
    - {id: heavy2, duration: 100, cpus: 0.1, memoryMb: 1, load: 2, submit: 201}
expect:
  start: {huge: 0, heavy2: 300}
---
about: a waiting block's booking does not count against a nested task
scenario:
  agents: [{name: a, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: outer, duration: 10, memoryMb: 8000}
    - {id: inner, parent: outer, duration: 100, memoryMb: 8000}
    - {id: other, duration: 10, memoryMb: 8000, submit: 1}
expect:
  start: {inner: 0, other: 100}
---
about: a block that only waits loses its booking ten minutes after it should have ended
scenario:
  agents: [{name: a, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: first, job: large, duration: 100, usedCpus: 1, usedMemoryMb: 9000}
    - {id: waits-for-a-lock, job: large, duration: 100000, usedMemoryMb: 1, submit: 200}
    - {id: holds-the-lock, job: large, duration: 100, usedCpus: 1, usedMemoryMb: 9000, submit: 201}
expect:
  start: {holds-the-lock: 910}
---
about: that makes room on another agent of its machine too
scenario:
  agents:
    - {name: a, executors: 1, memoryMb: 10000, machine: shared}
    - {name: b, executors: 2, memoryMb: 10000, machine: shared}
  tasks:
    - {id: first, job: large, label: a, duration: 100, usedCpus: 1, usedMemoryMb: 9000}
    - {id: small, label: b, duration: 100000, memoryMb: 100}
    - {id: waits-for-a-lock, job: large, label: a, duration: 100000, usedMemoryMb: 1, submit: 200}
    - {id: holds-the-lock, label: b, duration: 100, memoryMb: 9000, submit: 201}
expect:
  start: {holds-the-lock: 910}
---
about: an overdue task keeps its booking while it computes, and what it holds while it does not
scenario:
  agents: [{name: a, executors: 4, memoryMb: 10000}, {name: b, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: first, job: large, label: a, duration: 100, usedCpus: 1, usedMemoryMb: 6000}
    - {id: computes, job: large, label: a, duration: 5000, usedCpus: 1, usedMemoryMb: 100, submit: 200}
    - {id: holds, job: large, label: b, duration: 5000, usedMemoryMb: 6000, submit: 200}
    - {id: on-a, label: a, duration: 100, memoryMb: 5000, submit: 201}
    - {id: on-b, label: b, duration: 100, memoryMb: 5000, submit: 201}
expect:
  start: {on-a: 5200, on-b: 5200}
---
about: a task that waits for memory reserves it, so that long small ones do not starve it
scenario:
  agents: [{name: a, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: running, duration: 100, estimate: 100, memoryMb: 6000}
    - {id: large, duration: 100, estimate: 100, memoryMb: 9000, submit: 1, priority: 2}
    - {id: long, duration: 5000, estimate: 5000, memoryMb: 2000, submit: 2}
    - {id: brief, duration: 50, estimate: 50, memoryMb: 2000, submit: 3}
expect:
  start: {brief: 3, large: 100, long: 200}
---
about: a task that waits for memory preempts for it
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  agents: [{name: a, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: small, duration: 1000, memoryMb: 1000, priority: 5, preemptible: true}
    - {id: large, duration: 1000, memoryMb: 7000, priority: 5, preemptible: true}
    - {id: urgent, duration: 100, memoryMb: 8000, priority: 1, submit: 10}
expect:
  preempted: [large]
  start: {urgent: 10}
---
about: the least booked agent is taken, though it runs more tasks
scenario:
  agents: [{name: a, executors: 4, memoryMb: 10000}, {name: b, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: large, label: a, duration: 100, memoryMb: 6000}
    - {id: small1, label: b, duration: 100, memoryMb: 1000}
    - {id: small2, label: b, duration: 100, memoryMb: 1000}
    - {id: next, duration: 100, submit: 1}
expect:
  agent: {next: b}
---
about: a machine method that the policy names is not overridden
scenario:
  policy: {machineMethod: expected_wait}
  agents: [{name: a, executors: 4, memoryMb: 10000}, {name: b, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: large, label: a, duration: 100, memoryMb: 6000}
    - {id: small1, label: b, duration: 100, memoryMb: 1000}
    - {id: small2, label: b, duration: 100, memoryMb: 1000}
    - {id: next, duration: 100, submit: 1}
expect:
  agent: {next: a}
---
about: placement and ownership come before the least booked agent
scenario:
  policy: {teams: [{name: red, jobs: "red/**"}], pools: [{name: own, labels: a, owner: red}]}
  agents: [{name: a, executors: 4, memoryMb: 10000}, {name: b, executors: 4, memoryMb: 10000}, {name: c, executors: 4, memoryMb: 10000}]
  tasks:
    - {id: owner1, job: red/x, duration: 100, memoryMb: 4000}
    - {id: owner2, job: red/y, duration: 100, memoryMb: 4000}
    - {id: deep1, build: deep, duration: 100, memoryMb: 4000, placement: deep}
    - {id: deep2, build: deep, duration: 100, memoryMb: 4000, placement: deep}
expect:
  agent: {owner1: a, owner2: a, deep1: b, deep2: b}
---
about: a warm workspace comes before the least booked agent
scenario:
  agents:
    - {name: a, executors: 2, memoryMb: 10000}
    - {name: b, executors: 2, memoryMb: 10000, machine: shared}
    - {name: c, executors: 2, memoryMb: 10000, machine: shared}
  tasks:
    - {id: first, job: app, label: b, duration: 10}
    - {id: beside, label: c, duration: 100, memoryMb: 4000}
    - {id: again, job: app, duration: 10, submit: 20}
expect:
  agent: {again: b}
---
about: agents on one machine share its memory
scenario:
  agents:
    - {name: a, executors: 2, memoryMb: 10000, machine: shared}
    - {name: b, executors: 2, memoryMb: 10000, machine: shared}
  tasks:
    - {id: on-a, label: a, duration: 100, memoryMb: 6000}
    - {id: small, label: b, duration: 500, memoryMb: 1000}
    - {id: on-b, label: b, duration: 100, memoryMb: 6000, submit: 1}
expect:
  start: {on-b: 100}
---
about: a cloud's pods share a quota of cores and memory
scenario:
  policy: {pools: [{name: quota, cloud: k8s, cpus: 4, memoryMb: 8000}]}
  clouds: [{name: k8s}]
  tasks:
    - {id: first, duration: 100, cpus: 3, memoryMb: 1000}
    - {id: for-cpus, duration: 100, cpus: 1.5, memoryMb: 7000, submit: 1}
    - {id: for-memory, duration: 100, cpus: 0.5, memoryMb: 2000, submit: 101}
    - {id: never, duration: 100, memoryMb: 9000}
expect:
  start: {for-cpus: 100, for-memory: 200}
  unstarted: [never]
  reasonMentions: {never: "it requests 9000 MB, but cloud k8s has a quota of 8000 MB"}
---
about: memory is a whole number of MB
scenario:
  agents: [{name: a, memoryMb: 8 GB}]
expect:
  error: memoryMb must be a whole number
