about: folders share level by level, and a folder's own jobs count as one more child
scenario:
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: deep1, job: acme/web/app/main, duration: 100}
    - {id: deep2, job: acme/web/api/main, duration: 100}
    - {id: deep3, job: acme/web/docs/main, duration: 100}
    - {id: deep4, job: acme/web/shop/main, duration: 100}
    - {id: own1, job: acme/report, duration: 100}
    - {id: own2, job: acme/backup, duration: 100}
    - {id: own3, job: acme/audit, duration: 100}
expect:
  runningAt: {1: {deep: 2, own: 2}}
---
about: branches share nothing among themselves
scenario:
  agents: [{name: a}]
  tasks:
    - {id: first, job: acme/app/main, duration: 100}
    - {id: second, job: acme/app/main, duration: 100, submit: 1}
    - {id: other, job: acme/app/PR-1, duration: 100, submit: 2}
expect:
  start: {second: 100, other: 200}
---
about: a declared team's jobs stay one queue
scenario:
  policy: {teams: [{name: acme, jobs: 'acme/**'}]}
  agents: [{name: a}]
  tasks:
    - {id: first, job: acme/data/main, duration: 100}
    - {id: second, job: acme/data/main, duration: 100, submit: 1}
    - {id: web, job: acme/web/main, duration: 100, submit: 2}
expect:
  start: {second: 100, web: 200}
---
about: a team may bear the name of a folder that it does not hold all of
scenario:
  policy: {teams: [{name: acme/web, jobs: acme/web/main, maxExecutors: 1}]}
  agents: [{name: a, executors: 3}]
  tasks:
    - {id: main1, job: acme/web/main, duration: 100}
    - {id: main2, job: acme/web/main, duration: 100}
    - {id: pr1, job: acme/web/PR-1, duration: 100}
    - {id: pr2, job: acme/web/PR-2, duration: 100}
expect:
  runningAt: {1: {main: 1, pr: 2}}
---
about: repositories take turns although one asks for a narrower label, and another folder waits elsewhere
scenario:
  agents: [{name: a, labels: linux docker}, {name: b, labels: linux}, {name: mac}]
  tasks:
    - {id: steady, job: acme/steady/main, label: b, duration: 1000}
    - {id: flood1, job: acme/flood/PR-1, label: docker, duration: 100}
    - {id: flood2, job: acme/flood/PR-2, label: docker, duration: 100}
    - {id: calm, job: acme/calm/main, label: linux, duration: 100, submit: 1}
    - {id: ios1, job: ios/app, label: mac, duration: 1000}
    - {id: ios2, job: ios/app, label: mac, duration: 100}
expect:
  start: {calm: 100, flood2: 200}
---
about: weights hold at each level
scenario:
  policy:
    teams:
      - {name: product, weight: 3}
      - {name: web, parent: product, jobs: 'web/**', weight: 2}
      - {name: app, parent: product, jobs: 'app/**'}
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: ops1, job: ops/x, duration: 100}
    - {id: ops2, job: ops/x, duration: 100}
    - {id: app1, job: app/x, duration: 100}
    - {id: app2, job: app/x, duration: 100}
    - {id: web1, job: web/x, duration: 100}
    - {id: web2, job: web/x, duration: 100}
    - {id: web3, job: web/x, duration: 100}
expect:
  runningAt: {1: {ops: 1, app: 1, web: 2}}
---
about: caps hold at each level
scenario:
  policy:
    teams:
      - {name: web, parent: product, jobs: 'web/**', maxExecutors: 1}
      - {name: app, parent: product, jobs: 'app/**'}
      - {name: product, maxExecutors: 3}
  agents: [{name: a, executors: 8}]
  tasks:
    - {id: web1, job: web/x, duration: 100}
    - {id: web2, job: web/x, duration: 100}
    - {id: app1, job: app/x, duration: 100}
    - {id: app2, job: app/x, duration: 100}
    - {id: app3, job: app/x, duration: 100, maxWaitSeconds: 10}
expect:
  runningAt: {1: {web: 1, app: 2}}
  unstarted: [app3]
  reasonMentions: {app3: team product has reached maxExecutors 3}
---
about: a team has its parent's best priority, and owns its pools
scenario:
  policy:
    teams: [{name: product, bestPriority: normal}, {name: web, parent: product, jobs: 'web/**'}]
    pools: [{name: own, labels: b, owner: product}]
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: home, job: web/x, duration: 1000}
    - {id: running, job: ops/x, duration: 100, submit: 1}
    - {id: claimed, job: web/x, duration: 100, submit: 2, priority: urgent}
    - {id: high, job: ops/x, duration: 100, submit: 3, priority: high}
expect:
  agent: {home: b}
  start: {high: 101, claimed: 201}
---
about: a repository preempts a sibling until they are even
scenario:
  policy: {preemption: always, preemptAfterSeconds: 0}
  agents: [{name: a, executors: 3}]
  tasks:
    - {id: data1, job: acme/data/PR-1, duration: 1000, preemptible: true, minAgents: 0}
    - {id: data2, job: acme/data/PR-2, duration: 1000, preemptible: true, minAgents: 0}
    - {id: data3, job: acme/data/PR-3, duration: 1000, preemptible: true, minAgents: 0}
    - {id: web1, job: acme/web/main, duration: 1000, submit: 10}
    - {id: web2, job: acme/web/main, duration: 1000, submit: 10}
expect:
  preempted: [data3]
  runningAt: {11: {data: 2, web: 1}}
---
about: a new repository takes nothing from another folder that is within its share
scenario:
  policy: {preemption: always, preemptAfterSeconds: 0}
  agents: [{name: a, executors: 4}]
  tasks:
    - {id: solo1, job: solo/app, duration: 1000, preemptible: true, minAgents: 0}
    - {id: solo2, job: solo/app, duration: 1000, preemptible: true, minAgents: 0}
    - {id: x, job: acme/x/main, duration: 1000}
    - {id: y, job: acme/y/main, duration: 1000}
    - {id: z, job: acme/z/main, duration: 100, submit: 10}
expect:
  start: {z: 1000}
---
about: the repository that is furthest above its share gives way
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  agents: [{name: a, executors: 3}]
  tasks:
    - {id: big1, job: acme/big/PR-1, duration: 1000, preemptible: true}
    - {id: big2, job: acme/big/PR-2, duration: 1000, preemptible: true, submit: 1}
    - {id: small, job: acme/small/PR-1, duration: 1000, preemptible: true, submit: 2}
    - {id: urgent, job: ops/fix, duration: 10, priority: 1, submit: 10}
expect:
  preempted: [big2]
---
about: a priority that a repository gives itself lapses while another has waited an hour
scenario:
  agents: [{name: a}]
  tasks:
    - {id: loud1, job: acme/loud/PR-1, duration: 4000, priority: urgent}
    - {id: loud2, job: acme/loud/PR-2, duration: 4000, priority: urgent}
    - {id: quiet, job: acme/quiet/main, duration: 10, submit: 1}
expect:
  start: {quiet: 4000}
