package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.input.DateOrder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about a CSV file that it cannot say itself.
 *
 * @param headings the columns that are not known by a usual heading
 * @param dateOrder null to go by the dates themselves
 */
public record CsvLayout(
        Map<Column, String> headings, @Nullable DateOrder dateOrder) {}
