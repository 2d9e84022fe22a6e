package io.jenkins.plugins.fairlane.engine.snapshot;

/**
 * The run that owns tasks.
 *
 * @param sequence orders builds that began at the same time
 * @param superseded whether a newer revision of its pull request has a build
 * @param holdsLock whether it holds a lock that another build waits for; only said of a superseded one
 */
public record Build(String id, double began, long sequence, boolean superseded, boolean holdsLock) {
    public Build(String id, double began, long sequence) {
        this(id, began, sequence, false, false);
    }

    public Build asSuperseded(boolean withLock) {
        return new Build(id, began, sequence, true, withLock);
    }
}
