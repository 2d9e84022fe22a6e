about: a task waits for its agent to start, and for a slot at the cap
scenario:
  clouds: [{name: k8s, labels: pod, maxAgents: 2, startSeconds: 30}]
  tasks:
    - {id: a, label: pod, duration: 100}
    - {id: b, label: pod, duration: 200}
    - {id: c, label: pod, duration: 10}
    - {id: elsewhere, label: mac, duration: 10}
expect:
  start: {a: 30, b: 30, c: 160}
  agent: {a: "cloud:k8s"}
  unstarted: [elsewhere]
---
about: the next slot goes to the best priority, whatever the labels
scenario:
  clouds: [{name: k8s, labels: a b c, maxAgents: 1}]
  tasks:
    - {id: first, label: a, duration: 100}
    - {id: background, label: b, duration: 100, priority: 5, submit: 1}
    - {id: urgent, label: c, duration: 100, priority: 1, submit: 2}
expect:
  start: {urgent: 100, background: 200}
---
about: teams share a cloud across labels
scenario:
  clouds: [{name: k8s, labels: a b c d, maxAgents: 2}]
  tasks:
    - {id: flood1, job: red/a, label: a, duration: 100}
    - {id: flood2, job: red/b, label: b, duration: 300}
    - {id: flood3, job: red/c, label: c, duration: 100, submit: 1}
    - {id: other, job: blue/d, label: d, duration: 100, submit: 2}
expect:
  start: {other: 100, flood3: 200}
---
about: a team's past use of a cloud counts once its agents are gone
scenario:
  clouds: [{name: k8s, maxAgents: 1}]
  tasks:
    - {id: flood1, job: red/a, duration: 100}
    - {id: flood2, job: red/b, duration: 100, submit: 1}
    - {id: other, job: blue/d, duration: 100, submit: 2}
expect:
  start: {other: 100, flood2: 200}
---
about: an agent that is starting counts against its team's cap
scenario:
  policy: {teams: [{name: red, jobs: "red/**", maxExecutors: 1}]}
  clouds: [{name: k8s, startSeconds: 30}]
  tasks:
    - {id: low, job: red/a, duration: 100}
    - {id: high, job: red/b, duration: 100, priority: 1, submit: 10}
expect:
  start: {low: 30, high: 160}
---
about: an idle agent is used before a cloud is asked
scenario:
  agents: [{name: fixed, labels: linux}]
  clouds: [{name: k8s, labels: linux, startSeconds: 30}]
  tasks:
    - {id: a, label: linux, duration: 100}
    - {id: b, label: linux, duration: 100}
expect:
  start: {a: 0, b: 30}
  agent: {a: fixed, b: "cloud:k8s"}
---
about: a heavy pod is not starved, and a short one is backfilled
scenario:
  policy: {pools: [{name: quota, cloud: k8s, totalLoad: 8}]}
  clouds: [{name: k8s}]
  tasks:
    - {id: running, load: 4, duration: 100, estimate: 100}
    - {id: heavy, load: 8, duration: 50, estimate: 50, submit: 1}
    - {id: long, load: 2, duration: 500, estimate: 500, submit: 2}
    - {id: short, load: 2, duration: 20, estimate: 20, submit: 3}
    - {id: huge, load: 9, duration: 20}
expect:
  start: {short: 3, heavy: 100, long: 150}
  unstarted: [huge]
  reasonMentions: {huge: "needs load 9, but cloud k8s has totalLoad 8"}
---
about: an exclusive task has its own agent, and not the whole cloud
scenario:
  policy: {allocation: exclusive}
  clouds: [{name: k8s, maxAgents: 2}]
  tasks:
    - {id: a, duration: 100, exclusive: true}
    - {id: b, duration: 100}
expect:
  start: {a: 0, b: 0}
---
about: a preempted task gives up its slot, and repeats on a new agent
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  clouds: [{name: k8s, maxAgents: 1, startSeconds: 10}]
  tasks:
    - {id: low, duration: 100, priority: 5, preemptible: true}
    - {id: urgent, duration: 50, priority: 1, submit: 5}
expect:
  preempted: [low]
  start: {urgent: 20, low: 80}
---
about: a cloud stays open while a victim cleans up
cleanUpSeconds: 100
scenario:
  policy: {preemption: priority, preemptAfterSeconds: 0}
  clouds: [{name: k8s, maxAgents: 3}]
  tasks:
    - {id: low, duration: 500, priority: 5, preemptible: true}
    - {id: brief1, duration: 20}
    - {id: brief2, duration: 30}
    - {id: urgent, duration: 500, priority: 1, submit: 5}
    - {id: next, duration: 10, priority: 5, submit: 6}
expect:
  preempted: [low]
  start: {urgent: 20, next: 30}
---
about: a total load needs a cloud
scenario:
  policy: {pools: [{name: quota, labels: pod, totalLoad: 8}]}
expect:
  error: totalLoad needs a cloud
---
about: a pool needs labels or a cloud
scenario:
  policy: {pools: [{name: quota}]}
expect:
  error: labels is missing
---
about: a cloud cannot have an agent's name
scenario:
  agents: [{name: k8s}]
  clouds: [{name: k8s}]
expect:
  error: another cloud or an agent has the same name
---
about: each of a cloud's labels is named in its own task's reason
scenario:
  policy: {resources: [{name: gpu}]}
  clouds: [{name: k8s, labels: first second}]
  tasks:
    - {id: a, label: first, duration: 10, resources: {gpu: 1}}
    - {id: b, label: second, duration: 10, resources: {gpu: 1}}
expect:
  unstarted: [a, b]
  reasonMentions: {a: labelled first, b: labelled second}
---
about: a task that is cancelled as superseded while its agent starts does not run
scenario:
  policy: {rules: [{jobs: "**", superseded: cancel}]}
  clouds: [{name: k8s, startSeconds: 30}]
  tasks:
    - {id: older, job: app/PR-1, branch: pull_request, revision: r1, duration: 100}
    - {id: newer, job: app/PR-1, branch: pull_request, revision: r2, duration: 100, submit: 10}
expect:
  unstarted: [older]
  atMostRunsOn: {"cloud:k8s": 1}
