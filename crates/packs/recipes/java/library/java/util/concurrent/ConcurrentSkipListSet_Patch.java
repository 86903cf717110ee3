package java.util.concurrent;

class ConcurrentSkipListSet_Patch<E> {
    private ConcurrentNavigableMap<E, Object> m;

    /** The JDK sets a clone's final field by reflection. */
    private void setMap(ConcurrentNavigableMap<E, Object> map) {
        m = map;
    }
}
