package io.jenkins.plugins.fairlane.migration;

import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import hudson.model.Job;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Rule;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.settings.Views;
import io.jenkins.plugins.fairlane.translation.Remark;
import io.jenkins.plugins.fairlane.translation.Translation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What an import would add to the settings in force, and what would change by it. */
@Restricted(NoExternalUse.class)
public final class Proposal {
    private static final int MOST_NAMES = 20;

    private final Map<String, Object> before = FairlaneSettings.get().toMap();
    private final Translation translation = Translation.onto(before);
    private final Map<String, Object> settings = translation.settings();
    private final Policy policy = PolicyReader.read(settings);
    private final List<Remark> remarks = translation.remarks();

    Proposal() {
        if (!isEmpty() || !policy.enforced()) {
            remarks.addAll(OwnWays.of(before, policy, translation.jobs()));
        }
    }

    public boolean isEmpty() {
        return settings.equals(before);
    }

    /** Whatever would change an order or a limit. */
    public List<Remark> differences() {
        return remarks.stream()
                .filter(remark -> remark.kind() != Remark.Kind.NEVER)
                .sorted(Comparator.comparing(Remark::kind))
                .toList();
    }

    public List<Remark> notes() {
        return remarks.stream()
                .filter(remark -> remark.kind() == Remark.Kind.NEVER)
                .toList();
    }

    /** Each addition in words; a rule with the jobs that it matches. */
    public List<Addition> additions() {
        List<Addition> additions = new ArrayList<>();
        Map<String, Set<String>> views = Views.jobsIn(policy.viewNames());
        PolicyKeys.TOP_LEVEL.texts(settings).forEach((key, value) -> {
            if (value instanceof List<?> entries) {
                for (int at = Translation.entries(before, key).size(); at < entries.size(); at++) {
                    additions.add(new Addition(
                            key,
                            Translation.describe((Map<?, ?>) entries.get(at)),
                            "rules".equals(key) ? matched(policy.rules().get(at), views) : ""));
                }
            } else if (!before.containsKey(key)) {
                additions.add(new Addition(key, value.toString(), ""));
            }
        });
        return additions;
    }

    /** The whole section, for a controller that JCasC configures. That would take ${x} for a variable. */
    public String yaml() throws IOException {
        return YAMLMapper.builder()
                .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
                .build()
                .writeValueAsString(Map.of("unclassified", Map.of("fairlane", PolicyKeys.TOP_LEVEL.texts(settings))))
                .replace("${", "^${");
    }

    Map<String, Object> settings() {
        return new LinkedHashMap<>(settings);
    }

    Policy policy() {
        return policy;
    }

    private String matched(Rule rule, Map<String, Set<String>> views) {
        List<String> names = translation.jobs().stream()
                .map(Job::getFullName)
                .filter(job -> rule.covers(job, views))
                .toList();
        return names.isEmpty() ? "no job at the moment" : Numbers.few(names, MOST_NAMES);
    }

    /** One line of the preview. */
    public record Addition(String key, String value, String jobs) {}
}
