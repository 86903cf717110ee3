import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class TwiceTest {
    @Test
    void two() {
        assertEquals(4, Twice.of(2));
    }

    @Test
    void three() {
        assertThat(Twice.of(3)).isEqualTo(6);
    }

    @Test
    void text() {
        assertThat(Twice.of("a")).isEqualTo("aa");
    }
}
