package io.jenkins.plugins.fairlane.whatif;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.util.HttpResponses;
import io.jenkins.plugins.fairlane.controller.AdministratorsPage;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.recording.Days;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.report.html.Report;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.translation.Today;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.verb.GET;

/** The page at {@code /fairlane/whatIf/}. There is one replay at a time, so a new one cancels the last. */
@Extension
@Restricted(NoExternalUse.class)
public final class WhatIfPage extends AdministratorsPage {
    private volatile @Nullable Draft draft;
    private volatile @Nullable Answer answer;
    private CompletableFuture<Void> work = CompletableFuture.completedFuture(null);

    public static WhatIfPage get() {
        return ExtensionList.lookupSingleton(WhatIfPage.class);
    }

    @Terminator
    public static void stop() {
        Optional.ofNullable(get().answer).ifPresent(Answer::cancel);
    }

    @Override
    public String getDisplayName() {
        return "What if";
    }

    /** Replays the whole record under it, and keeps it for further questions. */
    public void tryDraft(Draft next) {
        draft = next;
        ask(new Question(Map.of("draft", "on"), next));
    }

    @RequirePOST
    public HttpResponse doCompare(StaplerRequest2 request) {
        Map<String, String> fields = new TreeMap<>();
        request.getParameterMap().forEach((name, values) -> fields.put(name, values[0]));
        ask(new Question(fields, fields.containsKey("draft") ? draft : null));
        return HttpResponses.redirectToDot();
    }

    /** @param json the Fairlane section of the settings form */
    @RequirePOST
    public HttpResponse doTrySettings(@QueryParameter(required = true) String json) {
        return FairlaneSettings.get()
                .checkSection(json, settings -> tryDraft(new Draft("the edited policy", PolicyReader.read(settings))));
    }

    @RequirePOST
    public HttpResponse doCancel() {
        stop();
        return HttpResponses.redirectToDot();
    }

    /** Empty once the replay is over. */
    @GET
    public HttpResponse doProgress() {
        return HttpResponses.text(
                Optional.ofNullable(answer).map(Answer::progress).orElse(""));
    }

    /** The very page that the command line writes. It may run its own script, and nothing else. */
    @GET
    public void doReport(StaplerResponse2 response) throws IOException, NoSuchAlgorithmException {
        String report = Optional.ofNullable(answer).map(Answer::report).orElseThrow(HttpResponses::notFound);
        String hash = Base64.getEncoder()
                .encodeToString(MessageDigest.getInstance("SHA-256")
                        .digest(Report.script().getBytes(StandardCharsets.UTF_8)));
        response.setHeader(
                "Content-Security-Policy",
                "sandbox allow-scripts; default-src 'none'; frame-ancestors 'self'; style-src 'unsafe-inline'; script-src 'sha256-"
                        + hash + "'");
        response.setHeader("Cache-Control", "no-store");
        response.setContentType("text/html;charset=UTF-8");
        response.getWriter().write(report);
    }

    public @Nullable Answer answer() {
        return answer;
    }

    public @Nullable Draft draft() {
        return draft;
    }

    /** What the latest question has in that field. */
    public String typed(String field) {
        return Optional.ofNullable(answer)
                .map(latest -> latest.question.fields().get(field))
                .orElse("");
    }

    public Days kept() {
        return Recorder.get().kept();
    }

    public @Nullable String rebuilding() {
        return Rebuild.get().progress();
    }

    /** The fields for resources' totals and clouds' caps, each with its title. */
    public Map<String, String> limits() {
        Map<String, String> titles = new TreeMap<>();
        Stream.of(
                        Stream.of(FairlaneSettings.get().policy()),
                        Stream.ofNullable(draft).map(Draft::policy),
                        throttle())
                .flatMap(policies -> policies)
                .map(Policy::resources)
                .forEach(declared -> declared.totals()
                        .only(declared::hasTotal)
                        .names()
                        .forEach(name -> titles.put(Question.TOTAL + name, "Total of " + name)));
        Jenkins.get().clouds.forEach(cloud -> titles.put(Question.CAP + cloud.name, "Cap of " + cloud.name));
        return titles;
    }

    /** Empty if it cannot be read, which the report says. */
    private static Stream<Policy> throttle() {
        try {
            return Stream.of(Today.of(Set.of()).throttle());
        } catch (InvalidInputException unreadable) {
            return Stream.empty();
        }
    }

    private synchronized void ask(Question question) {
        stop();
        Answer next = new Answer(question);
        answer = next;
        work = work.exceptionally(error -> null).thenCompose(earlier -> Hook.WHAT_IF.inBackground(next::work));
    }

    /** A policy that is not in force, to be tried. */
    public record Draft(String name, Policy policy) {}
}
