// expect: AC
// like native
public class Main {
    static int note(String text) {
        System.out.println(text);
        return text.length();
    }

    interface Plain { int VALUE = note("Plain"); }
    interface WithDefault { int VALUE = note("WithDefault"); default void nothing() {} }

    static class Parent {
        static int inherited = note("Parent");
        int field = note("Parent's field");

        Parent() { note("Parent's constructor"); }
    }

    static class Child extends Parent implements Plain, WithDefault {
        static final String CONSTANT = "constant";
        static { note("Child"); }
        { note("Child's block"); }

        Child(int argument) { note("Child's constructor"); }
    }

    static class First { static int value = Second.value + 1; }
    static class Second { static int value = First.value + 10; }

    static class Eager {
        static Eager only = new Eager();
        static int count = 5;
        int seen = ++count;
    }

    static class Broken { static int value = 1 / (note("Broken") - 6); }

    static class Lazy {
        static { note("Lazy"); }

        static void run() { note("run"); }
    }

    enum Level {
        LOW, HIGH;

        static { note("Level"); }

        Level() { note(name()); }
    }

    static { note("Main"); }

    public static void main(String[] args) {
        note(Child.CONSTANT + " " + new Child[1].length + " " + Child.class.getSimpleName());
        note("" + Child.inherited);
        new Child(note("argument"));
        note("" + Plain.VALUE);
        note(First.value + " " + Second.value + " " + Eager.only.seen + " " + Eager.count);
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                note("" + Broken.value);
            } catch (ExceptionInInitializerError error) {
                note(error + " " + error.getCause());
            } catch (NoClassDefFoundError error) {
                note(error.toString());
            }
        }
        Runnable later = Lazy::run;
        note("made");
        later.run();
        note(Enum.valueOf(Level.class, "HIGH").name());
    }
}
