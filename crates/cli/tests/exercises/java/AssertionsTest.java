import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.api.Assertions.*;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.*;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.Assert;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** Each assertion must take the first value and refuse the second. */
class AssertionsTest {
    private static <T> void tells(T right, T wrong, Consumer<T> assertion) {
        assertion.accept(right);
        try {
            assertion.accept(wrong);
        } catch (AssertionError expected) {
            return;
        }
        throw new IllegalStateException("it took " + wrong);
    }

    @Test
    void junit() {
        tells(true, false, it -> assertTrue(it));
        tells(false, true, it -> Assert.assertFalse("note", it));
        tells(true, false, it -> Assumptions.assumeTrue(it));
        tells(null, "", it -> assertNull(it));
        tells("", null, it -> assertNotNull(it));
        tells(1L << 53, (1L << 53) + 1, it -> assertEquals(1L << 53, it));
        tells(2L, 1L, it -> assertNotEquals(1, it));
        tells(1.05, Double.NaN, it -> Assert.assertEquals(1, it, 0.1));
        tells(1.2, 1.05, it -> assertNotEquals(1, it, 0.1));
        tells("a", new String("a"), it -> assertSame("a", it));
        tells(new int[][] {{1}}, new int[][] {{2}}, it -> assertArrayEquals(new int[][] {{1}}, it));
        tells(new double[] {1.05}, new double[] {1, 1}, it -> assertArrayEquals(new double[] {1}, it, 0.1));
        tells(List.of(1, 2), List.of(2, 1), it -> assertIterableEquals(List.of(1, 2), it));
        tells(0, 1, it -> assertThrows(RuntimeException.class, () -> System.out.print(1 / it)));
        tells(1, 0, it -> assertDoesNotThrow(() -> 1 / it));
        tells(1, 2, it -> assertAll(() -> assertTrue(true), () -> assertEquals(1, it)));
        tells(0, 50, it -> assertTimeout(Duration.ofMillis(20), () -> Thread.sleep(it)));
    }

    @Test
    void values() {
        tells(2L, 3L, it -> assertThat(it).isEqualTo(2));
        tells(2, 3, it -> assertThat(it).isIn(1, 2));
        tells(2, 3, it -> assertThat(it).isLessThan(3));
        tells(2.0, Double.NaN, it -> assertThat(it).isGreaterThan(1));
        tells(1.5, 1.6, it -> assertThat(it).isCloseTo(1, within(0.5)));
        tells(109, 111, it -> assertThat(it).isCloseTo(100, withinPercentage(10)));
        tells("1.50", "1.51", it -> assertThat(new BigDecimal(it)).isEqualByComparingTo("1.5"));
        tells('b', 'd', it -> assertThat(it).isBetween('a', 'c'));
        tells("ab", "ba", it -> assertThat(it).startsWith("a"));
        tells("ab", "abc", it -> assertThat(it).matches("a."));
        tells("a  b", "ab", it -> assertThat(it).isEqualToNormalizingWhitespace("a b"));
        tells("", null, it -> assertThat(it).isEmpty());
        tells(Optional.of(1), Optional.<Integer>empty(), it -> assertThat(it).hasValue(1));
        tells(1, 2, it -> assertThat(OptionalInt.of(it)).isEqualTo(OptionalInt.of(1)));
        tells("x", "y", it -> assertThatIllegalArgumentException()
                .isThrownBy(() -> Integer.parseInt(it))
                .withMessageContaining("\"x\""));
    }

    @Test
    void groups() {
        tells(List.of(1, 2), List.of(2, 1), it -> assertThat(it).containsExactly(1, 2));
        tells(List.of(2, 1), List.of(1, 2, 2), it -> assertThat(it).containsExactlyInAnyOrder(1, 2));
        tells(List.of(2, 1, 2), List.of(1, 2, 3), it -> assertThat(it).containsOnly(1, 2));
        tells(List.of(1, 2), List.of(1), it -> assertThat(it).contains(1, 2));
        tells(List.of(1), List.of(1, 3), it -> assertThat(it).doesNotContain(2, 3));
        tells(List.of(0, 1, 2), List.of(1, 0, 2), it -> assertThat(it).containsSequence(1, 2));
        tells(List.of(1, 2), List.of(1, 1), it -> assertThat(it).doesNotHaveDuplicates());
        tells(List.of(1, 2), List.of(2, 1), it -> assertThat(it).isSorted());
        tells(List.of(2), List.of(2, 3), it -> assertThat(it).allMatch(item -> item < 3));
        tells(new int[] {1, 2}, new int[] {1}, it -> assertThat(it).containsExactly(new int[] {1, 2}));
        tells(new int[] {1}, new int[] {2}, it -> assertThat(it).isEqualTo(new int[] {1}));
        tells(new int[1][2], new int[1][1], it -> assertThat(it).hasDimensions(1, 2));
        tells(2, 3, it -> assertThat(IntStream.range(0, it)).hasSize(2));
        tells(Map.of(1, 2), Map.of(1, 3), it -> assertThat(it).containsEntry(1, 2));
        tells(Map.of(1, 2), Map.of(1, 2, 3, 4), it -> assertThat(it).containsExactlyInAnyOrderEntriesOf(Map.of(1, 2)));
    }
}
