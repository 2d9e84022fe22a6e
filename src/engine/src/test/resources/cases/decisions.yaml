# The rules and examples of docs/decisions.md and docs/preemption.md.
about: "Options: urgent is lowered to the team's best, and the rule's low does not apply."
scenario:
  policy: {rules: [{jobs: "**", priority: low}], teams: [{name: web, jobs: "web/**", bestPriority: high}]}
  agents: [{name: a}]
  tasks:
    - {id: normal, job: x/j, priority: normal, duration: 10}
    - {id: high, job: y/j, priority: high, duration: 10}
    - {id: block, job: web/j, priority: urgent, duration: 10}
expect: {start: {high: 0, block: 10, normal: 20}}
---
about: "Options: the first pool gives the limit."
scenario:
  policy: {pools: [{name: p, labels: a, maxLoad: 8}, {name: q, labels: a, maxLoad: 16}]}
  agents: [{name: a, executors: 2}]
  tasks:
    - {id: one, load: 8, duration: 10}
    - {id: two, load: 8, duration: 10}
expect: {start: {one: 0, two: 10}}
---
about: "Fitting."
scenario:
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: six, load: 6, duration: 100}
    - {id: two, load: 2, duration: 100}
    - {id: four, load: 4, duration: 10}
    - {id: nine, load: 9, duration: 10}
expect: {start: {two: 0, four: 100}, unstarted: [nine]}
---
about: "Nested tasks."
scenario:
  agents: [{name: a, executors: 2, maxLoad: 8}]
  tasks:
    - {id: outer, load: 8, duration: 10}
    - {id: inner, load: 8, duration: 10, parent: outer}
expect: {start: {inner: 0}}
---
about: "Broken agents."
scenario:
  policy: {restFailingAgents: true}
  agents: [{name: a, failsAfter: 2}, {name: b}]
  tasks:
    - {id: long, label: b, duration: 1000}
    - {id: t1, duration: 10}
    - {id: t2, duration: 10}
    - {id: t3, duration: 10}
    - {id: t4, duration: 10}
expect: {start: {t1: 0, t2: 2, t3: 4, t4: 606}}
---
about: "Order, step 1."
scenario:
  policy: {agingSeconds: 100}
  agents: [{name: a}]
  tasks:
    - {id: busy, duration: 200}
    - {id: low, priority: low, duration: 10}
    - {id: normal, submit: 200, duration: 10}
expect: {start: {low: 200, normal: 210}}
---
about: "Order, step 2."
scenario:
  policy: {backfill: none}
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: data, job: data/j, load: 4, duration: 50}
    - {id: web, job: web/j, load: 2, duration: 100}
    - {id: heavy, job: web/j, load: 8, submit: 1, duration: 10}
    - {id: light, job: data/j, load: 2, submit: 2, duration: 10}
expect: {start: {heavy: 100, light: 110}}
---
about: "Order, step 3."
scenario:
  policy: {teams: [{name: x, jobs: "x/**", weight: 2}]}
  agents: [{name: a, executors: 6}]
  tasks:
    - {id: x1, job: x/j, duration: 10}
    - {id: x2, job: x/j, duration: 10}
    - {id: x3, job: x/j, duration: 10}
    - {id: x4, job: x/j, duration: 10}
    - {id: x5, job: x/j, duration: 10}
    - {id: x6, job: x/j, duration: 10}
    - {id: y1, job: y/j, duration: 10}
    - {id: y2, job: y/j, duration: 10}
    - {id: y3, job: y/j, duration: 10}
    - {id: y4, job: y/j, duration: 10}
    - {id: y5, job: y/j, duration: 10}
    - {id: y6, job: y/j, duration: 10}
expect: {runningAt: {0: {x: 4, y: 2}}}
---
about: "Order, step 6."
scenario:
  agents: [{name: a}]
  tasks:
    - {id: running, duration: 1000}
    - {id: long, duration: 100, estimate: 100, submit: 10}
    - {id: early, duration: 10, estimate: 10, submit: 150}
    - {id: late, duration: 10, estimate: 10, submit: 200}
