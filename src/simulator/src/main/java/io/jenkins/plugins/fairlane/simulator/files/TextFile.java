package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A file as a stream of text, which stops a parser before it has swallowed more than the limits allow. */
final class TextFile extends Reader {
    private static final String COMPRESSED = ".gz";

    private final Reader text;
    private long characters;
    private long allowedUntil = Long.MAX_VALUE;
    private int allowance;
    private String allowanceFor = "";

    private TextFile(Reader text) {
        this.text = text;
    }

    /** Parses a file in UTF-8, or in UTF-16 with a byte-order mark. Every fault names the file. */
    static <T> T parse(Path path, Parser<T> parser) {
        return parse(path, UnicodeReader::new, parser);
    }

    static <T> T parse(Path path, Function<InputStream, Reader> decoder, Parser<T> parser) {
        try (InputStream stored = Files.newInputStream(path);
                TextFile file = new TextFile(
                        decoder.apply(name(path).endsWith(COMPRESSED) ? new GZIPInputStream(stored) : stored))) {
            if (Files.size(path) > Limits.CHARACTERS) {
                throw Limits.exceeded(Limits.CHARACTERS, "bytes");
            }
            return parser.parse(file);
        } catch (InvalidInputException fault) {
            throw fault.in(path.toString());
        } catch (IOException fault) {
            throw new InvalidInputException(describe(fault)).in(path.toString());
        }
    }

    static boolean hasExtension(Path path, String extension) {
        return name(path).endsWith("." + extension) || name(path).endsWith("." + extension + COMPRESSED);
    }

    /** From here on, only so much more may be read, give or take a buffer. */
    void allow(int moreCharacters, String forWhat) {
        allowance = moreCharacters;
        allowanceFor = forWhat;
        allowedUntil = characters + moreCharacters;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = text.read(buffer, offset, length);
        characters += Math.max(0, count);
        if (characters > allowedUntil) {
            throw Limits.exceeded(allowance, "characters in " + allowanceFor);
        }
        if (characters > Limits.CHARACTERS) {
            throw Limits.exceeded(Limits.CHARACTERS, "characters");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private static String name(Path path) {
        return path.toString().toLowerCase(Locale.ROOT);
    }

    private static String describe(IOException fault) {
        if (fault instanceof CharacterCodingException) {
            return "this is not UTF-8 text; save it again with the encoding UTF-8";
        }
        if (fault instanceof NoSuchFileException) {
            return "there is no such file";
        }
        return "cannot be read: " + (fault instanceof AccessDeniedException ? "permission denied" : fault.getMessage());
    }

    @FunctionalInterface
    interface Parser<T> {
        T parse(TextFile file) throws IOException;
    }
}
