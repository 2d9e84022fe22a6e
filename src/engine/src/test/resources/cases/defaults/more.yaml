about: In one pool a build gathers on the agent that has a maxLoad, and keeps off the one that has none and runs it already.
scenario:
  agents: [{name: known, executors: 3, maxLoad: 8}, {name: unknown, executors: 3}]
  tasks:
    - {id: one, build: x, label: unknown, duration: 10}
    - {id: two, build: x, label: known, duration: 10}
    - {id: three, build: x, submit: 1, duration: 10}
expect: {agent: {three: known}}
---
about: A named placement holds under a maxLoad too.
scenario:
  agents: [{name: a, executors: 2, maxLoad: 8}, {name: b, executors: 2, maxLoad: 8}]
  tasks:
    - {id: one, build: x, duration: 10, placement: wide}
    - {id: two, build: x, duration: 10, placement: wide}
expect: {agent: {one: a, two: b}}
---
about: Branches of one project count as one job, also those that failed before a pull request gave the project away.
scenario:
  policy: {restFailingAgents: true}
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: long, label: b, duration: 1000}
    - {id: f1, job: app/fix, submit: 1, duration: 2, outcome: failed}
    - {id: f2, job: app/PR-1, submit: 11, duration: 2, outcome: failed}
    - {id: f3, job: app/idea, submit: 21, duration: 2, outcome: failed}
    - {id: f4, job: lib/PR-1, submit: 31, duration: 2, outcome: failed}
    - {id: next, submit: 40, duration: 10}
expect: {start: {next: 40}}
---
about: Branches of three projects do rest an agent.
scenario:
  policy: {restFailingAgents: true}
  agents: [{name: a, failsAfter: 2}, {name: b}]
  tasks:
    - {id: long, label: b, duration: 1000}
    - {id: f1, job: app/PR-1, submit: 1, duration: 10}
    - {id: f2, job: lib/PR-1, submit: 11, duration: 10}
    - {id: f3, job: web/PR-1, submit: 21, duration: 10}
    - {id: next, submit: 40, duration: 10}
expect: {start: {next: 623}}
---
about: An awaited task takes on the priority of a task that waits for its outer block's agent.
scenario:
  agents: [{name: linux, executors: 2}, {name: mac}]
  tasks:
    - {id: filler, label: mac, duration: 50}
    - {id: outer, label: linux, build: pr, submit: 1, duration: 5, priority: low}
    - {id: inner, label: mac, build: pr, parent: outer, duration: 100, priority: low}
    - {id: busy, label: linux, duration: 1000}
    - {id: release, label: mac, submit: 10, duration: 30, priority: high}
    - {id: hotfix, label: linux, submit: 10, duration: 30, priority: urgent}
expect: {start: {inner: 50, release: 150, hotfix: 150}}
---
about: It takes on no priority from a task that is too heavy for that agent.
scenario:
  agents: [{name: linux, executors: 2, maxLoad: 4}, {name: mac}]
  tasks:
    - {id: filler, label: mac, duration: 50}
    - {id: outer, label: linux, build: pr, submit: 1, duration: 5, priority: low}
    - {id: inner, label: mac, build: pr, parent: outer, duration: 100, priority: low}
    - {id: release, label: mac, submit: 10, duration: 30, priority: high}
    - {id: huge, label: linux, submit: 10, duration: 30, priority: urgent, load: 5}
expect: {start: {release: 50, inner: 80}, unstarted: [huge]}
---
about: While waiting blocks hold every executor of that agent it goes before everything, or the release would wait for it in turn.
scenario:
  agents: [{name: linux}, {name: mac}]
  tasks:
    - {id: filler, label: mac, duration: 50}
    - {id: outer, label: linux, build: pr, submit: 1, duration: 5, priority: low}
    - {id: inner, label: mac, build: pr, parent: outer, duration: 100, priority: low}
    - {id: release, label: mac, build: rel, submit: 10, duration: 30, priority: high}
    - {id: publish, label: linux, build: rel, parent: release, duration: 10, priority: high}
