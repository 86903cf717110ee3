package sun.util.locale.provider;

import java.text.NumberFormat;
import java.util.Locale;

class NumberFormatProviderImpl_Patch {
    /** Not in the API, but every other style's factory could reach it, and it is large. */
    public NumberFormat getCompactNumberInstance(Locale locale, NumberFormat.Style style) {
        throw new UnsupportedOperationException("compact numbers are not available here");
    }
}
