package dev.baton.examples.compare;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's value as a whole number within bounds. */
abstract class Bounds implements ITypeConverter<Integer> {
    private final int least;
    private final int most;

    Bounds(int least, int most) {
        this.least = least;
        this.most = most;
    }

    @Override
    public Integer convert(String text) {
        if (text.matches("[0-9]{1,9}")) {
            int value = Integer.parseInt(text);
            if (least <= value && value <= most) {
                return value;
            }
        }
        throw new TypeConversionException(
                "expected a number from " + least + " to " + most + " but was '" + text + "'");
    }

    static final class Threads extends Bounds {
        Threads() {
            super(1, 1024);
        }
    }

    static final class Capacity extends Bounds {
        Capacity() {
            super(1, 1 << 22);
        }
    }

    /** One round would have no spread. */
    static final class Rounds extends Bounds {
        Rounds() {
            super(2, 1000);
        }
    }

    static final class Jvms extends Bounds {
        Jvms() {
            super(1, 1000);
        }
    }

    static final class Millis extends Bounds {
        Millis() {
            super(1, 600_000);
        }
    }

    static final class Processes extends Bounds {
        Processes() {
            super(0, 256);
        }
    }
}
