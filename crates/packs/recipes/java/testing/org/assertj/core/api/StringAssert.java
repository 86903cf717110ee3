package org.assertj.core.api;

import java.util.regex.Pattern;

/** Assertions on text. */
public final class StringAssert extends SizedAssert<StringAssert, String> {
    StringAssert(String actual) {
        super(actual);
    }

    @Override
    int size() {
        return present().length();
    }

    private static String squeezed(CharSequence text, String gap) {
        return text.toString().strip().replaceAll("\\s+", gap);
    }

    public StringAssert contains(CharSequence... parts) {
        for (CharSequence part : parts) {
            require(present().contains(part), "to contain", part);
        }
        return this;
    }

    public StringAssert doesNotContain(CharSequence... parts) {
        for (CharSequence part : parts) {
            require(!present().contains(part), "not to contain", part);
        }
        return this;
    }

    public StringAssert isBlank() {
        return require(actual == null || actual.isBlank(), "to be blank");
    }

    public StringAssert isNotBlank() {
        return require(!present().isBlank(), "not to be blank");
    }

    public StringAssert isEqualToIgnoringCase(String other) {
        return require(present().equalsIgnoreCase(other), "to equal, in any case,", other);
    }

    public StringAssert isEqualToIgnoringWhitespace(String other) {
        return require(squeezed(present(), "").equals(squeezed(other, "")), "to equal, but for spaces,", other);
    }

    public StringAssert isEqualToNormalizingWhitespace(String other) {
        return require(squeezed(present(), " ").equals(squeezed(other, " ")), "to equal, however spaced,", other);
    }

    public StringAssert isEqualToNormalizingNewlines(String other) {
        return require(present().replace("\r\n", "\n").equals(other.replace("\r\n", "\n")), "to equal", other);
    }

    public StringAssert containsIgnoringCase(String part) {
        return require(present().toLowerCase().contains(part.toLowerCase()), "to contain, in any case,", part);
    }

    public StringAssert startsWith(String start) {
        return require(present().startsWith(start), "to start with", start);
    }

    public StringAssert endsWith(String end) {
        return require(present().endsWith(end), "to end with", end);
    }

    public StringAssert matches(String pattern) {
        return matches(Pattern.compile(pattern));
    }

    public StringAssert matches(Pattern pattern) {
        return require(pattern.matcher(present()).matches(), "to match", pattern);
    }

    public StringAssert doesNotMatch(String pattern) {
        return require(!present().matches(pattern), "not to match", pattern);
    }

    public StringAssert containsPattern(String pattern) {
        return require(Pattern.compile(pattern).matcher(present()).find(), "to contain a match of", pattern);
    }

    public StringAssert hasLineCount(int count) {
        return require(present().lines().count() == count, "to have this many lines:", count);
    }
}
