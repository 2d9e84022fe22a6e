// Floods the linux pool in the background. Its shards give way to other work and run again; the build stays green.
def shards = [:]
for (int shard = 1; shard <= 12; shard++) {
    shards["shard-${shard}"] = { node('linux') { sleep 90 } }
}
withFairlane(priority: 'background', load: 10, estimate: 120, preemptible: true) {
    parallel shards
}
