package java.util;

import java.io.DataInputStream;
import java.io.IOException;
import jdk.internal.wasm.EnglishNames;
import jdk.internal.wasm.TableReader;
import jdk.internal.wasm.Tables;
import sun.util.locale.provider.LocaleResources;

final class Currency_Patch {
    private static final int HEADER_BYTES = 12;

    private static int[] mainTable;
    private static List<?> specialCasesList;
    private static List<?> otherCurrenciesList;
    private String currencyCode;

    private static native int[] readIntArray(DataInputStream in, int count);

    private static native List<?> readSpecialCases(DataInputStream in, int count);

    private static native List<?> readOtherCurrencies(DataInputStream in, int count);

    private static void initStatic() throws IOException {
        DataInputStream in = TableReader.stream(Tables.currencies());
        in.skipBytes(HEADER_BYTES);
        // There is an entry for each pair of letters.
        mainTable = readIntArray(in, 26 * 26);
        specialCasesList = readSpecialCases(in, in.readInt());
        otherCurrenciesList = readOtherCurrencies(in, in.readInt());
    }

    public String getSymbol(Locale locale) {
        return LocaleResources.of(locale).text(currencyCode, currencyCode);
    }

    public String getDisplayName(Locale locale) {
        Objects.requireNonNull(locale);
        return EnglishNames.of(currencyCode);
    }
}
