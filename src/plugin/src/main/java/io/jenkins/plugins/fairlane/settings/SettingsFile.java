package io.jenkins.plugins.fairlane.settings;

import com.thoughtworks.xstream.converters.MarshallingContext;
import com.thoughtworks.xstream.converters.UnmarshallingContext;
import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.HierarchicalStreamWriter;
import hudson.util.XStream2;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.options.TextConverter;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The policy on disk. A file that cannot be used stays in its place, or the defaults would hold after a restart. */
final class SettingsFile {
    private static final int VERSION = 1;
    private static final String FIRST_INSTALL = "firstInstall";

    private final StoredFile<Content> file;

    SettingsFile(File path) {
        XStream2 xstream = new XStream2();
        xstream.alias("fairlane", Content.class);
        xstream.registerConverter(new PolicyConverter());
        file = new StoredFile<>(path.toPath(), Format.xml(Content.class, xstream), "Fairlane is off");
    }

    /** Why the file is not in use, if it is not. */
    @Nullable
    String fault() {
        return file.fault();
    }

    WrittenPolicy read() {
        AtomicReference<Content> found = new AtomicReference<>(new Content(VERSION, FirstInstall.UNDECIDED, Map.of()));
        return file.readInPlace(content -> {
                    found.set(content);
                    return content.policy();
                })
                .orElseGet(() ->
                        fault() == null ? found.get().policy() : found.get().fallback());
    }

    /** Returns whether it was written. */
    boolean write(WrittenPolicy settings) {
        return file.replace(new Content(VERSION, settings.firstInstall(), settings.texts()));
    }

    private record Content(int version, FirstInstall firstInstall, Map<String, Object> settings) {
        WrittenPolicy policy() {
            Format.requireVersion(version, VERSION);
            return WrittenPolicy.parse(settings).during(firstInstall);
        }

        WrittenPolicy fallback() {
            WrittenPolicy off = WrittenPolicy.parse(PolicyReader.inPlaceOf(settings));
            // Nobody has named this mode.
            return firstInstall == FirstInstall.OBSERVING
                    ? new WrittenPolicy(off.policy(), off.texts(), firstInstall)
                    : off;
        }
    }

    private static final class PolicyConverter extends TextConverter {
        PolicyConverter() {
            super(Content.class);
        }

        @Override
        public void marshal(Object source, HierarchicalStreamWriter writer, MarshallingContext context) {
            Content content = (Content) source;
            Map<String, Object> settings = new LinkedHashMap<>(content.settings());
            for (String list : List.of("pools", "teams", "rules")) {
                settings.put(list, Objects.requireNonNullElse(settings.remove(list), List.of()));
            }
            writer.addAttribute("version", String.valueOf(VERSION));
            if (content.firstInstall() != FirstInstall.OVER) {
                writer.addAttribute(FIRST_INSTALL, Keys.word(content.firstInstall()));
            }
            write(settings, writer);
        }

        @Override
        public Object unmarshal(HierarchicalStreamReader reader, UnmarshallingContext context) {
            FirstInstall stage = Keys.choice(FIRST_INSTALL, FirstInstall.class)
                    .parseOr(reader.getAttribute(FIRST_INSTALL), FirstInstall.OVER);
            int version = Integer.parseInt(Objects.toString(reader.getAttribute("version"), "0"));
            return new Content(version, stage, read(reader));
        }
    }
}
