package io.jenkins.plugins.fairlane.engine.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyReaderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            backfill: easy                          | backfill must be one of reserve, flexprio, none, not 'easy'
            defaultPriority: 0                      | from 1 to 1000, or one of urgent, high, normal, low, background
            upperBound: 120%                        | a percentage up to 100 such as 20%, not '120%'
            halfLifeSeconds: 0                      | halfLifeSeconds must be a number of seconds above 0
            agingSeconds: NaN                       | agingSeconds must be a number of seconds
            pools: [{name: p}]                      | pool 'p': labels is missing
            pools: [{name: p, lables: x}]           | pool 'p': unknown key 'lables'
            pools: [{name: p, labels: x && y}]      | not a label expression
            pools: [{name: p, labels: x, owner: w}] | owner must be one of the teams (none is defined), not 'w'
            pools: [{name: p, labels: x, pricePerHour: $2}] | pricePerHour must be a number from 0 to 1000000000 without a currency
            pools: [{name: p, labels: x, pricePerHour: -1}] | not '-1'
            teams: [{jobs: x}]                      | team number 1: name is missing
            teams: [{name: t, jobs: x}, {name: t, jobs: y}] | team 't': another team has the same name
            teams: [{name: t}]                      | team 't': jobs is missing
            teams: [{name: t, jobs: x, parent: p}]  | team 't': parent must be one of the teams (t), not 'p'
            teams: [{name: t, parent: t}]           | team 't': parent leads back to this team
            teams: [{name: t, parent: u}, {name: u, parent: t}] | team 't': parent leads back to this team
            teams: [{name: s, jobs: x, parent: t}, {name: t, parent: t}] | team 's': parent must lead to a team without one, within 8 levels
            pools: [{name: p, labels: x, lendTo: t}] | pool 'p': lendTo needs an owner
            {teams: [{name: t, jobs: x}], pools: [{name: p, labels: x, owner: t, lendTo: [t, u]}]} | lendTo must be one of the teams (t), not 'u'
            rules: [{load: 2}]                      | jobs is missing
            rules: [{label: x &&}]                  | label must be a label or a label expression
            rules: [{stage: x, superseded: cancel}] | superseded holds for a whole build, so its rule cannot have a stage
            rules: [{jobs: x, maxBuildsPer: A}]     | maxBuildsPer needs maxBuilds in the same rule
            rules: [{jobs: x}, {jobs: x, load: 0}]  | rule number 2: load must be a whole number from 1
            rules: [{jobs: x, load: 1.5}]           | rule 'x': load must be a whole number from 1
            rules: [{jobs: x, minAgents: 3, maxAgents: 2}] | minAgents must be at most maxAgents
            """)
    void shouldNameWhatIsWrong(String settings, String message) {
        assertThatThrownBy(() -> policy(settings))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            agingSeconds: x                                        | agingSeconds |          | 0 | Aging in seconds must be
            pools: [{name: p, labels: x}, {name: q}]               | labels       | pool     | 2 | pool 'q': Labels is missing
            pools: [{name: maxLoad, labels: x, maxLoad: maxLoad}]  | maxLoad      | pool     | 1 | pool 'maxLoad': Maximum load must be a whole number from 1 to 1000000000, not 'maxLoad'
            pools: [{name: p, labels: x, totalLoad: 4}]            | totalLoad    | pool     | 1 | pool 'p': Total load of the cloud needs a cloud; the limit for each agent is Maximum load
            pools: [{name: p, labels: x, owner: w}]                | owner        | pool     | 1 | pool 'p': Owner must be
            pools: [{name: p, labels: x, keepIdle: 1}]             | keepIdle     | pool     | 1 | pool 'p': Executors kept idle for the owner needs an owner
            teams: [{name: t, jobs: x}, null, {name: t, jobs: y}]  | name         | team     | 3 | team 't': another team has the same name
            resources: [{name: a}, {name: A}]                      | name         | resource | 2 | resource 'A': another resource
            rules: [{jobs: x}, {view: v, resources: gpu}]          | resources    | rule     | 2 | rule number 2: unknown resource 'gpu'
            rules: [{jobs: x, minAgents: 3, maxAgents: 2}]         | minAgents    | rule     | 1 | rule 'x': Minimum agents must be at most Maximum agents
            bookings: [{labels: x, hours: '* 25 * * *'}]           | hours        | booking  | 1 | booking 'x': Hours '* 25 * * *': the hour must be
            """)
    void shouldSayAsDataWhereTheFaultIs(String settings, String key, String kind, int position, String titled) {
        assertThatThrownBy(() -> policy(settings)).isInstanceOfSatisfying(InvalidInputException.class, fault -> {
            InvalidInputException outer = fault.in("file");
            assertThat(outer.key()).isEqualTo(key);
            assertThat(outer.entry()).isEqualTo(kind == null ? null : new InvalidInputException.Entry(kind, position));
            assertThat(outer.withTitles()).startsWith("file: " + titled);
        });
    }

    @Test
    void shouldPriceEachExecutorButACloudsAgentAsAWhole() throws IOException {
        Policy policy = policy("pools: [{name: p, labels: x, pricePerHour: 0.25}]");
        assertThat(policy.pools().get(0).priceOfAgentHour(4, false)).hasValue(1);
        assertThat(policy.pools().get(0).priceOfAgentHour(4, true)).hasValue(0.25);
        assertThat(policy.topLevel().priceOfAgentHour(4, false)).isEmpty();
    }

    @Test
    void shouldReadSettingsHoweverTheyAreSpelt() throws IOException {
        assertThat(
                        policy(
                                "{Machine_Method: Job-Load, default priority: LOW, upperBound: 20 %, pools: [{name: p, labels: [x, y]}]}"))
                .isEqualTo(
                        policy(
                                "{machineMethod: job_load, defaultPriority: 4, upperBound: 20%, pools: [{name: p, labels: x y}]}"));
    }

    @Test
    void shouldWriteBackOnlyWhatIsSetInTheUsualSpelling() {
        Map<String, Object> pool = Map.of("Name", " p ", "labels", List.of("x", "y"), "max_load", "4e1", "owner", "");
        Map<String, Object> settings = Map.of(
                "pools",
                List.of(pool),
                "rules",
                List.of(),
                "AGING-SECONDS",
                1e10,
                "bestPriority",
                "High",
                "mode",
                false);
        assertThat(PolicyKeys.TOP_LEVEL.texts(settings))
                .hasToString("{mode=off, bestPriority=High, agingSeconds=10000000000,"
                        + " pools=[{name=p, labels=x, y, maxLoad=40}]}");
        assertThat(PolicyReader.read(PolicyKeys.TOP_LEVEL.texts(settings))).isEqualTo(PolicyReader.read(settings));
        assertThat(Options.TABLE.texts(Map.of("Priority", "7", "estimate", "60.0", "exclusive", "yes", "load", " ")))
                .isEqualTo(Map.of("priority", "7", "estimate", "60", "exclusive", "true"));
    }

    @Test
    void shouldFallBackToModeOffWithThePoolsThatCanBeRead() throws IOException {
        List<?> pools = List.of(
                Map.of("name", "p", "labels", "x", "maxLoad", "many"),
                Map.of("name", "p", "labels", "y"),
                Map.of("name", "q", "labels", "!x"),
                Map.of("labels", "x"),
                "r");
        assertThat(PolicyReader.read(PolicyReader.inPlaceOf(Map.of("mode", "enforce", "pools", pools))))
                .isEqualTo(policy("{mode: 'off', pools: [{name: p, labels: x}]}"));
    }

    @ParameterizedTest
    @CsvSource({
        "web/app/main, web",
        "shared/web-ui, web",
        "shared/web-ui/main, shared",
        "data/etl, data",
        "lone, (top level)"
    })
    void shouldFindAJobsTeam(String job, String team) throws IOException {
        Policy policy = policy("teams: [{name: web, jobs: 'web/**, shared/web-*'}, {name: late, jobs: 'web/**'}]");

        assertThat(policy.teamOf(job).name()).isEqualTo(team);
    }

    @Test
    void shouldMatchAJobOnceForEachPolicyWithinBoundedMemory() throws IOException {
        Policy policy = policy("rules: [{view: night, load: 4}]");
        JobMatcher.Match first = policy.matcher().match("web/app");

        assertThat(policy.teamOf("web/app")).isSameAs(first.team());
        assertThat(policy.enforcedWith(BackfillMethod.NONE, UpperBound.ZERO, false)
                        .matcher()
                        .match("web/app"))
                .isSameAs(first);
        assertThat(first.rules()).isEmpty();
        assertThat(policy.withViews(Map.of("night", Set.of("web/app")))
                        .matcher()
                        .match("web/app")
                        .rules())
                .isEqualTo(policy.rules());

        assertThat(IntStream.range(0, 100_000)
                        .parallel()
                        .allMatch(job ->
                                policy.teamOf("f" + job % 7 + "/" + job).name().equals("f" + job % 7)))
                .isTrue();
        assertThat(policy.matcher().matchedJobs())
                .as("what passes need, which questions about teams leave alone")
                .containsExactly("web/app");
        assertThat(policy.teamOf("old/job")).isSameAs(policy.teamOf("old/job"));

        IntStream.range(0, 100_000).parallel().forEach(job -> policy.matcher().match("f" + job % 7 + "/" + job));
        assertThat(policy.matcher().match("web/app")).isEqualTo(first).isNotSameAs(first);
    }

    @Test
    void shouldMatchTheJobsOfEarlierPassesBeforeTheFirstPassUnderANewPolicy() throws IOException {
        JobMatcher earlier = PolicyReader.defaults().matcher();
        earlier.match("web/app");
        JobMatcher next = policy("teams: [{name: all, jobs: '**'}]").matcher();
        next.prepareAfter(earlier);
        assertThat(next.matchedJobs()).containsExactly("web/app");
        assertThat(next.match("web/app").team().name()).isEqualTo("all");
    }

    @Test
    void shouldTakeEachOptionFromTheNearestPlace() throws IOException {
        Policy policy = policy(
                "rules: [{jobs: '**', cause: timer, maxAgents: 2}, {jobs: '**', maxAgents: 5}, {jobs: '**', maxAgents: 9, minAgents: 4, load: 9}]");
        TaskRequest request = new TaskRequest(
                Options.parse(Map.of("load", 7)),
                Options.parse(Map.of("priority", "high")),
                Options.parse(Map.of("priority", 5, "load", 8, "preemptible", true)),
                new BuildFacts(Set.of(CauseKind.USER), null, Map.of()),
                null);

        assertThat(TaskSpec.of(policy, "job", request, policy.topLevel()))
                .extracting(
                        TaskSpec::load,
                        TaskSpec::priority,
                        TaskSpec::preemptible,
                        TaskSpec::maxAgents,
                        TaskSpec::minAgents)
                .containsExactly(7, 2, true, 5, 4);
    }

    @Test
    void shouldSayWhichRequestsWereLowered() throws IOException {
        Policy policy = policy("teams: [{name: web, jobs: '**', bestPriority: 2, allowExclusive: false}]");
        Options greedy = Options.parse(Map.of("priority", "urgent", "exclusive", true));

        TaskSpec spec = TaskSpec.of(
                policy,
                "job",
                new TaskRequest(greedy, Options.NONE, Options.NONE, BuildFacts.NONE, null),
                policy.topLevel());

        assertThat(spec.loweredRequests())
                .containsExactly(
                        "priority 1 (urgent) is lowered to 2 (high), the best that team web may claim",
                        "exclusive is ignored, because team web may not claim a whole agent");
    }

    @Test
    void shouldGrantADownstreamBuildOnlyWhatItsUpstreamBuildWasGranted() {
        Policy policy = PolicyReader.defaults();
        TaskRequest urgent = new TaskRequest(Options.NONE, Options.NONE, Options.NONE, BuildFacts.NONE, 1);

        assertThat(Stream.of(urgent, urgent.withInheritedGrant(2), urgent.withInheritedGrant(1)))
                .extracting(request ->
                        TaskSpec.of(policy, "job", request, policy.topLevel()).grantedPriority())
                .containsExactly(3, 2, 1);
    }

    @Test
    void shouldGiveMergedRequestsTheBestOfTheirPriorities() throws IOException {
        Policy policy = policy(
                "rules: [{jobs: '**', cause: timer, priority: background, load: 4}, {jobs: '**', cause: user, priority: high}]");
        BuildFacts both = new BuildFacts(Set.of(CauseKind.TIMER, CauseKind.USER), null, Map.of());

        assertThat(TaskSpec.of(
                        policy,
                        "job",
                        new TaskRequest(Options.NONE, Options.NONE, Options.NONE, both, null),
                        policy.topLevel()))
                .extracting(TaskSpec::priority, TaskSpec::grantedPriority, TaskSpec::load)
                .containsExactly(2, 2, 4);
    }

    private static Policy policy(String yaml) throws IOException {
        return PolicyReader.read(new YAMLMapper().readValue(yaml, Object.class));
    }
}
