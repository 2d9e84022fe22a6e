# The worked example of docs/concepts.md. Times are seconds.
policy:
  preemption: priority
  buildOrder: oldest # so that only the teams' shares set the first five tasks in order
  pools:
    - {name: linux, labels: big, maxLoad: 8}
agents:
  - {name: linux-1, labels: big, executors: 4}
  - {name: linux-2, labels: big, executors: 4}
tasks:
  - {id: etl-1, job: data/etl, build: "etl#1", label: linux, load: 4, submit: 0, duration: 600, estimate: 600}
  - {id: etl-2, job: data/etl, build: "etl#1", label: linux, load: 4, submit: 0, duration: 360, estimate: 360}
  - {id: etl-3, job: data/etl, build: "etl#1", label: linux, load: 4, submit: 0, duration: 600, estimate: 600}
  - {id: etl-4, job: data/etl, build: "etl#1", label: linux, load: 4, submit: 0, duration: 600, estimate: 600}
  - {id: test, job: web/test, label: linux, load: 4, submit: 0, duration: 240, estimate: 240}
  - {id: link, job: web/link, label: linux, load: 8, submit: 300, duration: 240, estimate: 240}
  - {id: soak, job: data/soak, label: linux, load: 4, submit: 360, duration: 360, estimate: 360, priority: background, preemptible: true}
  - {id: lint, job: web/lint, label: linux, load: 2, submit: 420, duration: 120, estimate: 120}
  - {id: hotfix, job: ops/hotfix, label: linux, load: 4, submit: 660, duration: 180, estimate: 180, priority: urgent}
