package io.jenkins.plugins.fairlane.controller;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import hudson.util.XStream2;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serial;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** How the contents of a stored file, or of one of its lines, become text and back. */
@Restricted(NoExternalUse.class)
public record Format<T>(Parser<T> parser, Printer<T> printer) {
    /** An object that names its version first. Earlier versions differ only in keys that they lack. */
    public static <T> Format<T> json(Class<T> type, int version, ObjectMapper mapper) {
        mapper.configOverride(type).setIgnorals(JsonIgnoreProperties.Value.forIgnoredProperties("version"));
        ObjectReader versions = mapper.readerFor(int.class).at("/version");
        ObjectReader whole = mapper.readerFor(type).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        return new Format<>(
                bytes -> {
                    requireVersion(versions.<Integer>readValue(bytes), version);
                    return whole.readValue(bytes);
                },
                contents -> mapper.writeValueAsString(new Versioned(version, contents)));
    }

    /** As Jenkins writes its own files. */
    public static <T> Format<T> xml(Class<T> type, XStream2 xstream) {
        return new Format<>(
                bytes -> type.cast(xstream.fromXML(new ByteArrayInputStream(bytes))),
                contents -> "<?xml version='1.1' encoding='UTF-8'?>\n" + xstream.toXML(contents));
    }

    /** @param named 0 if none is */
    public static void requireVersion(int named, int latest) {
        if (named < 1) {
            throw new InvalidInputException("it names no version");
        }
        if (named > latest) {
            throw new NewerVersionException();
        }
    }

    /** Whatever it throws means damage, unless it comes from finding a newer version. */
    public interface Parser<T> {
        T parse(byte[] bytes) throws IOException;
    }

    /** Gives the text to store. */
    public interface Printer<T> {
        String print(T contents) throws IOException;
    }

    record Versioned(int version, @JsonUnwrapped Object contents) {}

    static final class NewerVersionException extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1L;
    }
}
