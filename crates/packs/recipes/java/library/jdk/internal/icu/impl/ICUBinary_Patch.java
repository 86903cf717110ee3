package jdk.internal.icu.impl;

import java.nio.ByteBuffer;
import jdk.internal.wasm.TableReader;
import jdk.internal.wasm.Tables;

final class ICUBinary_Patch {
    /** Only `Normalizer` asks. */
    public static ByteBuffer getRequiredData(String path) {
        String[] table = path.endsWith("/nfc.nrm") ? Tables.canonicalForms() : Tables.compatibleForms();
        return ByteBuffer.wrap(TableReader.bytes(table));
    }
}
