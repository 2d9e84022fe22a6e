package io.jenkins.plugins.fairlane.engine.input;

import java.io.Serial;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Input that cannot be used. The message is complete and meant for whoever typed it; the key and entry are for programs. */
public final class InvalidInputException extends IllegalArgumentException {
    @Serial
    private static final long serialVersionUID = 1L;

    private final String titled;
    private final @Nullable String key;
    private final transient @Nullable Entry entry;

    public InvalidInputException(String message) {
        this(message, message, null, null);
    }

    /** @param words the message, with a {@link Key} wherever it names one */
    public InvalidInputException(Key<?> atFault, Object... words) {
        this(join(words, Key::name), join(words, Key::title), atFault.name(), null);
    }

    private InvalidInputException(String message, String titled, @Nullable String key, @Nullable Entry entry) {
        super(message);
        this.titled = titled;
        this.key = key;
        this.entry = entry;
    }

    /** The same fault, with the place in which it was found, such as a file or a line. */
    public InvalidInputException in(String place) {
        return in(place, entry);
    }

    InvalidInputException in(String place, @Nullable Entry found) {
        return new InvalidInputException(place + ": " + getMessage(), place + ": " + titled, key, found);
    }

    /** The message for a form, which shows titles in place of the keys' names. */
    public String withTitles() {
        return titled;
    }

    /** The name of the key at fault, if there is one. */
    public @Nullable String key() {
        return key;
    }

    /** The outermost entry of a list that holds the fault, if there is one. */
    public @Nullable Entry entry() {
        return entry;
    }

    private static String join(Object[] words, Function<Key<?>, String> naming) {
        return Stream.of(words)
                .map(word -> word instanceof Key<?> named ? naming.apply(named) : word.toString())
                .collect(Collectors.joining());
    }

    /**
     * @param kind such as pool
     * @param position in its list, from 1
     */
    public record Entry(String kind, int position) {}
}
