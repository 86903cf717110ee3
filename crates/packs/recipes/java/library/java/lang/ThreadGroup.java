package java.lang;

/** Only a name, since the constructor of `Thread` that takes a stack size takes a group too. */
public class ThreadGroup {
    static final ThreadGroup MAIN = new ThreadGroup("main");

    private final String name;

    public ThreadGroup(String name) {
        this.name = name;
    }

    public final String getName() {
        return name;
    }
}
