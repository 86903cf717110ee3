package org.assertj.core.api;

import static wasmjudge.testing.Values.show;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import wasmjudge.testing.Checks;
import wasmjudge.testing.Values;

/** Assertions on an array or an iterable `A`, whose elements are `E`. */
public final class GroupAssert<A, E> extends SizedAssert<GroupAssert<A, E>, A> {
    private List<E> elements;

    GroupAssert(A actual) {
        super(actual);
    }

    /** An iterable may be good for only one pass. */
    @SuppressWarnings("unchecked")
    private List<E> elements() {
        if (elements == null) {
            elements = (List<E>) Values.elements(present());
        }
        return elements;
    }

    @Override
    int size() {
        return elements().size();
    }

    private static boolean isPrimitiveArray(Object value) {
        return value != null && value.getClass().isArray() && !(value instanceof Object[]);
    }

    /** An array of primitives that is passed for `Object...` arrives inside another. */
    private List<Object> given(Object[] values) {
        boolean isWrapped = isPrimitiveArray(actual) && values.length == 1 && isPrimitiveArray(values[0]);
        return Values.elements(isWrapped ? values[0] : values);
    }

    private boolean areEqual(Object one, Object other) {
        return isPrimitiveArray(actual) ? Values.areEqual(one, other) : Objects.deepEquals(other, one);
    }

    private int indexIn(List<?> items, Object wanted) {
        for (int index = 0; index < items.size(); index++) {
            if (areEqual(wanted, items.get(index))) {
                return index;
            }
        }
        return -1;
    }

    private List<?> lackedBy(List<?> items, List<?> wanted) {
        return wanted.stream().filter(item -> indexIn(items, item) < 0).toList();
    }

    private boolean hasAt(int start, List<?> run) {
        boolean fits = start >= 0 && start + run.size() <= size();
        for (int index = 0; fits && index < run.size(); index++) {
            fits = areEqual(run.get(index), elements().get(start + index));
        }
        return fits;
    }

    private GroupAssert<A, E> requireNone(List<?> missing, List<?> extra, Object wanted) {
        if (missing.isEmpty() && extra.isEmpty()) {
            return this;
        }
        throw failure("Expected the elements " + show(wanted) + ", but got " + show(elements())
                + (missing.isEmpty() ? "" : "\nMissing: " + show(missing))
                + (extra.isEmpty() ? "" : "\nNot expected: " + show(extra)));
    }

    public GroupAssert<A, E> containsExactlyElementsOf(Iterable<?> expected) {
        String finding = Checks.differenceOfLists(Values.elements(expected), elements(), this::areEqual);
        if (finding != null) {
            throw failure(finding);
        }
        return this;
    }

    public GroupAssert<A, E> containsExactlyInAnyOrderElementsOf(Iterable<?> expected) {
        List<Object> missing = new ArrayList<>();
        List<E> extra = new ArrayList<>(elements());
        for (Object item : expected) {
            int index = indexIn(extra, item);
            if (index < 0) {
                missing.add(item);
            } else {
                extra.remove(index);
            }
        }
        return requireNone(missing, extra, expected);
    }

    public GroupAssert<A, E> hasSameElementsAs(Iterable<?> expected) {
        List<Object> wanted = Values.elements(expected);
        return requireNone(lackedBy(elements(), wanted), lackedBy(wanted, elements()), wanted);
    }

    public GroupAssert<A, E> containsAll(Iterable<?> expected) {
        List<?> missing = lackedBy(elements(), Values.elements(expected));
        return require(missing.isEmpty(), "to contain", missing);
    }

    public GroupAssert<A, E> doesNotContainAnyElementsOf(Iterable<?> others) {
        others.forEach(item -> require(indexIn(elements(), item) < 0, "not to contain", item));
        return this;
    }

    public GroupAssert<A, E> isSubsetOf(Iterable<?> allowed) {
        return require(lackedBy(Values.elements(allowed), elements()).isEmpty(), "to have only elements of", allowed);
    }

