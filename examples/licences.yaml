# Two licences, a rig, a Mac that is the release team's by day, and a booking.
start: 2026-12-28 08:30
timeZone: Europe/Berlin
policy:
  resources:
    - {name: matlab, total: 2}
    - {name: rig}
  teams:
    - {name: release, jobs: "release/**"}
  pools:
    - {name: macs, labels: mac, owner: release, keepIdle: 1, hours: "* 9-17 * * 1-5"}
  bookings:
    - {labels: lab, hours: "0-29 9 * * 1"}
agents:
  - {name: lab, labels: linux, executors: 2, resources: {rig: 1}}
  - {name: mac-1, labels: mac, executors: 2}
clouds:
  - {name: k8s, labels: linux, maxAgents: 2, startSeconds: 30}
tasks:
  - {id: model, job: controls/model, label: linux, duration: 900, estimate: 900, resources: {matlab: 1}}
  - {id: sweep, job: controls/sweep, label: linux, submit: 60, duration: 600, estimate: 600, resources: {matlab: 2}}
  - {id: soak, job: controls/soak, submit: 120, duration: 2400, estimate: 2400, resources: {rig: 1}}
  - {id: app-1, job: mobile/app, label: mac, submit: 1900, duration: 1200, maxBuilds: 2}
  - {id: app-2, job: mobile/app, label: mac, submit: 1910, duration: 1200, maxWaitSeconds: 600}
  - {id: ship, job: release/ship, label: mac, submit: 2000, duration: 300, prefer: mac-1}