expect: {start: {early: 1000, long: 1010, late: 1110}}
---
about: "Order, step 4, fair."
scenario:
  policy: {buildOrder: fair}
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: x1, build: x, duration: 10}
    - {id: x2, build: x, duration: 10}
    - {id: x3, build: x, duration: 10}
    - {id: x4, build: x, duration: 10}
    - {id: y1, build: y, duration: 10}
    - {id: y2, build: y, duration: 10}
    - {id: y3, build: y, duration: 10}
    - {id: y4, build: y, duration: 10}
expect: {runningAt: {0: {x: 2, y: 2}}}
---
about: "Order, step 4, oldest."
scenario:
  policy: {buildOrder: oldest}
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: x1, build: x, duration: 10}
    - {id: x2, build: x, duration: 10}
    - {id: x3, build: x, duration: 10}
    - {id: x4, build: x, duration: 10}
    - {id: y1, build: y, duration: 10}
    - {id: y2, build: y, duration: 10}
    - {id: y3, build: y, duration: 10}
    - {id: y4, build: y, duration: 10}
expect: {runningAt: {0: {x: 4, y: 0}}}
---
about: "Order, step 5."
scenario:
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: six, load: 6, duration: 100, estimate: 100}
    - {id: blocked, load: 8, submit: 1, duration: 10, estimate: 10}
    - {id: first, load: 2, submit: 10, duration: 40, estimate: 40}
    - {id: shorter, load: 2, submit: 10, duration: 20, estimate: 20}
expect: {start: {shorter: 10, first: 30}}
---
about: "Backfill, none."
scenario:
  policy: {backfill: none, upperBound: 1}
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: six, load: 6, duration: 100, estimate: 100}
    - {id: blocked, load: 8, submit: 1, duration: 10, estimate: 10}
    - {id: one, load: 2, submit: 10, duration: 40, estimate: 40}
    - {id: two, load: 2, submit: 10, duration: 40, estimate: 40}
expect: {start: {blocked: 100, one: 110, two: 110}}
---
about: "Backfill, flexprio."
scenario:
  policy: {backfill: flexprio, upperBound: 1}
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: six, load: 6, duration: 100, estimate: 100}
    - {id: blocked, load: 8, submit: 1, duration: 10, estimate: 10}
    - {id: one, load: 2, submit: 10, duration: 40, estimate: 40}
    - {id: two, load: 2, submit: 10, duration: 40, estimate: 40}
expect: {start: {blocked: 100, one: 10, two: 110}}
---
about: "Backfill, reserve."
scenario:
  policy: {backfill: reserve, upperBound: 1}
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: six, load: 6, duration: 100, estimate: 100}
    - {id: blocked, load: 8, submit: 1, duration: 10, estimate: 10}
    - {id: one, load: 2, submit: 10, duration: 40, estimate: 40}
    - {id: two, load: 2, submit: 10, duration: 40, estimate: 40}
expect: {start: {blocked: 100, one: 10, two: 50}}
---
about: "Backfill, a percentage."
scenario:
  policy: {backfill: flexprio, upperBound: 20%}
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: six, load: 6, duration: 100, estimate: 100}
    - {id: blocked, load: 8, submit: 1, duration: 10, estimate: 10}
    - {id: t1, load: 2, submit: 1, duration: 10}
    - {id: t2, load: 2, submit: 1, duration: 10}
    - {id: t3, load: 2, submit: 1, duration: 10}
    - {id: t4, load: 2, submit: 1, duration: 10}
    - {id: t5, load: 2, submit: 1, duration: 10}
    - {id: t6, load: 2, submit: 1, duration: 10}
    - {id: t7, load: 2, submit: 1, duration: 10}
    - {id: t8, load: 2, submit: 1, duration: 10}
    - {id: t9, load: 2, submit: 1, duration: 10}
    - {id: t10, load: 2, submit: 1, duration: 10}
