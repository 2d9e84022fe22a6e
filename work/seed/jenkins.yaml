# The demo's agents and policy. It is the farm of examples/farm.yaml, with times cut to a tenth,
# and one more agent for the organisation folder acme, which needs no policy.
jenkins:
  systemMessage: "Fairlane demo. The build queue says why each item waits."
  numExecutors: 0
  nodes:
    - permanent:
        name: linux-1
        labelString: linux-big
        numExecutors: 4
        remoteFS: "${JENKINS_HOME}/agents/linux-1"
        launcher: inbound
    - permanent:
        name: linux-2
        labelString: linux-big
        numExecutors: 4
        remoteFS: "${JENKINS_HOME}/agents/linux-2"
        launcher: inbound
    - permanent:
        name: linux-3
        labelString: linux-big
        numExecutors: 4
        remoteFS: "${JENKINS_HOME}/agents/linux-3"
        launcher: inbound
    - permanent:
        name: perf-1
        labelString: bare-metal
        numExecutors: 2
        remoteFS: "${JENKINS_HOME}/agents/perf-1"
        launcher: inbound
    - permanent:
        name: ci-1
        labelString: ci
        numExecutors: 2
        remoteFS: "${JENKINS_HOME}/agents/ci-1"
        launcher: inbound
unclassified:
  location:
    url: "${DEMO_URL}"
  fairlane:
    preemption: priority
    preemptAfterSeconds: 6
    pools:
      - {name: linux, labels: linux-big, maxLoad: 40}
      - {name: perf, labels: bare-metal, allocation: exclusive, owner: data}
    teams:
      - {name: web, jobs: "web/**", weight: 2}
      - {name: data, jobs: "data/**"}
      - {name: ops, jobs: "ops/**"}
    rules:
      - {jobs: web/lint, load: 5, estimate: 9}
