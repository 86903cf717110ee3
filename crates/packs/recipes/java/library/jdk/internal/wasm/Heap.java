package jdk.internal.wasm;

/**
 * Allocates from the holes between marked objects. Small objects are cut one after another from the current hole.
 *
 * <p>Each order of size searches the heap once between collections. When a search reaches the end, the heap is
 * collected if as much has been allocated as was alive last time, and grows otherwise.
 */
public final class Heap {
    private static final int LARGEST_SMALL = 256, SMALLEST_HOLE = 32, LARGEST_HOLE = 32 << 10;
    private static final int LEAST_BETWEEN_COLLECTIONS = 4 << 20, LEAST_GROWTH = 256 << 10;
    /** Marks end there, and addresses stay positive. */
    private static final int HIGHEST_END = Integer.MAX_VALUE & -MemoryMap.PAGE;
    private static final int ORDERS = 32;

    private static int cursor, limit;
    private static int start, end;
    /** Below this there are no marks yet, so searches keep out. */
    private static int floor;
    /** Memory from here on has never been used, and needs no clearing. */
    private static int untouched;
    /** The bytes that the last collection found in use. */
    private static int live;
    /** What may still be allocated before the next collection. */
    private static long budget;
    /** While the snapshot is prepared, frequent collections keep the heap small. */
    private static int leastBudget;

    private Heap() {}

    static void setUp() {
        start = end = floor = untouched = Raw.memoryPages() * MemoryMap.PAGE;
        leastBudget = LEAST_GROWTH;
    }

    /** The size is a multiple of 8. */
    public static Object allocate(Class<?> type, int size) {
        int address = cursor;
        if (size > limit - address) address = reserveSlowly(size);
        else cursor = address + size;
        Raw.putReference(address, type);
        return Raw.object(address);
    }

    public static Object newArray(Class<?> type, int length) {
        if (!Raw.isBelow(length, 1 << 27)) checkLengthSlowly(type, length);
        Object array = allocate(type, arraySize(type, length));
        Raw.putInt(Raw.address(array) + Raw.LENGTH, length);
        return array;
    }

    public static Object newArrays(Class<?> type, int[] lengths) {
        for (int length : lengths) if (length < 0) checkLengthSlowly(type, length);
        return newArrays(type, lengths, 0);
    }

    private static Object newArrays(Class<?> type, int[] lengths, int depth) {
        Object array = newArray(type, lengths[depth]);
        for (int i = 0; depth + 1 < lengths.length && i < lengths[depth]; i++) {
            ((Object[]) array)[i] = newArrays(type.componentType, lengths, depth + 1);
        }
        return array;
    }

    public static Object copyOf(Object object) {
        int size = sizeOf(Raw.address(object), object.getClass());
        Object copy = allocate(object.getClass(), size);
        Raw.copy(Raw.address(copy), Raw.address(object), size);
        return copy;
    }

    static int sizeOf(int address, Class<?> type) {
        return type.componentType == null ? type.size + 7 & -8 : arraySize(type, Raw.getInt(address + Raw.LENGTH));
    }

    private static int arraySize(Class<?> type, int length) {
        return length * type.size + (Raw.ELEMENTS + 7) & -8;
    }

    private static void checkLengthSlowly(Class<?> type, int length) {
        if (length < 0) throw new NegativeArraySizeException(Integer.toString(length));
        if ((long) length * type.size > HIGHEST_END - start) throw Failures.outOfMemory();
    }

    private static int reserveSlowly(int size) {
        boolean isSmall = size <= LARGEST_SMALL;
        int address = find(isSmall ? Math.max(size, SMALLEST_HOLE) : size);
        int most = isSmall ? Math.min(end - address, LARGEST_HOLE) : size;
        int stop = isSmall ? Marks.next(address, address + most, true) : address + most;
        Marks.set(address, stop);
        if (address < untouched) Raw.fill(address, 0, Math.min(stop, untouched) - address);
        untouched = Math.max(untouched, stop);
        budget -= stop - address;
        if (isSmall) {
            cursor = address + size;
            limit = stop;
        }
        return address;
    }

    private static int find(int size) {
        int hole = search(size);
        boolean hasCollected = end - hole < size && budget <= 0;
        if (hasCollected) hole = collectAndSearch(size);
        if (end - hole >= size || grow(size - (end - hole))) return hole;
        if (!hasCollected) hole = collectAndSearch(size);
        // A heap that is all but full would spend the program's time on collections that free nothing.
        boolean hasRoom = end - start - live > (end - start) / 64;
        if (hasRoom && (end - hole >= size || grow(size - (end - hole)))) return hole;
        throw Failures.outOfMemory();
    }

    /** The next hole of this size, or else where the free end of the heap starts. */
    private static int search(int size) {
        int position = MemoryMap.searchPositions() + 4 * (size <= LARGEST_SMALL ? 0 : Raw.intLeadingZeros(size));
        int stop = Math.max(Raw.getInt(position), floor), hole;
        do {
            hole = Marks.next(stop, end, false);
            stop = Marks.next(hole, hole + Math.min(end - hole, size), true);
        } while (stop - hole < size && stop < end);
        Raw.putInt(position, hole);
        return hole;
    }

    private static int collectAndSearch(int size) {
        collect();
        return search(size);
    }

    private static void collect() {
        live = Collector.mark(start, end);
        int stack = Raw.stackPointer() - MemoryMap.stack();
        budget = leastBudget == LEAST_GROWTH ? leastBudget : Math.max(leastBudget, (long) live + stack);
        Raw.fill(MemoryMap.searchPositions(), 0, 4 * ORDERS);
        cursor = limit = 0;
        floor = start;
    }

    /** Near the limit of memory, it takes smaller steps. */
    private static boolean grow(int needed) {
        for (int extra = Math.max(LEAST_GROWTH, (end - start) / 32); ; extra /= 4) {
            long pages = ((long) Math.max(needed, extra) + MemoryMap.PAGE - 1) / MemoryMap.PAGE;
            if (end + pages * MemoryMap.PAGE <= HIGHEST_END && Raw.growMemory((int) pages) >= 0) {
                end += (int) pages * MemoryMap.PAGE;
                return true;
            }
            if (extra <= needed) return false;
        }
    }

    /** Clears the garbage, and leaves room for a small program. It gives the end of the memory to save. */
    static int prepareSnapshot() {
        collect();
        int used = start;
        for (int hole; (hole = Marks.next(used, end, false)) < end; ) {
            used = Marks.next(hole, end, true);
            Raw.fill(hole, 0, used - hole);
            floor = used == end ? hole : end;
        }
        untouched = floor;
        grow(LEAST_GROWTH);
        budget = leastBudget = LEAST_BETWEEN_COLLECTIONS;
        return end;
    }

    public static long size() {
        return end - start;
    }

    /** As far as is known without collecting. */
    public static long free() {
        return end - untouched + limit - cursor;
    }
}
