package java.util;

import jdk.internal.wasm.EnglishNames;
import sun.util.locale.BaseLocale;
import sun.util.locale.provider.LocaleResources;

final class Locale_Patch {
    private BaseLocale baseLocale;

    /** `String` looks for three languages by identity, and the library's literals are not in the pool of `intern`. */
    public String getLanguage() {
        String language = baseLocale.getLanguage();
        if (language == "en") return language;
        return switch (language) {
            case "az" -> "az";
            case "lt" -> "lt";
            case "tr" -> "tr";
            default -> language;
        };
    }

    private static Locale initDefault() {
        return Locale.US;
    }

    private static Locale initDefault(Locale.Category category) {
        return Locale.US;
    }

    private String getDisplayString(String code, String category, Locale inLocale, int type) {
        Objects.requireNonNull(inLocale);
        return code.isEmpty() ? "" : EnglishNames.of(code);
    }

    private String getDisplayKeyTypeExtensionString(String key, LocaleResources resources, Locale inLocale) {
        return key + ": " + ((Locale) (Object) this).getUnicodeLocaleType(key);
    }
}
