package io.jenkins.plugins.fairlane.settings;

import com.thoughtworks.xstream.converters.Converter;
import com.thoughtworks.xstream.converters.MarshallingContext;
import com.thoughtworks.xstream.converters.UnmarshallingContext;
import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.HierarchicalStreamWriter;
import hudson.XmlFile;
import hudson.util.XStream2;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.FallbackSettings;
import io.jenkins.plugins.fairlane.options.TextElements;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The policy on disk. A file that cannot be used stays as it is, and is set aside before another takes its place. */
final class SettingsFile {
    private static final Logger LOGGER = Logger.getLogger(SettingsFile.class.getName());
    private static final String VERSION = "1";
    private static final String FIRST_INSTALL = "firstInstall";

    private final XmlFile file;
    private volatile @Nullable String fault;

    SettingsFile(File path) {
        XStream2 xstream = new XStream2();
        xstream.alias("fairlane", Content.class);
        xstream.registerConverter(new PolicyConverter());
        file = new XmlFile(xstream, path);
    }

    XmlFile xml() {
        return file;
    }

    /** Why the file is not in use, if it is not. */
    @Nullable
    String fault() {
        return fault;
    }

    WrittenPolicy read() {
        Content content = new Content(VERSION, FirstInstall.UNDECIDED, Map.of());
        try {
            content = file.exists() ? (Content) file.read() : content;
            if (!VERSION.equals(content.version())) {
                throw new InvalidInputException(
                        content.version() == null
                                ? "it names no version"
                                : "it was written by a newer version of Fairlane");
            }
            fault = null;
            return WrittenPolicy.parse(content.settings()).during(content.firstInstall());
        } catch (IOException | ClassCastException | InvalidInputException failure) {
            fault = failure instanceof InvalidInputException ? failure.getMessage() : "it is damaged or cannot be read";
            LOGGER.log(Level.WARNING, failure, () -> "Fairlane is off, since it cannot use " + file);
            WrittenPolicy off = WrittenPolicy.parse(FallbackSettings.inPlaceOf(content.settings()));
            // Nobody has named this mode.
            return content.firstInstall() == FirstInstall.OBSERVING
                    ? new WrittenPolicy(off.policy(), off.texts(), FirstInstall.OBSERVING)
                    : off;
        }
    }

    void write(WrittenPolicy settings) throws IOException {
        if (fault != null && file.exists()) {
            // A copy, since a failed write would otherwise leave no file, and the defaults in force after a restart.
            Path path = file.getFile().toPath();
            Path aside = Path.of(path + ".unusable-" + System.currentTimeMillis());
            Path kept = Files.isReadable(path) ? Files.copy(path, aside) : Files.move(path, aside);
            LOGGER.warning(() -> "Fairlane's earlier settings are kept in " + kept);
        }
        file.write(new Content(VERSION, settings.firstInstall(), settings.texts()));
        fault = null;
    }

    private record Content(@Nullable String version, FirstInstall firstInstall, Map<String, Object> settings) {}

    private static final class PolicyConverter implements Converter {
        @Override
        @SuppressWarnings("rawtypes") // XStream's own signature
        public boolean canConvert(Class type) {
            return type == Content.class;
        }

        @Override
        public void marshal(Object source, HierarchicalStreamWriter writer, MarshallingContext context) {
            Content content = (Content) source;
            Map<String, Object> settings = new LinkedHashMap<>(content.settings());
            for (String list : List.of("pools", "teams", "rules")) {
                settings.put(list, Objects.requireNonNullElse(settings.remove(list), List.of()));
            }
            writer.addAttribute("version", VERSION);
            if (content.firstInstall() != FirstInstall.OVER) {
                writer.addAttribute(FIRST_INSTALL, Keys.word(content.firstInstall()));
            }
            TextElements.write(settings, writer);
        }

        @Override
        public Object unmarshal(HierarchicalStreamReader reader, UnmarshallingContext context) {
            FirstInstall stage = Objects.requireNonNullElse(
                    Keys.choice(FIRST_INSTALL, FirstInstall.class).parse(reader.getAttribute(FIRST_INSTALL)),
                    FirstInstall.OVER);
            return new Content(reader.getAttribute("version"), stage, TextElements.read(reader, () -> {
                String text = reader.getValue().strip();
                return reader.hasMoreChildren() ? entries(reader) : text;
            }));
        }

        private static List<Map<String, String>> entries(HierarchicalStreamReader reader) {
            List<Map<String, String>> entries = new ArrayList<>();
            while (reader.hasMoreChildren()) {
                reader.moveDown();
                entries.add(TextElements.read(reader, reader::getValue));
                reader.moveUp();
            }
            return entries;
        }
    }
}
