# A JCasC file: the policy of farm.yaml, with aging in place of preemption.
#   bin/fairlane compare examples/farm.yaml --policy examples/no-preemption.yaml
jenkins:
  numExecutors: 0
unclassified:
  fairlane:
    agingSeconds: 600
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
