package sun.util.locale.provider;

import java.text.spi.DateFormatProvider;
import java.text.spi.DateFormatSymbolsProvider;
import java.text.spi.DecimalFormatSymbolsProvider;
import java.text.spi.NumberFormatProvider;
import java.util.Locale;
import java.util.spi.LocaleServiceProvider;
import sun.text.spi.JavaTimeDateTimePatternProvider;

/** The JDK chooses among several sources of locale data here. We have one, and the JDK's providers read it. */
public class LocaleProviderAdapter {
    public enum Type { JRE, CLDR }

    private static final LocaleProviderAdapter ONLY = new LocaleProviderAdapter();

    public static LocaleProviderAdapter getAdapter(Class<? extends LocaleServiceProvider> service, Locale locale) {
        return ONLY;
    }

    public static LocaleProviderAdapter getResourceBundleBased() {
        return ONLY;
    }

    public static LocaleProviderAdapter forJRE() {
        return ONLY;
    }

    public static LocaleProviderAdapter forType(Type type) {
        return ONLY;
    }

    public LocaleResources getLocaleResources(Locale locale) {
        return LocaleResources.of(locale);
    }

    public NumberFormatProvider getNumberFormatProvider() {
        return new NumberFormatProviderImpl(Type.CLDR, null);
    }

    public DecimalFormatSymbolsProvider getDecimalFormatSymbolsProvider() {
        return new DecimalFormatSymbolsProviderImpl(Type.CLDR, null);
    }

    public DateFormatProvider getDateFormatProvider() {
        return new DateFormatProviderImpl(Type.CLDR, null);
    }

    public DateFormatSymbolsProvider getDateFormatSymbolsProvider() {
        return new DateFormatSymbolsProviderImpl(Type.CLDR, null);
    }

    public JavaTimeDateTimePatternProvider getJavaTimeDateTimePatternProvider() {
        return new JavaTimeDateTimePatternImpl(Type.CLDR, null);
    }
}
