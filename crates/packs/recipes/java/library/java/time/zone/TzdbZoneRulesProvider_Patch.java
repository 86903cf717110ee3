package java.time.zone;

import java.io.DataInputStream;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.wasm.TableReader;
import jdk.internal.wasm.Tables;

abstract class TzdbZoneRulesProvider_Patch extends ZoneRulesProvider {
    private Map<String, Object> regionToRules = new HashMap<>();

    public TzdbZoneRulesProvider_Patch() {
        load(TableReader.stream(Tables.zoneRules()));
    }

    private native void load(DataInputStream in);
}
