package io.jenkins.plugins.fairlane.report.html;

import io.jenkins.plugins.fairlane.report.text.Table;
import java.util.Arrays;
import java.util.Locale;

/** Builds markup. Every value is escaped, so users' text stays text. */
final class Html {
    private final StringBuilder markup = new StringBuilder();

    Html add(String template, Object... values) {
        Object[] safe = Arrays.stream(values)
                .map(value -> value instanceof Number ? value : escape(value.toString()))
                .toArray();
        markup.append(String.format(Locale.ROOT, template, safe));
        return this;
    }

    /** Markup that is known to be safe. */
    Html raw(String safe) {
        markup.append(safe);
        return this;
    }

    @Override
    public String toString() {
        return markup.toString();
    }

    /** The result is ASCII, so its length is its size in bytes. */
    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        Table.printable(text).codePoints().forEach(letter -> {
            if (letter > '~' || "<>&\"'".indexOf(letter) >= 0) {
                escaped.append("&#").append(letter).append(';');
            } else {
                escaped.append((char) letter);
            }
        });
        return escaped.toString();
    }
}
