about: A resource's total holds across agents, and the better priority gets it first.
scenario:
  policy: {resources: [{name: rig, total: 1}]}
  agents: [{name: a, executors: 2}, {name: b, executors: 2}]
  tasks:
    - {id: first, duration: 100, resources: {rig: 1}}
    - {id: nightly, submit: 10, duration: 100, priority: background, resources: rig}
    - {id: release, submit: 20, duration: 100, priority: urgent, resources: [Rig]}
    - {id: plain, submit: 30, duration: 100}
expect: {start: {release: 100, nightly: 200, plain: 30}}
---
about: An agent's own amount wins over its pool's, and that over perAgent.
scenario:
  policy:
    resources: [{name: emulator, perAgent: 1}]
    pools: [{name: big, labels: big, resources: {emulator: 2}}]
  agents:
    - {name: a, executors: 9}
    - {name: b, executors: 9, labels: big}
    - {name: c, executors: 9, labels: big, resources: {emulator: 3}}
  tasks:
    - {id: t1, duration: 100, resources: emulator}
    - {id: t2, duration: 100, resources: emulator}
    - {id: t3, duration: 100, resources: emulator}
    - {id: t4, duration: 100, resources: emulator}
    - {id: t5, duration: 100, resources: emulator}
    - {id: t6, duration: 100, resources: emulator}
    - {id: t7, duration: 100, resources: emulator}
expect: {loadsAt: {50: [1, 2, 3]}, start: {t7: 100}}
---
about: A request that can never be met says so, and holds nobody back.
scenario:
  policy: {backfill: none, resources: [{name: matlab, total: 2}, {name: rig}]}
  agents: [{name: a, labels: linux}, {name: b, labels: lab, resources: rig}]
  tasks:
    - {id: greedy, duration: 10, resources: {matlab: 3}}
    - {id: lost, duration: 10, label: linux, resources: rig}
    - {id: modest, duration: 10, resources: {matlab: 2, rig: 1}}
expect:
  unstarted: [greedy, lost]
  reasonMentions: {greedy: "needs 3 of resource matlab, whose total is 2", lost: "needs rig: 1, but no agent labelled linux"}
  agent: {modest: b}
  start: {modest: 0}
---
about: A task's unknown resource is refused.
scenario:
  policy: {resources: [{name: matlab, total: 2}]}
  agents: [{name: a}]
  tasks: [{id: t, duration: 10, resources: mathlab}]
expect: {error: "task 't': unknown resource 'mathlab'; the resources are matlab"}
---
about: So is a rule's.
scenario: {policy: {rules: [{jobs: "**", resources: matlab}]}}
expect: {error: "rule '**': unknown resource 'matlab'; the policy declares none"}
---
about: keepIdle needs an owner.
scenario: {policy: {pools: [{name: macs, labels: mac, keepIdle: 1}]}}
expect: {error: "pool 'macs': keepIdle needs an owner"}
---
about: A big request reserves the resource. What ends in time overtakes, and what does not is held back.
scenario:
  policy: {resources: [{name: matlab, total: 3}]}
  agents: [{name: a, executors: 4}, {name: b, executors: 4}]
  tasks:
    - {id: running, duration: 100, estimate: 100, resources: {matlab: 2}}
    - {id: big, submit: 1, duration: 50, estimate: 50, resources: {matlab: 3}}
    - {id: short, submit: 2, duration: 50, estimate: 50, resources: matlab}
    - {id: long, submit: 60, duration: 500, estimate: 500, resources: matlab}
    - {id: other, submit: 60, duration: 500, estimate: 500}
expect: {start: {short: 2, big: 100, long: 150, other: 60}}
---
about: Without estimates, a big request is overtaken only upperBound times.
scenario:
  policy: {upperBound: 2, resources: [{name: matlab, total: 2}]}
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: s1, duration: 100, resources: matlab}
    - {id: big, submit: 1, duration: 10, priority: high, resources: {matlab: 2}}
    - {id: s2, submit: 50, duration: 100, resources: matlab}
    - {id: s3, submit: 90, duration: 100, resources: matlab}
    - {id: s4, submit: 140, duration: 100, resources: matlab}
    - {id: s5, submit: 190, duration: 100, resources: matlab}
