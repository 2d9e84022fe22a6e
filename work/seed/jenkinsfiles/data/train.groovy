// Needs all the load that an agent allows, so one is cleared for it.
sleep 30
withFairlane(load: 40, estimate: 60) {
    node('linux') { sleep 50 }
}