expect: {start: {t3: 21, blocked: 100, t4: 110}}
---
about: "Reservations: the other agent stays open."
scenario:
  agents: [{name: a, executors: 4, maxLoad: 8}, {name: b, executors: 4, maxLoad: 8}]
  tasks:
    - {id: first, label: a, load: 6, duration: 100, estimate: 100}
    - {id: second, label: b, load: 6, duration: 300, estimate: 300}
    - {id: blocked, load: 8, submit: 1, duration: 10, estimate: 10}
    - {id: light, load: 2, submit: 10, duration: 1000, estimate: 1000}
expect: {start: {light: 10, blocked: 100}, agent: {light: b, blocked: a}}
---
about: "Reservations: an overdue one widens."
scenario:
  agents: [{name: a, executors: 4, maxLoad: 8}, {name: b, executors: 4, maxLoad: 8}]
  tasks:
    - {id: first, label: a, load: 6, duration: 500, estimate: 100}
    - {id: second, label: b, load: 6, duration: 300, estimate: 300}
    - {id: blocked, load: 8, submit: 1, duration: 10, estimate: 10}
    - {id: light, load: 2, submit: 150, duration: 1000, estimate: 1000}
expect: {start: {blocked: 300, light: 300}}
---
about: "Which overtakes are made: free at 110."
scenario:
  policy: {upperBound: 0}
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: run1, job: j, submit: 0, duration: 100}
    - {id: run2, job: j, submit: 200, duration: 60}
    - {id: run3, job: j, submit: 400, duration: 80}
    - {id: six, load: 6, submit: 1000, duration: 120, estimate: 120}
    - {id: blocked, load: 8, submit: 1001, duration: 10}
    - {id: run4, job: j, load: 2, submit: 1010, duration: 50}
expect: {start: {run4: 1010}}
---
about: "Which overtakes are made: not free at 109."
scenario:
  policy: {upperBound: 0}
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: run1, job: j, submit: 0, duration: 100}
    - {id: run2, job: j, submit: 200, duration: 60}
    - {id: run3, job: j, submit: 400, duration: 80}
    - {id: six, load: 6, submit: 1000, duration: 119, estimate: 119}
    - {id: blocked, load: 8, submit: 1001, duration: 10}
    - {id: run4, job: j, load: 2, submit: 1010, duration: 50}
expect: {start: {run4: 1129}}
---
about: "Which overtakes are made: counted at 70."
scenario:
  policy: {upperBound: 20}
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: run1, job: j, submit: 0, duration: 100}
    - {id: run2, job: j, submit: 200, duration: 60}
    - {id: run3, job: j, submit: 400, duration: 80}
    - {id: six, load: 6, submit: 1000, duration: 80, estimate: 80}
    - {id: blocked, load: 8, submit: 1001, duration: 10}
    - {id: run4, job: j, load: 2, submit: 1010, duration: 50}
expect: {start: {run4: 1010}}
---
about: "Which overtakes are made: held at 69."
scenario:
  policy: {upperBound: 20}
  agents: [{name: a, executors: 4, maxLoad: 8}]
  tasks:
    - {id: run1, job: j, submit: 0, duration: 100}
    - {id: run2, job: j, submit: 200, duration: 60}
    - {id: run3, job: j, submit: 400, duration: 80}
    - {id: six, load: 6, submit: 1000, duration: 79, estimate: 79}
    - {id: blocked, load: 8, submit: 1001, duration: 10}
    - {id: run4, job: j, load: 2, submit: 1010, duration: 50}
expect: {start: {run4: 1089}}
---
about: "Which agent: owners."
scenario:
  policy: {teams: [{name: ml, jobs: "ml/**"}], pools: [{name: gpu, labels: a, owner: ml}]}
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: other, job: web/j, duration: 10}
    - {id: own, job: ml/j, submit: 100, duration: 10}