expect: {start: {s2: 50, s3: 100, big: 200, s4: 210}}
---
about: FlexPrio bounds the overtakes on a resource too.
scenario:
  policy: {backfill: flexprio, upperBound: 1, resources: [{name: matlab, total: 2}]}
  agents: [{name: a, executors: 4}, {name: b, executors: 4}]
  tasks:
    - {id: s1, duration: 100, resources: matlab}
    - {id: big, submit: 1, duration: 10, resources: {matlab: 2}}
    - {id: s2, submit: 50, duration: 100, resources: matlab}
    - {id: s3, submit: 90, duration: 100, resources: matlab}
expect: {start: {s2: 50, big: 150, s3: 160}}
---
about: Tasks in line for a resource keep no executor idle, even in strict order.
scenario:
  policy: {backfill: none, resources: [{name: rig, total: 1}]}
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: first, duration: 1000, resources: rig}
    - {id: second, submit: 1, duration: 10, resources: rig}
    - {id: plain, submit: 2, duration: 10}
expect: {start: {plain: 2, second: 1000}}
---
about: Nor do they under reserve, while nobody knows when the resource comes free.
scenario:
  policy: {upperBound: 0, resources: [{name: rig, total: 1}]}
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: first, duration: 1000, resources: rig}
    - {id: second, submit: 1, duration: 10, resources: rig}
    - {id: plain, submit: 2, duration: 10}
expect: {start: {plain: 2, second: 1000}}
---
about: A task that waits for its agent keeps its resource from later ones elsewhere.
scenario:
  policy: {upperBound: 0, resources: [{name: rig, total: 1}]}
  agents: [{name: mac}, {name: linux}]
  tasks:
    - {id: busy, label: mac, duration: 100, estimate: 100}
    - {id: release, label: mac, submit: 1, duration: 10, priority: urgent, resources: rig}
    - {id: nightly, label: linux, submit: 2, duration: 500, estimate: 500, resources: rig}
    - {id: quick, label: linux, submit: 3, duration: 50, estimate: 50, resources: rig}
expect: {start: {quick: 3, release: 100, nightly: 110}}
---
about: A holder on another agent is preempted, and its resource is kept for the taker while it cleans up.
cleanUpSeconds: 30
scenario:
  policy: {preemption: priority, resources: [{name: rig, total: 1}]}
  agents: [{name: linux, executors: 2}, {name: mac}]
  tasks:
    - {id: nightly, label: linux, duration: 1000, priority: background, preemptible: true, resources: rig}
    - {id: bystander, label: linux, duration: 1000, priority: background, preemptible: true}
    - {id: release, label: mac, submit: 10, duration: 100, priority: urgent, resources: rig}
    - {id: later, label: mac, submit: 80, duration: 100}
expect: {preempted: [nightly], start: {release: 100, nightly: 200, later: 200}}
---
about: One victim that frees both the executor and the resource is better than two.
scenario:
  policy: {preemption: priority, resources: [{name: matlab, total: 2}]}
  agents: [{name: a, labels: linux}, {name: b, labels: linux}, {name: c}]
  tasks:
    - {id: plain, label: a, duration: 1000, priority: low, preemptible: true}
    - {id: both, label: b, duration: 1000, priority: low, preemptible: true, resources: matlab}
    - {id: away, label: c, submit: 1, duration: 1000, priority: low, preemptible: true, resources: matlab}
    - {id: release, label: linux, submit: 10, duration: 100, priority: urgent, resources: matlab}
expect: {preempted: [both], start: {release: 70}, agent: {release: b}}
---
about: Nobody is stopped for an executor while the taker could not get its resource.
scenario:
  policy: {preemption: priority, resources: [{name: rig, total: 1}]}
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: holder, label: b, duration: 1000, resources: rig}
    - {id: plain, label: a, duration: 500, priority: low, preemptible: true}
    - {id: release, label: a, submit: 10, duration: 100, priority: urgent, resources: rig}
expect: {start: {release: 1000}}
---
about: Nested tasks use what their block holds, one after another, and nobody else's.
scenario:
  policy: {resources: [{name: rig, total: 1}]}
  agents: [{name: a, executors: 9}]
  tasks:
    - {id: outer, duration: 0, resources: rig}
    - {id: one, parent: outer, build: outer, duration: 100, resources: rig}
    - {id: two, parent: outer, build: outer, duration: 100, resources: rig}
    - {id: stranger, duration: 0}
    - {id: its, parent: stranger, build: stranger, duration: 10, resources: rig}
