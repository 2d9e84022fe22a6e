about: a binding priority wins, also over an earlier rule that does not bind
scenario:
  policy: {rules: [{jobs: '**', priority: 2}, {branch: pull_request, priority: low, binding: true}]}
  agents: [{name: a}]
  tasks:
    - {id: filler, duration: 100}
    - {id: pr, job: app/PR-1, branch: pull_request, priority: urgent, duration: 100, submit: 1}
    - {id: main, job: app/main, priority: normal, duration: 100, submit: 2}
expect:
  start: {main: 100, pr: 200}
---
about: a scan's builds can be made background work, and a rule for scm covers them
scenario:
  policy: {rules: [{cause: indexing, priority: background}, {cause: scm, load: 2}]}
  agents: [{name: a, executors: 2, maxLoad: 2}]
  tasks:
    - {id: scanned1, job: app/one, cause: indexing, duration: 100}
    - {id: scanned2, job: app/two, cause: indexing, duration: 100}
    - {id: pushed, job: app/three, cause: scm, duration: 100, submit: 1}
expect:
  start: {scanned1: 0, pushed: 100, scanned2: 200}
---
about: maxBuilds counts for each value of the named parameters, beside the job's own
scenario:
  policy: {rules: [{jobs: deploy, maxBuilds: 1, maxBuildsPer: TARGET}, {jobs: deploy, maxBuilds: 2}]}
  agents: [{name: a, executors: 9}]
  tasks:
    - {id: live1, build: first, job: deploy, parameters: {TARGET: live, NOTE: x}, duration: 100}
    - {id: beside, build: first, job: deploy, parameters: {TARGET: live, NOTE: x}, duration: 100}
    - {id: live2, job: deploy, parameters: {TARGET: live, NOTE: y}, duration: 100, submit: 1}
    - {id: test, job: deploy, parameters: {TARGET: test}, duration: 500, submit: 2}
    - {id: demo, job: deploy, parameters: {TARGET: demo}, duration: 100, submit: 3}
    - {id: live3, job: deploy, parameters: {TARGET: live}, duration: 100, submit: 1, maxWaitSeconds: 0.5}
expect:
  start: {beside: 0, test: 2, live2: 100, demo: 200}
  unstarted: [live3]
  reasonMentions: {live3: maxBuilds 1 for the same TARGET}
---
about: a pool is lent only to the teams that it lists, and to those below them
scenario:
  policy:
    teams: [{name: ios, jobs: 'ios/**'}, {name: product}, {name: web, parent: product, jobs: 'web/**'}]
    pools: [{name: macs, labels: mac, owner: ios, lendTo: product}]
  agents: [{name: mac, executors: 3}, {name: linux}]
  tasks:
    - {id: owner, job: ios/x, label: macs, duration: 100}
    - {id: listed, job: web/x, label: macs, duration: 100}
    - {id: stranger, job: data/x, label: macs, duration: 100}
    - {id: any1, job: data/x, duration: 100}
    - {id: any2, job: data/x, duration: 100}
    - {id: any3, job: data/x, duration: 100, maxWaitSeconds: 10}
expect:
  start: {owner: 0, listed: 0, any2: 100}
  agent: {any1: linux, any2: linux}
  unstarted: [stranger, any3]
  reasonMentions: {stranger: 'can never start: pool macs is not lent to its team', any3: idle executors are in pool macs}
---
about: outside its owner's hours a pool is open to all
scenario:
  policy:
    teams: [{name: ios, jobs: 'ios/**'}]
    pools: [{name: macs, labels: mac, owner: ios, lendTo: ios, hours: '* 0 * * *'}]
  agents: [{name: mac}]
  tasks: [{id: stranger, job: data/x, duration: 100}]
expect:
  start: {stranger: 3600}
