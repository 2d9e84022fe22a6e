// Arrives after the web team's flood, and still gets its team's share of the pool.
def tables = [:]
for (int table = 1; table <= 6; table++) {
    tables["table-${table}"] = { node('linux') { sleep 30 } }
}
sleep 20
withFairlane(load: 2, estimate: 30) {
    parallel tables
}
