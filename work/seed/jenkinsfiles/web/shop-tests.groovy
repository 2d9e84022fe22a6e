// A flood of 24 preemptible shards. It may use the whole pool, but only while nobody else needs it.
def shards = [:]
for (int shard = 1; shard <= 24; shard++) {
    shards["shard-${shard}"] = { node('linux') { sleep 60 } }
}
withFairlane(load: 2, estimate: 60, preemptible: true) {
    parallel shards
}
