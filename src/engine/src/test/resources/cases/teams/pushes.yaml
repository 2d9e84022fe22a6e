about: a replay of an old revision supersedes nothing, and is not superseded by what came before it
scenario:
  agents: [{name: a}]
  tasks:
    - {id: filler, job: app/main, duration: 100}
    - {id: old, job: app/PR-1, branch: pull_request, revision: r1, duration: 100, submit: 1}
    - {id: new, job: app/PR-1, branch: pull_request, revision: r2, duration: 100, submit: 2}
    - {id: replay, job: app/PR-1, branch: pull_request, revision: r1, duration: 100, submit: 3}
expect:
  start: {new: 100, replay: 200, old: 300}
---
about: only a pull request's builds are superseded, and a rule can keep them their place
scenario:
  policy: {rules: [{jobs: app/PR-1, superseded: keep}]}
  agents: [{name: a}]
  tasks:
    - {id: filler, job: app/main, duration: 100}
    - {id: main1, job: app/main, branch: primary, revision: r1, duration: 100, submit: 1}
    - {id: kept1, job: app/PR-1, branch: pull_request, revision: r1, duration: 100, submit: 2}
    - {id: main2, job: app/main, branch: primary, revision: r2, duration: 100, submit: 3}
    - {id: kept2, job: app/PR-1, branch: pull_request, revision: r2, duration: 100, submit: 4}
expect:
  start: {main1: 100, kept1: 200, main2: 300, kept2: 400}
---
about: a build stays superseded for its later stages, also once the newer one has ended
scenario:
  agents: [{name: a}, {name: b}]
  tasks:
    - {id: compile, build: old, job: app/PR-1, branch: pull_request, revision: r1, label: a, duration: 100}
    - {id: test, build: old, job: app/PR-1, branch: pull_request, revision: r1, label: b, duration: 10, after: compile}
    - {id: new, job: app/PR-1, branch: pull_request, revision: r2, label: b, duration: 10, submit: 1}
    - {id: filler, job: app/main, label: b, duration: 100, submit: 50}
    - {id: other, job: app/PR-2, label: b, duration: 100, submit: 140}
expect:
  start: {other: 150, test: 250}
---
about: a superseded build is passed only by those that begin within a day
scenario:
  agents: [{name: a}]
  tasks:
    - {id: filler, job: app/main, duration: 90000}
    - {id: old, job: app/PR-1, branch: pull_request, revision: r1, duration: 10, estimate: 10, submit: 1}
    - {id: new, job: app/PR-1, branch: pull_request, revision: r2, duration: 10, estimate: 10, submit: 86000}
    - {id: late, job: app/PR-2, duration: 10, estimate: 10, submit: 86500}
expect:
  start: {new: 90000, old: 90010, late: 90020}
---
about: a superseded build keeps its place while another waits for the executor around its task
scenario:
  agents: [{name: linux}, {name: mac, executors: 2}]
  tasks:
    - {id: filler, job: app/main, label: mac, duration: 100}
    - {id: outer, build: old, job: app/PR-1, branch: pull_request, revision: r1, label: linux, duration: 1, submit: 1}
    - {id: inner1, build: old, job: app/PR-1, block: one, label: mac, duration: 1000, parent: outer}
    - {id: inner2, build: old, job: app/PR-1, block: two, label: mac, duration: 100, parent: outer}
    - {id: new, job: app/PR-1, branch: pull_request, revision: r2, label: linux, duration: 10, submit: 20}
    - {id: other, job: app/PR-2, label: mac, duration: 100, submit: 30}
expect:
  start: {inner2: 100, other: 200}
---
about: it goes last where nobody does
scenario:
  agents: [{name: linux}, {name: spare}, {name: mac, executors: 2}]
  tasks:
    - {id: filler, job: app/main, label: mac, duration: 100}
    - {id: outer, build: old, job: app/PR-1, branch: pull_request, revision: r1, label: linux, duration: 1, submit: 1}
    - {id: inner1, build: old, job: app/PR-1, block: one, label: mac, duration: 1000, parent: outer}
    - {id: inner2, build: old, job: app/PR-1, block: two, label: mac, duration: 100, parent: outer}
    - {id: new, job: app/PR-1, branch: pull_request, revision: r2, label: spare, duration: 10, submit: 20}
    - {id: other, job: app/PR-2, label: mac, duration: 100, submit: 30}
expect:
  start: {other: 100, inner2: 200}
---
about: a rule cancels what runs, what waits and what is still to come
scenario:
  policy: {rules: [{branch: pull_request, superseded: cancel}]}
  agents: [{name: a}]
  tasks:
    - {id: runs, build: old, job: app/PR-1, branch: pull_request, revision: r1, duration: 100}
    - {id: waits, build: old, job: app/PR-1, branch: pull_request, revision: r1, duration: 100}
    - {id: later, build: old, job: app/PR-1, branch: pull_request, revision: r1, duration: 100, after: runs}
    - {id: new, job: app/PR-1, branch: pull_request, revision: r2, duration: 100, submit: 10}
expect:
  start: {runs: 0, new: 10}
  unstarted: [waits, later]
  reasonMentions: {waits: a newer push superseded its build}
