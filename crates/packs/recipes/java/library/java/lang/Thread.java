package java.lang;

import java.util.Objects;
import jdk.internal.wasm.Clock;
import jdk.internal.wasm.Threads;

/** A thread that takes its turn, as `Threads` describes. Every thread has the whole stack. */
public class Thread implements Runnable {
    public static final int MIN_PRIORITY = 1, NORM_PRIORITY = 5, MAX_PRIORITY = 10;

    public enum State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }

    public interface UncaughtExceptionHandler {
        void uncaughtException(Thread thread, Throwable exception);
    }

    private static long count;
    private static int unnamedCount;
    private static Thread current = new Thread("main");
    private static UncaughtExceptionHandler defaultHandler;

    private final long id = ++count;
    private final Runnable task;
    private String name;
    private State state = current == null ? State.RUNNABLE : State.NEW;
    private int priority = NORM_PRIORITY;
    private boolean isDaemon, isInterrupted;
    private UncaughtExceptionHandler handler;
    /** `LockSupport` sets it. */
    private Object parkBlocker;
    ThreadLocal.ThreadLocalMap threadLocals, inheritableThreadLocals;

    public Thread() {
        this((Runnable) null);
    }

    public Thread(Runnable task) {
        this(task, "Thread-" + unnamedCount++);
    }

    public Thread(String name) {
        this((Runnable) null, name);
    }

    public Thread(Runnable task, String name) {
        this.task = task;
        this.name = Objects.requireNonNull(name, "'name' is null");
    }

    public Thread(ThreadGroup group, Runnable task) {
        this(task);
    }

    public Thread(ThreadGroup group, String name) {
        this(name);
    }

    public Thread(ThreadGroup group, Runnable task, String name) {
        this(task, name);
    }

    public Thread(ThreadGroup group, Runnable task, String name, long stackSize) {
        this(task, name);
    }

    public static Thread currentThread() {
        return current;
    }

    static Thread currentCarrierThread() {
        return current;
    }

    public void run() {
        if (task != null) task.run();
    }

    public void start() {
        if (state != State.NEW) throw new IllegalThreadStateException();
        state = State.RUNNABLE;
        Threads.add(this);
    }

    public final void runToEnd() {
        Thread paused = current;
        current = this;
        try {
            run();
        } catch (Throwable failure) {
            dispatchUncaughtException(failure);
        } finally {
            state = State.TERMINATED;
            current = paused;
        }
    }

    public final void dispatchUncaughtException(Throwable failure) {
        try {
            getUncaughtExceptionHandler().uncaughtException(this, failure);
        } catch (Throwable inHandler) {
            String where = " thrown from the UncaughtExceptionHandler in thread \"" + name + "\"";
            System.err.println("\nException: " + inHandler.getClass().getName() + where);
        }
    }

    static void report(Thread thread, Throwable failure) {
        System.err.print("Exception in thread \"" + thread.name + "\" ");
        failure.printStackTrace(System.err);
    }

    public final void join() throws InterruptedException {
        while (!Threads.run(this) && state == State.RUNNABLE) Threads.await(0);
    }

    public final void join(long millis) throws InterruptedException {
        if (millis == 0) join();
        else Threads.run(this);
    }

    public final void join(long millis, int nanos) throws InterruptedException {
        join(nanos > 0 ? millis + 1 : millis);
    }

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        if (interrupted()) throw new InterruptedException("sleep interrupted");
        Threads.runNext(false);
        Clock.sleep(Math.min(millis, Long.MAX_VALUE / 2_000_000) * 1_000_000 + nanos);
    }

    public static void sleep(java.time.Duration duration) throws InterruptedException {
        if (!duration.isNegative()) sleep(duration.toMillis());
    }

    public static void yield() {
        Threads.runNext(false);
    }

    public static void onSpinWait() {
        Threads.runNext(false);
    }

    /** A program that polls is waiting for the thread, which therefore gets its turn after the answer. */
    public final boolean isAlive() {
        return Threads.run(this) || state == State.RUNNABLE;
    }

    public State getState() {
        return state;
    }

    public void interrupt() {
        isInterrupted = true;
    }

    public boolean isInterrupted() {
        return isInterrupted;
    }

    public static boolean interrupted() {
        boolean was = current.isInterrupted;
        current.isInterrupted = false;
        return was;
    }

    public final String getName() {
        return name;
    }

    public final void setName(String name) {
        this.name = Objects.requireNonNull(name, "name cannot be null");
    }

    public long getId() {
        return id;
    }

    public final long threadId() {
        return id;
    }

    public final int getPriority() {
        return priority;
    }

    public final void setPriority(int priority) {
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) throw new IllegalArgumentException();
        this.priority = priority;
    }

    public final boolean isDaemon() {
        return isDaemon;
    }

    public final void setDaemon(boolean isDaemon) {
        this.isDaemon = isDaemon;
    }

    public final boolean isVirtual() {
        return false;
    }

    public final ThreadGroup getThreadGroup() {
        return ThreadGroup.MAIN;
    }

    public StackTraceElement[] getStackTrace() {
        return this == current ? new Exception().getStackTrace() : new StackTraceElement[0];
    }

    public static void dumpStack() {
        new Exception("Stack trace").printStackTrace();
    }

    public UncaughtExceptionHandler getUncaughtExceptionHandler() {
        return handler != null ? handler : defaultHandler != null ? defaultHandler : Thread::report;
    }

    public void setUncaughtExceptionHandler(UncaughtExceptionHandler handler) {
        this.handler = handler;
    }

    public static UncaughtExceptionHandler getDefaultUncaughtExceptionHandler() {
        return defaultHandler;
    }

    public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler handler) {
        defaultHandler = handler;
    }

    public String toString() {
        return "Thread[#" + id + "," + name + "," + priority + "," + (state == State.TERMINATED ? "" : "main") + "]";
    }
}
