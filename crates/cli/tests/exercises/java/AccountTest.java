import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

/** A brace in a comment: { */
@Timeout(5)
class AccountTest /* { */ {
    private static final long PATIENCE = 1000, UNUSED = 0;
    private Account account;
    // More

    @BeforeEach
    void open() {
        account = new Account();
    }

    @AfterEach
    void close() {
        assertThat(account.balance).isNotNegative();
    }

    @Test
    @DisplayName("a deposit adds")
    void adds() {
        account.add(5);
        assertEquals(5, account.balance, "after one deposit");
    }

    @Test
    void refuses() {
        assertThat(assertThrows(IllegalArgumentException.class, () -> account.add(-1))).hasMessage("negative");
    }

    @org.junit.Test(expected = IllegalArgumentException.class, timeout = PATIENCE)
    public void oldStyle() {
        account.add(-2);
    }

    @Test
    @Disabled
    void later() {
        fail("not yet");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            1, one
            # No row
            2, 'a, b'
            """)
    void rows(int amount, String label) {
        account.add(amount);
        assertEquals(amount, account.balance, label);
    }

    static Stream<Arguments> provided() {
        return Stream.of(Arguments.of(List.of(1), 1), Arguments.of(List.of(1, 2), 3));
    }

    @ParameterizedTest
    @MethodSource
    void provided(List<Integer> amounts, long total) {
        amounts.forEach(account::add);
        assertEquals(total, account.balance);
    }

    @Test
    void fluent() {
        account.add(2);
        assertThat(new long[] {account.balance, 1}).containsExactlyInAnyOrder(1, 2).startsWith(new long[] {2});
        assertThat(List.of("ab", "c")).extracting(String::length).containsExactly(2, 1).doesNotHaveDuplicates();
        assertThat(Map.of("a", 1)).containsOnly(entry("a", 1)).containsKey("a");
        assertThat(0.1 + 0.2).isCloseTo(0.3, within(1e-9)).isBetween(0, 1);
        assertThatThrownBy(() -> assertThat("abc").as("text").contains("d"))
                .hasMessage("text\nExpected \"abc\" to contain \"d\"");
    }

    @Nested
    class WhenFull {
        @BeforeEach
        void fill() {
            account.add(9);
        }

        @Test
        void staysFull() {
            assertEquals(9, account.balance);
        }
    }
}
