package dev.baton.examples.compare;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Rows;
import dev.baton.examples.compare.row.Subject;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that choose rows and contenders. */
final class Selection {
    private static final int JDK = Runtime.version().feature();

    @Option(names = "--full", description = "Run every row, with the peers too.")
    boolean full;

    @Option(names = "--layer", split = ",", paramLabel = "LAYER", description = "Run only sync, queues or executor.")
    Set<Subject.Layer> layers = EnumSet.allOf(Subject.Layer.class);

    @Option(
            names = "--only",
            paramLabel = "REGEX",
            description = "Run only the rows with a match in their name. See --list.")
    Pattern only = Pattern.compile("");

    @Option(
            names = "--contenders",
            split = ",",
            paramLabel = "NAME",
            converter = ContenderName.class,
            description = "Run only these, such as baton,jdk. See --list.")
    @Nullable
    Set<Contender> contenders;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Bounds.Threads.class,
            description = "Use N threads on each side, instead of each row's own numbers.")
    int threads;

    @Option(
            names = "--capacity",
            paramLabel = "N",
            converter = Bounds.Capacity.class,
            description = "Give every bounded queue this capacity.")
    int capacity;

    static final class ContenderName implements ITypeConverter<Contender> {
        @Override
        public Contender convert(String name) {
            try {
                return Labels.parse(Contender.class, name);
            } catch (IllegalArgumentException unknown) {
                List<String> names =
                        EnumSet.allOf(Contender.class).stream().map(Labels::of).toList();
                throw new TypeConversionException("expected one of " + names + " but was '" + name + "'");
            }
        }
    }

    List<Row> rows() {
        List<Row> all = full ? Rows.full(JDK) : Rows.basic();
        return all.stream()
                .map(this::reshape)
                .distinct()
                .filter(row -> layers.contains(row.subject().layer))
                .filter(row -> only.matcher(row.name()).find())
                .filter(row -> !contendersOf(row).isEmpty())
                .toList();
    }

    Set<Contender> contendersOf(Row row) {
        Set<Contender> field = Contender.of(row, JDK);
        if (contenders != null) {
            field.retainAll(contenders);
        } else if (!full) {
            field.retainAll(Set.of(Contender.BATON, Contender.JDK));
        }
        return field;
    }

    private Row reshape(Row row) {
        Row shaped = threads == 0 ? row : row.withThreads(threads);
        return capacity != 0 && row.isBounded() ? shaped.withCapacity(capacity) : shaped;
    }
}
