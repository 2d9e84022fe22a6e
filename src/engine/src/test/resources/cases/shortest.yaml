about: the build with less work waiting goes first, and its longest task first
scenario:
  agents: [{name: a}]
  tasks:
    - {id: running, duration: 100}
    - {id: long, duration: 500, estimate: 500, submit: 1}
    - {id: brief, build: b, duration: 10, estimate: 10, submit: 2}
    - {id: longer, build: b, duration: 50, estimate: 50, submit: 2}
expect:
  start: {longer: 100, brief: 150, long: 160}
---
about: a long build is passed only by those that begin within twice its work
scenario:
  agents: [{name: a}]
  tasks:
    - {id: running, duration: 1000}
    - {id: long, duration: 100, estimate: 100, submit: 1}
    - {id: inTime, duration: 10, estimate: 10, submit: 180}
    - {id: tooLate, duration: 10, estimate: 10, submit: 182}
expect:
  start: {inTime: 1000, long: 1010, tooLate: 1110}
---
about: priorities and shares come before the shorter build
scenario:
  agents: [{name: a, executors: 2}]
  tasks:
    - {id: holder, job: red/a, duration: 1000}
    - {id: running, job: red/a, duration: 100}
    - {id: short, job: red/b, duration: 10, estimate: 10, submit: 1}
    - {id: otherTeam, job: blue/c, duration: 100, estimate: 100, submit: 2}
    - {id: urgent, job: red/d, duration: 200, estimate: 200, submit: 3, priority: 1}
expect:
  start: {urgent: 100, otherTeam: 300, short: 400}
---
about: a build below a minAgents of more than one goes first, until it has them
scenario:
  agents: [{name: a, executors: 3}]
  tasks:
    - {id: short1, build: s, duration: 10, estimate: 10}
    - {id: short2, build: s, duration: 10, estimate: 10}
    - {id: wide1, build: w, duration: 100, estimate: 100, minAgents: 2}
    - {id: wide2, build: w, duration: 100, estimate: 100, minAgents: 2}
    - {id: wide3, build: w, duration: 100, estimate: 100, minAgents: 2}
expect:
  start: {wide1: 0, wide2: 0, short1: 0, short2: 10, wide3: 20}
---
about: within a team, only a build below such a minAgents preempts at equal priority
scenario:
  policy: {preemption: always, preemptAfterSeconds: 10}
  agents: [{name: a, executors: 3}]
  tasks:
    - {id: wide1, build: w, duration: 1000, preemptible: true}
    - {id: wide2, build: w, duration: 1000, preemptible: true}
    - {id: wide3, build: w, duration: 1000, preemptible: true}
    - {id: plain, duration: 10, submit: 1}
    - {id: minimum, duration: 10, submit: 100, minAgents: 2}
expect:
  preempted: [wide3]
  start: {minimum: 110}
---
about: strict order stays by arrival unless the policy names another buildOrder
scenario:
  policy: {backfill: none}
  agents: [{name: a}]
  tasks:
    - {id: long, duration: 100, estimate: 100}
    - {id: short, duration: 10, estimate: 10}
expect:
  start: {long: 0, short: 100}
---
about: a new pull request starts from its siblings' history, and a job in another kind of folder does not
scenario:
  policy: {teams: [{name: all, jobs: "**"}]}
  agents: [{name: a}]
  tasks:
    - {id: pastLong, job: long/main, duration: 1000}
    - {id: pastShort, job: short/main, duration: 10, submit: 1}
    - {id: pastPlain, job: plain/one, duration: 10, submit: 2}
    - {id: running, duration: 100, submit: 2000}
    - {id: long, job: long/PR-1, duration: 10, submit: 2001}
    - {id: plain, job: plain/two, duration: 10, submit: 2002}
    - {id: short, job: short/some-feature, duration: 10, submit: 2003}
expect:
  start: {short: 2100, plain: 2110, long: 2120}
---
about: a new pull request is backfilled by its siblings' history
scenario:
  policy: {upperBound: 0}
  agents: [{name: a, executors: 4, maxLoad: 4}]
  tasks:
    - {id: past, job: app/main, duration: 10}
    - {id: running, load: 2, duration: 100, estimate: 100, submit: 20}
    - {id: heavy, load: 4, duration: 10, priority: 1, submit: 21}
    - {id: pull, job: app/PR-1, duration: 10, submit: 22}
    - {id: unknown, job: other/PR-1, duration: 10, submit: 22}
expect:
  start: {pull: 22, heavy: 120, unknown: 130}
---
about: a task that is usually brief, but may take far longer than the mean task, makes no counted overtake
scenario:
  agents: [{name: a, executors: 4, maxLoad: 4}]
  tasks:
    - {id: past, job: erratic, duration: 10}
    - {id: running, load: 2, duration: 100, estimate: 100, submit: 20}
    - {id: heavy, load: 4, duration: 10, priority: 1, submit: 21}
    - {id: erratic, job: erratic, duration: 5000, estimate: 5000, submit: 22}
expect:
  start: {heavy: 120, erratic: 130}
