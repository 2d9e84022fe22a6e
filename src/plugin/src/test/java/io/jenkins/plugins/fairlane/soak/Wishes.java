package io.jenkins.plugins.fairlane.soak;

/**
 * What a job of the soak run asks for besides an executor and load.
 *
 * @param licences of a resource that has a total
 * @param emulator whether it needs the one that each agent has
 * @param prefersWindows for {@link #PREFER_SECONDS}
 * @param givesUp after {@link #MAX_WAIT_SECONDS}, which its script catches
 */
record Wishes(int licences, boolean emulator, int maxBuilds, boolean prefersWindows, boolean givesUp) {
    static final Wishes NONE = new Wishes(0, false, Integer.MAX_VALUE, false, false);
    static final int PREFER_SECONDS = 20;
    static final int MAX_WAIT_SECONDS = 45;

    /** Only a policy declares resources. */
    Wishes withoutResources() {
        return new Wishes(0, false, maxBuilds, prefersWindows, givesUp);
    }

    /** To follow other options, in Groovy as in YAML. */
    String options() {
        return (licences > 0 || emulator
                        ? ", resources: 'licence: %d, emulator: %d'".formatted(licences, emulator ? 1 : 0)
                        : "")
                + (maxBuilds == Integer.MAX_VALUE ? "" : ", maxBuilds: " + maxBuilds)
                + (prefersWindows ? ", prefer: 'windows', preferSeconds: " + PREFER_SECONDS : "")
                + (givesUp ? ", maxWaitSeconds: " + MAX_WAIT_SECONDS : "");
    }

    String around(String script) {
        return givesUp
                ? "try { %s } catch (hudson.AbortException e) { if (!e.message.contains('maxWaitSeconds')) { throw e } }"
                        .formatted(script)
                : script;
    }
}
