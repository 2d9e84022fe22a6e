package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import hudson.Extension;
import io.jenkins.plugins.fairlane.engine.scenario.Reconstruction;
import io.jenkins.plugins.fairlane.engine.scenario.RecordedAgent;
import io.jenkins.plugins.fairlane.engine.scenario.RecordedCloud;
import io.jenkins.plugins.fairlane.engine.scenario.RecordedRun;
import io.jenkins.plugins.fairlane.page.Subpage;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.verb.GET;

/** The record and the policy in force, as a scenario file. It names every job, so it is for administrators. */
@Extension
@Restricted(NoExternalUse.class)
public final class ScenarioDownload implements Subpage {
    /** The latest runs are held in the controller's memory while the file is made. */
    private static final int MOST_RUNS = 200_000;

    @Override
    public String getUrlName() {
        return "scenario";
    }

    @GET
    public void doIndex(StaplerResponse2 response) throws IOException {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        Reconstruction scenario = reconstruct();
        response.setContentType("application/json;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=fairlane-scenario.json");
        try (JsonGenerator json = new ObjectMapper()
                .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .createGenerator(response.getOutputStream())
                .useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writePOJOField("policy", FairlaneSettings.get().toMap());
            json.writeStringField("start", scenario.start().toString());
            json.writeStringField("timeZone", ZoneId.systemDefault().getId());
            json.writePOJOField("agents", scenario.agents());
            json.writePOJOField("clouds", scenario.clouds());
            json.writePOJOField("tasks", scenario.tasks().iterator());
            json.writeEndObject();
        }
    }

    private static Reconstruction reconstruct() throws IOException {
        List<RecordedAgent> agents = new ArrayList<>();
        List<RecordedCloud> clouds = new ArrayList<>();
        Deque<RecordedRun> runs = new ArrayDeque<>();
        Recorder.get().read(entry -> {
            Optional.ofNullable(entry.agent()).ifPresent(agents::add);
            Optional.ofNullable(entry.cloud()).ifPresent(clouds::add);
            Optional.ofNullable(entry.run()).ifPresent(runs::addLast);
            if (runs.size() > MOST_RUNS) {
                runs.removeFirst();
            }
        });
        // A line that was lost at first is written after later ones.
        agents.sort(Comparator.comparingDouble(RecordedAgent::time));
        return new Reconstruction(
                agents,
                clouds,
                List.copyOf(runs),
                FairlaneSettings.get().policy().resources());
    }
}
