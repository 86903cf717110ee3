package org.assertj.core.data;

/** How far a number may be from the expected one, in hundredths of that. */
public final class Percentage {
    public final double value;

    private Percentage(double value) {
        this.value = value;
    }

    public static Percentage withPercentage(double value) {
        return new Percentage(value);
    }
}
