import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DateFormatSymbols;
import java.text.spi.DateFormatSymbolsProvider;
import java.time.chrono.IsoEra;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import sun.util.locale.provider.CalendarDataUtility;
import sun.util.locale.provider.LocaleProviderAdapter;
import sun.util.locale.provider.LocaleResources;
import sun.util.locale.provider.TimeZoneNameUtility;

/**
 * Writes the data of the JDK that it runs on as the source of `jdk.internal.wasm.Tables`, into the folder that is its
 * argument. It needs `--add-exports java.base/sun.util.locale.provider=ALL-UNNAMED`.
 *
 * <p>Each table is a method, so that a module holds only those that it can reach. A table is an array of strings with
 * one byte in each character. Text is UTF-8, in lines of `key=value`, and a list has `|` after each item.
 */
public class WriteTables {
    /** Each comes with all of its countries. The first is the root, which stands in for any other language. */
    private static final String[] LANGUAGES = ("und en ar bg bn ca cs da de el es et fa fi fr he hi hr hu id is it ja"
            + " ko lt lv nb nl nn no pl pt ro ru sk sl sr sv tr uk vi zh").split(" ");

    private static final Pattern DATE_KEYS = Pattern.compile("(java\\.time\\.)?((standalone|long|short|narrow)\\.)?"
            + "((Month|Day|Quarter)(Names|Abbreviations|Narrows)|Eras|AmPmMarkers|(Date|Time|DateTime)Patterns)"
            + "|DateTimePatternChars|DayPeriodRules|timezone\\.gmtZeroFormat|field\\..*");

    /** A class file gives a string 65,535 bytes, and spends up to two on each of these characters. */
    private static final int LONGEST_PIECE = 32_000;

    private static final StringBuilder source = new StringBuilder();

    public static void main(String[] args) throws IOException {
        source.append("package jdk.internal.wasm;\n\npublic final class Tables {\n");
        table("locales", Arrays.stream(LANGUAGES).map(language -> utf8(language(language))).toList());
        table("englishNames", pieces(utf8(lines(englishNames()))));
        table("zoneNames", pieces(utf8(zoneNames())));
        table("zoneRules", pieces(Files.readAllBytes(Path.of(System.getProperty("java.home"), "lib", "tzdb.dat"))));
        table("currencies", pieces(resource("java/util/currency.data")));
        table("canonicalForms", pieces(resource("jdk/internal/icu/impl/data/icudt72b/nfc.nrm")));
        table("compatibleForms", pieces(resource("jdk/internal/icu/impl/data/icudt72b/nfkc.nrm")));
        Path folder = Files.createDirectories(Path.of(args[0], "jdk", "internal", "wasm"));
        Files.writeString(folder.resolve("Tables.java"), source.append("}\n"));
    }

    /** A section for the language and one for each country, with only what differs from the root and the language. */
    private static String language(String name) {
        Locale language = Locale.forLanguageTag(name);
        StringBuilder text = new StringBuilder(section(language, language.equals(Locale.ROOT) ? null : Locale.ROOT));
        TreeSet<String> countries = new TreeSet<>();
        for (Locale locale : Locale.getAvailableLocales()) {
            if (locale.getLanguage().equals(name) && !locale.getCountry().isEmpty()) countries.add(locale.getCountry());
        }
        for (String country : countries) text.append(section(Locale.of(name, country), language));
        return text.toString();
    }

    private static String section(Locale locale, Locale parent) {
        Map<String, String> values = values(locale);
        if (parent == null) values.values().removeIf(String::isEmpty);
        else values.entrySet().removeAll(values(parent).entrySet());
        return "\n[" + locale + "]\n" + lines(values);
    }