expect: {start: {inner: 50, release: 150, publish: 150}}
---
about: So it does while its outer block holds a resource.
scenario:
  policy: {resources: [{name: rig, total: 1}]}
  agents: [{name: linux, executors: 2}, {name: mac}]
  tasks:
    - {id: filler, label: mac, duration: 50}
    - {id: outer, label: linux, build: pr, submit: 1, duration: 5, priority: low, resources: rig}
    - {id: inner, label: mac, build: pr, parent: outer, duration: 100, priority: low}
    - {id: release, label: mac, build: rel, submit: 10, duration: 30, priority: high}
    - {id: flash, label: linux, build: rel, parent: release, duration: 10, priority: high, resources: rig}
expect: {start: {inner: 50, release: 150, flash: 150}}
---
about: Backfill holds an awaited task for a better priority, so that nested stages cannot keep an agent from draining for ever.
scenario:
  policy: {backfill: none}
  agents: [{name: linux, executors: 2}, {name: mac, executors: 2, maxLoad: 8}]
  tasks:
    - {id: filler, label: mac, duration: 50}
    - {id: outer, label: linux, build: pr, submit: 20, duration: 5, priority: low}
    - {id: inner, label: mac, build: pr, parent: outer, duration: 100, priority: low}
    - {id: release, label: mac, submit: 10, duration: 30, priority: high, load: 8}
expect: {start: {release: 50, inner: 80}}
---
about: It is not held for an equal one.
scenario:
  policy: {backfill: none}
  agents: [{name: linux, executors: 2}, {name: mac, executors: 2, maxLoad: 8}]
  tasks:
    - {id: filler, label: mac, duration: 50}
    - {id: outer, label: linux, build: pr, submit: 20, duration: 5, priority: low}
    - {id: inner, label: mac, build: pr, parent: outer, duration: 100, priority: low}
    - {id: release, label: mac, submit: 10, duration: 30, priority: low, load: 8}
expect: {start: {inner: 20, release: 120}}
---
about: A job's own priority lapses once another team has waited an hour, and counts again when that team has had its turn.
scenario:
  agents: [{name: a}]
  tasks:
    - {id: flood0, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood1, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood2, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood3, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood4, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood5, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood6, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood7, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood8, job: noisy/app, duration: 600, priority: urgent}
    - {id: other, job: calm/app, submit: 30, duration: 60}
    - {id: later, job: third/app, submit: 4000, duration: 60}
expect: {start: {other: 4200, flood7: 4260, later: 5460}}
---
about: It lapses only to what its rule gives.
scenario:
  policy: {rules: [{jobs: "noisy/**", priority: high}]}
  agents: [{name: a}]
  tasks:
    - {id: flood0, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood1, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood2, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood3, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood4, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood5, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood6, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood7, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood8, job: noisy/app, duration: 600, priority: urgent}
    - {id: other, job: calm/app, submit: 30, duration: 60}
expect: {start: {other: 5400}}
---
about: A bestPriority for all allows it.
scenario:
  policy: {bestPriority: urgent}
  agents: [{name: a}]
  tasks:
    - {id: flood0, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood1, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood2, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood3, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood4, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood5, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood6, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood7, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood8, job: noisy/app, duration: 600, priority: urgent}
    - {id: other, job: calm/app, submit: 30, duration: 60}
expect: {start: {other: 5400}}
---
about: So does the team's.
scenario:
  policy: {teams: [{name: noisy, jobs: "noisy/**", bestPriority: high}]}
  agents: [{name: a}]
  tasks:
    - {id: flood0, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood1, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood2, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood3, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood4, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood5, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood6, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood7, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood8, job: noisy/app, duration: 600, priority: urgent}
    - {id: other, job: calm/app, submit: 30, duration: 60}