    @SafeVarargs
    public final GroupAssert<A, E> containsSequence(E... values) {
        List<Object> run = given(values);
        boolean isFound = false;
        for (int start = 0; !isFound && start <= size(); start++) {
            isFound = hasAt(start, run);
        }
        return require(isFound, "to contain, side by side,", run);
    }

    public GroupAssert<A, E> doesNotHaveDuplicates() {
        for (int index = 0; index < size(); index++) {
            E item = elements().get(index);
            require(indexIn(elements(), item) == index, "to have no duplicates, but it repeats", item);
        }
        return this;
    }

    public GroupAssert<A, E> isSortedAccordingTo(Comparator<? super E> order) {
        for (int index = 1; index < size(); index++) {
            require(order.compare(elements().get(index - 1), elements().get(index)) <= 0, "to be sorted");
        }
        return this;
    }

    @SuppressWarnings("unchecked")
    public GroupAssert<A, E> isSorted() {
        return isSortedAccordingTo((one, other) -> ((Comparable<Object>) one).compareTo(other));
    }

    public GroupAssert<A, E> allSatisfy(Consumer<? super E> requirements) {
        elements().forEach(requirements);
        return this;
    }

    public GroupAssert<A, E> hasDimensions(int rows, int columns) {
        hasSize(rows);
        return require(elements().stream().allMatch(row -> Values.elements(row).size() == columns),
                "to have rows of the size", columns);
    }

    public GroupAssert<A, E> isDeepEqualTo(A expected) {
        return isEqualTo(expected);
    }

    @SafeVarargs
    public final GroupAssert<A, E> contains(E... values) {
        return containsAll(given(values));
    }

    @SafeVarargs
    public final GroupAssert<A, E> containsOnly(E... values) {
        return hasSameElementsAs(given(values));
    }

    @SafeVarargs
    public final GroupAssert<A, E> containsExactly(E... values) {
        return containsExactlyElementsOf(given(values));
    }

    @SafeVarargs
    public final GroupAssert<A, E> containsExactlyInAnyOrder(E... values) {
        return containsExactlyInAnyOrderElementsOf(given(values));
    }

    @SafeVarargs
    public final GroupAssert<A, E> containsAnyOf(E... values) {
        return require(lackedBy(elements(), given(values)).size() < given(values).size(),
                "to contain any of", given(values));
    }

    @SafeVarargs
    public final GroupAssert<A, E> doesNotContain(E... values) {
        return doesNotContainAnyElementsOf(given(values));
    }

    public GroupAssert<A, E> doesNotContainNull() {
        return doesNotContainAnyElementsOf(Collections.singleton(null));
    }

    @SafeVarargs
    public final GroupAssert<A, E> startsWith(E... values) {
        return require(hasAt(0, given(values)), "to start with", given(values));
    }

    @SafeVarargs
    public final GroupAssert<A, E> endsWith(E... values) {
        return require(hasAt(size() - given(values).size(), given(values)), "to end with", given(values));
    }

    public GroupAssert<A, E> allMatch(Predicate<? super E> condition) {
        return require(elements().stream().allMatch(condition), "to have only elements that meet the condition");
    }

    public GroupAssert<A, E> anyMatch(Predicate<? super E> condition) {
        return require(elements().stream().anyMatch(condition), "to have an element that meets the condition");
    }

    public GroupAssert<A, E> noneMatch(Predicate<? super E> condition) {
        return require(elements().stream().noneMatch(condition), "to have no element that meets the condition");
    }

    public <P> GroupAssert<List<P>, P> extracting(Function<? super E, P> part) {
        return describing(new GroupAssert<>(elements().stream().<P>map(part).toList()));
    }

    public GroupAssert<List<E>, E> filteredOn(Predicate<? super E> condition) {
        return describing(new GroupAssert<>(elements().stream().filter(condition).toList()));
    }

    public ObjectAssert<E> element(int index) {
        return describing(new ObjectAssert<>(hasSizeGreaterThan(index).elements().get(index)));
    }

    public ObjectAssert<E> first() {
        return element(0);
    }

    public ObjectAssert<E> last() {
        return isNotEmpty().element(size() - 1);
    }

    public ObjectAssert<E> singleElement() {
        return hasSize(1).first();
    }
}
