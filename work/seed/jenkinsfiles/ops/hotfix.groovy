// Urgent, and arrives when the pool is full: test shards are preempted for it, and run again later.
@Priority('urgent') _

sleep 35
withFairlane(load: 4) {
    node('linux') { sleep 20 }
}
