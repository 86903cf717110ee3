// expect: AC
// like native
// Allocates several times the memory limit, while objects are held in each way that a collector must know about.
import java.util.*;
import java.util.function.LongSupplier;

public class Main {
    static class Tree {
        Tree left;
        long value;
        Tree right;

        Tree(Tree left, long value, Tree right) {
            this.left = left;
            this.value = value;
            this.right = right;
        }

        long sum() { return value + (left == null ? 0 : left.sum() * 3 + right.sum()); }
    }

    static class Carrier extends RuntimeException {
        final Tree load = grow(4);
    }

    static final Random random = new Random(5);
    static Tree chain;
    static Object garbage;

    /** The left half is only an operand while the right half is made. */
    static Tree grow(int depth) {
        return depth == 0 ? new Tree(null, random.nextInt(), null) : new Tree(grow(depth - 1), depth, grow(depth - 1));
    }

    static long holdInFrames(int depth) {
        long[] mine = {depth, random.nextLong()};
        for (int count = 0; depth == 0 && count < 8; count++) garbage = new byte[10 << 20];
        return (depth == 0 ? 0 : holdInFrames(depth - 1) * 31) + mine[0] + mine[1];
    }

    static Object anything() {
        switch (random.nextInt(6)) {
            case 0: return grow(random.nextInt(7));
            case 1:
                long[] numbers = new long[random.nextInt(1 << random.nextInt(16))];
                for (int at = 0; at < numbers.length; at += 61) numbers[at] += random.nextLong();
                return numbers;
            case 2: return ("é" + random.nextInt()).repeat(random.nextInt(50));
            case 3:
                Tree captured = grow(2);
                return (LongSupplier) captured::sum;
            case 4: return new Object[] {anything(), new int[3][random.nextInt(9)].length, anything()};
            default:
                try {
                    throw new Carrier();
                } catch (Carrier caught) {
                    grow(3);
                    return caught;
                }
        }
    }

    static long digest(Object value) {
        return switch (value) {
            case null -> 0;
            case Tree tree -> tree.sum();
            case long[] numbers -> numbers.length == 0 ? 0 : numbers[0] + numbers[numbers.length / 2];
            case LongSupplier supplier -> supplier.getAsLong();
            case Object[] items -> digest(items[0]) * 7 + digest(items[1]) + digest(items[2]);
            case Carrier carrier -> carrier.load.sum();
            default -> value.hashCode();
        };
    }

    public static void main(String[] args) {
        // Too long for a collector that marks by recursion.
        for (int count = 0; count < 1_000_000; count++) chain = new Tree(null, count, chain);
        Object[] slots = new Object[2000];
        Map<Object, Integer> byIdentity = new HashMap<>();
        Object key = new Object();
        byIdentity.put(key, 1);
        long total = 0;
        for (int round = 0; round < 150_000; round++) {
            int slot = random.nextInt(slots.length);
            total = total * 31 + digest(slots[slot]);
            slots[slot] = anything();
            if (round % 10_000 != 0) continue;
            byte[] large = new byte[30 << 20];
            System.out.println(total + " " + holdInFrames(2000) + " " + large[round]++);
        }
        for (Tree link = chain; link != null; link = link.right) total += link.value;
        System.out.println(total + " " + byIdentity.get(key));
    }
}
