// expect: AC
// like native
import java.math.BigDecimal;
import java.util.*;

public class Main {
    interface Action { Object run() throws Exception; }

    record Resource(String name) implements AutoCloseable {
        public void close() { throw new IllegalStateException("closing " + name); }
    }

    static class Node { Node next; int[] values; }

    static int depth;

    static void attempt(Action action) {
        try {
            System.out.println(action.run());
        } catch (Throwable thrown) {
            System.out.println(thrown + " " + thrown.getCause() + " " + Arrays.toString(thrown.getSuppressed()));
        }
    }

    static int overridden() {
        for (int round = 0; ; round++) {
            try {
                try {
                    if (round == 0) continue;
                    throw new Error("lost");
                } finally {
                    System.out.println("inner " + round);
                }
            } finally {
                if (round == 1) return round;
            }
        }
    }

    static int descend(int level) {
        depth = level;
        return descend(level + 1) + 1;
    }

    static long sum(int count) { return count == 0 ? 0 : count + sum(count - 1); }

    static void ofTheMachine() {
        int[] three = new int[3];
        Object[] strings = new String[1];
        attempt(() -> three[3]);
        attempt(() -> three[-1] = 1);
        attempt(() -> 1 / three[0]);
        attempt(() -> 1L % three[0]);
        attempt(() -> new long[2][three[0] - 1]);
        attempt(() -> strings[0] = 1);
        attempt(() -> ((Object[]) new String[1])[0] = 1);
        attempt(() -> new TreeSet<>(List.of(1)).toArray(new String[1]));
        attempt(() -> (String) (Object) 1);
        attempt(() -> (Node) (Object) three);
        attempt(() -> { System.arraycopy(three, 2, three, 0, 2); return null; });
        try {
            new Node().next.values[0]++;
        } catch (NullPointerException thrown) {
            System.out.println("null at line " + thrown.getStackTrace()[0].getLineNumber());
        }
    }

    static void ofTheLibrary() {
        attempt(() -> "abc".charAt(3));
        attempt(() -> "abc".substring(2, 1));
        attempt(() -> Integer.parseInt("12x"));
        attempt(() -> Double.parseDouble(""));
        attempt(() -> new ArrayList<>(List.of(1)).get(1));
        attempt(() -> List.of(1).add(2));
        attempt(() -> new ArrayDeque<>().pop());
        attempt(() -> Optional.empty().get());
        attempt(() -> Math.addExact(Long.MAX_VALUE, 1));
        attempt(() -> BigDecimal.ONE.divide(new BigDecimal(3)));
        attempt(() -> String.format("%d", 1.5));
        attempt(() -> "a".split("("));
        attempt(() -> new Scanner("x").nextInt());
        attempt(() -> new Scanner("99999999999").nextInt());
        attempt(() -> new Scanner("").nextLine());
        attempt(() -> java.time.DayOfWeek.valueOf("SOMEDAY"));
        attempt(() -> {
            List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
            for (Integer each : list) list.remove(each);
            return list;
        });
    }

    public static void main(String[] args) throws Exception {
        ofTheMachine();
        ofTheLibrary();
        attempt(Main::overridden);
        attempt(() -> {
            try (Resource first = new Resource("first"); Resource second = new Resource("second")) {
                throw new Exception("body", new Error("cause"));
            }
        });
        new Exception("traced", new Error("below")).printStackTrace(System.out);
        for (int round = 0; round < 2; round++) attempt(() -> descend(0));
        System.out.println(depth > 5000);
        Thread deep = new Thread(null, () -> System.out.println(sum(1_000_000)), "deep", 1 << 28);
        deep.start();
        deep.join();
    }
}
