// Borrows the data team's perf agent while that team has no use for it.
properties([fairlane(preemptible: true)])

node('perf') { sleep 90 }
