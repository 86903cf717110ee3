package sun.util.calendar;

import java.io.DataInputStream;
import jdk.internal.wasm.TableReader;
import jdk.internal.wasm.Tables;

/** The database is read when a program first names a zone, so that it takes no room in the snapshot. */
final class ZoneInfoFile_Patch {
    private static String[] regions;

    private static native void load(DataInputStream in);

    private static void loadTZDB() {}

    static void loadOnce() {
        if (regions == null) load(TableReader.stream(Tables.zoneRules()));
    }
}
