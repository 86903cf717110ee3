import java.math.BigInteger;

public class Numbers {
    static int queens(int row, int columns, int left, int right) {
        int count = row == 13 ? 1 : 0;
        for (int free = ~(columns | left | right) & (1 << 13) - 1; free != 0; free &= free - 1) {
            int bit = free & -free;
            count += queens(row + 1, columns | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        return count;
    }

    public static void main(String[] args) {
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i <= 30_000; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        double area = 0;
        for (int i = 1; i < 2_000_000; i++) area += Math.sin(i * 1e-6) * Math.log(i) + Math.pow(i, 0.3);
        System.out.println(factorial.toString().length() + " " + Math.round(area) + " " + queens(0, 0, 0, 0));
    }
}
