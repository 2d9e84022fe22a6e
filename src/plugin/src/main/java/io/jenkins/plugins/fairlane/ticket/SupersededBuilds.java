package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Stamps the tickets of builds that a newer push has superseded, those that they have yet to queue too. For the writer. */
@Extension
@Restricted(NoExternalUse.class)
public final class SupersededBuilds {
    /** Whether each holds a lock that another build waits for, by its queue id, which no rename changes. */
    private Map<Long, Boolean> builds = Map.of();

    public static SupersededBuilds get() {
        return ExtensionList.lookupSingleton(SupersededBuilds.class);
    }

    /** @param running all such builds that have not ended */
    public void are(Map<Long, Boolean> running) {
        boolean news = !builds.entrySet().containsAll(running.entrySet());
        builds = running;
        if (news) {
            Ticket.inQueue().forEach(this::mark);
        }
    }

    void mark(Ticket ticket) {
        Boolean holdsLock = builds.isEmpty()
                ? null
                : builds.get(ticket.state().origin().build().sequence());
        if (holdsLock != null) {
            ticket.update(state -> state.supersede(holdsLock));
        }
    }
}
