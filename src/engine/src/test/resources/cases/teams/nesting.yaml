about: a block that is known to nest leaves an executor for its nested task, which other work may use meanwhile
scenario:
  agents: [{name: a, executors: 2}]
  tasks:
    - {id: known, job: app/main, duration: 1}
    - {id: knownInner, build: known, job: app/main, block: node, parent: known, duration: 1}
    - {id: first, job: app/PR-1, duration: 1, submit: 100}
    - {id: firstInner, build: first, job: app/PR-1, block: node, parent: first, delay: 20, duration: 10}
    - {id: second, job: app/PR-2, duration: 1, submit: 100}
    - {id: secondInner, build: second, job: app/PR-2, block: node, parent: second, delay: 20, duration: 10}
    - {id: hurried, job: app/PR-3, duration: 1, submit: 100, maxWaitSeconds: 2}
    - {id: plain, job: app/lint, block: lint, duration: 5, submit: 105}
expect:
  start: {first: 100, plain: 105, firstInner: 120, second: 130, secondInner: 150}
  unstarted: [hurried]
  reasonMentions: {hurried: known to start nested tasks}
---
about: nothing is held back where the nested tasks have agents of their own
scenario:
  agents: [{name: linux, executors: 2}, {name: mac}]
  tasks:
    - {id: known, job: app, label: linux, duration: 1}
    - {id: knownInner, build: known, job: app, block: node, label: mac, parent: known, duration: 1}
    - {id: first, job: app, label: linux, duration: 1, submit: 100}
    - {id: firstInner, build: first, job: app, block: node, label: mac, parent: first, duration: 10}
    - {id: second, job: app, label: linux, duration: 1, submit: 100}
    - {id: secondInner, build: second, job: app, block: node, label: mac, parent: second, duration: 10}
expect:
  start: {first: 100, second: 100, secondInner: 110}
---
about: a block that could run anywhere keeps off the one agent that its nested task needs
scenario:
  agents: [{name: a, labels: mac}, {name: b}]
  tasks:
    - {id: known, job: app, label: b, duration: 1}
    - {id: knownInner, build: known, job: app, block: node, label: mac, parent: known, duration: 1}
    - {id: filler, label: b, duration: 200, submit: 50}
    - {id: outer, job: app, duration: 1, submit: 100}
    - {id: inner, build: outer, job: app, block: node, label: mac, parent: outer, duration: 10}
expect:
  agent: {outer: b}
  start: {inner: 250}
---
about: two jobs that nest into each other's agents take turns
scenario:
  agents: [{name: linux}, {name: mac}]
  tasks:
    - {id: x, job: x, label: linux, duration: 1}
    - {id: xInner, build: x, job: x, block: node, label: mac, parent: x, duration: 1}
    - {id: y, job: y, label: mac, duration: 1, submit: 10}
    - {id: yInner, build: y, job: y, block: node, label: linux, parent: y, duration: 1}
    - {id: x2, job: x, label: linux, duration: 1, submit: 100}
    - {id: x2Inner, build: x2, job: x, block: node, label: mac, parent: x2, delay: 5, duration: 10}
    - {id: y2, job: y, label: mac, duration: 1, submit: 101}
    - {id: y2Inner, build: y2, job: y, block: node, label: linux, parent: y2, duration: 10}
expect:
  start: {x2Inner: 105, y2: 115, y2Inner: 115}
---
about: a block that asks for its own agent again leaves an executor on that agent
scenario:
  agents: [{name: a, executors: 2, labels: x}, {name: b, executors: 2, labels: x, offline: [[50, 1000]]}, {name: c}]
  tasks:
    - {id: known, job: app, label: b, duration: 1}
    - {id: knownInner, build: known, job: app, block: node, label: b, parent: known, duration: 1}
    - {id: first, job: app, label: x, duration: 1, submit: 100}
    - {id: firstInner, build: first, job: app, block: node, label: a, parent: first, delay: 5, duration: 10}
    - {id: second, job: app, label: x, duration: 1, submit: 100}
    - {id: secondInner, build: second, job: app, block: node, label: a, parent: second, delay: 5, duration: 10}
expect:
  start: {first: 100, second: 115}
---
about: a block starts if no wait could find its nested task an executor, since it may have none this time
scenario:
  agents: [{name: a}, {name: b, offline: [[50, 1000]]}]
  tasks:
    - {id: known, job: app, duration: 1}
    - {id: knownInner, build: known, job: app, block: node, parent: known, duration: 1}
    - {id: alone, job: app, duration: 10, submit: 100}
expect:
  start: {alone: 100}
---
about: pods that start pods leave a slot of their cloud
scenario:
  clouds: [{name: k8s, labels: pod, maxAgents: 2}]
  tasks:
    - {id: known, job: app, label: pod, duration: 1}
    - {id: knownInner, build: known, job: app, block: node, label: pod, parent: known, duration: 1}
    - {id: first, job: app, label: pod, duration: 1, submit: 100}
    - {id: firstInner, build: first, job: app, block: node, label: pod, parent: first, delay: 5, duration: 10}
    - {id: second, job: app, label: pod, duration: 1, submit: 100}
    - {id: secondInner, build: second, job: app, block: node, label: pod, parent: second, delay: 5, duration: 10}
expect:
  start: {first: 100, second: 115, secondInner: 120}
