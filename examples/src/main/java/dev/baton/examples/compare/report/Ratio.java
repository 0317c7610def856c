package dev.baton.examples.compare.report;

import java.util.Locale;
import java.util.Optional;

/** Another's figure over Baton's: above 1, Baton is ahead. */
record Ratio(double value, boolean isNoisy) {
    /** There is no ratio to or from zero. */
    static Optional<Ratio> of(double theirs, double ours, boolean isNoisy) {
        return ours > 0 && theirs > 0 ? Optional.of(new Ratio(theirs / ours, isNoisy)) : Optional.empty();
    }

    static String format(double value) {
        return String.format(Locale.ROOT, "%.2fx", value);
    }

    String format() {
        return isNoisy ? Tables.NOISY : format(value);
    }
}
