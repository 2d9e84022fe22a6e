package io.jenkins.plugins.fairlane.simulator.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A CSV file's row of headings.
 *
 * @param line its number, from 1
 */
record CsvHeader(int line, char separator, List<String> headings, Map<Column, Integer> positions) {
    private static final int MOST_LINES_ABOVE = 50;
    private static final CsvMapper MAPPER = CsvMapper.builder()
            .enable(CsvParser.Feature.WRAP_AS_ARRAY, CsvParser.Feature.TRIM_SPACES)
            .build();

    /** Reads up to the first line that names the columns a replay needs, and so past any title. */
    static CsvHeader find(BufferedReader lines, CsvLayout layout) throws IOException {
        List<String> widest = List.of();
        for (int number = 1; number <= MOST_LINES_ABOVE; number++) {
            String line = Objects.requireNonNullElse(lines.readLine(), "");
            for (char separator : ",;\t|".toCharArray()) {
                List<String> headings = cells(line, separator);
                CsvHeader header = new CsvHeader(number, separator, headings, positions(headings, layout));
                if (header.isEnough()
                        && header.positions
                                .keySet()
                                .containsAll(layout.headings().keySet())) {
                    return header.unambiguous(layout);
                }
                widest = headings.size() > widest.size() ? headings : widest;
            }
        }
        throw new InvalidInputException("found no row of headings with a time of submission and a duration"
                + (layout.headings().isEmpty()
                        ? ""
                        : " and " + String.join(", ", layout.headings().values()))
                + (widest.isEmpty()
                        ? ""
                        : " (the likeliest has "
                                + widest.stream().limit(20).map(Key::quote).collect(Collectors.joining(", ")) + ")")
                + "; name the columns with --column submit=HEADING --column duration=HEADING");
    }

    static MappingIterator<String[]> rows(Reader text, char separator) throws IOException {
        return MAPPER.readerFor(String[].class)
                .with(CsvSchema.emptySchema().withColumnSeparator(separator))
                .readValues(text);
    }

    boolean has(Column column) {
        return positions.containsKey(column);
    }

    String heading(Column column) {
        return headings.get(positions.get(column));
    }

    /** Empty if the column or the cell is missing. */
    String cell(String[] row, Column column) {
        int position = positions.getOrDefault(column, row.length);
        return position < row.length ? row[position].replace('\u00A0', ' ').strip() : "";
    }

    private boolean isEnough() {
        return (has(Column.SUBMIT) || has(Column.START))
                && (has(Column.DURATION) || has(Column.START) && has(Column.END));
    }

    private CsvHeader unambiguous(CsvLayout layout) {
        for (Column column : positions.keySet()) {
            List<String> rivals = matching(headings, column, layout)
                    .mapToObj(headings::get)
                    .map(Key::quote)
                    .toList();
            if (rivals.size() > 1) {
                throw new InvalidInputException(
                        "line " + line + ": " + String.join(" and ", rivals) + " could each be the " + Keys.word(column)
                                + " column; choose with --column " + Keys.word(column) + "=HEADING");
            }
        }
        return this;
    }

    private static Map<Column, Integer> positions(List<String> headings, CsvLayout layout) {
        Map<Column, Integer> positions = new EnumMap<>(Column.class);
        for (Column column : Column.values()) {
            matching(headings, column, layout).findFirst().ifPresent(position -> positions.put(column, position));
        }
        return positions;
    }

    private static IntStream matching(List<String> headings, Column column, CsvLayout layout) {
        String named = layout.headings().get(column);
        Predicate<String> matches = named == null
                ? heading -> column.isKnownAs(heading) && !layout.headings().containsValue(heading)
                : heading -> Column.plain(heading).equals(Column.plain(named));
        return IntStream.range(0, headings.size()).filter(position -> matches.test(headings.get(position)));
    }

    private static List<String> cells(String line, char separator) throws IOException {
        try (MappingIterator<String[]> rows = rows(new StringReader(line), separator)) {
            return !line.isBlank() && rows.hasNextValue() ? List.of(rows.nextValue()) : List.of();
        } catch (JsonProcessingException otherSeparator) {
            return List.of();
        }
    }
}
