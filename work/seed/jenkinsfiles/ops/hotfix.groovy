// Urgent, and arrives when the pool is full: shards of data/backfill are preempted for it.
@Priority('urgent') _
properties([fairlane(load: 20)])

sleep 20
node('linux') { sleep 15 }