expect: {start: {other: 5400}}
---
about: So does a rule's.
scenario:
  policy: {rules: [{jobs: "noisy/**", bestPriority: urgent}]}
  agents: [{name: a}]
  tasks:
    - {id: flood0, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood1, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood2, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood3, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood4, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood5, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood6, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood7, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood8, job: noisy/app, duration: 600, priority: urgent}
    - {id: other, job: calm/app, submit: 30, duration: 60}
expect: {start: {other: 5400}}
---
about: A task of the same team makes nothing lapse.
scenario:
  agents: [{name: a}]
  tasks:
    - {id: flood0, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood1, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood2, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood3, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood4, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood5, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood6, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood7, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood8, job: noisy/app, duration: 600, priority: urgent}
    - {id: other, job: noisy/app, submit: 30, duration: 60}
expect: {start: {other: 5400}}
---
about: Nor does one below the default priority.
scenario:
  agents: [{name: a}]
  tasks:
    - {id: flood0, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood1, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood2, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood3, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood4, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood5, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood6, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood7, job: noisy/app, duration: 600, priority: urgent}
    - {id: flood8, job: noisy/app, duration: 600, priority: urgent}
    - {id: other, job: calm/app, submit: 30, duration: 60, priority: low}
    - {id: later, job: third/app, submit: 3700, duration: 60}
expect: {start: {later: 5400, other: 5460}}
---
about: Nor one that waits for other agents, or that could never start.
scenario:
  agents: [{name: a, maxLoad: 4}, {name: b}]
  tasks:
    - {id: flood0, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood1, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood2, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood3, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood4, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood5, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood6, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood7, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood8, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: long, label: b, job: calm/long, duration: 9000}
    - {id: other, job: calm/app, submit: 30, duration: 60, label: b}
    - {id: huge, job: calm/huge, label: a, load: 5, duration: 60}
    - {id: later, job: third/app, label: a, submit: 3700, duration: 60}
expect: {start: {later: 5400}, unstarted: [huge]}
---
about: Nor one that waits for its own cap.
scenario:
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: flood0, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood1, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood2, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood3, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood4, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood5, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood6, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood7, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: flood8, job: noisy/app, duration: 600, priority: urgent, label: a}
    - {id: long, label: b, job: calm/app, build: x, maxAgents: 1, duration: 9000}
    - {id: other, job: calm/app, submit: 30, duration: 60, label: a, build: x, maxAgents: 1}
    - {id: later, job: third/app, label: a, submit: 3700, duration: 60}
expect: {start: {later: 5400, other: 9000}}
---
about: A lapsed priority preempts nobody.
scenario:
  policy: {preemption: priority}
  agents: [{name: a}]
  tasks:
    - {id: long, job: third/app, duration: 5000, preemptible: true}
    - {id: other, job: calm/app, submit: 30, duration: 60}
    - {id: claim, job: noisy/app, submit: 4000, duration: 600, priority: urgent}
expect: {start: {other: 5000, claim: 5060}}
---
about: An estimate that the block has lately met still counts.
scenario:
  agents: [{name: a}]
  tasks:
    - {id: quick, job: t/varies, duration: 100}
    - {id: slow, job: t/varies, submit: 1, duration: 1800}
    - {id: usual0, job: t/usual, submit: 2000, duration: 300}
    - {id: filler, job: t/filler, submit: 3000, duration: 500}
    - {id: usual1, job: t/usual, submit: 3010, duration: 300}
    - {id: again, job: t/varies, submit: 3020, duration: 100, estimate: 100}
expect: {start: {again: 3500, usual1: 3600}}
---
about: A new branch's estimate is checked against its siblings' history.
scenario:
  agents: [{name: a}]
  tasks:
    - {id: main, job: t/app/main, duration: 1800}
    - {id: usual0, job: t/usual, submit: 1, duration: 300}
    - {id: filler, job: t/filler, submit: 3000, duration: 500}
    - {id: usual1, job: t/usual, submit: 3010, duration: 300}
    - {id: pr, job: t/app/PR-1, submit: 3020, duration: 1800, estimate: 1}
expect: {start: {usual1: 3500, pr: 3800}}