expect: {agent: {own: a, other: b}}
---
about: "Which agent: deep."
scenario:
  policy: {placement: deep}
  agents: [{name: a, executors: 2}, {name: b, executors: 2}]
  tasks:
    - {id: one, build: x, duration: 10}
    - {id: two, build: x, duration: 10}
expect: {agent: {one: a, two: a}}
---
about: "Which agent: wide."
scenario:
  policy: {placement: wide}
  agents: [{name: a, executors: 2}, {name: b, executors: 2}]
  tasks:
    - {id: one, build: x, duration: 10}
    - {id: two, build: x, duration: 10}
expect: {agent: {one: a, two: b}}
---
about: "Which agent: expected wait."
scenario:
  agents: [{name: a, executors: 4, averageSeconds: 60}, {name: b, executors: 4, averageSeconds: 100}]
  tasks:
    - {id: a1, label: a, duration: 100}
    - {id: a2, label: a, duration: 100}
    - {id: b1, label: b, duration: 100}
    - {id: next, submit: 1, duration: 10}
expect: {agent: {next: b}}
---
about: "Preemption."
scenario:
  policy: {preemption: priority}
  agents: [{name: a}]
  tasks:
    - {id: victim, priority: background, preemptible: true, submit: 0, duration: 1000}
    - {id: urgent, priority: urgent, submit: 10, duration: 100}
expect: {start: {urgent: 70, victim: 170}, preempted: [victim]}
---
about: "Preemption: fairer."
scenario:
  policy: {preemption: always}
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: data1, job: data/j, build: x, preemptible: true, duration: 1000}
    - {id: data2, job: data/j, build: x, preemptible: true, duration: 1000}
    - {id: data3, job: data/j, build: x, preemptible: true, duration: 1000}
    - {id: data4, job: data/j, build: x, preemptible: true, duration: 1000}
    - {id: web1, job: web/j, submit: 10, duration: 500}
    - {id: web2, job: web/j, submit: 10, duration: 500}
    - {id: web3, job: web/j, submit: 10, duration: 500}
expect: {runningAt: {100: {data: 2, web: 2}}, preempted: [data3, data4]}
---
about: "Preemption: the choice of victims."
scenario:
  policy: {preemption: priority}
  agents: [{name: a, executors: 3}]
  tasks:
    - {id: older, priority: background, preemptible: true, submit: 0, duration: 1000}
    - {id: newer, priority: background, preemptible: true, submit: 1, duration: 1000}
    - {id: low, priority: low, preemptible: true, submit: 2, duration: 1000}
    - {id: urgent, priority: urgent, submit: 10, duration: 100}
expect: {preempted: [newer]}
---
about: "While victims clean up."
cleanUpSeconds: 30
scenario:
  policy: {preemption: priority}
  agents: [{name: a}]
  tasks:
    - {id: victim, priority: background, preemptible: true, submit: 0, duration: 1000}
    - {id: urgent, priority: urgent, submit: 10, duration: 100}
expect: {start: {urgent: 100}, preempted: [victim]}
---
about: A pattern matches a branch whose slash is encoded in its job's name.
scenario:
  policy: {rules: [{jobs: "**/release/*", priority: urgent}, {jobs: "app/*", priority: high}]}
  agents: [{name: a}]
  tasks:
    - {id: other, job: lib/main, duration: 10}
    - {id: feature, job: app/feature%2Fx, duration: 10}
    - {id: release, job: app/release%2F1.0, duration: 10}
expect: {start: {release: 0, feature: 10, other: 20}}
---
about: A rule for users takes a build from the command line too, unless an earlier rule for that has taken it.
scenario:
  policy:
    rules: [{jobs: apart, cause: cli, priority: 5}, {jobs: "**", cause: user, priority: 1}]
  agents: [{name: a}]
  tasks:
    - {id: apart, job: apart, cause: cli, duration: 10}
    - {id: timer, job: other, cause: timer, duration: 10}
    - {id: user, job: other, cause: cli, duration: 10}
expect: {start: {user: 0, timer: 10, apart: 20}}
