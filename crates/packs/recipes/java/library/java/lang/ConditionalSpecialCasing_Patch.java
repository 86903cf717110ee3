package java.lang;

import java.util.Locale;

final class ConditionalSpecialCasing_Patch {
    private static native boolean isCased(int codePoint);

    /** Whether a sigma is the last letter of its word, and not the only one. The JDK asks a break iterator. */
    private static boolean isFinalCased(String text, int index, Locale locale) {
        return wordHasCased(text, index, -1) && !wordHasCased(text, index, 1);
    }

    private static boolean wordHasCased(String text, int from, int step) {
        for (int at = from + step; at >= 0 && at < text.length(); at += step) {
            if (Character.isLowSurrogate(text.charAt(at))) continue;
            int next = text.codePointAt(at);
            if (isCased(next)) return true;
            if (!continuesWord(next)) return false;
        }
        return false;
    }

    private static boolean continuesWord(int codePoint) {
        int type = Character.getType(codePoint);
        return Character.isLetterOrDigit(codePoint) || type == Character.NON_SPACING_MARK || type == Character.FORMAT
                || "'.-_\"".indexOf(codePoint) >= 0;
    }
}
