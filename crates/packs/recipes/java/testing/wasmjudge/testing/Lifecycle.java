package wasmjudge.testing;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.function.Executable;

/** What surrounds a test. The calls are written when a suite is listed, since no annotation lasts until the run. */
public final class Lifecycle {
    private Lifecycle() {}

    /** Runs every step, and throws what the first that failed threw. */
    public static void inTurn(Executable... steps) throws Throwable {
        Throwable first = null;
        for (Executable step : steps) {
            Throwable thrown = Checks.thrownBy(step);
            first = first == null ? thrown : first;
        }
        if (first != null) {
            throw first;
        }
    }

    /** A limit of 0 is none. */
    public static void within(long limit, TimeUnit unit, Executable test) {
        Duration most = Duration.ofNanos(limit == 0 ? Long.MAX_VALUE : unit.toNanos(limit));
        Checks.timely(most, Checks.givingNull(test), null);
    }
}
