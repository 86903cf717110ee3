package java.util;

import java.io.InputStreamReader;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.CharsetDecoder;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Short cuts for plain words and numbers between white space, on which the JDK spends three regular expressions each.
 * Whatever is not plain, or not yet wholly in the buffer, takes the JDK's way.
 */
final class Scanner_Patch {
    /** So many digits cannot overflow a `long`. */
    private static final int MOST_DIGITS = 18;
    /** As the JDK quotes it for its patterns. */
    private static final String POINT = "\\x{2e}";

    private static Pattern WHITESPACE_PATTERN;
    private static Pattern FIND_ANY_PATTERN;
    private CharBuffer buf;
    private int position;
    private Matcher matcher;
    private Pattern delimPattern;
    private Object typeCache;
    private boolean skipped;
    private boolean matchValid;
    private boolean closed;
    private int defaultRadix;
    private String decimalSeparator;
    private int modCount;

    private int tokenStart;
    private int tokenEnd;
    private long tokenValue;
    /** What `modCount` was after the last short cut, which leaves the matcher as it was. */
    private int shortCutCount;

    public native int nextInt(int radix);

    public native long nextLong(int radix);

    public native String next(Pattern pattern);

    public native boolean hasNextInt(int radix);

    public native boolean hasNextLong(int radix);

    public native boolean hasNextDouble();

    private native Pattern floatPattern();

    private native void clearCaches();

    private native void useTypeCache();

    private static Readable makeReadable(ReadableByteChannel file, CharsetDecoder decoder) {
        return new InputStreamReader(((FileChannel) file).stream, decoder);
    }

    public int nextInt() {
        if (!findInt()) return nextInt(defaultRadix);
        takeToken();
        return (int) tokenValue;
    }

    public long nextLong() {
        if (!findNumber()) return nextLong(defaultRadix);
        takeToken();
        return tokenValue;
    }

    public double nextDouble() {
        if (findDecimal()) return Double.parseDouble(next());
        if (!(typeCache instanceof Double) && !hasNextDouble()) {
            // This throws, and tells the end of the input from a wrong token.
            next(floatPattern());
            throw new InputMismatchException();
        }
        double value = (Double) typeCache;
        useTypeCache();
        return value;
    }

    public boolean hasNextInt() {
        return findInt() ? noteToken() : hasNextInt(defaultRadix);
    }

    public boolean hasNextLong() {
        return findNumber() ? noteToken() : hasNextLong(defaultRadix);
    }

    public String next() {
        if (!findToken()) return next(FIND_ANY_PATTERN);
        takeToken();
        return new String(buf.array(), tokenStart, tokenEnd - tokenStart);
    }

    public MatchResult match() {
        if (!matchValid && shortCutCount != 0 && shortCutCount == modCount) {
            matchValid = matcher.usePattern(FIND_ANY_PATTERN).region(tokenStart, tokenEnd).matches();
        }
        if (!matchValid) throw new IllegalStateException("No match result available");
        return matcher.toMatchResult();
    }

    /** Finds visible ASCII characters with white space after them. */
    private boolean findToken() {
        if (closed || delimPattern != WHITESPACE_PATTERN) return false;
        char[] text = buf.array();
        int limit = buf.limit();
        int at = position;
        while (at < limit && isSpace(text[at])) at++;
        tokenStart = at;
        while (at < limit && text[at] > ' ' && text[at] <= '~') at++;
        tokenEnd = at;
        return at < limit && isSpace(text[at]);
    }

    private boolean findNumber() {
        // `hasNextInt` and its like leave their value in the cache.
        if (typeCache != null || defaultRadix != 10 || !findToken()) return false;
        char[] text = buf.array();
        int first = text[tokenStart] == '-' ? tokenStart + 1 : tokenStart;
        if (first == tokenEnd || tokenEnd - first > MOST_DIGITS) return false;
        long value = 0;
        for (int at = first; at < tokenEnd; at++) {
            if (text[at] < '0' || text[at] > '9') return false;
            value = value * 10 + text[at] - '0';
        }
        tokenValue = first == tokenStart ? value : -value;
        return true;
    }

    private boolean findInt() {
        return findNumber() && tokenValue == (int) tokenValue;
    }

    /** Finds digits with perhaps a minus before them and a point among them. */
    private boolean findDecimal() {
        if (typeCache != null || !decimalSeparator.equals(POINT) || !findToken()) return false;
        char[] text = buf.array();
        int first = text[tokenStart] == '-' ? tokenStart + 1 : tokenStart;
        int end = afterDigits(text, first);
        return end > first && (text[end] == '.' ? afterDigits(text, end + 1) : end) == tokenEnd;
    }

    private static int afterDigits(char[] text, int at) {
        while (text[at] >= '0' && text[at] <= '9') at++;
        return at;
    }

    private boolean noteToken() {
        clearCaches();
        skipped = matchValid = false;
        shortCutCount = ++modCount;
        return true;
    }

    private void takeToken() {
        noteToken();
        position = tokenEnd;
    }

    private static boolean isSpace(char letter) {
        return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
    }
}
