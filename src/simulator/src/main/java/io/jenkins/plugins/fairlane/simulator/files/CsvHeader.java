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

    /**
     * Reads up to the first line that names the columns a replay needs, and so past any title.
     *
     * @param named the columns that are not known by a usual heading
     */
    static CsvHeader find(BufferedReader lines, Map<Column, String> named) throws IOException {
        List<String> widest = List.of();
        for (int number = 1; number <= MOST_LINES_ABOVE; number++) {
            String line = Objects.requireNonNullElse(lines.readLine(), "");
            for (char separator : ",;\t|".toCharArray()) {
                List<String> headings = cells(line, separator);
                CsvHeader header = new CsvHeader(number, separator, headings, positions(headings, named));
                if (header.isEnough() && header.positions.keySet().containsAll(named.keySet())) {
                    return header.unambiguous(named);
                }
                widest = headings.size() > widest.size() ? headings : widest;
            }
        }
        String likeliest = widest.stream().limit(20).map(Key::quote).collect(Collectors.joining(", "));
        throw new InvalidInputException("found no row of headings with a time of submission and a duration"
                + (named.isEmpty() ? "" : " and " + String.join(", ", named.values()))
                + (widest.isEmpty() ? "" : " (the likeliest has " + likeliest + ")")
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

    private CsvHeader unambiguous(Map<Column, String> named) {
        for (Column column : positions.keySet()) {
            List<String> rivals = matching(headings, column, named)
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

    private static Map<Column, Integer> positions(List<String> headings, Map<Column, String> named) {
        Map<Column, Integer> positions = new EnumMap<>(Column.class);
        for (Column column : Column.values()) {
            matching(headings, column, named).findFirst().ifPresent(position -> positions.put(column, position));
        }
        return positions;
    }

    private static IntStream matching(List<String> headings, Column column, Map<Column, String> named) {
        String given = named.get(column);
        Predicate<String> matches = given == null
                ? heading -> column.isKnownAs(heading) && !named.containsValue(heading)
                : heading -> Column.plain(heading).equals(Column.plain(given));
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