expect: {start: {one: 0, two: 100, its: 200}}
---
about: Nesting does not get a nightly the rig before the release.
scenario:
  policy: {resources: [{name: rig, total: 1}]}
  agents: [{name: a, executors: 9}]
  tasks:
    - {id: holder, duration: 100, resources: rig}
    - {id: nightly, duration: 0, priority: background}
    - {id: stage, parent: nightly, build: nightly, duration: 100, priority: background, resources: rig}
    - {id: release, submit: 10, duration: 100, priority: urgent, resources: rig}
expect: {start: {release: 100, stage: 200}}
---
about: A cloud is asked for no agent whose task would lack its resource.
scenario:
  policy: {resources: [{name: matlab, total: 2}, {name: emulator, perAgent: 1}]}
  clouds: [{name: k8s, startSeconds: 10}]
  tasks:
    - {id: t1, duration: 100, resources: [matlab, emulator]}
    - {id: t2, duration: 100, resources: [matlab, emulator]}
    - {id: t3, duration: 100, resources: [matlab, emulator]}
    - {id: two, duration: 100, resources: {emulator: 2}}
expect: {start: {t2: 10, t3: 120}, unstarted: [two], reasonMentions: {two: "needs emulator: 2"}}
---
about: maxBuilds counts builds, not tasks.
scenario:
  agents: [{name: a, executors: 9}]
  tasks:
    - {id: a1, job: app, build: a, duration: 100, maxBuilds: 2}
    - {id: b1, job: app, build: b, duration: 200, maxBuilds: 2}
    - {id: c1, job: app, build: c, submit: 1, duration: 100, maxBuilds: 2}
    - {id: a2, job: app, build: a, submit: 50, duration: 100, maxBuilds: 2}
    - {id: other, submit: 2, duration: 100, maxBuilds: 1}
expect: {start: {a2: 50, c1: 150, other: 2}}
---
about: A preferred agent is used if it is free, or becomes free in time.
scenario:
  agents: [{name: a, labels: linux, executors: 9}, {name: b, labels: linux ssd}]
  tasks:
    - {id: free, label: linux, prefer: ssd, duration: 100}
    - {id: hasty, label: linux, prefer: ssd, submit: 10, duration: 100}
    - {id: patient, label: linux, prefer: ssd, preferSeconds: 100, submit: 20, duration: 100}
    - {id: too-late, label: linux, prefer: ssd, preferSeconds: 30, submit: 110, duration: 100}
    - {id: nowhere, label: linux, prefer: gpu, preferSeconds: 500, submit: 120, duration: 100}
expect:
  agent: {free: b, hasty: a, patient: b, too-late: a}
  start: {hasty: 10, patient: 100, too-late: 140, nowhere: 120}
---
about: A cloud is asked only once the wait for a preferred agent is over.
scenario:
  agents: [{name: a, labels: linux fixed}]
  clouds: [{name: k8s, labels: linux, startSeconds: 10}]
  tasks:
    - {id: first, label: linux, duration: 1000}
    - {id: second, label: linux, prefer: fixed, preferSeconds: 60, duration: 100}
expect: {start: {second: 70}}
---
about: Only waiting counts towards maxWaitSeconds, and a task that gives up lets its block go.
scenario:
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: long, label: a, duration: 500, maxWaitSeconds: 10}
    - {id: outer, label: b, duration: 0}
    - {id: inner, label: a, parent: outer, build: outer, duration: 10, maxWaitSeconds: 60}
    - {id: follower, parent: outer, after: inner, build: outer, duration: 10}
    - {id: next, label: b, submit: 1, duration: 10}
    - {id: just, label: a, submit: 100, duration: 10, maxWaitSeconds: 400}
expect:
  unstarted: [inner, follower]
  reasonMentions: {inner: "did not start within maxWaitSeconds 60; last reason: waits for an executor", follower: never submitted}
  start: {next: 60, just: 500}
---
about: Preemption makes neither the victim nor the taker time out.
cleanUpSeconds: 30
scenario:
  policy: {preemption: priority}
  agents: [{name: a}]
  tasks:
    - {id: victim, duration: 500, priority: low, preemptible: true, maxWaitSeconds: 10}
    - {id: taker, submit: 10, duration: 100, priority: urgent, maxWaitSeconds: 70}
expect: {preempted: [victim], start: {taker: 100, victim: 200}}
---
about: The start of a cloud's agent is waiting too.
scenario:
  clouds: [{name: k8s, maxAgents: 1, startSeconds: 100}]
  tasks:
    - {id: hasty, duration: 10, maxWaitSeconds: 30}
    - {id: next, duration: 10}
