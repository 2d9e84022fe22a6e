package io.jenkins.plugins.fairlane.fleet;

import hudson.Util;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pod that the Kubernetes plugin would make of a template, with its requests as Kubernetes counts them. The plugin
 * itself makes one only for an agent that exists.
 */
final class TemplatePod {
    private static final String AGENT_DEFAULTS =
            "org.csanchez.jenkins.plugins.kubernetes.pipeline.PodTemplateStepExecution.defaultContainer.default";
    private static final Kind CPU = new Kind("cpu", "Cpu", "100m");
    private static final Kind MEMORY = new Kind("memory", "Memory", "256Mi");
    private static final double BYTES_IN_MB = 1 << 20;

    /** The most that the option cpus takes. */
    private static final double MOST_CPUS = 1_000_000;

    private final ForeignProperty template;

    /** That of its YAML, if it has any. */
    private final List<ForeignProperty> spec;

    /** @param template with all that it inherits */
    TemplatePod(ForeignProperty template) {
        this.template = template;
        spec = template.all("getYamlsPod").stream()
                .map(pod -> pod.one("getSpec"))
                .toList();
    }

    Size requests() {
        return new Size(Math.round(1000 * Math.min(MOST_CPUS, total(CPU))) / 1000.0, (int)
                Math.ceil(total(MEMORY) / BYTES_IN_MB));
    }

    private double total(Kind kind) {
        double sidecars = 0;
        double starting = 0;
        for (ForeignProperty container : inYaml("getInitContainers").toList()) {
            double own = kind.statedBy(container).counted();
            starting = Math.max(starting, sidecars + own);
            sidecars += "Always".equals(container.text("getRestartPolicy")) ? own : 0;
        }
        double containers = Math.max(starting, sidecars + running(kind));
        // Older clients know of no resources for the pod as a whole.
        Amount whole = spec.stream()
                .filter(pod -> pod.has("getResources"))
                .map(kind::statedBy)
                .findFirst()
                .orElse(Amount.NONE);
        double overhead = spec.stream()
                .mapToDouble(pod -> Objects.requireNonNullElse(kind.in(pod, "getOverhead"), 0.0))
                .sum();
        return overhead + (whole.request() != null || containers == 0 ? whole.counted() : containers);
    }

    /** A container of the template overrides the YAML's of the same name, figure by figure. */
    private double running(Kind kind) {
        Map<String, Amount> byName = new HashMap<>();
        inYaml("getContainers")
                .filter(container -> container.read("getResources") != null)
                .forEach(container -> byName.put(container.text("getName"), kind.statedBy(container)));
        for (ForeignProperty container : template.all("getContainers")) {
            Amount own = new Amount(
                    Quantity.parse(container.text("getResourceRequest" + kind.word())),
                    Quantity.parse(container.text("getResourceLimit" + kind.word())));
            byName.merge(container.text("getName"), own, Amount::overriddenBy);
        }
        String agent = template.has("getAgentContainer") ? Util.fixEmpty(template.text("getAgentContainer")) : null;
        byName.computeIfAbsent(Objects.requireNonNullElse(agent, "jnlp"), unstated -> kind.ofAgent());
        return byName.values().stream().mapToDouble(Amount::counted).sum();
    }

    private Stream<ForeignProperty> inYaml(String getter) {
        return spec.stream().flatMap(pod -> pod.all(getter).stream());
    }

    /**
     * @param key as in YAML
     * @param word as in the plugin's getters and system properties
     */
    private record Kind(String key, String word, String agentRequest) {
        Amount statedBy(ForeignProperty containerOrPod) {
            return containerOrPod.all("getResources").stream()
                    .map(resources -> new Amount(in(resources, "getRequests"), in(resources, "getLimits")))
                    .findFirst()
                    .orElse(Amount.NONE);
        }

        Amount ofAgent() {
            return new Amount(
                    Quantity.parse(System.getProperty(AGENT_DEFAULTS + word + "Request", agentRequest)), null);
        }

        @Nullable
        Double in(ForeignProperty owner, String getter) {
            return owner.read(getter) instanceof Map<?, ?> amounts
                    ? Quantity.parse(Objects.toString(amounts.get(key), ""))
                    : null;
        }
    }

    private record Amount(
            @Nullable Double request, @Nullable Double limit) {
        static final Amount NONE = new Amount(null, null);

        Amount overriddenBy(Amount other) {
            return new Amount(
                    other.request == null ? request : other.request, other.limit == null ? limit : other.limit);
        }

        /** Kubernetes takes the limit for a request that is not given. */
        double counted() {
            return request != null ? request : Objects.requireNonNullElse(limit, 0.0);
        }
    }
}
