package io.jenkins.plugins.fairlane.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;

/** One run of the command, in this JVM. */
record Invocation(int status, String out, String err) {
    static final Path EXAMPLES = Path.of("../../examples");

    static Invocation of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new Main(new PrintWriter(out), new PrintWriter(err), new PrintWriter(Writer.nullWriter()))
                .run(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new Invocation(status, out.toString(), err.toString());
    }

    JsonNode json() throws IOException {
        assertThat(status).as(err).isZero();
        return new ObjectMapper().readTree(out);
    }

    String refusal() {
        assertThat(status).as(out + err).isEqualTo(2);
        assertThat(err).doesNotContain("\tat ", "Exception");
        return err;
    }
}
