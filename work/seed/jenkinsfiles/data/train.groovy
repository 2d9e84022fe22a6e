// Needs all the load that a big agent allows, so one is drained for it.
sleep 25
withFairlane(load: 8, estimate: 40) {
    node('linux') { sleep 40 }
}
