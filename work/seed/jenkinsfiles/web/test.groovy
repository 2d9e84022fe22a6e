// Competes with data/train at equal priority. The web team has weight 2, so it gets the larger share.
def suites = [:]
for (int suite = 1; suite <= 6; suite++) {
    suites["suite-${suite}"] = { node('linux') { sleep 30 } }
}
sleep 30
withFairlane(load: 15, estimate: 40) {
    parallel suites
}
