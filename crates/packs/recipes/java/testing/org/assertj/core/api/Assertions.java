package org.assertj.core.api;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.BaseStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.assertj.core.data.Offset;
import org.assertj.core.data.Percentage;
import wasmjudge.testing.Checks;
import wasmjudge.testing.Values;

/** Where AssertJ's assertions start. */
public class Assertions {
    protected Assertions() {}

    public static <T> ObjectAssert<T> assertThat(T actual) {
        return new ObjectAssert<>(actual);
    }

    public static <T extends Comparable<? super T>> ComparableAssert<T> assertThat(T actual) {
        return new ComparableAssert<>(actual);
    }

    public static BooleanAssert assertThat(Boolean actual) {
        return new BooleanAssert(actual);
    }

    public static NumberAssert assertThat(Byte actual) {
        return new NumberAssert(actual);
    }

    public static NumberAssert assertThat(Short actual) {
        return new NumberAssert(actual);
    }

    public static NumberAssert assertThat(Integer actual) {
        return new NumberAssert(actual);
    }

    public static NumberAssert assertThat(Long actual) {
        return new NumberAssert(actual);
    }

    public static NumberAssert assertThat(Float actual) {
        return new NumberAssert(actual);
    }

    public static NumberAssert assertThat(Double actual) {
        return new NumberAssert(actual);
    }

    public static NumberAssert assertThat(BigInteger actual) {
        return new NumberAssert(actual);
    }

    public static NumberAssert assertThat(BigDecimal actual) {
        return new NumberAssert(actual);
    }

    public static StringAssert assertThat(String actual) {
        return new StringAssert(actual);
    }

    public static StringAssert assertThat(StringBuilder actual) {
        return new StringAssert(actual == null ? null : actual.toString());
    }

    public static ClassAssert assertThat(Class<?> actual) {
        return new ClassAssert(actual);
    }

    public static ThrowableAssert assertThat(Throwable actual) {
        return new ThrowableAssert(actual);
    }

    public static <K, V> MapAssert<K, V> assertThat(Map<K, V> actual) {
        return new MapAssert<>(actual);
    }

    public static <T> OptionalAssert<T> assertThat(Optional<T> actual) {
        return new OptionalAssert<>(actual);
    }

    public static OptionalAssert<Integer> assertThat(OptionalInt actual) {
        return new OptionalAssert<>(actual == null ? null : actual.stream().boxed().findAny());
    }

    public static OptionalAssert<Double> assertThat(OptionalDouble actual) {
        return new OptionalAssert<>(actual == null ? null : actual.stream().boxed().findAny());
    }

    public static <E> GroupAssert<Iterable<? extends E>, E> assertThat(Iterable<? extends E> actual) {
        return new GroupAssert<>(actual);
    }

    public static <E> GroupAssert<List<?>, E> assertThat(BaseStream<? extends E, ?> actual) {
        return new GroupAssert<>(actual == null ? null : Values.elements(actual));
    }

    public static <E> GroupAssert<E[], E> assertThat(E[] actual) {
        return new GroupAssert<>(actual);
    }

    public static GroupAssert<boolean[], Object> assertThat(boolean[] actual) {
        return new GroupAssert<>(actual);
    }

    public static GroupAssert<byte[], Object> assertThat(byte[] actual) {
        return new GroupAssert<>(actual);
    }

    public static GroupAssert<char[], Object> assertThat(char[] actual) {
        return new GroupAssert<>(actual);
    }

    public static GroupAssert<short[], Object> assertThat(short[] actual) {
        return new GroupAssert<>(actual);
    }

    public static GroupAssert<int[], Object> assertThat(int[] actual) {
        return new GroupAssert<>(actual);
    }

    public static GroupAssert<long[], Object> assertThat(long[] actual) {
        return new GroupAssert<>(actual);
    }

    public static GroupAssert<float[], Object> assertThat(float[] actual) {
        return new GroupAssert<>(actual);
    }

    public static GroupAssert<double[], Object> assertThat(double[] actual) {
        return new GroupAssert<>(actual);
    }

    public static Throwable catchThrowable(ThrowingCallable code) {
        return Checks.thrownBy(code::call);
    }

    public static ThrowableAssert assertThatCode(ThrowingCallable code) {
        return new ThrowableAssert(catchThrowable(code));
    }

    public static ThrowableAssert assertThatThrownBy(ThrowingCallable code) {
        return new ThrowableAssert(Checks.throwing(Throwable.class, code::call, null));
    }

    public static NotThrownAssert assertThatNoException() {
        return new NotThrownAssert();
    }

    public static <T extends Throwable> ThrowableTypeAssert<T> assertThatExceptionOfType(Class<? extends T> type) {
        return new ThrowableTypeAssert<>(type);
    }

    public static ThrowableTypeAssert<IllegalArgumentException> assertThatIllegalArgumentException() {
        return assertThatExceptionOfType(IllegalArgumentException.class);
    }

    public static ThrowableTypeAssert<IllegalStateException> assertThatIllegalStateException() {
        return assertThatExceptionOfType(IllegalStateException.class);
    }

    public static ThrowableTypeAssert<NullPointerException> assertThatNullPointerException() {
        return assertThatExceptionOfType(NullPointerException.class);
    }

    public static ThrowableTypeAssert<IndexOutOfBoundsException> assertThatIndexOutOfBoundsException() {
        return assertThatExceptionOfType(IndexOutOfBoundsException.class);
    }

    public static ThrowableTypeAssert<IOException> assertThatIOException() {
        return assertThatExceptionOfType(IOException.class);
    }

    public static <T extends Number> Offset<T> within(T value) {
        return Offset.offset(value);
    }

    public static <T extends Number> Offset<T> offset(T value) {
        return Offset.offset(value);
    }

    public static <T extends Number> Offset<T> withPrecision(T value) {
        return Offset.offset(value);
    }

    public static <T extends Number> Offset<T> byLessThan(T value) {
        return Offset.strictOffset(value);
    }

    public static Percentage withinPercentage(Number value) {
        return Percentage.withPercentage(value.doubleValue());
    }

    public static <K, V> Map.Entry<K, V> entry(K key, V value) {
        return new AbstractMap.SimpleImmutableEntry<>(key, value);
    }

    public static <T> T fail(String message) {
        throw Checks.failure(message, null);
    }

    public static <T> T fail(String format, Object... values) {
        return fail(String.format(format, values));
    }
}
