package io.jenkins.plugins.fairlane.notice;

import hudson.Extension;
import hudson.model.Computer;
import hudson.model.ComputerPanelBox;
import hudson.model.InvisibleAction;
import io.jenkins.plugins.fairlane.controller.ActionFactory;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.status.FarmStatus.AgentStatus;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.verb.POST;

/** On an agent's page: that it rests, and a button that ends the rest. */
@Restricted(NoExternalUse.class)
public final class AgentRest extends InvisibleAction {
    private static final Logger LOGGER = Logger.getLogger(AgentRest.class.getName());

    private final Computer computer;

    private AgentRest(Computer computer) {
        this.computer = computer;
    }

    @Override
    public String getUrlName() {
        return "fairlane-rest";
    }

    /** For those who may bring the agent back online. */
    @POST
    public HttpResponse doEnd() {
        computer.checkPermission(Computer.CONNECT);
        String agent = AgentNames.of(computer);
        LOGGER.info(() -> Jenkins.getAuthentication2().getName() + " ended the rest of " + agent);
        Scheduler.get().post(memory -> memory.endRest(agent));
        StateWriter.requestPass();
        // The page that follows would else still show the rest.
        Hook.STATUS.run(StatusUpdater.get()::refresh);
        return HttpResponses.redirectViaContextPath(computer.getUrl());
    }

    @Extension
    public static final class Factory extends ActionFactory<Computer, AgentRest> {
        public Factory() {
            super(Computer.class, AgentRest.class);
        }

        @Override
        public Collection<AgentRest> createFor(Computer computer) {
            return List.of(new AgentRest(computer));
        }
    }

    /** In the side panel of an agent's pages. */
    @Extension
    public static final class Box extends ComputerPanelBox {
        /** Jenkins shares one box between all requests, so the computer that it sets may be another request's. */
        public @Nullable Computer shown() {
            return Stapler.getCurrentRequest2().findAncestorObject(Computer.class);
        }

        /** Null unless the agent rests. */
        public @Nullable String nextTry() {
            Computer shown = shown();
            String agent = shown == null ? null : AgentNames.of(shown);
            return StatusUpdater.get().enforced().stream()
                    .flatMap(status -> status.farm().agents().stream())
                    .filter(status ->
                            status.host().enforced() && status.host().name().equals(agent))
                    .map(AgentStatus::restsUntil)
                    .filter(Objects::nonNull)
                    .findAny()
                    .map(TimeSpans::clock)
                    .orElse(null);
        }
    }
}
