package java.time.format;

import java.util.Locale;
import sun.util.locale.provider.LocaleResources;

class DateTimeTextProvider_Patch {
    static Object getLocalizedResource(String key, Locale locale) {
        LocaleResources resources = LocaleResources.of(locale);
        return key.contains("Quarter") ? resources.list(key) : resources.text(key, null);
    }
}
