// expect: AC
// like native
import java.nio.charset.StandardCharsets;
import java.text.*;
import java.util.*;
import java.util.regex.*;

public class Main {
    static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

    static void locales() throws ParseException {
        show(Locale.getDefault(), Locale.CANADA_FRENCH.getDisplayName(), Locale.of("sv", "SE").toLanguageTag());
        for (String tag : "und en-US en-GB en-IN de de-CH fr-FR ja-JP zh-TW sv-SE pt-BR ar-EG xx-US".split(" ")) {
            Locale locale = Locale.forLanguageTag(tag);
            String number = NumberFormat.getInstance(locale).format(-1234567.891);
            show(tag, number, NumberFormat.getInstance(locale).parse(number), String.format(locale, "%,.2f", 1234.5));
            show(NumberFormat.getCurrencyInstance(locale).format(-12324.134));
            show(Currency.getInstance("USD").getSymbol(locale));
            show(NumberFormat.getPercentInstance(locale).format(.256));
        }
        show(Currency.getInstance(Locale.JAPAN).getDisplayName(), new DecimalFormat("#,##0.0#;(#)").format(-1234.565));
        show(new DecimalFormat("0.00E0").format(12345), new DecimalFormat().toPattern());
        show(new DecimalFormat(".##").format(.5));
        show(MessageFormat.format("{0,number,currency} for {1,choice,0#none|1#one|1<{1} items}", 3.5, 1234));
        Locale.setDefault(Locale.GERMANY);
        show(String.format("%.1f", 1.5), new Scanner("1.234,5").nextDouble());
        Locale.setDefault(Locale.US);
    }

    static void scanning() {
        Scanner in = new Scanner(System.in);
        show(in.nextInt(), in.nextLine(), in.hasNextLong(), in.nextLong(), in.next(), in.nextDouble(), in.hasNext());
        in = new Scanner("1,234 -0 +7 ff 1e3 NaN true 123456789012345678901 -2147483648 007 - 12x rest of it\r\nlast");
        show(in.nextInt(), in.nextInt(), in.nextLong(), in.nextInt(16), in.hasNextInt(), in.nextDouble());
        show(in.nextFloat());
        show(in.nextBoolean(), in.hasNextLong(), in.nextBigInteger(), in.nextInt(), in.match().group(), in.nextInt());
        show(in.hasNextInt(), in.next(), in.hasNextInt(), in.findInLine("\\d+"), in.nextLine(), in.nextLine());
        show(new Scanner("a, b,c").useDelimiter(",\\s*").tokens().toList());
    }

    static void strings() throws Exception {
        System.out.printf("%5d|%-5s|%05.1f|%x|%e|%g|%c|%b|%,d|%(d|%10.3S|%a|%%%n",
            42, "ab", 2.25, -1, 1234.5, 1e-5, 'é', null, 1L << 40, -3, "words", 1.0);
        show("straße ǆ".toUpperCase(), "ΟΔΟΣ Σ ΑΣΑ İ".toLowerCase(), "TITLE".toLowerCase(Locale.of("tr")));
        show(" a b ".strip().repeat(2), "a\nb".indent(2).lines().toList(), "a,b,,".split(","), "é漢".compareTo("é"));
        show(new StringBuilder("a😀é").reverse().insert(1, 2.5).codePoints().toArray(), "漢字".hashCode());
        show(Character.getType('€'), Character.isLetter(0x20000), Character.UnicodeScript.of('漢'));
        show(Character.digit('٣', 10));
        show("é漢😀".getBytes(), "é漢".getBytes(StandardCharsets.ISO_8859_1), "é".getBytes(StandardCharsets.UTF_16));
        show("€".getBytes("Cp1252"), "😀".getBytes("UTF-32"));
        show(Normalizer.normalize("Åéﬁ", Normalizer.Form.NFKD).replaceAll("\\p{M}", ""));
        show(Normalizer.normalize("e\u0301", Normalizer.Form.NFC));
        show(Base64.getEncoder().encodeToString("text".getBytes()));
        show(HexFormat.of().formatHex(Base64.getDecoder().decode("/+8=")), new StringTokenizer("a b\tc").countTokens());
        Matcher matcher = Pattern.compile("(?<word>\\p{Lu}\\p{L}+)(?=\\W)|(\\d)\\2").matcher("Émile has 1223 Äpfel.");
        while (matcher.find()) show(matcher.group(), matcher.group("word"), matcher.start());
        show("aβ1!".replaceAll("\\p{IsGreek}|\\p{Punct}|\\p{InArabic}", "<$0>"), "É".matches("(?iu)é"));
        show("e\u0301".matches("\\X"));
    }

    public static void main(String[] args) throws Exception {
        locales();
        scanning();
        strings();
    }
}
