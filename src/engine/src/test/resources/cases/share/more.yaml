about: A borrower that waits for an owner does not delay its team's tasks that fit other agents.
scenario:
  policy:
    teams: [{name: web, jobs: "web/**"}]
    pools: [{name: p, labels: owned, owner: web}]
  agents: [{name: owned}, {name: public, maxLoad: 1}]
  tasks:
    - {id: heavy, job: data/a, duration: 100, load: 5}
    - {id: light, job: data/b, duration: 100}
    - {id: third, job: other/c, duration: 100}
    - {id: owner, job: web/d, duration: 500}
expect: {start: {light: 0, owner: 0, third: 100}}
---
about: Between teams that run nothing, the one with less recent use goes first.
scenario:
  agents: [{name: a}]
  tasks:
    - {id: used, job: web/a, duration: 100}
    - {id: again, job: web/a, submit: 1, duration: 10}
    - {id: fresh, job: data/b, submit: 2, duration: 10}
expect: {start: {fresh: 100, again: 110}}
---
about: Use is halved every hour, so 1,000 s ten hours ago weighs less than 100 s just now.
scenario:
  agents: [{name: a}]
  tasks:
    - {id: long, job: web/a, duration: 1000}
    - {id: short, job: data/b, submit: 36000, duration: 100}
    - {id: data, job: data/b, submit: 36001, duration: 10}
    - {id: web, job: web/a, submit: 36002, duration: 10}
expect: {start: {web: 36100, data: 36110}}
---
about: A team that may not claim a whole agent shares it.
scenario:
  policy: {teams: [{name: web, jobs: "web/**", allowExclusive: false}]}
  agents: [{name: a, executors: 2}]
  tasks:
    - {id: greedy, job: web/a, duration: 100, exclusive: true}
    - {id: other, submit: 1, duration: 10}
expect: {start: {other: 1}}
---
about: A waiting block's exclusivity does not keep out a nested task of another build.
scenario:
  agents: [{name: a, executors: 2}]
  tasks:
    - {id: outer, duration: 10, exclusive: true}
    - {id: inner, parent: outer, duration: 100}
expect: {start: {inner: 0}}
---
about: When a lost block runs again, its waiting task is nested again at once.
scenario:
  agents: [{name: a, executors: 2, maxLoad: 10, offline: [[50, 60]]}]
  tasks:
    - {id: outer, build: x, duration: 500, load: 8}
    - {id: inner, build: x, parent: outer, duration: 100, load: 8}
expect: {start: {outer: 60, inner: 60}}
---
about: Without fairShare, a team keeps its cap, its agents and its bestPriority, and its weight counts for nothing.
scenario:
  policy:
    fairShare: false
    buildOrder: fifo
    teams: [{name: web, jobs: "web/**", weight: 9}, {name: data, jobs: "data/**", maxExecutors: 1, bestPriority: 3}]
    pools: [{name: p, labels: owned, owner: web}]
  agents: [{name: owned}, {name: public, executors: 2}]
  tasks:
    - {id: first, job: data/a, label: public, duration: 100}
    - {id: capped, job: data/b, label: public, duration: 100, priority: 1}
    - {id: other, job: ops/c, label: public, duration: 500}
    - {id: later, job: web/d, label: public, duration: 100}
    - {id: borrower, job: ops/e, label: owned, duration: 100}
    - {id: owner, job: web/f, label: owned, duration: 100}
expect: {start: {first: 0, other: 0, capped: 100, later: 200, owner: 0, borrower: 100}}
---
about: Under fifo without fairShare, tasks go by submission whatever their labels and builds hold.
scenario:
  policy: {fairShare: false, buildOrder: fifo}
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: long, job: web/a, build: one, label: b, duration: 1000}
    - {id: short, job: ops/b, label: a, duration: 100}
    - {id: sibling, job: web/a, build: one, submit: 1, duration: 100}
    - {id: narrow, job: data/c, label: a, submit: 2, duration: 10}
expect: {start: {sibling: 100, narrow: 200}}
---
about: Without fairShare, nothing is preempted for another team's share.
scenario:
  policy: {fairShare: false, preemption: always}
  agents: [{name: a, executors: 2}]
  tasks:
    - {id: one, job: data/a, build: big, duration: 500, preemptible: true}
    - {id: two, job: data/a, build: big, duration: 500, preemptible: true}
    - {id: web, job: web/b, submit: 10, duration: 10}
expect: {start: {web: 500}}
