# An invented hour on a small farm. A background job floods the linux pool, heavy tasks need whole agents,
# short ones overtake them, and hotfixes preempt.
#   bin/fairlane compare examples/farm.yaml --report report.html
policy:
  preemption: priority
  pools:
    - {name: linux, labels: linux-big, maxLoad: 40}
    - {name: perf, labels: bare-metal, allocation: exclusive, owner: data}
  teams:
    - {name: web, jobs: "web/**", weight: 2}
    - {name: data, jobs: "data/**"}
    - {name: ops, jobs: "ops/**"}
  rules:
    - {jobs: ops/hotfix, priority: urgent, load: 20}
    - {jobs: web/lint, load: 5, estimate: 90}
    - {jobs: web/test, load: 15, estimate: 400}
    - {jobs: data/train, load: 40, estimate: 600}
    - {jobs: data/backfill, priority: background, load: 10, estimate: 1200, preemptible: true}
agents:
  - {name: linux-1, labels: linux-big, executors: 4}
  - {name: linux-2, labels: linux-big, executors: 4}
  - {name: linux-3, labels: linux-big, executors: 4, speed: 0.8}
  - {name: perf-1, labels: bare-metal, executors: 2}
tasks:
  - {id: backfill-1, job: data/backfill, label: linux, submit: 0, duration: 920, build: backfill}
  - {id: backfill-2, job: data/backfill, label: linux, submit: 0, duration: 955, build: backfill}
  - {id: backfill-3, job: data/backfill, label: linux, submit: 0, duration: 852, build: backfill}
  - {id: backfill-4, job: data/backfill, label: linux, submit: 0, duration: 1002, build: backfill}
  - {id: backfill-5, job: data/backfill, label: linux, submit: 0, duration: 1045, build: backfill}
  - {id: backfill-6, job: data/backfill, label: linux, submit: 0, duration: 879, build: backfill}
  - {id: backfill-7, job: data/backfill, label: linux, submit: 0, duration: 846, build: backfill}
  - {id: backfill-8, job: data/backfill, label: linux, submit: 0, duration: 834, build: backfill}
  - {id: backfill-9, job: data/backfill, label: linux, submit: 0, duration: 810, build: backfill}
  - {id: backfill-10, job: data/backfill, label: linux, submit: 0, duration: 1005, build: backfill}
  - {id: backfill-11, job: data/backfill, label: linux, submit: 0, duration: 1081, build: backfill}
  - {id: backfill-12, job: data/backfill, label: linux, submit: 0, duration: 948, build: backfill}
  - {id: data-bench-1, job: data/bench, label: perf, submit: 50, duration: 511}
  - {id: lint-1, job: web/lint, label: linux, submit: 271, duration: 64}
  - {id: hotfix-1, job: ops/hotfix, label: linux, submit: 300, duration: 139}
  - {id: lint-2, job: web/lint, label: linux, submit: 383, duration: 47}
  - {id: train-1, job: data/train, label: linux, submit: 400, duration: 530}
  - {id: test-1, job: web/test, label: linux, submit: 424, duration: 271}
  - {id: web-bench-1, job: web/bench, label: perf, submit: 450, duration: 240}
  - {id: lint-3, job: web/lint, label: linux, submit: 573, duration: 57}
  - {id: test-2, job: web/test, label: linux, submit: 642, duration: 271}
  - {id: lint-4, job: web/lint, label: linux, submit: 723, duration: 48}
  - {id: data-bench-2, job: data/bench, label: perf, submit: 800, duration: 520}
  - {id: lint-5, job: web/lint, label: linux, submit: 909, duration: 45}
  - {id: test-3, job: web/test, label: linux, submit: 940, duration: 275}
  - {id: lint-6, job: web/lint, label: linux, submit: 1072, duration: 43}
  - {id: train-2, job: data/train, label: linux, submit: 1100, duration: 535}
  - {id: test-4, job: web/test, label: linux, submit: 1151, duration: 360}
  - {id: lint-7, job: web/lint, label: linux, submit: 1196, duration: 46}
  - {id: lint-8, job: web/lint, label: linux, submit: 1400, duration: 69}
  - {id: hotfix-2, job: ops/hotfix, label: linux, submit: 1400, duration: 136}
  - {id: web-bench-2, job: web/bench, label: perf, submit: 1400, duration: 217}
  - {id: test-5, job: web/test, label: linux, submit: 1470, duration: 347}
  - {id: lint-9, job: web/lint, label: linux, submit: 1501, duration: 66}
  - {id: data-bench-3, job: data/bench, label: perf, submit: 1550, duration: 511}
  - {id: test-6, job: web/test, label: linux, submit: 1698, duration: 240}
  - {id: lint-10, job: web/lint, label: linux, submit: 1701, duration: 65}
  - {id: train-3, job: data/train, label: linux, submit: 1800, duration: 461}
  - {id: lint-11, job: web/lint, label: linux, submit: 1836, duration: 65}
  - {id: test-7, job: web/test, label: linux, submit: 1957, duration: 313}
  - {id: lint-12, job: web/lint, label: linux, submit: 1997, duration: 46}
  - {id: lint-13, job: web/lint, label: linux, submit: 2150, duration: 49}
  - {id: test-8, job: web/test, label: linux, submit: 2270, duration: 352}
  - {id: data-bench-4, job: data/bench, label: perf, submit: 2300, duration: 618}
  - {id: lint-14, job: web/lint, label: linux, submit: 2318, duration: 60}
  - {id: web-bench-3, job: web/bench, label: perf, submit: 2350, duration: 233}
  - {id: test-9, job: web/test, label: linux, submit: 2479, duration: 348}
  - {id: train-4, job: data/train, label: linux, submit: 2500, duration: 479}
  - {id: hotfix-3, job: ops/hotfix, label: linux, submit: 2500, duration: 172}
  - {id: lint-15, job: web/lint, label: linux, submit: 2515, duration: 63}
  - {id: lint-16, job: web/lint, label: linux, submit: 2674, duration: 67}
  - {id: test-10, job: web/test, label: linux, submit: 2765, duration: 264}
  - {id: lint-17, job: web/lint, label: linux, submit: 2836, duration: 51}
  - {id: lint-18, job: web/lint, label: linux, submit: 2945, duration: 67}
  - {id: test-11, job: web/test, label: linux, submit: 3012, duration: 294}
  - {id: lint-19, job: web/lint, label: linux, submit: 3138, duration: 50}
  - {id: test-12, job: web/test, label: linux, submit: 3296, duration: 276}
  - {id: lint-20, job: web/lint, label: linux, submit: 3302, duration: 52}
