// expect: AC
// like native
import java.io.Serializable;
import java.util.*;
import java.util.function.*;

public class Main {
    sealed interface Shape permits Circle, Box, Group {}
    record Circle(double radius) implements Shape {}
    record Box(int width, long height) implements Shape {
        Box {
            if (width < 0) throw new IllegalArgumentException("width " + width);
        }
    }
    record Group(Shape first, Shape second) implements Shape {}
    record Mixed<T>(boolean flag, byte small, char letter, short half, float ratio, T item) {}

    enum Operator implements IntBinaryOperator {
        PLUS("+") { public int applyAsInt(int a, int b) { return a + b; } },
        TIMES("*") { public int applyAsInt(int a, int b) { return a * b; } };

        final String sign;

        Operator(String sign) { this.sign = sign; }
    }

    interface Named { default String name() { return "named " + secret(); } private int secret() { return 7; } }
    interface Left extends Named { default String name() { return "left " + Named.super.name(); } }
    interface Right extends Named {}
    static class Both implements Right, Left {}

    static abstract class Animal implements Comparable<Animal>, Cloneable {
        String kind = "animal";
        int[] marks = {1};

        Animal() { show("early " + sound()); }

        abstract Object sound();

        public int compareTo(Animal other) { return kind.compareTo(other.kind); }

        public Animal clone() throws CloneNotSupportedException { return (Animal) super.clone(); }
    }

    static class Dog extends Animal {
        String kind = "dog";

        String sound() { return kind + " " + super.kind; }
    }

    class Inner {
        int value = outer * 2;

        class Innermost { int sum() { return value + outer; } }
    }

    static class Counter implements Iterable<Integer> {
        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                int next;

                public boolean hasNext() { return next < 3; }

                public Integer next() { return next++; }
            };
        }
    }

    private int outer = 21;

    static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

    static String describe(Object value) {
        return switch (value) {
            case null -> "nothing";
            case Circle(double radius) when radius > 1 -> "big circle";
            case Group(Box(var width, var height), Shape rest) -> width * height + " and " + describe(rest);
            case Shape shape -> shape.toString();
            case Operator operator when operator == Operator.PLUS -> "plus";
            case Integer number when number > 5 -> "many";
            case int[] numbers -> "ints " + numbers.length;
            case CharSequence text -> "text " + text.length();
            default -> value.getClass().getSimpleName();
        };
    }

    static int fallThrough(int key) {
        int sum = 0;
        switch (key) {
            case -1000000: sum += 1;
            case 0: sum += 10; break;
            default: sum += 100;
            case Integer.MAX_VALUE: sum += 1000;
        }
        return sum;
    }

    static void patterns() {
        Object[] values = {null, new Circle(2), new Circle(.5), new Group(new Box(2, 3), new Circle(9)), Operator.PLUS,
            6, 5, new int[2], new StringBuilder("abc"), 2L, new String[0][]};
        for (Object value : values) show(describe(value));
        // These two strings have the same hash.
        for (String key : List.of("Aa", "BB", "C")) {
            show(switch (key) { case "Aa" -> 1; case "BB" -> 2; default -> 0; });
        }
        show(fallThrough(-1000000), fallThrough(0), fallThrough(3), fallThrough(Integer.MAX_VALUE));
        for (Operator each : Operator.values()) {
            show(each, each.sign, each.applyAsInt(3, 4), switch (each) { case PLUS -> 'p'; case TIMES -> 't'; });
        }
        show(Operator.valueOf("TIMES").ordinal(), Operator.PLUS.getDeclaringClass(), EnumSet.allOf(Operator.class));
        Mixed<String> mixed = new Mixed<>(true, (byte) -1, 'x', (short) 300, Float.NaN, "item");
        show(mixed, mixed.hashCode(), mixed.equals(new Mixed<>(true, (byte) -1, 'x', (short) 300, Float.NaN, "item")));
        show(new Circle(0.0).equals(new Circle(-0.0)), new Box(1, 1L << 40).hashCode());
    }

    static void lambdas() {
        long wide = 1L << 40;
        double half = .5;
        Function<Integer, Function<Integer, Object>> curried = a -> b -> a * wide + b * half;
        Supplier<List<String>> make = ArrayList::new;
        IntFunction<int[][]> table = int[][]::new;
        BiFunction<String, Integer, Character> at = String::charAt;
        ToLongFunction<Integer> widened = Long::valueOf;
        Function<Character, Integer> unboxed = Character::getNumericValue;
        Runnable marked = (Runnable & Serializable) () -> show("marked");
        marked.run();
        show(curried.apply(2).apply(3), make.get(), table.apply(2), at.apply("abc", 1), widened.applyAsLong(4));
        show(unboxed.apply('7'), marked instanceof Serializable, ((Supplier<String>) "bound"::toUpperCase).get());
    }

    static void classes() throws Exception {
        Dog dog = new Dog();
        Animal copy = dog.clone();
        copy.marks[0]++;
        show(dog.sound(), dog.kind, copy.kind, dog.marks, copy.compareTo(dog), new Both().name());
        show(new Main().new Inner().new Innermost().sum(), Main.Inner.class.getName(), int[][].class.getName());
        int captured = 5;
        class Local { int twice() { return captured * 2; } }
        show(new Local().twice(), Local.class.getName(), new Object() {}.getClass().getSimpleName().isEmpty());
        for (int each : new Counter()) show(each);
        Object grid = new Dog[2][3][];
        show(grid, grid instanceof Animal[][][], grid instanceof Comparable[][], grid instanceof Cloneable[]);
    }

    static void values() {
        Integer small = 127, same = 127, large = 128, other = 128;
        show(small == same, large == other, "ab" == "a" + "b", new String("ab").intern() == "ab");
        byte narrow = 100;
        narrow += 100;
        char letter = 'a';
        letter *= 1000;
        int index = 0;
        int[] cells = {5, 6, 7};
        cells[index++] = cells[index++] + index;
        show(narrow, (int) letter, cells, true ? 1 : 2.0, (int) Double.NaN, (long) 1e30, (char) -1 + 0, -7 / 2, -7 % 2);
        show("" + 1 + 2f + 'c' + null + 3L + true + 1e-5 + (byte) 4, Integer.MIN_VALUE / -1, 1 << 33, -5.5 % 2);
        outer:
        for (int row = 0; ; row++) {
            for (int column = 0; column < 9; column++) {
                if (column > row) continue outer;
                if (row == 3) break outer;
                synchronized (cells) { index += row * column; }
            }
        }
        assert index < 0 : "assertions are off";
        show(index, """
            a text "block" \
            with é, 漢 and \uD83D\uDE00""");
    }

    public static void main(String[] args) throws Exception {
        patterns();
        lambdas();
        classes();
        values();
    }
}
