# The demo's agents and policy. examples/farm.yaml describes the same farm to the simulator.
jenkins:
  systemMessage: "Fairlane demo. Hover over an item in the build queue to see why it waits."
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
        labelString: linux-small
        numExecutors: 4
        remoteFS: "${JENKINS_HOME}/agents/linux-3"
        launcher: inbound
        nodeProperties:
          - fairlane:
              maxLoad: 4
    - permanent:
        name: perf-1
        labelString: bare-metal
        numExecutors: 2
        remoteFS: "${JENKINS_HOME}/agents/perf-1"
        launcher: inbound
unclassified:
  location:
    url: "${DEMO_URL}"
  fairlane:
    preemption: priority
    preemptAfterSeconds: 10
    pools:
      - name: linux
        labels: linux-big linux-small
        maxLoad: 8
      - name: perf
        labels: bare-metal
        owner: data
    teams:
      - name: web
        jobs: "web/**"
        weight: 2
        bestPriority: high
      - name: data
        jobs: "data/**"
        bestPriority: high
      - name: ops
        jobs: "ops/**"
    rules:
      - jobs: "**/nightly"
        priority: background
