// Sets no option: a rule in the settings makes it light and short, so it fits into gaps.
sleep 25
for (int round = 1; round <= 8; round++) {
    node('linux') { sleep 6 }
    sleep 10
}