    private static Map<String, String> values(Locale locale) {
        LocaleResources resources =
                LocaleProviderAdapter.getAdapter(DateFormatSymbolsProvider.class, locale).getLocaleResources(locale);
        Map<String, String> values = new TreeMap<>();
        values.put("NumberElements", list((String[]) resources.getDecimalFormatSymbolsData()[0]));
        values.put("NumberPatterns", list(resources.getNumberPatterns()));
        values.put("firstDay", "" + CalendarDataUtility.retrieveFirstDayOfWeek(locale));
        values.put("minimalDays", "" + CalendarDataUtility.retrieveMinimalDaysInFirstWeek(locale));
        ResourceBundle dates = resources.getJavaTimeFormatData();
        for (String key : dates.keySet()) {
            if (!DATE_KEYS.matcher(key).matches()) continue;
            values.put(key, dates.getObject(key) instanceof String[] items ? list(items) : dates.getString(key));
        }
        // For these alone, the JDK mixes in its older locale data.
        values.put("java.time.Eras", eras(TextStyle.SHORT, locale));
        values.put("java.time.long.Eras", eras(TextStyle.FULL, locale));
        values.put("java.time.narrow.Eras", eras(TextStyle.NARROW, locale));
        for (Currency currency : Currency.getAvailableCurrencies()) {
            // An empty symbol stands for the code, which is what most currencies have.
            String symbol = currency.getSymbol(locale);
            values.put(currency.toString(), symbol.equals(currency.toString()) ? "" : symbol);
        }
        return values;
    }

    private static String eras(TextStyle style, Locale locale) {
        return list(new String[] {IsoEra.BCE.getDisplayName(style, locale), IsoEra.CE.getDisplayName(style, locale)});
    }

    /** Languages, countries and currencies, whose codes cannot be confused. */
    private static Map<String, String> englishNames() {
        Map<String, String> names = new TreeMap<>();
        for (String code : Locale.getISOLanguages()) names.put(code, Locale.of(code).getDisplayLanguage(Locale.US));
        for (String code : Locale.getISOCountries()) names.put(code, Locale.of("", code).getDisplayCountry(Locale.US));
        for (Currency currency : Currency.getAvailableCurrencies()) {
            names.put(currency.toString(), currency.getDisplayName(Locale.US));
        }
        return names;
    }

    /** The order decides which zone a name is parsed as. A zone with the names of an earlier one gives just its id. */
    private static String zoneNames() {
        StringBuilder text = new StringBuilder();
        Map<String, String> firstWithNames = new HashMap<>();
        for (String[] zone : new DateFormatSymbols(Locale.US).getZoneStrings()) {
            String names = list(Arrays.copyOfRange(TimeZoneNameUtility.retrieveDisplayNames(zone[0], Locale.US), 1, 7));
            text.append(zone[0] + "=" + firstWithNames.getOrDefault(names, names) + "\n");
            firstWithNames.putIfAbsent(names, zone[0]);
        }
        return text.toString();
    }

    private static String list(String[] items) {
        return String.join("|", Arrays.stream(items).map(item -> item == null ? "" : item).toList()) + "|";
    }

    private static String lines(Map<String, String> values) {
        StringBuilder text = new StringBuilder();
        values.forEach((key, value) -> text.append(key + "=" + value + "\n"));
        return text.toString();
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = URI.create("jrt:/java.base/" + name).toURL().openStream()) {
            return in.readAllBytes();
        }
    }

    private static List<byte[]> pieces(byte[] bytes) {
        List<byte[]> pieces = new ArrayList<>();
        for (int start = 0; start < bytes.length; start += LONGEST_PIECE) {
            pieces.add(Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + LONGEST_PIECE)));
        }
        return pieces;
    }

    private static void table(String name, List<byte[]> pieces) {
        source.append("    public static String[] " + name + "() {\n        return new String[] {\n");
        for (byte[] piece : pieces) {
            source.append("            \"");
            for (byte value : piece) {
                if (value >= ' ' && value != '"' && value != '\\') source.append((char) value);
                else source.append('\\').append(Integer.toOctalString(value & 0xff | 0x200).substring(1));
            }
            source.append("\",\n");
        }
        source.append("        };\n    }\n");
    }
}