expect: {unstarted: [hasty], reasonMentions: {hasty: "its agent is starting"}, start: {next: 130}}
---
about: keepIdle lets the owner start at once, whichever agent is idle.
scenario:
  policy:
    teams: [{name: release, jobs: "release/**"}]
    pools: [{name: macs, labels: mac, owner: release, keepIdle: 1}]
  agents: [{name: m1, labels: mac}, {name: m2, labels: mac}]
  tasks:
    - {id: b1, label: m2, duration: 100}
    - {id: b2, duration: 100}
    - {id: own, job: release/app, submit: 10, duration: 10, priority: background}
expect: {start: {b1: 0, own: 10, b2: 100}}
---
about: An executor that is kept idle has room for the pool's defaultLoad.
scenario:
  policy:
    teams: [{name: release, jobs: "release/**"}]
    pools: [{name: big, labels: big, maxLoad: 8, defaultLoad: 4, owner: release, keepIdle: 1}]
  agents: [{name: a, labels: big, executors: 8}]
  tasks:
    - {id: b1, duration: 100, load: 3}
    - {id: b2, duration: 100, load: 3}
    - {id: own, job: release/app, submit: 10, duration: 10}
expect: {start: {own: 10, b2: 100}}
---
about: A block in the pool gets a kept executor for its nested task, but one outside does not.
scenario:
  policy:
    teams: [{name: release, jobs: "release/**"}]
    pools: [{name: macs, labels: mac, owner: release, keepIdle: 1}]
  agents: [{name: m, labels: mac, executors: 2}, {name: linux}]
  tasks:
    - {id: inside, label: mac, duration: 0}
    - {id: own-stage, label: mac, parent: inside, build: inside, delay: 50, duration: 50}
    - {id: outside, label: linux, duration: 0}
    - {id: far-stage, label: mac, parent: outside, build: outside, delay: 10, duration: 10}
expect: {start: {own-stage: 50, far-stage: 100}}
---
about: The owner and keepIdle hold only in the pool's hours, in their time zone.
scenario:
  start: 2026-12-28 16:00
  timeZone: Europe/London
  policy:
    teams: [{name: release, jobs: "release/**"}]
    pools: [{name: macs, labels: mac, owner: release, keepIdle: 1, hours: "TZ=Europe/Berlin\n* 9-17 * * 1-5"}]
  agents: [{name: m, labels: mac}]
  tasks:
    - {id: borrower, duration: 100}
    - {id: own, job: release/app, submit: 3650, duration: 100, priority: low}
    - {id: evening, submit: 3660, duration: 100, priority: high}
expect: {start: {borrower: 3600, evening: 3700, own: 3800}}
---
about: Before a booking, only what is expected to end in time starts there.
scenario:
  policy: {bookings: [{labels: a, hours: "10-19 0 * * *"}]}
  agents: [{name: a, executors: 9}]
  tasks:
    - {id: short, duration: 600, estimate: 600}
    - {id: long, duration: 100, estimate: 601}
    - {id: unknown, duration: 10}
    - {id: during, submit: 700, duration: 0, estimate: 0}
    - {id: endless, duration: 10, estimate: 90000}
expect:
  start: {short: 0, long: 1200, unknown: 1200, during: 1200}
  unstarted: [endless]
  reasonMentions: {endless: booked for maintenance}
---
about: A rule's bestPriority lowers what a nightly asks for.
scenario:
  policy: {rules: [{jobs: "**", cause: timer, bestPriority: low}]}
  agents: [{name: a}]
  tasks:
    - {id: first, duration: 100}
    - {id: nightly, submit: 1, duration: 100, priority: urgent, cause: timer}
    - {id: ordinary, submit: 2, duration: 100}
    - {id: by-hand, submit: 3, duration: 100, priority: urgent, cause: user}
expect: {start: {by-hand: 100, ordinary: 200, nightly: 300}}
---
about: A scenario's start may be spelled in any way that has one meaning.
scenario:
  start: 28.12.2026 8:50
  timeZone: europe/berlin
  policy: {bookings: [{labels: a, hours: "* 8 28 12 *"}]}
  agents: [{name: a}]
  tasks: [{id: t, duration: 10}]
expect: {start: {t: 600}}
---
about: One with two meanings is refused.
scenario: {start: 01/02/2026 08:00}
expect: {error: "start must be a time that can be read in one way only"}
