package io.jenkins.plugins.fairlane.notice;

import hudson.Extension;
import hudson.model.Computer;
import hudson.model.ComputerPanelBox;
import hudson.model.Node;
import io.jenkins.plugins.fairlane.page.HoldRow;
import io.jenkins.plugins.fairlane.page.Holds;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.Stapler;

/** In the side panel of an agent's pages: the holds that close it, now or later. */
@Extension
@Restricted(NoExternalUse.class)
public final class AgentHolds extends ComputerPanelBox {

    /** Jenkins shares one box between all requests, so the computer that it sets may be another request's. */
    public List<HoldRow> rows() {
        Computer shown = Stapler.getCurrentRequest2().findAncestorObject(Computer.class);
        Node agent = shown == null ? null : shown.getNode();
        return agent == null ? List.of() : new Holds().on(agent);
    }
}
